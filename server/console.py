"""Serving the console's built files."""

from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).with_name("static") / "console"
MISSING = "This copy was built without Node.js, so it has no console. Install Node.js 20.19 or later, and reinstall."

_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    # The components set styles inline. Nothing else may run, load or be sent anywhere but here.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}


def is_built() -> bool:
    return (FOLDER / "index.html").exists()


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"  # A file's name holds its hash.
        return response


def _page(_request: Request) -> Response:
    return FileResponse(FOLDER / "index.html", headers=_PAGE_HEADERS) if is_built() else PlainTextResponse(MISSING, 404)


def routes() -> list[BaseRoute]:
    assets = GZipMiddleware(_Assets(directory=FOLDER / "assets", check_dir=False), compresslevel=6)
    return [Mount("/console/assets", assets), Route("/console", _page), Route("/console/{page:path}", _page)]
