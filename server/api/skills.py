"""Skills, what they are learned from, and sharing them. A skill is written or removed by a patch."""

from typing import Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict

from domain.errors import NotFound
from learning import patches as queue
from learning import sharing
from server.api.patches import Reason, Reviewer
from server.auth import Manager, Platform
from server.paging import Page
from server.wire import router
from storage import replay, skills, strategies, transcripts
from storage.database import Row
from storage.pages import page_of
from storage.skills import SharedStatus

routes = router("/api", tag="learning")


class SharingDecision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    status: Literal["approved", "rejected"]
    reason: Reason | None = None


@routes.get("/skills")
async def list_skills(paging: Page, member: Manager) -> Row:
    """The approved ones. One is not `in_use` while it has a word that has been listed since."""
    in_use, approved = (await member.tenant()).skills, await skills.approved(member.db)
    return page_of(
        [{"name": name, "skill": each.model_dump(), "in_use": name in in_use} for name, each in approved.items()],
        paging,
    )


@routes.post("/skills/{name}/share")
async def share_skill(name: str, context: Reviewer) -> Row:
    """Offers a copy for the platform to review. It replaces an earlier offer of that name."""
    return await sharing.offer(context, name)


@routes.get("/shared-skills")
async def list_shared_skills(paging: Page, member: Manager) -> Row:
    """Your own offers and, while you share, the approved ones of your industry."""
    return await skills.shared_with(member.db, paging)


@routes.post("/shared-skills/{shared_skill_id}/adopt")
async def adopt_shared_skill(shared_skill_id: UUID, context: Reviewer) -> Row:
    """Answers with a pending patch."""
    return queue.shown(await sharing.adopt(context, shared_skill_id))


@routes.delete("/shared-skills/{shared_skill_id}", status_code=204)
async def withdraw_shared_skill(shared_skill_id: UUID, member: Manager) -> None:
    """Tenants that have adopted it keep their copies."""
    await skills.withdraw(member.db, shared_skill_id)


@routes.get("/skill-offers")
async def list_skill_offers(paging: Page, engine: Platform, status: SharedStatus = "pending") -> Row:
    return await skills.offers(engine.services.db, paging, status)


@routes.post("/skill-offers/{shared_skill_id}/review")
async def review_skill_offer(shared_skill_id: UUID, body: SharingDecision, engine: Platform) -> Row:
    """Rejecting an approved one takes it off the shelf."""
    return await skills.review(engine.services.db, shared_skill_id, body.status, body.reason)


@routes.get("/learning/replay")
async def list_replay(paging: Page, member: Manager, archived: bool = False) -> Row:
    return await replay.listed(member.db, paging, archived=archived)


@routes.get("/learning/strategies")
async def list_strategies(paging: Page, member: Manager) -> Row:
    return page_of(await strategies.current(member.db), paging)


@routes.get("/learning/transcripts")
async def list_transcripts(paging: Page, member: Manager) -> Row:
    return await transcripts.listed(member.db, paging)


@routes.delete("/learning/transcripts/{key}", status_code=204)
async def delete_transcript(key: str, member: Manager) -> None:
    if not await transcripts.delete(member.db, key):
        raise NotFound("no such transcript")
