"""The review queue: whatever learning, or a person, would change in production."""

from collections.abc import Awaitable, Callable
from typing import Annotated
from uuid import UUID

from fastapi import Depends
from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints

from domain.errors import Conflict, Invalid, NotFound
from domain.learning import PatchStatus
from learning import patches as queue
from learning.context import Context
from server.auth import Manager
from server.paging import Page
from server.wire import router
from storage import patches
from storage.database import Row

routes = router("/api/patches", tag="learning")

Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
PatchIds = Annotated[list[UUID], Field(min_length=1, max_length=100)]


async def _context_of(member: Manager) -> Context:
    return Context(member.engine.services, member.db, str(member.caller.staff_id or member.caller.key_id))


Reviewer = Annotated[Context, Depends(_context_of)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewPatch(_Body):
    kind: str = Field(max_length=100)
    change: dict[str, JsonValue]
    note: Reason | None = Field(None, description="Kept as its evidence.")


class PatchChoice(_Body):
    option: int | None = Field(None, ge=0, description="Unset, the patch's `chosen`.")


class PatchRejection(_Body):
    reason: Reason


class PatchRollback(_Body):
    reason: Reason | None = None


class PatchApprovals(_Body):
    ids: PatchIds


class PatchRejections(PatchRejection):
    ids: PatchIds


@routes.get("")
async def list_patches(
    paging: Page,
    member: Manager,
    status: PatchStatus | None = None,
    kind: str | None = None,
    target: str | None = None,
    source: str | None = None,
) -> Row:
    found = await patches.listed(member.db, paging, status=status, kind=kind, target=target, source=source)
    return found | {"items": [queue.shown(patch) for patch in found["items"]]}


@routes.post("")
async def propose_patch(body: NewPatch, context: Reviewer) -> Row:
    """It waits for approval, whatever the tenant's settings."""
    change, evidence = queue.parsed(body.kind, body.change), {"note": body.note} if body.note else {}
    return queue.shown(await queue.propose(context, [change], source="person", evidence=evidence, apply=False))


@routes.post("/approve")
async def approve_patches(body: PatchApprovals, context: Reviewer) -> Row:
    """In order, each by itself. One that is refused has an `error`."""
    return await _each(body.ids, lambda patch_id: queue.approve(context, patch_id))


@routes.post("/reject")
async def reject_patches(body: PatchRejections, context: Reviewer) -> Row:
    return await _each(body.ids, lambda patch_id: queue.reject(context, patch_id, body.reason))


@routes.get("/{patch_id}")
async def get_patch(patch_id: UUID, member: Manager) -> Row:
    return queue.shown(await patches.get(member.db, patch_id))


@routes.post("/{patch_id}/approve")
async def approve_patch(patch_id: UUID, body: PatchChoice, context: Reviewer) -> Row:
    """Publishes it. A failed check or scenario is a 422. A later edit of its target, or a second decision, is a 409."""
    return queue.shown(await queue.approve(context, patch_id, body.option))


@routes.post("/{patch_id}/reject")
async def reject_patch(patch_id: UUID, body: PatchRejection, context: Reviewer) -> Row:
    return queue.shown(await queue.reject(context, patch_id, body.reason))


@routes.post("/{patch_id}/rollback")
async def roll_back_patch(patch_id: UUID, body: PatchRollback, context: Reviewer) -> Row:
    """Publishes what it replaced. A later edit of its target is a 409."""
    return queue.shown(await queue.roll_back(context, patch_id, body.reason))


async def _each(ids: list[UUID], decide: Callable[[UUID], Awaitable[Row]]) -> Row:
    items = []
    for patch_id in dict.fromkeys(ids):
        try:
            items.append({"id": patch_id, "status": (await decide(patch_id))["status"], "error": None})
        except (Conflict, Invalid, NotFound) as error:
            items.append({"id": patch_id, "status": None, "error": str(error)})
    return {"items": items}
