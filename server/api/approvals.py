"""Decisions that workflows are waiting for."""

from typing import Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from server.auth import Staff
from server.paging import Page
from server.wire import router
from storage import approvals
from storage.database import Row

routes = router("/api/approvals", tag="approvals")


class Decision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    approved: StrictBool
    note: str | None = Field(None, max_length=2000)


@routes.get("")
async def list_approvals(
    paging: Page,
    member: Staff,
    thread_id: UUID | None = None,
    status: Literal["pending", "approved", "rejected", "lapsed"] | None = None,
) -> Row:
    return await approvals.listed(member.db, paging, thread_id, status)


@routes.post("/{approval_id}/decide")
async def decide(approval_id: UUID, body: Decision, member: Staff) -> Row:
    """The first decision counts, and a second is a 409."""
    thread_id = (await approvals.get(member.db, approval_id))["thread_id"]
    await approvals.decide(member.db, thread_id, approval_id, body.approved, body.note)
    member.engine.wake(member.db, thread_id)
    return await approvals.get(member.db, approval_id)
