"""HTTP exchanges with a platform, over the client that the server supplies."""

import json
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any

from aiohttp import ClientResponse

from channels.errors import Failure, reading_answer
from domain.channels import Trouble
from domain.errors import TooLarge
from domain.outside.base import Request

Http = Callable[[Request], AbstractAsyncContextManager[ClientResponse]]
"""Opens one exchange, and follows no redirect. When no answer comes, it raises `errors.unanswered(...)`."""

ANSWER_BYTES = 4_000_000
LONGEST_DELAY = 3_600
REDIRECTS = 5
JSON = {"Content-Type": "application/json; charset=utf-8"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}

# A server that breaks, or a gateway that loses its answer, may do so after the message has gone.
_STATUSES: dict[int, Trouble] = {408: "retry", 429: "retry", 500: "unknown", 502: "unknown", 504: "unknown"}


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: Mapping[str, str] = field(repr=False)
    body: bytes = field(repr=False)
    mime: str

    def ok(self) -> "Answer":
        """Itself, or the failure that its HTTP status usually means."""
        if 200 <= self.status < 300:
            return self
        after = self.headers.get("Retry-After", "")
        raise Failure(
            _STATUSES.get(self.status, "retry" if self.status >= 500 else "refused"),
            f"The platform answered HTTP {self.status}",
            delay=min(float(after), LONGEST_DELAY) if after.isdecimal() else 0,
        )

    def refusal(self) -> dict[str, Any]:
        """The JSON that came with an error's status. A proxy's error page has none."""
        try:
            return {} if self.status < 400 else self.json()
        except Failure:
            return {}

    def json(self) -> dict[str, Any]:
        with reading_answer():
            return {**json.loads(self.body)}


def encoded(body: Mapping[str, Any]) -> bytes:
    """JSON in raw UTF-8: an Official Account shows `\\uXXXX` escapes to the customer as they are."""
    return json.dumps(body, ensure_ascii=False).encode()


async def exchange(http: Http, request: Request, file_limit: int | None = None) -> Answer:
    """One request and its whole answer. Only a download has a `file_limit`."""
    body = bytearray()
    async with http(request) as response:
        limit = file_limit if response.status == 200 else None
        async for chunk in response.content.iter_any():
            body += chunk
            if limit is not None and len(body) > limit:
                raise TooLarge(f"The file is larger than {limit:,} bytes")
            if limit is None and len(body) > ANSWER_BYTES:
                raise Failure("unknown", f"The platform's answer is larger than {ANSWER_BYTES:,} bytes")
        return Answer(response.status, response.headers, bytes(body), response.content_type)


async def fetched(http: Http, request: Request, limit: int) -> Answer:
    """A file. Redirects are followed, and secrets stay behind when the origin changes."""
    for _ in range(REDIRECTS + 1):
        answer = await exchange(http, request, limit)
        if not (300 <= answer.status < 400 and "Location" in answer.headers):
            return answer.ok()
        with reading_answer():
            request = request.redirected(answer.headers["Location"])
    raise Failure("refused", f"The file's URL redirected more than {REDIRECTS} times")
