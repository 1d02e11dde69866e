"""Outside systems, as servers on 127.0.0.1."""

import asyncio
import base64
import json
import socket
import time
from contextlib import asynccontextmanager
from types import SimpleNamespace

import uvicorn
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.exceptions import InvalidSignature

HOSTS = ("127.0.0.1",)
SECRET = "s3cret-token"


@asynccontextmanager
async def site(answer):
    """Answers with `answer`: JSON, an HTTP status, or an async handler. `seen` has its requests."""
    seen = []

    async def handle(request):
        body = await request.read()
        seen.append(
            SimpleNamespace(
                method=request.method,
                path=request.rel_url.raw_path,
                query=request.query,
                headers=request.headers,
                json=json.loads(body) if body else None,
            )
        )
        if callable(answer):
            return await answer(request)
        return web.Response(status=answer) if isinstance(answer, int) else web.json_response(answer)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handle)
    async with TestServer(app, host="127.0.0.1") as server:
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.port}", port=server.port, seen=seen)


@asynccontextmanager
async def refusing():
    """The URL of a port that this test holds and does not listen on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


async def hang(_request):
    await asyncio.Event().wait()


async def drop(request):
    request.transport.abort()
    return web.Response()


def redirect(location, status=302):
    async def handle(_request):
        return web.Response(status=status, headers={"Location": location})

    return handle


def api(*endpoints, writes=False, properties=None, **fields):
    return {
        "description": "Looks something up",
        "writes": writes,
        "parameters": {"type": "object", "properties": properties or {}},
        "endpoints": [{"url": each} if isinstance(each, str) else each for each in endpoints],
        **fields,
    }


async def amap(request):
    """AMap: every value is a string, weather wants an adcode, and errors keep HTTP 200."""
    query, found = request.query, {}
    if query.get("key") != SECRET:
        return web.json_response({"status": "0", "info": "INVALID_USER_KEY", "infocode": "10001"})
    if request.path == "/v3/geocode/geo":
        found = {"geocodes": [{"adcode": "330100"}] if query["address"] == "杭州" else []}
    elif request.path != "/v3/weather/weatherInfo":
        raise web.HTTPNotFound
    elif query["city"] == "330100" and query.get("extensions") == "all":
        found = {"forecasts": [{"casts": [{"daytemp": "9", "nighttemp": "-2"}, {"daytemp": "30", "nighttemp": "20"}]}]}
    elif query["city"] == "330100":
        found = {"lives": [{"city": "杭州市", "weather": "小雨", "temperature": "6"}]}
    return web.json_response({"status": "1", "infocode": "10000", **found})


def qweather(public_key=None):
    """QWeather: an Ed25519 JWT or an API key, errors as HTTP statuses, and gzip always."""

    def decoded(part):
        return base64.urlsafe_b64decode(part + "==")

    def is_signed(token):
        head, body, signature = token.split(".")
        try:
            public_key.verify(decoded(signature), f"{head}.{body}".encode())
        except InvalidSignature:
            return False
        claims = json.loads(decoded(body))
        in_time = claims["iat"] <= time.time() < claims["exp"] <= claims["iat"] + 86_400
        return in_time and claims["sub"] == "project" and json.loads(decoded(head)) == {"alg": "EdDSA", "kid": "kid"}

    async def handle(request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not (is_signed(token) if token else request.headers.get("X-QW-Api-Key") == SECRET):
            raise web.HTTPUnauthorized
        if request.query.get("location", "杭州") != "杭州":
            raise web.HTTPBadRequest
        answers = {
            "/geo/v2/city/lookup": {"location": [{"name": "杭州市", "lat": "30.24603", "lon": "120.21079"}]},
            "/weather/v1/current/30.25/120.21": {"condition": {"text": "小雨"}, "temperature": {"value": 6.2}},
            "/weather/v1/daily/30.25/120.21": {
                "days": [{"temperatureMax": {"value": 8.9}, "temperatureMin": {"value": -2.1}}]
            },
        }
        if request.path not in answers:
            raise web.HTTPNotFound
        response = web.json_response(answers[request.path])
        response.enable_compression(web.ContentCoding.gzip)
        return response

    return handle


@asynccontextmanager
async def mcp_site(handshake=False, **options):
    """A real MCP server behind a token. `calls` has what its tools were given, and `methods` what it was asked."""
    from mcp.server.mcpserver import MCPServer
    from mcp.types import ToolAnnotations

    tools, calls, methods = MCPServer("crm", log_level="CRITICAL"), [], []
    reads = ToolAnnotations(read_only_hint=True)

    @tools.tool(name="points.balance", annotations=reads)
    def balance(contact_id: str, card: str) -> dict[str, int]:
        """A member's points."""
        calls.append(("balance", contact_id, card))
        return {"points": 120}

    @tools.tool()
    def redeem(points: int) -> str:
        """Spend points."""
        calls.append(("redeem", points))
        if points > 120:
            raise ValueError("too few points")
        return "redeemed"

    @tools.tool()
    async def stall() -> str:
        """Never answers."""
        calls.append(("stall",))
        await asyncio.Event().wait()

    @tools.tool(annotations=reads)
    def flood() -> str:
        """Answers too much."""
        return "x" * 2_000_000

    inner = tools.streamable_http_app(**options)

    async def app(scope, receive, send):
        async def noting():
            message = await receive()
            if message.get("body"):
                methods.append(json.loads(message["body"]).get("method"))
            return message

        headers = dict(scope.get("headers", ()))
        # A server from before `server/discover` refuses it, and the client then opens a session.
        is_too_new = handshake and headers.get(b"mcp-method") == b"server/discover"
        if scope["type"] == "http" and (is_too_new or headers.get(b"authorization") != f"Bearer {SECRET}".encode()):
            await send({"type": "http.response.start", "status": 400 if is_too_new else 401})
            return await send({"type": "http.response.body"})
        return await inner(scope, noting, send)

    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=0.1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(server._serve([listener]))
        address = {
            "url": f"http://127.0.0.1:{listener.getsockname()[1]}/mcp",
            "headers": {"Authorization": f"Bearer {SECRET}"},
        }
        try:
            yield SimpleNamespace(address=address, tools=tools, calls=calls, methods=methods)
        finally:
            server.should_exit = True
            await serving
