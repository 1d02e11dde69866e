"""Schemathesis over every operation, with the ids of real objects, and then a check that all still works."""

import asyncio
import gc
import json
import math
import os
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import unquote

import httpx
import hypothesis
import schemathesis
from hypothesis.errors import Unsatisfiable
from schemathesis.core import NotSet
from schemathesis.core.failures import FailureGroup
from yarl import URL

from evals.fuzz import isolation, mutation, platforms
from evals.fuzz.platforms import samples
from evals.fuzz.tenant import Tenant
from evals.rig import Lobster, model_at, new_keys, scripted_model
from storage.cluster import Cluster

HANG_SECONDS = 60
STREAM_SECONDS = 0.1

# They end the object that other operations need, so they go last.
_ENDING = re.compile(r"^DELETE|/(cancel|terminate|discard|reject|close|stop|rollback|prune|merge|refund|sign-out)$")
_LAST = (
    "POST /threads/prune",
    "DELETE /api/workflow",
    "DELETE /threads/{thread_id}",
    "DELETE /api/contacts",
    "DELETE /assistants",
)
# A 503 is the documented answer when the outside system fails, as the mock does.
_CALLS_OUT = ("POST /pay/{page}", "GET /api/weather/forecast")


@dataclass
class Report:
    tried: set[str] = field(default_factory=set)
    accepted: set[str] = field(default_factory=set)
    statuses: Counter[int] = field(default_factory=Counter)
    findings: set[str] = field(default_factory=set)
    peak_bytes: int = 0

    def find(self, what: str, detail: object = "") -> None:
        if what not in self.findings:
            self.findings.add(what)
            shown = str(detail)
            print(f"{what}\n    {shown if len(shown) < 1200 else f'{shown[:600]} … {shown[-600:]}'}", flush=True)


async def run(folder: Path, examples: int, seed: int, only: str) -> Report:
    schema: Any = schemathesis.openapi.from_dict(await _description())
    schema.config.generation.update(with_security_parameters=False, allow_extra_parameters=False)
    operations = [each.ok() for each in schema.get_all_operations()]
    operations = [operation for operation in operations if re.search(only, operation.label)]
    warnings.filterwarnings("ignore", "Overriding standard format")
    Random(seed).shuffle(operations)
    gc.freeze()  # Or each collection would walk all the schemas.
    with scripted_model(0) as model, isolation.outside() as port, Cluster(folder) as database:
        settings = new_keys() | model_at(model) | {"LOBSTER_ALLOW_HOSTS": isolation.HOST, "LOBSTER_MODEL_DEADLINE": "5"}
        lobster = Lobster(folder, settings)
        settings["LOBSTER_PUBLIC_URL"] = lobster.url
        async with lobster, httpx.AsyncClient(base_url=lobster.url, timeout=HANG_SECONDS) as http:
            tenant = Tenant(lobster, http, port, URL(model).port or 0)
            await tenant.fill(database)
            walk = _Walk(tenant, http, examples, seed)
            await walk.through(operations)
            status = Path(f"/proc/{lobster.process.pid}/status").read_text()  # noqa: ASYNC240
            walk.report.peak_bytes = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024
            await walk.back_up(folder)
    return walk.report


async def _description() -> Any:
    child = await asyncio.create_subprocess_exec(sys.executable, "-m", "server.openapi", "--all", stdout=-1)
    return json.loads((await child.communicate())[0])


def _cases(operation: Any, mode: schemathesis.GenerationMode, count: int, seed: int) -> list[Any]:
    cases: list[Any] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case: Any) -> None:
        cases.append(case)

    with suppress(Unsatisfiable, schemathesis.core.control.SkipTest):  # With no input, nothing can be wrong.
        collect()
    return cases


class _Walk:
    def __init__(self, tenant: Tenant, http: httpx.AsyncClient, examples: int, seed: int) -> None:
        self.report, self._tenant, self._http = Report(), tenant, http
        self._examples, self._seed, self._random = examples, seed, Random(seed)
        self._log = tenant.lobster.log.open()
        self._strays = isolation.strays()

    async def through(self, operations: list[Any]) -> None:
        """Reading comes after writing, since it is a list that a poisoned row breaks."""
        ending = [each for each in operations if _ENDING.search(each.label)]
        reading = [each for each in operations if each.method == "get"]
        for operation in [*(each for each in operations if each not in ending + reading), *reading]:
            await self._fuzz(operation)
        await self._take_turns()
        for operation in sorted(
            ending, key=lambda it: (it.label.startswith(_LAST), it.method == "delete", -len(it.path))
        ):
            await self._fuzz(operation)

    async def back_up(self, folder: Path) -> None:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("LOBSTER_")}
        settings = {**inherited, **self._tenant.lobster.settings, "LOBSTER_DATA_DIR": str(folder)}
        command = (Path(sys.executable).with_name("lobster"), "backup", "backup.zip")
        child = await asyncio.create_subprocess_exec(*command, cwd=folder, env=settings, stdout=-1, stderr=-2)
        output, _ = await child.communicate()
        if child.returncode:
            self.report.find("the backup failed", output.decode())
        self._look_around("the end")

    async def _take_turns(self) -> None:
        said = {"messages": [{"type": "human", "content": "怎么退货"}]}
        for assistant in ("support", "shop"):
            request = self._tenant.request("POST /runs/wait", "admin", {}, {"assistant_id": assistant, "input": said})
            response = await self._http.send(request)
            if not response.is_success or "session" not in response.json():
                self.report.find(f"a turn of {assistant} no longer works", response.text)

    async def _fuzz(self, operation: Any) -> None:
        label, random, tenant = operation.label, self._random, self._tenant
        self.report.tried.add(label)
        print(len(self.report.tried), label, file=sys.stderr)
        positive, negative = schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE
        # Generating a case costs thirty times what changing one does.
        cases = _cases(
            operation, positive, math.ceil(self._examples / 10) if operation.body or operation.query else 1, self._seed
        )
        cases += _cases(operation, negative, self._examples // 40, self._seed) if self._examples >= 40 else []
        role = "agent" if re.search("/api/(me|sign-out)", label) else "admin"
        generated, known = [self._plan(case) for case in cases], tenant.ids(label)
        real = generated[0] | {"ids": {name: known.get(name, id) for name, id in generated[0]["ids"].items()}}
        plans = [*(real | {"body": body} for body in tenant.bodies(label)), real, *generated[1:]]
        # Each file is read in a process of its own, and has its own fuzzer.
        share = 8 if re.search("/import(/preview)?$", label) else 1 if operation.body else 2 if operation.query else 8
        good: list[dict[str, Any]] = []
        for number in range(len(plans) + self._examples // share):
            plan = plans[number] if number < len(plans) else self._changed(operation, random.choice(good * 3 + plans))
            who = random.choice(("platform", "agent", "client")) if number % 8 == 7 else role
            status = await self._send(operation, self._request(label, who, plan))
            if status == 403 and who == role and not good:
                status = await self._send(operation, self._request(label, "platform", plan))
                role = role if status == 403 else "platform"
            good += [plan] if status < 300 else []
        for request in self._signed(label):
            await self._send(operation, request)

    def _plan(self, case: Any) -> dict[str, Any]:
        """A generated case, most of whose ids have been made real."""
        random, known = self._random, self._tenant.ids(case.operation.label)
        ids = {name: unquote(str(value)) for name, value in case.path_parameters.items()}
        plan = {
            "ids": ids,
            "query": dict(case.query),
            "body": None if isinstance(case.body, NotSet | bytes) else case.body,
        }
        for holder, name in mutation.places(plan):
            if name in known and name != "workflow" and holder[name] is not None:
                chance = 0.9 if holder is ids or name.endswith("_id") else 0.3
                holder[name] = known[name] if random.random() < chance else holder[name]
        return plan | {"headers": {k: v for k, v in case.headers.items() if k.lower() != "x-api-key"}}

    def _changed(self, operation: Any, plan: dict[str, Any]) -> dict[str, Any]:
        random, extreme = self._random, self._random.choice((*mutation.WORDS, *mutation.NUMBERS))
        match random.choice(["body"] * 6 * bool(operation.body) + ["query"] * 4 * bool(operation.query) + ["ids"]):
            case "body":
                return plan | {"body": mutation.document(plan["body"], random)}
            case "query":
                return plan | {"query": plan["query"] | {random.choice(list(operation.query)).name: extreme}}
        return plan | {"ids": plan["ids"] | {random.choice(list(plan["ids"]) or ["path"]): extreme}}

    def _request(self, label: str, role: str, plan: dict[str, Any]) -> httpx.Request:
        body, more = plan["body"], {}
        if label.endswith(("/wait", "/stream")) and isinstance(body, dict):
            body = {name: value for name, value in body.items() if name != "after_seconds"}  # That wait is asked for.
        if (kind := re.search(r"/api/([\w-]+)/import(/preview)?$", label)) and kind[1] in samples("tenant")["files"]:
            text = mutation.text(samples("tenant")["files"][kind[1]], self._random)
            name = self._random.choice(("a.csv", "a.csv", "a.txt", "a.md", "a.xlsx", "a.pdf", "长" * 999 + ".csv"))
            mapping = body.get("mapping") if isinstance(body, dict) else None
            more = {"files": {"file": (name, _encoded(text))}, "data": {"mapping": _encoded(mapping or "")}}
            body = None
        query = [
            (_encoded(name).decode(), _encoded(each).decode())
            for name, value in plan["query"].items()
            for each in (value if isinstance(value, list) else [value])
            if each is not None
        ]
        headers = {name: _encoded(value).strip() for name, value in plan["headers"].items()}
        ids = self._tenant.ids(label) | plan["ids"]
        return self._tenant.request(label, role, ids, body, params=query, headers=headers, **more)

    def _signed(self, label: str) -> Iterator[httpx.Request]:
        """Without a signature, these two operations would refuse everything unread."""
        tenant, urls = self._tenant, {}
        if label.startswith("POST /webhooks"):
            urls = {("channels", kind): f"/webhooks/{id}" for kind, id in tenant.channels.items()}
        elif label.startswith("POST /pay/notify"):
            urls = {
                ("payments", name): f"/pay/notify/{tenant.known['own_id']}/{name}" for name in ("alipay", "wechat_pay")
            }
        for (group, kind), path in urls.items():
            payloads = tenant.filled(samples("platforms")[group][kind]["payloads"])
            for number, payload in enumerate(payloads * self._examples):
                if number >= len(payloads):  # With new ids, or it would be dropped as a repeat.
                    renewed = re.sub(r'"[me]\d"|(?<=Id": )1|(?<=_id": )\d', f'"{number}"', json.dumps(payload))
                    payload = mutation.document(json.loads(renewed), self._random)
                call = platforms.webhook(kind, tenant.lobster.url + path, tenant.pinned("", payload))
                yield self._http.build_request("POST", call.url, headers=dict(call.headers), content=call.body)

    async def _send(self, operation: Any, request: httpx.Request) -> int:
        label, sent = operation.label, f"{request.url.raw_path.decode()} {request.read()!r}"
        try:
            async with asyncio.timeout(HANG_SECONDS):
                response = await self._http.send(request, stream=True)
                try:
                    is_stream = response.headers.get("content-type", "").startswith("text/event-stream")
                    with suppress(*[TimeoutError] * is_stream):
                        await asyncio.wait_for(response.aread(), STREAM_SECONDS if is_stream else None)
                finally:
                    await response.aclose()
        except httpx.LocalProtocolError:  # A header that HTTP cannot carry.
            return 400
        except (TimeoutError, httpx.TransportError) as error:
            self.report.find(f"{label} hung or broke off: {type(error).__name__}", sent)
            return 500
        status = response.status_code
        self.report.statuses[status] += 1
        self.report.accepted |= {label} if status < 300 else set()
        if status >= 500 and not (status == 503 and label in _CALLS_OUT):
            self.report.find(f"{label} answered {status}", sent)
            await asyncio.sleep(0.1)  # Its log line follows.
        elif not is_stream:
            try:
                operation.validate_response(response)
            except (FailureGroup, AssertionError) as error:
                self.report.find(
                    f"{label} broke its schema for {status}",
                    [str(each) for each in getattr(error, "exceptions", [error])],
                )
        self._look_around(f"{label} {sent}")
        return status

    def _look_around(self, after: str) -> None:
        """A turn or a chore that fails says so only in the log."""
        for line in self._log:
            if '"stack"' in line or "Traceback" in line:
                errors = json.loads(line)["errors"] if line.startswith("{") and line.endswith("\n") else []
                where = [(error["error"], error["stack"][-4:]) for error in errors]
                self.report.find(f"the log has {where or line}", f"after {after}")
        if (strays := isolation.strays()) > self._strays:
            self._strays = strays
            self.report.find("an address was not set to the mock", f"after {after}")


def _encoded(value: Any) -> bytes:
    return (value if isinstance(value, str) else json.dumps(value, default=str)).encode(errors="replace")
