"""Points in a thread's history, and branching from them. A branch is always sandboxed, so it sends and does nothing."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from langgraph.checkpoint.base import Checkpoint, copy_checkpoint, empty_checkpoint

from checkpoints.saver import HeldSaver
from domain import limits
from domain.errors import NotFound
from domain.state import new_session
from graphs.deleting import erase
from graphs.pauses import Pause
from storage import instances, runs, threads, transcript, trials
from storage.database import Row, Scope, Write


@dataclass(frozen=True, slots=True)
class Point:
    """A checkpoint of a thread or of one of its forks."""

    thread_id: UUID
    checkpoint: Checkpoint
    metadata: dict[str, Any]
    parent_id: str | None
    paused: Row | None = None
    """The run that a breakpoint stopped here. Its checkpoint is not committed."""

    @property
    def id(self) -> str:
        return self.checkpoint["id"]

    @property
    def values(self) -> dict[str, Any]:
        return self.checkpoint["channel_values"]


async def history(
    db: Scope, thread_id: UUID, limit: int, *, forks: bool, before: UUID | None = None, only: UUID | None = None
) -> list[Point]:
    """Newest first."""
    points = await committed(db, thread_id, limit, forks=forks, before=before, only=only)
    for run in await runs.standing_pauses(db, thread_id, forks=forks):
        pause = Pause.loaded(run["pause"])
        point = Point(run["thread_id"], pause.checkpoint, pause.metadata, pause.parent_id, run)
        if point.id == str(only or point.id) and (before is None or point.id < str(before)):
            points.append(point)
    return sorted(points, key=lambda point: point.id, reverse=True)[:limit]


async def committed(db: Scope, thread_id: UUID, limit: int = 1, **which: Any) -> list[Point]:
    return [
        Point(
            UUID(each.config["configurable"]["thread_id"]),
            each.checkpoint,
            dict(each.metadata),
            each.parent_config["configurable"]["checkpoint_id"] if each.parent_config else None,
        )
        for each in await HeldSaver(db, thread_id).read(db, limit, **which)
    ]


async def point_at(db: Scope, thread_id: UUID, checkpoint_id: UUID, *, forks: bool) -> Point:
    if not (found := await history(db, thread_id, 1, forks=forks, only=checkpoint_id)):
        raise NotFound("no such checkpoint; a thread keeps only its recent ones")
    return found[0]


async def is_current(db: Scope, point: Point, *, sees_edits: bool = True) -> bool:
    """Whether no customer message has been answered since, and no edit made.

    A chat page cannot know of a timer's later checkpoint, nor a customer's page of an edit's.
    """
    if point.paused:
        return True
    (head,) = await committed(db, point.thread_id)
    said_since = [m for m in head.values["messages"] if m["type"] == "human" and m not in point.values["messages"]]
    return not said_since and not (sees_edits and head.metadata["source"] == "update" and head.id != point.id)


async def fork(tx: Scope, thread_id: UUID, point: Point) -> Point:
    """A hidden thread that stands where the point does, and is reached through the history of `thread_id`."""
    await erase(tx, (await threads.forks(tx, thread_id))[limits.FORKS_PER_THREAD - 1 :])
    # A half-done round cannot be copied. Its messages are, unread, so the fork's first run does the round again.
    start = point
    if point.paused:
        start = next(iter(await committed(tx, point.thread_id)), first_point(point.thread_id, point.metadata))
    ticket_id = (start.values["session"]["handoff"] or {}).get("ticket_id")
    return await _branch(tx, point.thread_id, start, point.metadata["turn"], ticket_id, point.id)


async def copy(tx: Scope, thread: Row) -> UUID:
    """A thread of its own, with all that was said on a locked thread, and its last state."""
    head = next(iter(await committed(tx, thread["id"])), None)
    if head:
        return (await _branch(tx, thread["id"], head, thread["turns"], thread["ticket_id"], None)).thread_id
    thread_id = uuid4()
    await tx.write(*_beginnings(thread["id"], thread_id, thread["turns"], thread["ticket_id"], 0, is_fork=False))
    return thread_id


def successor(db: Scope, point: Point, source: str, **values: Any) -> Point:
    """A new checkpoint that follows one, with some of its values changed."""
    fresh, saver = empty_checkpoint(), HeldSaver(db, point.thread_id)
    checkpoint = copy_checkpoint(point.checkpoint)
    checkpoint["id"], checkpoint["ts"] = fresh["id"], fresh["ts"]
    checkpoint["channel_values"].update(values)
    versions = checkpoint["channel_versions"]
    for name in checkpoint["channel_values"]:
        versions[name] = saver.get_next_version(str(versions.get(name, 0)), None)
    metadata = {**point.metadata, "source": source, "step": point.metadata["step"] + 1}
    metadata.pop("run_id", None)
    return Point(point.thread_id, checkpoint, metadata, point.id)


def first_point(thread_id: UUID, about: dict[str, Any]) -> Point:
    """What a thread stands on before its first turn."""
    checkpoint = empty_checkpoint()
    checkpoint["channel_values"] = {"messages": [], "session": new_session(), "memory": {}}
    return Point(thread_id, checkpoint, {**about, "step": -2, "parents": {}}, None)


def stored(db: Scope, point: Point, contact_id: str) -> list[Write]:
    """A checkpoint that no run made, with the rows that are laid over it at the next claim."""
    about, flow = point.metadata, point.values.get("flow")
    workflow_id = UUID(about["assistant_id"])
    writes = [
        *HeldSaver(db, point.thread_id).written(point.checkpoint, about, point.parent_id, {}),
        runs.state_set(point.thread_id, about["turn"], workflow_id, point.values["session"]),
    ]
    if flow and flow["begun"]:
        writes.append(instances.saved(point.thread_id, workflow_id, contact_id, about["version"], flow))
    return writes


async def _branch(
    tx: Scope, source: UUID, start: Point, turns: int, ticket_id: str | None, parent: str | None
) -> Point:
    thread_id, following = uuid4(), successor(tx, start, "fork")
    point = Point(thread_id, following.checkpoint, following.metadata | {"turn": turns + 1}, parent)
    handoffs = start.values["memory"].get("handoffs", 0)
    await tx.write(*_beginnings(source, thread_id, turns, ticket_id, handoffs, is_fork=parent is not None))
    await tx.write(*stored(tx, point, await threads.contact_of(tx, source)))
    return point


def _beginnings(
    source: UUID, thread_id: UUID, turns: int, ticket_id: str | None, handoffs: int, *, is_fork: bool
) -> list[Write]:
    return [
        threads.branched(source, thread_id, is_fork=is_fork, turns=turns + 1, ticket_id=ticket_id, handoffs=handoffs),
        trials.copied(source, thread_id),
        transcript.copied(source, thread_id, turns),
    ]
