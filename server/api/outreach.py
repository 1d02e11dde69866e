"""What the business has sent first, and what customers answered to its surveys."""

from typing import Annotated

from fastapi import Depends

from server.auth import Staff
from server.paging import Page
from server.wire import router
from storage import outbox, surveys
from storage.database import Row

routes = router("/api", tag="outreach")


async def _wanted(
    member: Staff,
    assistant_id: str | None = None,
    node: str | None = None,
    question: str | None = None,
    contact_id: str | None = None,
) -> Row:
    workflow_id = (await member.tenant()).assistant(assistant_id).id if assistant_id else None
    return {"workflow_id": workflow_id, "node": node, "question": question, "contact_id": contact_id}


Wanted = Annotated[Row, Depends(_wanted)]


@routes.get("/outbox")
async def list_outbox(paging: Page, member: Staff, contact_id: str | None = None) -> Row:
    return await outbox.listed(member.db, paging, contact_id)


@routes.get("/surveys/answers")
async def list_survey_answers(paging: Page, wanted: Wanted, member: Staff) -> Row:
    return await surveys.listed(member.db, paging, wanted)


@routes.get("/surveys/averages")
async def list_survey_averages(paging: Page, wanted: Wanted, member: Staff) -> Row:
    """The average score of each scored question."""
    return await surveys.averages(member.db, paging, wanted)
