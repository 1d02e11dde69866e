"""How a call to a platform fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from domain.channels import Trouble
from domain.errors import LobsterError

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
    return "; ".join(f"{'.'.join(map(str, each['loc'])) or 'the body'}: {each['msg']}" for each in error.errors())
