"""Watching a run, or all of a thread's, from its start and in order."""

from collections.abc import AsyncIterator
from contextlib import suppress
from uuid import UUID, uuid5

from domain.errors import RunFailed, Unavailable
from domain.state import Values, new_session
from graphs.feeds import Feed
from graphs.progress import Event, Finished, Started, Submitted, Trail, unpacked
from storage import results, threads
from storage.database import Row, Scope


def watch_run(db: Scope, feed: Feed, run_id: UUID, turn: int, *, is_new: bool = False) -> Submitted:
    """Of a new run that this process then does, nothing is read from the database."""
    thread_id = feed.key[1]

    async def events(read_at: int | None) -> AsyncIterator[Event]:
        has_started, told = False, 0
        while True:
            news, trail = feed.news, feed.trail if feed.trail and feed.trail.run_id == run_id else Trail(run_id)
            lacks_start = trail.steps and not (has_started or trail.started)
            if not trail.ending and (read_at != feed.writes or lacks_start):
                writes = feed.writes
                with suppress(Unavailable):
                    trail = _with_stored(trail, await results.of_run(db, thread_id, run_id))
                    read_at = writes
            if trail.started and not has_started:
                has_started = True
                yield trail.started
            while has_started and told < len(trail.steps):
                told += 1
                yield trail.steps[told - 1]
            if trail.ending:
                for event in trail.ending:
                    yield event
                return
            await feed.wait(news, hurried=read_at != feed.writes)

    return Submitted(thread_id, run_id, turn, events(feed.writes if is_new else None))


async def watch_thread(db: Scope, feed: Feed, after: int | None) -> AsyncIterator[Submitted]:
    thread_id = feed.key[1]
    seen = await results.last_settled(db, thread_id) if after is None else after
    while True:
        news, turns = feed.news, None
        with suppress(Unavailable):
            if feed.polled is None:
                await threads.contact_of(db, thread_id)  # It raises if the thread has been deleted.
            turns = await results.turns_after(db, thread_id, seen)
        for row in turns or ():
            seen = row["turn"]
            if row["run_id"]:
                yield watch_run(db, feed, row["run_id"], seen)
            else:
                yield Submitted(thread_id, uuid5(thread_id, str(seen)), seen, _staff_turn(db, thread_id, seen))
        if not turns:
            await feed.wait(news, hurried=turns is None)


async def _staff_turn(db: Scope, thread_id: UUID, turn: int) -> AsyncIterator[Event]:
    row = await results.of_turn(db, thread_id, turn)
    yield _started(row)
    yield Finished(values_of(row))


def _with_stored(live: Trail, row: Row) -> Trail:
    if row["status"] == "error":
        raise RunFailed(row["trail"].get("cause") or "the run failed; the next turn will read its messages")
    if row["status"] in ("pending", "later"):
        return Trail(live.run_id, live.started or (_started(row) if live.steps else None), live.steps)
    stored, values = row["trail"], values_of(row)
    replies = values["messages"][len(values["messages"]) - row["replies"] :]
    steps = unpacked(stored.get("steps", ()), values["session"], replies)
    finished = Finished(values, [], stored.get("checkpoint_id"), stored.get("parent_id"), stored.get("next", ()))
    ending: list[Event] = [*(step for step in steps if step.closes), finished]
    return Trail(live.run_id, _started(row), [step for step in steps if not step.closes], ending)


def _started(row: Row) -> Started:
    said = row["messages"][: len(row["messages"]) - row["replies"]]
    return Started({"messages": said, "session": row["session_before"] or new_session()})


def values_of(row: Row) -> Values:
    return {"messages": row["messages"], "session": row["session"] or row["session_before"] or new_session()}
