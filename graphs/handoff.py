"""The hand-off node: one ticket and one notice, which the turn commits together."""

from langgraph.graph import END
from langgraph.types import Command

from domain.state import HUMAN, Memory, Session, State
from domain.tickets import new_pack
from graphs import cursors
from graphs.agenda import drop_questions, woven
from graphs.review import wording
from graphs.session import close_round
from graphs.turn import Turn


async def hand_off(state: State, turn: Turn) -> Command[str]:
    escalation, open_handoff = state["round"]["escalation"], state["session"]["handoff"]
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
    # What was done is still told, but no question is left standing for a person to inherit.
    notes = state["round"]
    drop_questions(state)
    done = woven(state, turn, wording(state, turn, [o for o in notes["outcomes"] if "key" in o]), drafted=False)
    cursors.stop_chasing(state["flow"])
    notice = turn.say(state, escalation["notice"], ticket_id=turn.ticket.id)
    return Command(goto=END, update=close_round(state, turn, f"{done}\n{notice}".strip(), session, remember))
