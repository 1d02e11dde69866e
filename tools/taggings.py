"""Changing the tags of a whole audience, a batch at a time. Any process can go on where another stopped."""

from contextlib import suppress
from datetime import datetime

from domain.audiences import Audience
from domain.contacts import retagged
from domain.errors import Invalid, NotFound
from storage import contacts, taggings
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging
from tools.contacts import Revision, revise

# A turn of any of these contacts may have to wait for the batch.
BATCH = 10
TESTED = 200


async def tag_some(db: Database, now: datetime) -> bool:
    """False when there is nothing to do."""

    async def one_batch(tx: Database) -> bool:
        if (tagging := await taggings.take(tx)) is None:
            return False
        scope = tx.scope(tagging["tenant_id"])
        await scope.write(await _tag_batch(scope, tagging, now))
        return True

    return await db.atomically(one_batch)


async def _tag_batch(tx: Scope, tagging: Row, now: datetime) -> Write:
    audience = dict(Audience(**tagging["audience"]))
    try:
        batch = await contacts.listed(tx, Paging(BATCH, tagging["place"]), **audience, most_tested=TESTED)
    except NotFound:  # Its segment has been removed.
        return taggings.progressed(tagging["id"], "stopped")
    revisions = []
    for contact in await contacts.hold(tx, [contact["id"] for contact in batch["items"]]):
        with suppress(Invalid):  # They have as many tags as a contact can.
            revisions.append(Revision(contact, retagged(contact, tagging["add"], tagging["remove"]), ()))
    await revise(tx, revisions, now)
    tagged = len(revisions)
    status, place = ("running", int(batch["next"])) if batch["next"] else ("done", 0)
    return taggings.progressed(tagging["id"], status, place, tagged, len(batch["items"]) - tagged)
