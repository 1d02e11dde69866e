"""Filing a customer's request for a person to decide, while the assistant keeps talking."""

from collections.abc import Sequence

from pydantic import BaseModel

from domain.messages import Message
from domain.state import Outcome
from domain.tickets import new_pack
from storage import tickets, timers
from storage.database import Scope
from tools.base import Action, Run, Situation, Tool

NAME = "create_ticket"
REASON_CHARS = 300


class Arguments(BaseModel):
    reason: str = ""


def filing(run: Run, reason: str, messages: Sequence[Message]) -> Action:
    pack = new_pack("request", reason[:REASON_CHARS], messages)

    async def file(tx: Scope) -> Outcome:
        ticket_id = await tickets.open_one(tx, run.thread_id, run.contact_id, pack)
        return {
            "task": NAME,
            "status": "done",
            "data": {"ticket_id": ticket_id},
            "acts": ["ticketed"],
            "wording": f"answer.{NAME}",
            "must": [ticket_id],
        }

    return file


async def create(situation: Situation, arguments: Arguments) -> Outcome:
    run, reason = situation.run, arguments.reason.strip() or situation.text

    async def file_and_stop_chasing(tx: Scope) -> Outcome:
        await tx.write(timers.chasers_stopped(run.contact_id))  # Nobody who wants a refund should be asked to pay.
        return await filing(run, reason, situation.messages)(tx)

    return await run.once(situation.key(NAME), file_and_stop_chasing)


TOOL = Tool(
    name=NAME,
    schema=Arguments.model_json_schema(),
    parse=Arguments.model_validate,
    run=create,
    from_text=lambda _text: Arguments(),
    writes=True,
)
