"""A hand-off outside service hours, which no person has taken yet."""

from langgraph.graph import END
from langgraph.types import Command

from domain.messages import our_texts
from domain.state import HUMAN, Session, State
from graphs.session import close_round
from graphs.turn import Turn
from storage import tickets


async def applies(state: State, turn: Turn) -> bool:
    handoff = state["session"]["handoff"]
    if not (handoff and state["round"]["text"]) or turn.trigger.get("answered") or turn.giving_up:
        return False
    return not turn.settings.inbox.is_open(turn.now) and not await tickets.needs_silence(turn.db, handoff["ticket_id"])


def notice(state: State, turn: Turn) -> str:
    """When someone will come. Empty within service hours."""
    if turn.settings.inbox.is_open(turn.now):
        return ""
    back = turn.settings.inbox.next_open(turn.now)
    when = {"days": (back.date() - turn.now.date()).days, "month": back.month, "day": back.day, "time": f"{back:%H:%M}"}
    return turn.say(state, "notice.away", zone=turn.settings.timezone, **when)


def leave_for_staff(state: State, turn: Turn) -> Command[str]:
    """Say when they will come, unless that was the last thing said."""
    when, last = notice(state, turn), next(reversed(our_texts(state["messages"])), "")
    session: Session = {**state["session"], "route": HUMAN}
    return Command(
        goto=END, update=close_round(state, turn, None if when in last else when, session, {"unresolved": 0})
    )
