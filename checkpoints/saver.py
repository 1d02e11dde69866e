"""LangGraph's Postgres checkpointer, with its writes held back for the turn's single commit."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg import Connection
from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from storage.database import Scope, Write

# Clients choose thread ids, so the tenant is part of the key.
THREAD_KEY = "%(tenant)s::text || ':' || %(thread)s::text"
OF_THREAD = f"thread_id = {THREAD_KEY}"


def set_up(connection: Connection[DictRow]) -> None:
    PostgresSaver(connection).setup()


class HeldSaver(AsyncPostgresSaver):
    """The checkpoints of one thread. A graph run on it touches no connection and stores nothing."""

    def __init__(self, db: Scope, thread_id: UUID) -> None:
        super().__init__(db.pool)
        self.thread_id = thread_id
        self.start: CheckpointTuple | None = None
        self.writes: list[Write] = []
        self.values: dict[str, Any] = {}

    async def read(
        self, db: Scope, limit: int = 1, *, before: UUID | None = None, only: UUID | None = None
    ) -> list[CheckpointTuple]:
        """Stored checkpoints, newest first."""
        where = f"{OF_THREAD} AND checkpoint_ns = ''"
        where += " AND checkpoint_id < %(before)s::text" if before else ""
        where += " AND checkpoint_id = %(only)s::text" if only else ""
        sql = f"{self.SELECT_SQL} WHERE {where} ORDER BY checkpoint_id DESC LIMIT {limit:d}"
        rows = await db.all(sql, thread=self.thread_id, before=before, only=only)
        return [await self._load_checkpoint_tuple(row | {"thread_id": str(self.thread_id)}) for row in rows]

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
            self.values.update(checkpoint["channel_values"])
            self.writes[:] = self._statements(checkpoint, metadata, new_versions, place.get("checkpoint_id"))
        return {"configurable": {**place, "checkpoint_id": checkpoint["id"]}}

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        """Only a run that stopped half way has pending writes, and such a run is done again from its start."""

    def _statements(
        self, checkpoint: Checkpoint, metadata: CheckpointMetadata, versions: ChannelVersions, parent: str | None
    ) -> list[Write]:
        values = checkpoint["channel_values"]
        inline = {name: value for name, value in values.items() if not isinstance(value, dict | list)}
        changed = {name: version for name, version in versions.items() if name in values and name not in inline}
        # A finished run leaves no node triggered. Its record of each node ever visited would only slow later turns.
        held = {name: version for name, version in checkpoint["channel_versions"].items() if name in values}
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
