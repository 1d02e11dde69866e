"""Breakpoints. A pause keeps its half-done round beside its run, and commits nothing else.

So whatever happens to the thread instead of a resume finds it as after a cancelled turn: the messages unread, and any
action that was done waiting to be told.
"""

from dataclasses import dataclass
from typing import Any

from langgraph.checkpoint.base import Checkpoint, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from psycopg.types.json import Jsonb

from checkpoints.leases import Claim
from graphs.snapshot import Published
from graphs.turn import Turn
from storage import contacts, runs
from storage.database import Write

_SERDE = JsonPlusSerializer()
_TRIGGER = "branch:to:"


@dataclass(frozen=True, slots=True)
class Pause:
    checkpoint: Checkpoint
    metadata: dict[str, Any]
    parent_id: str | None
    basis: list[Any]
    """What the round began from. If staff have changed any of it since, the round begins again."""
    held: dict[str, Any]

    def dumped(self) -> bytes:
        return _SERDE.dumps_typed([self.checkpoint, self.metadata, self.parent_id, self.basis, self.held])[1]

    @classmethod
    def loaded(cls, dumped: bytes) -> "Pause":
        return cls(*_SERDE.loads_typed(("msgpack", dumped)))


def next_nodes(checkpoint: Checkpoint) -> list[str]:
    return [name.removeprefix(_TRIGGER) for name in checkpoint["channel_values"] if name.startswith(_TRIGGER)]


def basis_of(claim: Claim, published: Published) -> list[Any]:
    return [claim.ticket_id, claim.handoffs, claim.instance, published.id, published.version]


def held_by(turn: Turn) -> dict[str, Any]:
    writes = [
        [sql, {name: [True, v.obj] if isinstance(v, Jsonb) else [False, v] for name, v in params.items()}]
        for sql, params in turn.writes
    ]
    return {"log": turn.log, "writes": writes, "language": turn.language}


async def resume(turn: Turn, claim: Claim, published: Published) -> CheckpointTuple | None:
    """Give the turn what the paused one held back, and return where the graph goes on."""
    dumped = await runs.pause_of(turn.db, turn.thread_id, claim.turn - 1)
    pause = Pause.loaded(dumped) if dumped else None
    if pause is None or pause.basis != basis_of(claim, published):
        return None
    turn.log, turn.language = pause.held["log"], pause.held["language"]
    turn.writes = [
        Write(sql, {name: Jsonb(value) if is_json else value for name, (is_json, value) in params.items()})
        for sql, params in pause.held["writes"]
    ]
    if turn.workflow.has_flow:
        turn.contact = await contacts.load(turn.db, turn.contact_id)
    return CheckpointTuple({"configurable": {}}, pause.checkpoint, {"step": pause.metadata["step"]})
