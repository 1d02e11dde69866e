"""What is remembered of a contact, for staff to read, correct and clear."""

from pydantic import BaseModel, ConfigDict, Field

from domain import facts, habits
from domain.errors import NotFound
from domain.facts import FACTS_PER_CONTACT, FactText, Topic
from server.api.contacts import Existing
from server.auth import Manager, Member, Staff
from server.wire import router
from storage import memories
from storage.database import Row, Scope

# Not under /api/contacts, where a contact's id can end in anything.
routes = router("/api/memory", tag="contacts")

SHOWN_THREADS = 10


class Correction(BaseModel):
    model_config = ConfigDict(extra="forbid")

    facts: dict[Topic, FactText | None] = Field(
        max_length=2 * FACTS_PER_CONTACT, description="By topic. Text adds or corrects a fact; null deletes it."
    )


@routes.get("/{contact_id:path}")
async def get_memory(contact: Existing, member: Staff) -> Row:
    """Facts, habits, the profile fields learned from chat, and where the latest conversations stopped."""
    recalled = await memories.recall(member.db, contact, None, SHOWN_THREADS)
    origins = recalled["origins"]
    return {
        "facts": facts.current(recalled["facts"], member.engine.services.clock(), await _half_life(member)),
        "habits": habits.described(recalled["habits"]),
        "profile": {name: value for name, value in recalled["profile"].items() if origins.get(name) == "memory"},
        "conversations": recalled["earlier"],
    }


@routes.patch("/{contact_id:path}")
async def correct_memory(contact: Existing, body: Correction, member: Staff) -> Row:
    """A fact that staff write does not fade, and chat never replaces it. Drafts see it, so a customer may hear it."""
    now, half_life = member.engine.services.clock(), await _half_life(member)

    async def correct(tx: Scope) -> None:
        if (known := await memories.lock(tx, contact)) is None:
            raise NotFound("no such contact")
        corrected = facts.revised(known["facts"], body.facts, None, now, half_life)
        await tx.write(memories.saved(contact, corrected, known["habits"], {}))

    await member.db.atomically(correct)
    return await get_memory(contact, member)


@routes.delete("/{contact_id:path}", status_code=204)
async def clear_memory(contact: Existing, member: Manager) -> None:
    """Forget facts, habits, summaries and learned profile fields. Transcripts stay, and are not read again."""

    async def clear(tx: Scope) -> None:
        await memories.lock(tx, contact)
        await tx.write(*memories.cleared(contact))

    await member.db.atomically(clear)


async def _half_life(member: Member) -> int:
    return (await member.tenant()).settings.memory.half_life_days
