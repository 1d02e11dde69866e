"""A tenant with one of everything, and the requests that made it."""

import json
import re
from collections import defaultdict
from typing import Any
from urllib.parse import quote

import httpx
import jmespath
from psycopg import AsyncConnection

from evals.fuzz.isolation import pinned_body
from evals.fuzz.platforms import samples
from evals.rig import Lobster
from prompts.documents import built_in_workflow


class Tenant:
    def __init__(self, lobster: Lobster, http: httpx.AsyncClient, mock_port: int, model_port: int) -> None:
        self.lobster, self._http, self._mock_port, self._model_port = lobster, http, mock_port, model_port
        self.known: dict[str, Any] = dict(samples("tenant")["known"])
        self.known["workflow"] = built_in_workflow("support").document() | samples("tenant")["workflow"]
        self.known["platform"] = lobster.settings["LOBSTER_PLATFORM_KEY"]
        self.channels: dict[str, str] = {}
        self._bodies = defaultdict[str, list[Any]](list)

    async def fill(self, database: str) -> None:
        self.known["admin"] = await self.lobster.new_tenant()
        for name, sample in samples("platforms")["payments"].items():
            await self.take({"send": f"PUT /api/payment-providers/{name}", "body": sample["config"]})
        async with await AsyncConnection.connect(database, autocommit=True) as connection:
            newest = await connection.execute("SELECT id::text, slug FROM tenants ORDER BY created_at DESC")
            self.known["own_id"], self.known["tenant"] = await newest.fetchone() or ()
            for step in samples("tenant")["steps"]:
                await self.take(step)
            for name, insert in samples("tenant")["rows"].items():
                self.known[name] = (
                    await (await connection.execute(f"{insert} RETURNING id::text", self.known)).fetchall()
                )[0][0]
        self.known["page"] = self.known["page"].rpartition("/")[2]
        for kind, sample in samples("platforms")["channels"].items():
            body = {"type": kind, "assistant_id": "support", "burst_seconds": 0, "config": sample["config"]}
            self.channels[kind] = (await self.take({"send": "POST /api/channels", "body": body}))["id"]

    async def take(self, step: dict[str, Any]) -> Any:
        """Raises if it is refused, since what follows would test less than it seems to."""
        label, body = step["send"], self.filled(step.get("body"))
        self._bodies[label] += [] if body is None else [body]
        files = {"file": ("a.csv" if "," in step["file"] else "a.txt", step["file"])} if "file" in step else None
        request = self.request(label, step.get("as", "admin"), self.ids(label), body, files=files)
        if not (response := await self._http.send(request)).is_success:
            raise RuntimeError(f"{label} answered {response.status_code}: {response.text}")
        answer = response.json() if response.content else None
        self.known |= {name: jmespath.search(path, answer) for name, path in step.get("keep", {}).items()}
        return answer

    def filled(self, value: Any) -> Any:
        return json.loads(
            re.sub(r'"\$(\w+)"', lambda it: json.dumps(self.known.get(it[1], it[0][1:-1])), json.dumps(value))
        )

    def bodies(self, label: str) -> list[Any]:
        more = [
            body for names, bodies in samples("tenant")["samples"].items() if re.match(names, label) for body in bodies
        ]
        return [*self._bodies[label], *self.filled(more)]

    def ids(self, label: str) -> dict[str, Any]:
        """What exists, by the name that it has in this operation."""
        special: dict[str, dict[str, Any]] = {
            "/chat/": {"channel_id": self.known.get("web_id")},
            "/webhooks/": {"path": self.channels.get("wecom")},
            "/pay/notify": {"tenant_id": self.known.get("own_id"), "name": "alipay"},
            "/api/payment-providers": {"name": "alipay"},
            "/api/learning/jobs": {"name": "cycle"},
            "/api/platform/self-test": {"part": "stores"},
        }
        return self.known | next((ids for start, ids in special.items() if f" {start}" in label), {})

    def request(self, label: str, role: str, ids: dict[str, Any], body: Any = None, **more: Any) -> httpx.Request:
        """The one way to the server, so that no body can miss having its addresses set to the mocks."""
        method, path = label.split()
        headers = more.pop("headers", {}) | {"x-api-key": self.known[role]}
        headers |= {"x-visitor-token": self.known.get("visitor", "")}
        if body is not None:
            port = self._model_port if path.startswith("/api/model") else self._mock_port
            more["content"] = json.dumps(self.pinned(path, body, port))
            headers |= {"content-type": "application/json"}
        url = re.sub(
            r"{(\w+)}", lambda it: quote(str(ids[it[1]]), "", errors="replace").replace(".", "%2E") or "x", path
        )
        return self._http.build_request(method, url, headers=headers, **more)

    def pinned(self, path: str, body: Any, port: int | None = None) -> Any:
        return pinned_body(path, body, port or self._mock_port)
