"""Access tokens, shared by every process: on some platforms, fetching one cancels the last."""

import hashlib
import json
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from channels.errors import Failure

T = TypeVar("T")
MARGIN_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Token:
    value: str = field(repr=False)
    expires: float
    """In Unix time, by the real clock."""
    refresh: str = field(default="", repr=False)
    """For a platform that hands out the means to get the next token with each one."""


Renew = Callable[[Token | None], Awaitable[Token]]


class Tokens(Protocol):
    async def read(self, key: str) -> Token | None: ...

    async def update(self, key: str, renew: Renew) -> Token:
        """Store and return `renew(the stored token)`, holding a lock on the key that binds every process."""


class Expired(Failure):
    """The platform did not accept the access token, and did nothing."""

    def __init__(self) -> None:
        super().__init__("retry", "The platform did not accept a new access token")


async def authorised(
    tokens: Tokens, credentials: Sequence[str], fetch: Renew, call: Callable[[str], Awaitable[T]]
) -> T:
    """`call(token)`, and once more with a new token if it raises `Expired`.

    `credentials` has the platform's URL and the secret, so a token is shared only among those who could fetch it.
    """
    key = hashlib.sha256(json.dumps(credentials).encode()).hexdigest()
    token = await _current(tokens, key, fetch, None)
    try:
        return await call(token)
    except Expired:
        return await call(await _current(tokens, key, fetch, token))


async def _current(tokens: Tokens, key: str, fetch: Renew, rejected: str | None) -> str:
    def is_good(token: Token) -> bool:
        return token.value != rejected and time.time() < token.expires - MARGIN_SECONDS

    async def renew(stored: Token | None) -> Token:
        try:
            return stored if stored and is_good(stored) else await fetch(stored)
        except Failure as failure:
            # Whatever became of this request, the one that needs the token has not been made.
            if failure.status == "unknown":
                failure.status = "retry"
            raise

    token = await tokens.read(key)
    return (token if token and is_good(token) else await tokens.update(key, renew)).value
