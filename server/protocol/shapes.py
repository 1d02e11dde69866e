"""Shapes that several routes of the LangGraph API share."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any
from uuid import UUID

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


def _checkpoint_id(value: Any) -> Any:
    """Clients name a checkpoint by its id, by a checkpoint object, or by a config that holds one."""
    while isinstance(value, dict):
        value = value.get("configurable") or value.get("checkpoint_id")
    return value or None


AsList = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
CheckpointId = Annotated[UUID | None, BeforeValidator(_checkpoint_id)]
Select = Annotated[list[str] | None, Field(max_length=30)]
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


def selected(fields: Mapping[str, Any], select: Sequence[str] | None) -> dict[str, Any]:
    """The fields that a client asked for. `values.messages` is that one key of `values`."""
    if not select:
        return dict(fields)
    chosen: dict[str, Any] = {}
    for path in select:
        name, _, key = path.partition(".")
        if name not in fields or (key and name != "values"):
            raise Invalid(f"select: there is no field `{path}`; choose from {', '.join(fields)}")
        if not key:
            chosen[name] = fields[name]
        elif key in fields[name]:
            chosen[name] = {**chosen.get(name, {}), key: fields[name][key]}
    return chosen


def checkpoint_of(thread_id: UUID, checkpoint_id: str | None) -> dict[str, Any]:
    return {"thread_id": thread_id, "checkpoint_ns": "", "checkpoint_id": checkpoint_id}


def listed_in_query(values: list[str]) -> list[str]:
    """The Python SDK repeats a parameter, and the JavaScript one sends a JSON array."""
    return [name for value in values for name in re.findall(r"[\w.-]+", value)]
