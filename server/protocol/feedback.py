"""A thumb up or down on a reply, from whoever may see its thread."""

from typing import Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from domain.messages import Identifier
from server.auth import AnyMember
from server.wire import router
from storage import threads, thumbs
from storage.database import Row, Scope

routes = router("/threads", tag="threads")

Rating = Literal["up", "down"]


class Thumb(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rating: Rating
    message_id: Identifier | None = Field(None, description="Unset, the assistant's latest reply.")
    comment: str | None = Field(None, max_length=1000)


@routes.post("/{thread_id}/feedback")
async def give_feedback(thread_id: UUID, body: Thumb, member: AnyMember) -> Row:
    """A second thumb on the same reply replaces the first."""

    async def work(tx: Scope) -> Row:
        await threads.lock(tx, member.caller, thread_id)
        now = member.engine.services.clock()
        return await thumbs.give(tx, thread_id, body.message_id, body.rating == "up", body.comment, now)

    return await member.db.atomically(work)
