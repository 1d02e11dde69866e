"""How a call to a platform fails."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import ValidationError

from domain.channels import Event, Trouble
from domain.documents import findings
from domain.errors import LobsterError

log = logging.getLogger(__name__)

T = TypeVar("T")
Codes = Mapping[Any, tuple[Trouble, str]]
"""What each of a platform's error codes means."""

RATE_SECONDS = 60
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
"""What reading a payload of the wrong shape raises."""


class Failure(LobsterError):
    """Its message is in our own words, because a platform's can quote a token or a secret."""

    def __init__(self, status: Trouble, reason: str, *, delay: float = 0, code: int | None = None) -> None:
        super().__init__(reason)
        self.status: Trouble = status
        self.delay = delay
        self.code = code


def unanswered(cause: str, *, may_have_arrived: bool) -> Failure:
    return Failure("unknown" if may_have_arrived else "retry", f"The platform gave no answer: {cause}")


def coded(codes: Codes, code: int | str, platform: str) -> Failure:
    status, reason = codes.get(code, ("refused", f"{platform} refused the call"))
    return Failure(status, f"{reason} (error {code})", delay=RATE_SECONDS if status == "retry" else 0)


def readable(read: Callable[[T], Event | None], items: Iterable[T], platform: str) -> list[Event]:
    """One odd item must not hold up the rest, and with them other customers."""
    events = []
    for item in items:
        try:
            events.append(read(item))
        except MALFORMED:
            log.warning("Skipped an item from %s that could not be read", platform)
    return [event for event in events if event]


@contextmanager
def reading_answer() -> Iterator[None]:
    try:
        yield
    except MALFORMED:
        raise Failure("unknown", "The platform's answer could not be read") from None


def explained(error: Exception) -> str:
    """What is wrong with some input, without any of its values."""
    if not isinstance(error, ValidationError):
        return "it is not in the platform's format"
    return "; ".join(findings({**each, "loc": each["loc"] or ("the body",)} for each in error.errors()))
