"""Shapes that several routes of the LangGraph API share."""

from typing import Annotated, Any

import orjson
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from domain import limits
from domain.access import Caller
from domain.errors import Invalid, LobsterError
from domain.messages import Message
from domain.state import Session, customer_view


def bounded(metadata: dict[str, Any]) -> dict[str, Any]:
    if len(orjson.dumps(metadata)) > limits.METADATA_BYTES:
        raise Invalid(f"metadata is larger than {limits.METADATA_BYTES:,} bytes")
    return metadata


Metadata = Annotated[
    dict[str, Any], BeforeValidator(lambda value: {} if value is None else value), AfterValidator(bounded)
]
Limit = Annotated[int, Field(ge=1, le=limits.PAGE_SIZE)]
Offset = Annotated[int, Field(ge=0, le=10**9)]


class Slice(BaseModel):
    limit: Limit = 10
    offset: Offset = 0


def session_for(caller: Caller, session: Session) -> Session:
    return session if caller.is_staff else customer_view(session)


def values_for(caller: Caller, messages: list[Message], session: Session) -> dict[str, Any]:
    return {"messages": messages, "session": session_for(caller, session)}


def error_of(error: LobsterError) -> dict[str, str]:
    """For a response that has begun, and so can no longer carry a status."""
    return {"error": type(error).__name__, "message": str(error)}
