"""A run's progress in LangGraph's stream modes, all made from its steps. The reply appears once it is committed.

An event's id is `turn-place`. A place depends on neither the modes chosen nor the process, so any process can resume.
"""

import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple
from uuid import UUID, uuid5

from domain.access import Caller
from domain.messages import Message
from graphs.progress import Event, Finished, Started, Stepped, Submitted
from server.protocol.shapes import checkpoint_of, session_for, values_for
from server.protocol.sse import sse

StreamMode = Literal[
    "values", "updates", "messages", "messages-tuple", "custom", "debug", "tasks", "checkpoints", "events", "tools",
    "lifecycle",
]  # fmt: skip
Parts = Iterator[tuple[str, Any]]

_PER_MODE, _PER_EVENT = 1_000, 10_000
# A run that is done again may take other steps, and its ending must be told exactly once all the same.
_CLOSING, _FINISHED = 9_998, 9_999
END = (_FINISHED + 1) * _PER_EVENT


class Place(NamedTuple):
    turn: int
    within: int

    def __str__(self) -> str:
        return f"{max(self.turn, 0)}-{self.within}"

    @classmethod
    def parse(cls, last_event_id: str | None) -> "Place | None":
        found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", last_event_id or "")
        return cls(int(found[1]), int(found[2])) if found else None


async def stream(
    caller: Caller, thread_id: UUID, run: Submitted, modes: Collection[str], *, subgraphs: bool, after: int = -1
) -> AsyncIterator[bytes]:
    telling, position = Telling(caller, thread_id, run.run_id), 0
    chosen = [(number, parts) for number, (mode, parts) in enumerate(_MODES.items()) if mode in modes]
    if after < 0:
        yield sse("metadata", {**telling.ids, "attempt": 1}, str(Place(run.turn, 0)))
    async for event in run.events:
        step = event if isinstance(event, Stepped) else None
        position = _FINISHED if isinstance(event, Finished) else _CLOSING if step and step.closes else position + 1
        telling.hear(event)
        if step and step.parent and not subgraphs:
            continue
        namespace = f"|{telling.namespace(step)}" if step and step.parent else ""
        chunk = b"".join(
            sse(name + namespace, data, str(Place(run.turn, place)))
            for number, parts in chosen
            for place, (name, data) in enumerate(parts(telling, event), position * _PER_EVENT + number * _PER_MODE)
            if place > after
        )
        if chunk:
            yield chunk


class Telling:
    """What one caller is told of one run."""

    def __init__(self, caller: Caller, thread_id: UUID, run_id: UUID) -> None:
        self.ids = {"run_id": run_id, "thread_id": thread_id}
        self._caller, self._step, self._visits = caller, 0, Counter[tuple[str | None, str]]()
        self._messages: list[Message] = []

    def hear(self, event: Event) -> None:
        if isinstance(event, Started):
            self._messages = event.values["messages"]
        elif isinstance(event, Stepped):
            self._step += not event.parent
            self._visits[event.parent, event.node] += 1

    def namespace(self, step: Stepped) -> str:
        assert step.parent
        return f"{step.parent}:{self._task_id(None, step.parent, ahead=1)}"  # A worker's own step comes after these.

    def values(self, event: Event) -> Parts:
        match event:
            case Started(values) | Finished(values):
                yield "values", values_for(self._caller, **values)
            case Stepped(session=session, closes=False) if session:
                yield "values", values_for(self._caller, self._messages, session)

    def updates(self, event: Event) -> Parts:
        if isinstance(event, Stepped):
            yield "updates", {event.node: self._update(event) or None}
        elif isinstance(event, Finished) and event.next:
            yield "updates", {"__interrupt__": []}

    def message_tuples(self, event: Event) -> Parts:
        if isinstance(event, Stepped):
            for reply in event.messages:
                yield "messages", [reply, self._metadata(event)]

    def messages(self, event: Event) -> Parts:
        if isinstance(event, Stepped):
            for reply in event.messages:
                yield "messages/metadata", {reply["id"]: {"metadata": self._metadata(event)}}
                yield "messages/complete", [reply]

    def tasks(self, event: Event) -> Parts:
        if isinstance(event, Stepped):
            task = {"id": self._task_id(event.parent, event.node), "name": event.node}
            yield "tasks", task | {"input": {"messages": self._messages}, "triggers": [f"branch:to:{event.node}"]}
            yield "tasks", task | {"error": None, "result": self._update(event), "interrupts": []}

    def checkpoints(self, event: Event) -> Parts:
        def config(checkpoint_id: str | None) -> dict[str, Any] | None:
            return {"configurable": checkpoint_of(self.ids["thread_id"], checkpoint_id)} if checkpoint_id else None

        if isinstance(event, Finished) and (own := config(event.checkpoint_id)):
            parent = config(event.parent_checkpoint_id)
            yield "checkpoints", {
                "config": own,
                "parent_config": parent,
                "checkpoint": own["configurable"],
                "parent_checkpoint": parent and parent["configurable"],
                "values": values_for(self._caller, **event.values),
                "metadata": {"source": "loop", "step": self._step, "parents": {}, **self.ids},
                "next": event.next,
                "tasks": waiting_tasks(str(event.checkpoint_id), event.next),
            }  # fmt: skip

    def debug(self, event: Event) -> Parts:
        for name, payload in (*self.tasks(event), *self.checkpoints(event)):
            kind = "checkpoint" if name == "checkpoints" else "task_result" if "result" in payload else "task"
            yield "debug", {"step": self._step, "timestamp": datetime.now(UTC), "type": kind, "payload": payload}

    def events(self, event: Event) -> Parts:
        root = self.ids["run_id"]
        if isinstance(event, Stepped):
            node = {"name": event.node, "run_id": self._task_id(event.parent, event.node), "parent_ids": [root]}
            node |= {"tags": [f"graph:step:{self._step}"], "metadata": self._metadata(event)}
            update = self._update(event)
            for phase, data in (("start", {}), ("stream", {"chunk": update}), ("end", {"output": update})):
                yield "events", {"event": f"on_chain_{phase}", "data": data, **node}
        else:
            phase, side = ("start", "input") if isinstance(event, Started) else ("end", "output")
            graph = {"name": "LangGraph", "run_id": root, "parent_ids": [], "tags": [], "metadata": self.ids}
            yield (
                "events",
                {"event": f"on_chain_{phase}", "data": {side: values_for(self._caller, **event.values)}, **graph},
            )

    def _update(self, step: Stepped) -> dict[str, Any]:
        update = {"session": step.session and session_for(self._caller, step.session), "messages": step.messages}
        return {name: value for name, value in update.items() if value}

    def _metadata(self, step: Stepped) -> dict[str, Any]:
        namespace = f"{step.node}:{self._task_id(step.parent, step.node)}"
        return {
            **self.ids,
            "langgraph_node": step.node,
            "langgraph_step": self._step,
            "langgraph_checkpoint_ns": namespace,
        }

    def _task_id(self, parent: str | None, node: str, ahead: int = 0) -> UUID:
        return uuid5(self.ids["run_id"], f"{parent}/{node}/{self._visits[parent, node] + ahead}")


def waiting_tasks(checkpoint_id: str, nodes: Collection[str]) -> list[dict[str, Any]]:
    return [task_of(uuid5(UUID(checkpoint_id), node), node) for node in nodes]


def task_of(task_id: object, node: str, interrupts: Collection[object] = ()) -> dict[str, Any]:
    blank = dict.fromkeys(("error", "checkpoint", "state", "result"))
    return {"id": task_id, "name": node, "path": ["__pregel_pull", node], "interrupts": interrupts, **blank}


# The other modes are accepted, and have no events: tool traffic never streams.
_MODES: dict[StreamMode, Callable[[Telling, Event], Parts]] = {
    "messages-tuple": Telling.message_tuples,
    "messages": Telling.messages,
    "tasks": Telling.tasks,
    "events": Telling.events,
    "updates": Telling.updates,
    "checkpoints": Telling.checkpoints,
    "debug": Telling.debug,
    "values": Telling.values,
}
