"""How a reviewed round ends: with an answer, with outreach, or with a person."""

from langgraph.graph import END
from langgraph.types import Command

from domain.order_numbers import order_numbers
from domain.state import Escalation, Memory, State
from graphs.agenda import wording, woven
from graphs.session import close_round, failure
from graphs.turn import Turn
from guards.cues import admits_ignorance, is_question
from guards.hard_rules import UNRESOLVED_LIMIT
from nodes.outgoing import is_forbidden, unrepeated
from storage import outbox, proposals
from tools.knowledge import attachments, sources_in


def send(state: State, turn: Turn, answer: str, *, drafted: bool) -> Command[str]:
    """Close the round, counting whether it got anywhere. `answer` is the part that does not come from the workflow."""
    notes, memory = state["round"], state["memory"]
    missed = next((outcome for outcome in notes["outcomes"] if outcome["status"] == "not_found"), None)
    # While the workflow is asking or chatting, only a real question needs an answer.
    is_engaged = bool(notes["lines"] or notes["aims"])
    asks = is_question(notes["aside"]) and notes["small_talk"] != "greeting"  # 在吗 only greets.
    needs_answer = bool(notes["aside"]) and (not is_engaged or asks)
    unknown = needs_answer and not answer
    stumped = unknown or (drafted and needs_answer and not missed and admits_ignorance(answer))
    if stumped and not (notes["small_talk"] or turn.sandboxed):
        turn.writes.append(proposals.proposed("unanswered", notes["aside"], None, turn.thread_id))
    unresolved = memory.get("unresolved", 0)
    if stumped or notes["frustrated"] or (not drafted and _is_no_help(state, answer)):
        unresolved += 1
    elif not missed and not notes["small_talk"]:
        unresolved = 0
    if unresolved >= UNRESOLVED_LIMIT:
        return escalate(state, {"decided_by": "rule", "reason": turn.reason("unresolved"), "notice": "notice.handoff"})

    remember: Memory = {"unresolved": unresolved}
    if not notes["small_talk"]:
        remember |= {"asked": missed, "asked_by": state["session"]["route"] if missed else None}
    if unknown:
        # A number that the customer sends next belongs to the workflow, if that is asking too.
        titles = [] if notes["lines"] else [source["title"] for source in sources_in(notes["outcomes"])]
        remember["offered"] = [t for t in dict.fromkeys(titles) if t and turn.tenant.screen.check(t).text == t]
        answer = turn.say(state, "answer.unknown", nearest=remember["offered"])
    elif answer and not stumped:
        answer = "\n".join([answer, *attachments(notes["outcomes"], answer)])
    reply = woven(state, turn, answer, drafted=drafted) or notes.get("fallback") or turn.say(state, "flow.noted")
    said_last = [message["content"] for message in state["messages"][-2:-1]]
    if notes["aside"] and not (answer or notes["small_talk"]) and any(text.endswith(reply) for text in said_last):
        reply = f"{turn.say(state, 'flow.unclear')}\n{reply}"
    if is_forbidden(turn, state, reply):
        return drop(state, turn)
    return Command(goto=END, update=close_round(state, turn, reply, state["session"], remember))


def _is_no_help(state: State, answer: str) -> bool:
    """Rules are about to repeat their last answer to a customer who is objecting to it."""
    notes, earlier = state["round"], [message["content"] for message in state["messages"][-3:-1]]
    is_repeat = bool(answer) and earlier[1:] == [answer] and earlier[0] != notes["text"]
    return is_repeat and not (notes["small_talk"] or is_question(notes["text"]) or order_numbers(notes["text"]))


async def reach_out(state: State, turn: Turn) -> Command[str]:
    """Close a round that the customer did not start. Its words are templates, so no worker drafts them."""
    notes = state["round"]
    purpose = notes.get("purpose", "service")
    reply = "" if notes.get("muted") else woven(state, turn, wording(state, turn, notes["outcomes"]), drafted=False)
    if is_forbidden(turn, state, reply):
        return drop(state, turn)
    if reply and purpose != "service":
        has_terms = any(line["kind"] == "terms" for line in notes["lines"])
        reply = await unrepeated(turn, state, reply, everywhere=False, may_reword=not has_terms)
    update = close_round(state, turn, reply, state["session"], {})
    if update["messages"] and not turn.sandboxed:
        turn.outreach = outbox.Outgoing(
            thread_id=turn.thread_id,
            contact_id=turn.contact_id,
            channel=outbox.THREAD,
            text=update["messages"][0]["content"],
            purpose=purpose,
            due_at=turn.now,
        )
    return Command(goto=END, update=update)


def drop(state: State, turn: Turn) -> Command[str]:
    """What was to be said held a word of severity 3."""
    state["round"]["dropped"] = True
    return escalate(state, failure(turn, "forbidden"))


def escalate(state: State, escalation: Escalation) -> Command[str]:
    return Command(goto="handoff", update={"round": {**state["round"], "escalation": escalation}})
