"""A reply for staff to send or change. A worker drafts it and review checks it, in a turn that is never committed."""

from typing import Any
from uuid import UUID

from langgraph.graph import END

from domain.access import Caller
from domain.errors import Conflict
from domain.messages import STAFF_NAME, Message
from domain.state import State, owned_by
from graphs.agenda import wording
from graphs.approved import approved_answer
from graphs.review import NO_ANSWER
from graphs.review.drafts import Passed, examine
from graphs.review.evidence import defused
from graphs.routing import Router
from graphs.services import Services
from graphs.session import open_round
from graphs.snapshot import Snapshot
from graphs.turn import Turn
from graphs.workers import Worker, only_looks_up
from guards.cues import small_talk
from nodes.outgoing import cleared, is_forbidden
from storage import sales, threads, usage
from storage.database import Row
from tools.knowledge import sources_in


async def suggest(services: Services, tenant: Snapshot, caller: Caller, thread_id: UUID, question: str | None) -> Row:
    """Its `text` is null when nothing that passes review can be said."""
    db = services.db.scope(tenant.id)
    thread = await threads.get(db, caller, thread_id)
    if not (question := question or _open_question(tenant, thread["messages"])):
        raise Conflict("the customer has asked nothing since staff last answered; send a `question`")
    used = await sales.workflow_of(db, thread_id)
    published = next((each for each in tenant.assistants if each.id == used), None) or tenant.assistants[0]
    turn = Turn(
        services=services,
        db=db,
        tenant=tenant,
        workflow=published.workflow,
        workflow_id=published.id,
        chains=await services.chains(tenant),
        thread_id=thread_id,
        contact_id=thread["contact_id"],
        sandboxed=True,
    )
    try:
        state = await _opened(turn, thread, question)
        draft = await _answer(state, turn)
        text = None if not draft or is_forbidden(turn, state, draft) else cleared(turn, state, draft)
    finally:
        await turn.close()
        if writes := [*turn.writes, *([usage.recorded(thread_id, turn.usage)] if turn.usage else [])]:
            await db.write(*writes)
    return {"text": text, "question": question, "sources": sources_in(state["round"]["outcomes"])}


def _open_question(tenant: Snapshot, messages: list[Message]) -> str | None:
    """The last thing of substance that the customer has said since staff last answered."""
    for message in reversed(messages):
        if message.get("name") == STAFF_NAME:
            break
        if message["type"] == "human" and not small_talk(message["content"]):
            verdict = tenant.rules.check(message["content"], handed_off=False, unresolved=0)
            if verdict is None or verdict.rule != "person":
                return message["content"]
    return None


async def _opened(turn: Turn, thread: Row, question: str) -> State:
    earlier = thread["messages"]
    asked = [*earlier, {"type": "human", "content": question, "id": "suggestion"}]
    memory = {"read_to": earlier[-1]["id"]} if earlier else {}
    stored: Any = {"messages": asked, "session": owned_by(thread["session"], None), "memory": memory}
    return await open_round(stored, turn)


async def _answer(state: State, turn: Turn) -> str:
    if await approved_answer(None, state, turn):
        return wording(state, turn, state["round"]["outcomes"])
    readers = {spec.name: spec for spec in turn.workflow.workers if only_looks_up(spec)}
    if not readers:
        return ""
    question = state["round"]["text"]
    guess = Router(turn.workflow).guess(question, state["memory"], (await turn.knowledge()).search(question))
    worker = Worker(
        readers.get(guess.worker) or readers.get(turn.workflow.default_worker) or next(iter(readers.values()))
    )

    working: Any = dict(state)
    steps, goto = {"lookup": worker.look_up, "draft": worker.draft, "tools": worker.use_tools}, "lookup"
    while goto != END:
        command = await steps[goto](working, turn)
        working, goto = working | dict(command.update or {}), str(command.goto)
    notes = state["round"] = working["round"]

    if draft := notes.get("draft"):
        if NO_ANSWER in draft:
            return ""
        verdict = await examine(draft, worker, state, turn, with_judge=turn.mode == "quality")
        if isinstance(verdict, Passed):
            return verdict.text
    return wording(state, turn, [defused(outcome) for outcome in notes["outcomes"]])
