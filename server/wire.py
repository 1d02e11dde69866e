"""How JSON comes in and goes out, and how errors are answered."""

from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import AbstractAsyncContextManager
from typing import Any

import orjson
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.datastructures import FormData
from starlette.requests import ClientDisconnect

from domain import errors, limits
from domain.documents import findings, read_json
from server import audit

SHOWN_FINDINGS = 10
FORM_FIELD_BYTES = 64_000

_STATUS: dict[type[errors.LobsterError], int] = {
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.Invalid: 422,
    errors.Overloaded: 429,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "5"}, 503: {"Retry-After": "5"}}


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        return orjson.dumps(content)


class Problem(BaseModel):
    """Every refusal. FastAPI would describe a 422 in its own form, which is a list."""

    detail: str


class _BoundedRequest(Request):
    limit = limits.BODY_BYTES
    spare = 0
    """Room for the wrapping of what is limited."""

    async def stream(self) -> AsyncGenerator[bytes, None]:
        size = 0
        async for chunk in super().stream():
            if (size := size + len(chunk)) > self.limit + self.spare:
                raise errors.TooLarge(f"the body is larger than {self.limit:,} bytes")
            yield chunk

    async def read_as_json(self) -> None:
        """Whatever type the body claims to be: Studio sends JSON as plain text."""
        headers = [header for header in self.scope["headers"] if header[0] != b"content-type"]
        self.scope["headers"] = [*headers, (b"content-type", b"application/json")]
        self._body = await self.body() or b"{}"
        self._json = read_json(self._body)


def form_of(request: Request, file_bytes: int) -> AbstractAsyncContextManager[FormData]:
    """A form with one file, which waits on disk."""
    bounded = _BoundedRequest(request.scope, request.receive)
    bounded.limit, bounded.spare = file_bytes, FORM_FIELD_BYTES
    return bounded.form(max_files=1, max_fields=10, max_part_size=FORM_FIELD_BYTES)


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def checked(request: Request) -> Response:
            if "\0" in request.scope["path"] or b"%00" in request.scope["query_string"]:
                raise errors.Invalid("the URL contains a NUL character")
            bounded = _BoundedRequest(request.scope, request.receive)
            if self.body_field:
                await bounded.read_as_json()
            response = await handle(bounded)
            await audit.record(self, bounded, response)
            return response

        return checked


def router(prefix: str = "", *, tag: str) -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=_Route, responses={"4XX": {"model": Problem}})


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(errors.LobsterError)
    async def known(_request: Request, error: errors.LobsterError) -> Response:
        status = _STATUS.get(type(error), 500)
        return Json({"detail": str(error)}, status, _HEADERS.get(status))

    @app.exception_handler(RequestValidationError)
    async def malformed(_request: Request, error: RequestValidationError) -> Response:
        return Json({"detail": "; ".join(findings(error.errors()[:SHOWN_FINDINGS]))}, 422)

    @app.exception_handler(ClientDisconnect)
    async def left(_request: Request, _error: Exception) -> Response:
        return Response(status_code=400)

    @app.exception_handler(Exception)
    async def unexpected(_request: Request, _error: Exception) -> Response:
        return Json({"detail": "something failed inside Lobster; the server's log has the cause"}, 500)
