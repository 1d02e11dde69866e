"""Deleting threads, with their messages, checkpoints and forks. Their tickets stay."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from checkpoints import retention
from domain.access import Caller
from domain.errors import NotFound
from storage import threads, tickets
from storage.database import Database, Scope


async def delete_thread(db: Scope, caller: Caller, thread_id: UUID, *, unchanged_since: datetime | None = None) -> None:
    async def work(tx: Scope) -> None:
        if unchanged_since in (None, (await threads.lock(tx, caller, thread_id))["updated_at"]):
            await erase(tx, [thread_id, *await threads.forks(tx, thread_id)])

    await db.atomically(work)


async def erase(tx: Scope, thread_ids: Sequence[UUID]) -> None:
    for thread_id in thread_ids:
        await tx.write(threads.deleted(thread_id), tickets.detached(thread_id), *retention.erased(thread_id))


async def delete_expired(db: Database) -> None:
    for row in await threads.expired(db):
        with suppress(NotFound):
            owner = Caller(row["tenant_id"], "admin")
            await delete_thread(db.scope(owner.tenant_id), owner, row["id"], unchanged_since=row["updated_at"])
