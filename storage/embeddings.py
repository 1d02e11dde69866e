"""Vectors by model and digest of their text, and how far each tenant's embedding has come."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from storage.database import Database, Row, Scope, Write

_OURS = "tenant_id = %(tenant)s AND model = %(model)s"


async def take_tenant(db: Database, model: str, only: UUID | None = None) -> Row | None:
    """The tenant that has waited longest for vectors. It is this process's for two minutes, or until released."""
    return await db.one(
        """INSERT INTO embedding_progress AS p (tenant_id, model, busy_until)
           SELECT t.id, %(model)s, now() + interval '2 minutes' FROM tenants t
           LEFT JOIN embedding_progress done ON done.tenant_id = t.id AND done.model = %(model)s
           WHERE t.id = coalesce(%(only)s, t.id)
               AND (done.model IS NULL OR (done.knowledge_version < t.knowledge_version AND done.busy_until <= now()))
           ORDER BY done.busy_until NULLS FIRST LIMIT 1
           ON CONFLICT (tenant_id, model) DO UPDATE SET busy_until = excluded.busy_until WHERE p.busy_until <= now()
           RETURNING tenant_id""",
        model=model,
        only=only,
    )


def released(model: str, *, version: int = 0, pause: float = 0) -> Write:
    """`version` is the one whose every text now has its vector."""
    return Write(
        f"""UPDATE embedding_progress SET knowledge_version = greatest(knowledge_version, %(version)s),
                busy_until = now() + make_interval(secs => %(pause)s), stalled = %(pause)s > 0 WHERE {_OURS}""",
        {"model": model, "version": version, "pause": pause},
    )


async def version(db: Scope, model: str) -> int:
    row = await db.one(f"SELECT knowledge_version FROM embedding_progress WHERE {_OURS}", model=model)
    return int(row["knowledge_version"]) if row else 0


async def is_coming(db: Scope, model: str, wanted: int) -> bool:
    """Whether that version still lacks vectors that are worth waiting for."""
    settled = f"SELECT 1 FROM embedding_progress WHERE {_OURS} AND (stalled OR knowledge_version >= %(wanted)s)"
    return not await db.one(settled, model=model, wanted=wanted)


async def digests(db: Scope, model: str, *, searchable: bool) -> bytes:
    """Of the texts in use, as big-endian 64-bit integers. A text that the model refused is not searchable."""
    (row,) = await db.all(
        f"""SELECT coalesce(string_agg(int8send(digest), ''), '') AS digests FROM embeddings
            WHERE {_OURS} AND unused_since IS NULL AND (vector IS NOT NULL OR NOT %(searchable)s)""",
        model=model,
        searchable=searchable,
    )
    return bytes(row["digests"])


async def vectors(db: Scope, model: str, keys: Sequence[int]) -> list[Row]:
    return await db.all(
        f"SELECT digest, vector FROM embeddings WHERE {_OURS} AND digest = ANY(%(keys)s::bigint[])",
        model=model,
        keys=list(keys),
    )


def saved(model: str, found: Mapping[int, bytes | None]) -> Write:
    return Write(
        """INSERT INTO embeddings (tenant_id, model, digest, vector)
           SELECT %(tenant)s, %(model)s, * FROM unnest(%(keys)s::bigint[], %(vectors)s::bytea[])
           ON CONFLICT DO NOTHING""",
        {"model": model, "keys": list(found), "vectors": list(found.values())},
    )


async def take_up(db: Scope, model: str, keys: Sequence[int]) -> set[int]:
    """Those of these texts that have a vector already, now in use again."""
    rows = await db.all(
        f"""UPDATE embeddings SET unused_since = NULL WHERE {_OURS} AND digest = ANY(%(keys)s::bigint[])
            RETURNING digest""",
        model=model,
        keys=list(keys),
    )
    return {row["digest"] for row in rows}


def set_aside(model: str, keys: Sequence[int]) -> Write:
    return Write(
        f"UPDATE embeddings SET unused_since = now() WHERE {_OURS} AND digest = ANY(%(keys)s::bigint[])",
        {"model": model, "keys": list(keys)},
    )


async def drop_unused(db: Database) -> None:
    """They are kept for a while, so that undoing an import costs nothing."""
    await db.all("DELETE FROM embeddings WHERE unused_since < now() - interval '7 days'")
