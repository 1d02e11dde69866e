"""The HTTP application."""

from functools import cache
from importlib.metadata import version
from threading import Lock
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from domain.discovery import modules_in
from graphs.channels.doorway import Doorway
from graphs.engine import Engine
from server import api, console, protocol
from server.wire import answer_errors
from tools.importing.importer import Importer


def create_app(engine: Engine) -> FastAPI:
    app = routed()
    app.state.engine = engine
    app.state.doorway = Doorway(engine)
    app.state.importer = Importer(engine.services.clock)
    return app


def _description(app: FastAPI) -> Route:
    """The console's forms are made from it. FastAPI's own route would build it on the event loop, ahead of turns."""
    content, building = cache(lambda: orjson.dumps(app.openapi())), Lock()

    def serve(_request: Request) -> Response:
        with building:
            return Response(content(), media_type="application/json")

    return Route("/openapi.json", serve, middleware=[Middleware(GZipMiddleware, compresslevel=5)])


def routed() -> FastAPI:
    """The routes with nothing behind them, which is enough to describe them."""
    app = FastAPI(title="Lobster", version=version("lobster-engine"), redoc_url=None)
    answer_errors(app)
    # Any origin is safe: callers prove themselves with a header, never with a cookie.
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["*"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=["Content-Location", "Location", "Retry-After", "X-Pagination-Next"],
    )
    for module in (*modules_in(protocol), *modules_in(api)):
        if routes := getattr(module, "routes", None):
            app.include_router(routes)
    app.router.routes[:0] = [_description(app)]
    app.router.routes += console.routes()

    @app.get("/ok", tags=["system"])
    async def ok() -> dict[str, bool]:
        """200 once the server can take turns."""
        await app.state.engine.services.db.all("SELECT")
        return {"ok": True}

    @app.get("/info", tags=["system"])
    async def info() -> dict[str, Any]:
        flags = {"assistants": True, "crons": True}
        return {"version": app.version, "langgraph_py_version": version("langgraph"), "flags": flags}

    return app
