"""An embedding endpoint and a Qdrant server, as doubles on 127.0.0.1."""

import asyncio
from contextlib import asynccontextmanager

import numpy as np
from aiohttp import web
from aiohttp.test_utils import TestServer

from tools.grams import digest

SIZE = 64
KEY = "key-for-the-doubles"
# Words of one row mean the same, and share no character.
SENSES = [("运费", "包邮", "postage"), ("保修", "坏了", "warranty"), ("发票", "报销", "invoice"), ("营业", "开门")]


def vector_of(text):
    vector = np.random.default_rng(digest(text)).normal(size=SIZE) / SIZE**0.5
    vector[: len(SENSES)] += [3 * any(word in text for word in words) for words in SENSES]
    return vector.tolist()


@asynccontextmanager
async def serving(double):
    app = web.Application(client_max_size=2**25)
    app.router.add_route("*", "/{path:.*}", double.handle)
    async with TestServer(app, host="127.0.0.1") as server:
        double.url = f"http://127.0.0.1:{server.port}"
        yield double


class Embeddings:
    """It has the strictest provider's limits. `fault` is a status, a body, or "hang"."""

    def __init__(self):
        self.texts, self.fault = [], None

    async def handle(self, request):
        body = await request.json()
        texts = body["input"]
        if request.path != "/embeddings" or request.headers["X-Lobster-Scene"] != "embed":
            return web.Response(status=404)
        if request.headers.get("Authorization") != f"Bearer {KEY}":
            return web.Response(status=401)
        if self.fault == "hang":
            await asyncio.Event().wait()
        if self.fault:
            return web.Response(status=self.fault) if isinstance(self.fault, int) else web.json_response(self.fault)
        if not 0 < len(texts) <= 10 or not all(0 < len(text) <= 512 and "违禁" not in text for text in texts):
            return web.json_response({"error": {"message": "invalid input"}}, status=400)
        self.texts += texts
        data = [{"index": n, "embedding": vector_of(text)} for n, text in enumerate(texts)]
        return web.json_response({"data": data[::-1], "usage": {"prompt_tokens": len(texts)}})


class Qdrant:
    """The REST calls that Lobster makes, checked by the client's own models and served by its local mode."""

    def __init__(self):
        self.is_down = False
        self.wipe()

    def wipe(self):
        from qdrant_client import QdrantClient

        self.local = QdrantClient(":memory:")

    def count(self, tenant_id):
        names = [collection.name for collection in self.local.get_collections().collections]
        return sum(p.payload["tenant"] == tenant_id for name in names for p in self.local.scroll(name, limit=10**6)[0])

    async def handle(self, request):
        if self.is_down or request.headers.get("api-key") != KEY:
            return web.Response(status=503 if self.is_down else 403)
        _, _, name, *rest = request.path.split("/")
        call = request.method, "/".join(rest)
        if call[1] != "exists" and (is_there := self.local.collection_exists(name)) == (call == ("PUT", "")):
            return web.json_response({"status": {"error": "collection"}}, status=409 if is_there else 404)
        result = self._result(call, name, await request.json() if request.body_exists else None)
        return web.json_response({"result": result, "status": "ok", "time": 0})

    def _result(self, call, name, body):
        from qdrant_client import models

        match call:
            case "GET", "exists":
                return {"exists": self.local.collection_exists(name)}
            case "PUT", "":
                return self.local.create_collection(name, models.CreateCollection(**body).vectors)
            case "PUT", "index":
                models.CreateFieldIndex(**body)
            case "PUT", "points":
                self.local.upsert(name, models.PointsBatch(**body).batch)
            case "POST", "points/delete":
                self.local.delete(name, models.PointIdsList(**body))
            case "POST", "points/scroll":
                asked = models.ScrollRequest(**body)
                points, offset = self.local.scroll(name, asked.filter, asked.limit, offset=asked.offset)
                return {"points": [{"id": point.id} for point in points], "next_page_offset": offset}
            case "POST", "points/query":
                asked = models.QueryRequest(**body)
                options = {"query_filter": asked.filter, "limit": asked.limit, "with_vectors": asked.with_vector}
                return self.local.query_points(name, asked.query, **options).model_dump(mode="json")
            case _:
                raise web.HTTPNotFound
        return {"operation_id": 0, "status": "completed"}
