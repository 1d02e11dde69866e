"""The event streams of the commands protocol. Each connection is one subscription to a thread."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated
from uuid import UUID

from fastapi import Depends, Response
from pydantic import BaseModel, Field, StringConstraints
from sse_starlette import EventSourceResponse

from domain.errors import LobsterError
from domain.messages import Identifier
from server.auth import AnyMember, Member
from server.protocol.events import END, PLACES, Part, enveloped, parts_of
from server.protocol.sse import event_stream, sse
from server.wire import router
from storage import commands, threads
from storage.database import Row

routes = router("/threads/{thread_id}", tag="commands")

Channel = Annotated[
    str,
    StringConstraints(pattern="^(values|updates|messages|tools|lifecycle|input|checkpoints|tasks|custom(:.{1,200})?)$"),
]


class Subscription(BaseModel):
    channels: list[Channel] = Field(min_length=1, max_length=100)
    namespaces: list[Annotated[list[Identifier], Field(max_length=20)]] | None = Field(None, max_length=100)
    depth: int | None = Field(None, ge=0)
    since: int | None = Field(None, ge=0, lt=PLACES * 2**31, description="The `seq` after which to go on.")

    @property
    def awaits_an_end(self) -> bool:
        """The SDKs open one such stream, and the Python one takes the first end on it for its own run's."""
        return "lifecycle" in self.channels and set(self.channels) <= {"lifecycle", "input"}

    def wants(self, part: Part) -> bool:
        # `run.start` in JavaScript opens this stream, and replaces it once `thread.messages` is read. A quick turn
        # ends on the first, and that ends `thread.messages` too, so the reply has to be there already.
        also = ["messages"] if set(self.channels) == {"values", "lifecycle", "input"} else []
        return part.channel in (*self.channels, *also) and (
            not self.namespaces or any(self._is_under(part.namespace, prefix) for prefix in self.namespaces)
        )

    def _is_under(self, namespace: Sequence[str], prefix: Sequence[str]) -> bool:
        below = len(namespace) - len(prefix)
        named = all(wanted in (name, name.partition(":")[0]) for name, wanted in zip(namespace, prefix, strict=False))
        return named and below >= 0 and (self.depth is None or below <= self.depth)

    def first_turn(self, turns: Row) -> int:
        """Clients subscribe once their run has started, or even ended, and JavaScript's never send `since`."""
        if self.since is not None:
            return (self.since + 1) // PLACES
        newest = turns["last"] + self.awaits_an_end
        return int(min(turn for turn in (turns["unfinished"], turns["untold"], newest) if turn is not None))


async def _visible(thread_id: UUID, member: AnyMember) -> Member:
    await threads.require(member.db, member.caller, thread_id)
    return member


@routes.post("/stream/events", response_class=EventSourceResponse)
async def stream_events(thread_id: UUID, body: Subscription, member: Annotated[Member, Depends(_visible)]) -> Response:
    """The thread's turns, for as long as the client stays. A client that leaves never cancels a run."""
    turns = await commands.turns(member.db, thread_id)
    return event_stream(_events(member, thread_id, body, turns), {})


async def _events(member: Member, thread_id: UUID, wanted: Subscription, turns: Row) -> AsyncIterator[bytes]:
    seen, first_live = wanted.since or 0, turns["unfinished"] or turns["last"] + 1
    try:
        async for run in member.engine.watch_thread(member.db, thread_id, wanted.first_turn(turns) - 1):
            # The stream can outlast its key, and its thread, whose id someone else may then take.
            await member.confirm()
            await threads.require(member.db, member.caller, thread_id)
            async for parts in parts_of(member, run, is_over=run.turn < first_live):
                events = [enveloped(run, place, part) for place, part in parts if wanted.wants(part)]
                if wanted.awaits_an_end and any(place == END for place, _ in parts):
                    await member.db.write(commands.told(thread_id, run.turn))
                if new := [event for event in events if event["seq"] > seen]:
                    seen = new[-1]["seq"]
                    yield b"".join(sse(event["method"], event, str(event["seq"])) for event in new)
    except LobsterError as error:
        yield sse("error", {"type": "error", "id": None, "error": "unknown_error", "message": str(error)})
