"""LangSmith's API for datasets and experiments. It wants its key, and refuses references to what is not there."""

import json
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from uuid import uuid4

from aiohttp import web
from aiohttp.test_utils import TestServer

KEY = "lsv2-key-for-tests"
WORKSPACE = str(uuid4())


class LangSmith:
    def __init__(self):
        self.datasets, self.examples, self.sessions, self.runs = {}, {}, {}, defaultdict(dict)
        self.feedback, self.requests, self.refused = [], [], []
        self.takes_runs = True

    @asynccontextmanager
    async def running(self):
        app = web.Application(middlewares=[self._guard], client_max_size=2**25)
        examples = "/v1/platform/datasets/{id}/examples"
        app.add_routes(
            [
                *(web.get("/info", self._info), web.get("/datasets", self._datasets)),
                *(web.post("/datasets", self._new_dataset), web.get("/examples", self._examples)),
                *(web.post(examples, self._save_examples), web.patch(examples, self._save_examples)),
                *(web.get("/sessions", self._sessions), web.post("/sessions", self._new_session)),
                *(web.get("/sessions/{id}", self._session), web.patch("/sessions/{id}", self._session)),
                *(web.post("/runs/multipart", self._ingest), web.post("/feedback", self._new_feedback)),
            ]
        )
        async with TestServer(app, host="127.0.0.1") as server:
            self.url = f"http://127.0.0.1:{server.port}"
            yield self

    @web.middleware
    async def _guard(self, request, handler):
        self.requests.append(f"{request.method} {request.path}")
        try:
            require(request.path == "/info" or request.headers.get("x-api-key") == KEY, web.HTTPUnauthorized)
            return web.json_response(await handler(request))
        except web.HTTPException as refusal:
            self.refused.append((request.method, request.path, refusal.status))
            return web.json_response({"detail": refusal.reason}, status=refusal.status)

    async def _info(self, _request):
        return {"version": "0.12.0", "instance_flags": {"dataset_examples_multipart_enabled": True}}

    async def _datasets(self, request):
        return [each for each in self.datasets.values() if each["name"] == request.query["name"]]

    async def _new_dataset(self, request):
        body = await request.json()
        require(all(each["name"] != body["name"] for each in self.datasets.values()), web.HTTPConflict)
        key = str(uuid4())
        self.datasets[key] = {"id": key, "name": body["name"], "created_at": now()}
        return self.datasets[key]

    async def _examples(self, request):
        offset, limit = int(request.query["offset"]), int(request.query["limit"])
        require(request.query["dataset"] in self.datasets, web.HTTPNotFound)
        require(limit <= 100)
        return [each for each in self.examples.values() if each["dataset_id"] == request.query["dataset"]][offset:][
            :limit
        ]

    async def _save_examples(self, request):
        require((dataset := request.match_info["id"]) in self.datasets, web.HTTPNotFound)
        given = await parts_of(request)
        require(keys := [name for name in given if "." not in name])
        for key in keys:
            require((key in self.examples) == (request.method == "PATCH"), web.HTTPConflict)
            require(isinstance(inputs := given.get(f"{key}.inputs"), dict))
            stamps = {"created_at": now(), "modified_at": now()}
            self.examples[key] = {"id": key, "dataset_id": dataset, "inputs": inputs, **stamps}
        return {"count": len(keys), "example_ids": keys}

    async def _sessions(self, _request):
        return list(self.sessions.values())

    async def _new_session(self, request):
        body = await request.json()
        require(body["reference_dataset_id"] in self.datasets, web.HTTPNotFound)
        require(all(each["name"] != body["name"] for each in self.sessions.values()), web.HTTPConflict)
        self.sessions[body["id"]] = body | {"tenant_id": WORKSPACE}
        return self.sessions[body["id"]]

    async def _session(self, request):
        require(session := self.sessions.get(request.match_info["id"]), web.HTTPNotFound)
        if request.method == "PATCH":
            require(not session.get("end_time"), web.HTTPConflict)
            session.update({name: value for name, value in (await request.json()).items() if value is not None})
        return session

    async def _ingest(self, request):
        require(self.takes_runs, web.HTTPForbidden)
        for name, value in (await parts_of(request)).items():
            kind, key, *field = name.split(".")
            if kind == "feedback":
                self._note(value)
            elif field:
                self.runs[key][field[0]] = value
            else:
                require(value["dotted_order"].endswith(key) and value["trace_id"] in value["dotted_order"])
                require(value.get("reference_example_id") in (None, *self.examples))
                self.runs[key].update(value)
        return {}

    async def _new_feedback(self, request):
        self._note(await request.json())
        return {}

    def _note(self, feedback):
        require(feedback["key"] and feedback["session_id"] in self.sessions)
        self.feedback.append(feedback)


def require(condition, refusal=web.HTTPUnprocessableEntity):
    if not condition:
        raise refusal


def now():
    return datetime.now(UTC).isoformat()


async def parts_of(request):
    return {part.name: json.loads(await part.read()) async for part in await request.multipart()}
