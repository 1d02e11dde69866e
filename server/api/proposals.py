"""Questions and answers from conversations, which become knowledge only when a manager approves them."""

from typing import Annotated
from uuid import UUID

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from domain.documents import findings
from domain.errors import Invalid
from domain.knowledge import Entry, Question
from domain.proposals import BLANK, Kind, Status
from server.api.knowledge import changed
from server.auth import Manager
from server.paging import Page
from server.wire import router
from storage import entries, proposals, tenants
from storage.database import Row, Scope

routes = router("/api/knowledge/proposals", tag="knowledge")


class ProposalApproval(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Question | None = Field(None, description="In place of the proposed question.")
    text: str | None = Field(None, description="In place of the proposed answer.")
    approved: bool | None = Field(None, description="Send the answer word for word.")
    entry_id: UUID | None = Field(
        None, description="Add the question to this entry's similar ones, not as a new entry."
    )


@routes.get("")
async def list_proposals(
    paging: Page,
    member: Manager,
    status: Status = "pending",
    kind: Kind | None = None,
    min_count: Annotated[int, Query(ge=1, lt=2**31, description="Only those asked in this many threads.")] = 1,
) -> Row:
    return await proposals.listed(member.db, paging, status, kind, min_count)


@routes.post("/{proposal_id}/approve")
async def approve_proposal(proposal_id: UUID, body: ProposalApproval, member: Manager) -> Row:
    """Answers with the entry. A second decision, or another entry's title, is a 409."""

    async def work(tx: Scope) -> Row:
        await tenants.lock(tx)
        proposal = await proposals.decide(tx, proposal_id, "approved")
        existing = await entries.get(tx, body.entry_id) if body.entry_id else None
        return await entries.put(tx, body.entry_id, _entry(proposal, body, existing))

    entry = await member.db.atomically(work)
    await changed(member)
    return entry


@routes.post("/{proposal_id}/reject")
async def reject_proposal(proposal_id: UUID, member: Manager) -> Row:
    """Its question is not proposed again."""
    return await proposals.decide(member.db, proposal_id, "rejected")


def _entry(proposal: Row, body: ProposalApproval, existing: Row | None) -> Entry:
    def proposed(field: str, column: str) -> str:
        if proposal[column] is None:
            raise Invalid("the proposal has no answer; give `text`, or the `entry_id` of an entry that answers it")
        if BLANK in proposal[column]:
            raise Invalid(f"a customer's details were replaced by {BLANK} in the {column}; reword it in `{field}`")
        return str(proposal[column])

    question, edits = body.title or proposed("title", "question"), body.model_dump(exclude_none=True)
    if existing:
        fields = existing | {"similar": list(dict.fromkeys([*existing["similar"], question]))}
    else:
        fields = {"title": question, "text": proposed("text", "answer") if body.text is None else body.text}
    fields |= {name: edits[name] for name in ("text", "approved") if name in edits}
    try:
        return Entry(**{name: value for name, value in fields.items() if name != "id"})
    except ValidationError as error:
        raise Invalid("; ".join(findings(error.errors()))) from None
