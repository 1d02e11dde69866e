"""A run's progress as LangGraph's server-sent events. The reply appears only once it is committed."""

from collections.abc import AsyncIterator, Collection, Iterator
from typing import Any, Literal
from uuid import UUID

import orjson

from domain.access import Caller
from domain.errors import LobsterError
from domain.messages import Message
from graphs.engine import Submitted
from graphs.progress import Event, Finished, Started, Stepped
from server.protocol.shapes import error_of, session_for, values_for

StreamMode = Literal["values", "updates", "messages", "messages-tuple", "custom"]

# JSON leaves these unescaped, and some readers end a line at them.
_LINE_BREAKS = {char.encode(): f"\\u{ord(char):04x}".encode() for char in "\x85\u2028\u2029"}


async def stream(
    caller: Caller, thread_id: UUID, run: Submitted, modes: Collection[StreamMode]
) -> AsyncIterator[bytes]:
    ids = {"run_id": run.run_id, "thread_id": thread_id}
    yield _sse("metadata", {**ids, "attempt": 1})
    messages: list[Message] = []
    try:
        async for event in run.events:
            if isinstance(event, Started):
                messages = event.values["messages"]
            parts = _parts(caller, event, messages, ids)
            if chunk := b"".join(_sse(name, data) for mode, name, data in parts if mode in modes):
                yield chunk
    except LobsterError as error:
        yield _sse("error", error_of(error))


def _parts(
    caller: Caller, event: Event, messages: list[Message], ids: dict[str, UUID]
) -> Iterator[tuple[StreamMode, str, Any]]:
    match event:
        case Started(values):
            yield "values", "values", values_for(caller, **values)
        case Stepped(node, _, session, replies):
            update = {"session": session and session_for(caller, session), "messages": replies}
            yield "updates", "updates", {node: {name: value for name, value in update.items() if value} or None}
            if session and not replies:
                yield "values", "values", values_for(caller, messages, session)
        case Finished(values):
            for reply in _replies(values["messages"], messages):
                metadata = {**ids, "langgraph_node": "handoff" if values["session"]["handoff"] else "review"}
                yield "messages-tuple", "messages", [reply, metadata]
                yield "messages", "messages/metadata", {reply["id"]: {"metadata": metadata}}
                yield "messages", "messages/complete", [reply]
            yield "values", "values", values_for(caller, **values)


def _replies(final: list[Message], at_start: list[Message]) -> list[Message]:
    return [message for message in final[-1:] if message["type"] == "ai" and message not in at_start]


def _sse(event: str, data: Any) -> bytes:
    line = orjson.dumps(data)
    for char, escape in _LINE_BREAKS.items():
        line = line.replace(char, escape)
    return b"event: %b\r\ndata: %b\r\n\r\n" % (event.encode(), line)
