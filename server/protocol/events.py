"""A turn as the events of the commands protocol.

An event's place in its turn gives its `seq` and its id. Both are then the same on every connection and in every
process, which is how clients drop what a replay repeats.
"""

import time
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from domain.errors import NotFound, RunFailed
from domain.messages import Message
from graphs.progress import Finished, Started, Stepped, Submitted
from server.auth import Member
from server.protocol.shapes import values_for
from server.protocol.streams import Telling
from server.protocol.threads import interrupts_of
from storage import threads

PLACES = 1_000_000
"""A turn's share of `seq`. A rerun may take other steps, so the parts after them start at fixed places."""
_OPENING, _STEPS, _REPLIES, _CLOSING, END = 1, 10, PLACES - 10_000, PLACES - 1_000, PLACES - 1


@dataclass(frozen=True, slots=True)
class Part:
    method: str
    data: Any
    namespace: Sequence[str] = ()

    @property
    def channel(self) -> str:
        return self.method.partition(".")[0]


def enveloped(run: Submitted, place: int, part: Part) -> dict[str, Any]:
    params = {"namespace": part.namespace, "timestamp": time.time_ns() // 10**6, "data": part.data}
    # The JavaScript SDK reads the run's id from this form, to tell its own run's end from another's.
    event_id = f"synth:{run.run_id}:{place}"
    return {
        "type": "event",
        "event_id": event_id,
        "seq": run.turn * PLACES + place,
        "method": part.method,
        "params": params,
    }


async def parts_of(member: Member, run: Submitted, *, is_over: bool) -> AsyncIterator[list[tuple[int, Part]]]:
    """Parts with their places, in batches. A turn that is over gives only its last values: a page has newer ones."""
    caller, said, place, inside = member.caller, list[Message](), _STEPS, dict[str, list[str]]()
    telling = Telling(caller, run.thread_id, run.run_id)
    running = Part("lifecycle", {"event": "running"})
    try:
        async for event in run.events:
            telling.hear(event)
            match event:
                case Started(values):
                    said = values["messages"]
                    opening = [running] if is_over else [running, Part("values", values_for(caller, **values))]
                    yield list(enumerate(opening, _OPENING))
                case Stepped():
                    parts = list(enumerate(_step(telling, event, inside), place))
                    place += len(parts)
                    yield [each for each in parts if not (is_over and each[1].method == "values")]
                case Finished(values):
                    replies = [message for message in values["messages"] if _is_reply(message) and message not in said]
                    *closing, end = _closing(member, run, event, await _waiting(member, run))
                    spoken = (part for reply in replies for part in _spoken(run, reply))
                    yield [*enumerate(spoken, _REPLIES), *enumerate(closing, _CLOSING), (END, end)]
    except RunFailed as error:
        yield [(_OPENING, running), (END, Part("lifecycle", {"event": "failed", "error": str(error)}))]
    except NotFound:  # It was rolled back.
        yield [(END, Part("lifecycle", {"event": "completed"}))]


def _step(telling: Telling, step: Stepped, inside: dict[str, list[str]]) -> Iterator[Part]:
    """`inside` holds the namespaces of the workers that have begun and not ended."""
    namespace = [telling.namespace(step)] if step.parent else []
    if step.parent and step.parent not in inside:
        inside[step.parent] = namespace
        yield Part("lifecycle", {"event": "started", "graph_name": step.parent}, namespace)
    if not step.parent and step.node in inside:
        yield Part("lifecycle", {"event": "completed", "graph_name": step.node}, inside.pop(step.node))
    for _, task in telling.tasks(step):
        yield Part("tasks", task, namespace)
    for _, update in telling.updates(step):
        yield Part("updates", {"node": step.node, "values": update[step.node] or {}}, namespace)
    for _, values in telling.values(step):
        yield Part("values", values, namespace)


def _is_reply(message: Message) -> bool:
    """What staff say is in the values alone: a streamed message has no `name`, and the hook would prefer it."""
    return message["type"] == "ai" and "name" not in message


def _spoken(run: Submitted, reply: Message) -> Iterator[Part]:
    """A reply is whole before anyone sees it, so it has one delta."""
    text, ids = reply["content"], {"run_id": run.run_id, "thread_id": run.thread_id}
    for data in (
        {"event": "message-start", "role": reply["type"], "id": reply["id"], "metadata": ids},
        {"event": "content-block-start", "index": 0, "content": {"type": "text", "text": ""}},
        {"event": "content-block-delta", "index": 0, "delta": {"type": "text-delta", "text": text}},
        {"event": "content-block-finish", "index": 0, "content": {"type": "text", "text": text}},
        {"event": "message-finish"},
    ):
        yield Part("messages", data)


def _closing(member: Member, run: Submitted, end: Finished, interrupts: list[dict[str, Any]]) -> Iterator[Part]:
    if end.checkpoint_id:
        parent = {"parent_id": end.parent_checkpoint_id} if end.parent_checkpoint_id else {}
        yield Part("checkpoints", {"id": end.checkpoint_id, **parent, "step": run.turn, "source": "loop"})
    yield Part("values", values_for(member.caller, **end.values))
    for interrupt in interrupts:
        # The JavaScript SDK reads `payload`, and the Python one `value`.
        value = interrupt["value"]
        yield Part("input.requested", {"interrupt_id": interrupt["id"], "payload": value, "value": value})
    yield Part("lifecycle", {"event": "interrupted" if interrupts or end.next else "completed"})


async def _waiting(member: Member, run: Submitted) -> list[dict[str, Any]]:
    """The approvals that the thread waits for, which only staff see."""
    if not member.caller.is_staff:
        return []
    asking = interrupts_of(member.caller, await threads.get(member.db, member.caller, run.thread_id))
    return [interrupt for each in asking.values() for interrupt in each]
