"""The HTTP application."""

from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from graphs.engine import Engine
from server import api
from server.protocol import assistants, runs, state, store, threads
from server.wire import answer_errors

_PROTOCOL = (runs, threads, state, assistants, store)


def create_app(engine: Engine) -> FastAPI:
    app = FastAPI(
        title="Lobster",
        version=version("lobster-engine"),
        redoc_url=None,
    )
    app.state.engine = engine
    answer_errors(app)
    # Any origin is safe: callers prove themselves with a header, never with a cookie.
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["*"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=["Content-Location", "Location", "X-Pagination-Next"],
    )
    features = (import_module(found.name) for found in iter_modules(api.__path__, f"{api.__name__}."))
    for module in (*_PROTOCOL, *features):
        app.include_router(module.routes)

    @app.get("/ok", tags=["system"])
    async def ok() -> dict[str, bool]:
        """200 once the server can take turns."""
        await engine.services.db.all("SELECT")
        return {"ok": True}

    @app.get("/info", tags=["system"])
    async def info() -> dict[str, Any]:
        return {"version": app.version, "langgraph_py_version": version("langgraph"), "flags": {"assistants": True}}

    return app
