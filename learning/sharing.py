"""Offering a skill to the other tenants of an industry, and taking one of theirs."""

import asyncio
from uuid import UUID

from domain.errors import Conflict, Invalid, NotFound
from domain.skills import Skill, has_phrase
from domain.text import fold
from learning import patches as queue
from learning.context import Context
from learning.kinds.skill import SkillChange
from learning.privacy import Talk, leak_in
from storage import replay, skills, tenants, transcripts
from storage.database import Row

TRANSCRIPTS_COMPARED = 500


async def offer(context: Context, name: str) -> Row:
    """No other tenant sees it until the platform has approved it."""
    db, tenant = context.db, await context.tenant()
    if (skill := tenant.skills.get(name)) is None:
        raise NotFound("no such skill is in use")
    if not tenant.settings.learning.sharing:
        raise Conflict("sharing is off; turn on the setting `learning.sharing`")
    if not (industry := (await tenants.get(db))["industry"]):
        raise Conflict("skills are shared within an industry, and this tenant has none")
    text = "\n".join([name.replace("_", " "), *skill.wording, *skill.cues, *skill.stages])
    if has_phrase(fold(text), fold(tenant.name)):
        raise Invalid(f"the skill names your business, `{tenant.name}`")
    if contact := await skills.contact_named_in(db, text):
        raise Invalid(f"the skill has `{contact}`, the name of one of your contacts")
    replies, imported = await replay.ring(db), await transcripts.latest(db, TRANSCRIPTS_COMPARED)
    if leak := await asyncio.to_thread(leak_in, text, [*map(Talk.replayed, replies), *map(Talk.imported, imported)]):
        raise Invalid(f"the skill has {leak}")
    # Segments are the tenant's own, and mean nothing elsewhere.
    return await skills.offer(db, industry, name, skill.model_dump(mode="json") | {"segments": []})


async def adopt(context: Context, shared_id: UUID) -> Row:
    """As a patch, which waits for approval whatever the tenant's settings."""
    shared = await skills.shared(context.db, shared_id)
    change = SkillChange(name=shared["name"], skill=Skill.model_validate(shared["skill"]))
    return await queue.propose(
        context, [change], source="sharing", evidence={"industry": shared["industry"]}, apply=False
    )
