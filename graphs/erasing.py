"""Erasing a contact: from the database in one transaction, and then from every cache."""

from uuid import UUID, uuid4

from checkpoints import retention
from graphs.context import recall_key
from graphs.services import Services
from storage import personal
from storage.database import Scope

# Longer than a turn that had read of them just before can take to cache it.
LATELY_SECONDS = 30


async def erase_contact(services: Services, db: Scope, contact_id: str) -> str:
    """Gives the made-up id under which their orders stay. A turn under way loses its lease, and commits nothing."""
    alias = f"erased-{uuid4().hex[:12]}"

    async def work(tx: Scope) -> personal.Person:
        await personal.hold(tx, contact_id)
        person = await personal.find(tx, contact_id)
        for thread_id in person.threads:
            await tx.write(*retention.erased(thread_id))
        await personal.erase(tx, person, alias)
        return person

    person = await db.atomically(work)
    _forget_here(services, db.tenant_id)
    await services.context_cache.forget_shared(recall_key(db.tenant_id, each) for each in person.ids)
    return alias


async def forget_erased(services: Services) -> None:
    """For the processes that did not take the request. They are not told who it was, since that is not kept."""
    for row in await personal.lately_erased(services.db, LATELY_SECONDS):
        _forget_here(services, row["tenant_id"])


def _forget_here(services: Services, tenant_id: UUID) -> None:
    services.context_cache.forget_here(f"{tenant_id}:")
    if services.vectors:
        services.vectors.forget_questions()
