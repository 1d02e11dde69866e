"""The hand-off node: one ticket and one notice, which the turn commits together."""

from langgraph.graph import END
from langgraph.types import Command

from domain.state import HUMAN, Memory, Session, State
from domain.tickets import new_pack
from graphs import after_hours, cursors
from graphs.agenda import drop_questions, wording, woven
from graphs.session import close_round
from graphs.turn import Turn
from nodes.outgoing import is_forbidden
from prompts.catalogue import Catalogue


async def hand_off(state: State, turn: Turn) -> Command[str]:
    escalation, open_handoff = state["round"]["escalation"], state["session"]["handoff"]
    if open_handoff and not escalation.get("urgent"):  # An answer outside service hours has come to nothing.
        return after_hours.leave_for_staff(state, turn)
    turn.ticket = new_pack(
        "handoff",
        escalation["reason"],
        state["messages"],
        urgent=escalation.get("urgent", False),
        # An emergency on a thread that a person has already makes that ticket urgent.
        ticket_id=open_handoff["ticket_id"] if open_handoff else None,
    )
    session: Session = {
        **state["session"],
        "route": HUMAN,
        "decided_by": escalation["decided_by"],
        "reason": escalation["reason"],
        "handoff": {"ticket_id": turn.ticket.id},
    }
    remember: Memory = {"unresolved": 0}
    if escalation.get("withhold"):
        remember["withheld_to"] = state["messages"][-1]["id"]
    cursors.stop_chasing(state["flow"])
    # A customer who never saw the dropped outreach would make nothing of a notice.
    is_unseen = state["round"].get("dropped") and not state["round"]["text"]
    when = "" if turn.ticket.urgent else after_hours.notice(state, turn)
    reply = None if is_unseen else f"{_done(state, turn)}\n{_notice(state, turn, turn.ticket.id)}\n{when}".strip()
    return Command(goto=END, update=close_round(state, turn, reply, session, remember))


def _done(state: State, turn: Turn) -> str:
    """What was done is still told, but no question is left standing for a person to inherit."""
    notes = state["round"]
    drop_questions(state)
    actions = wording(state, turn, [outcome for outcome in notes["outcomes"] if "key" in outcome])
    notes["lines"] = [line for line in notes["lines"] if not is_forbidden(turn, state, line["text"])]
    return woven(state, turn, "" if is_forbidden(turn, state, actions) else actions, drafted=False)


def _notice(state: State, turn: Turn, ticket_id: str) -> str:
    """A notice is never dropped. A forbidden one gives way to the default, in which the word is at worst masked."""
    key = state["round"]["escalation"]["notice"]
    notice = turn.say(state, key, ticket_id=ticket_id)
    if is_forbidden(turn, state, notice):
        return Catalogue({}).render(key, state["memory"]["language"], brand=turn.brand, ticket_id=ticket_id)
    return notice
