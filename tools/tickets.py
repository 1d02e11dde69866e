"""Filing a customer's request for a person to decide, while the assistant keeps talking."""

from pydantic import BaseModel

from domain.state import Outcome
from domain.tickets import new_pack
from storage import tickets
from storage.database import Scope
from tools.base import Situation, Tool

NAME = "create_ticket"
REASON_CHARS = 300


class Arguments(BaseModel):
    reason: str = ""


async def create(situation: Situation, arguments: Arguments) -> Outcome:
    run = situation.run
    pack = new_pack("request", (arguments.reason.strip() or situation.text)[:REASON_CHARS], situation.messages)

    async def file(tx: Scope) -> Outcome:
        ticket_id = await tickets.open_one(tx, run.thread_id, run.contact_id, pack)
        return {"task": NAME, "status": "done", "data": {"ticket_id": ticket_id}}

    return await run.once(situation.key(NAME), file)


TOOL = Tool(
    name=NAME,
    arguments=Arguments,
    run=create,
    from_text=lambda _text: Arguments(),
    writes=True,
    proves=lambda _data: ("ticketed",),
)
