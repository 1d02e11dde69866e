"""LangGraph's Postgres checkpointer, with its writes held back for the turn's single commit."""

from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any
from uuid import UUID

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg import Connection
from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from storage import threads
from storage.database import Scope, Write

# Clients choose thread ids, so the tenant is part of the key.
THREAD_KEY = "%(tenant)s::text || ':' || %(thread)s::text"
OF_THREAD = f"thread_id = {THREAD_KEY}"
_OF_FAMILY = f"thread_id = ANY(ARRAY(SELECT %(tenant)s::text || ':' || unnest({threads.FAMILY})))"


def set_up(connection: Connection[DictRow]) -> None:
    PostgresSaver(connection).setup()


class HeldSaver(AsyncPostgresSaver):
    """The checkpoints of one thread. A graph run on it touches no connection and stores nothing."""

    def __init__(self, db: Scope, thread_id: UUID) -> None:
        super().__init__(db.pool)
        self.thread_id = thread_id
        self.start: CheckpointTuple | None = None
        self.end: tuple[Checkpoint, CheckpointMetadata]

    async def last(self, db: Scope) -> CheckpointTuple | None:
        return next(iter(await self.read(db)), None)

    async def read(
        self, db: Scope, limit: int = 1, *, forks: bool = False, before: UUID | None = None, only: UUID | None = None
    ) -> list[CheckpointTuple]:
        """Stored checkpoints, newest first."""
        where = f"{_OF_FAMILY if forks else OF_THREAD} AND checkpoint_ns = ''"
        where += " AND checkpoint_id < %(before)s::text" if before else ""
        where += " AND checkpoint_id = %(only)s::text" if only else ""
        sql = f"{self.SELECT_SQL} WHERE {where} ORDER BY checkpoint_id DESC LIMIT {limit:d}"
        rows = await db.all(sql, thread=self.thread_id, before=before, only=only)
        return [await self._load_checkpoint_tuple(row | {"thread_id": row["thread_id"].split(":")[1]}) for row in rows]

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return None if config["configurable"].get("checkpoint_ns") else self.start

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        place = config["configurable"]
        if not place["checkpoint_ns"]:  # A worker's subgraph starts afresh in each turn.
            self.end = checkpoint, metadata
        return {"configurable": {**place, "checkpoint_id": checkpoint["id"]}}

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        """Nodes run one at a time, so a breakpoint leaves none pending, and a run that fails begins again."""

    # LangGraph inspects it for every graph and subgraph that it runs.
    aput_writes.__signature__ = signature(aput_writes)  # type: ignore[attr-defined]

    def written(
        self, checkpoint: Checkpoint, metadata: Mapping[str, Any], parent: str | None, stored_versions: ChannelVersions
    ) -> list[Write]:
        """A checkpoint, and those of its values whose version the thread has not stored."""
        values = checkpoint["channel_values"]
        inline = {name: value for name, value in values.items() if not isinstance(value, dict | list)}
        # A finished run leaves no node triggered. Its record of each node ever visited would only slow later turns.
        held = {name: version for name, version in checkpoint["channel_versions"].items() if name in values}
        changed = {name: v for name, v in held.items() if name not in inline and v != stored_versions.get(name)}
        stored = {**checkpoint, "channel_values": inline, "channel_versions": held, "versions_seen": {}}
        blobs = self._dump_blobs("", "", values, changed)
        return [
            Write(
                f"""INSERT INTO checkpoints (thread_id, checkpoint_id, parent_checkpoint_id, checkpoint, metadata)
                    VALUES ({THREAD_KEY}, %(id)s, %(parent)s, %(checkpoint)s, %(metadata)s)""",
                {
                    "thread": self.thread_id,
                    "id": checkpoint["id"],
                    "parent": parent,
                    "checkpoint": Jsonb(stored),
                    "metadata": Jsonb(metadata),
                },
            ),
            Write(
                f"""INSERT INTO checkpoint_blobs (thread_id, channel, version, type, blob)
                    SELECT {THREAD_KEY}, * FROM
                    unnest(%(channels)b::text[], %(versions)b::text[], %(types)b::text[], %(blobs)b::bytea[])""",
                {"thread": self.thread_id}
                | {
                    name: [blob[column] for blob in blobs]
                    for column, name in enumerate(("channels", "versions", "types", "blobs"), start=2)
                },
            ),
        ]
