"""The session layer: how a round opens, what it records and how it closes."""

from typing import Any

from domain.messages import after, assistant_message, customer_texts
from domain.state import KEPT_ACTIONS, Escalation, Memory, Outcome, Session, State, new_session
from domain.text import fold, language_of
from graphs.turn import Turn
from guards.cues import small_talk
from llm.gateway import ModelFailure
from tools.registry import TOOLS

Update = dict[str, Any]


def open_round(state: State, turn: Turn) -> State:
    """The state with this round's notes begun from the messages that no round has read yet."""
    memory = state.get("memory") or Memory()
    session = state.get("session") or new_session()
    text = "\n".join(customer_texts(after(state["messages"], memory.get("read_to"))))
    choices = {str(number): title for number, title in enumerate(memory.get("offered", ()), 1)}
    text = choices.get(fold(text).strip(" .。"), text)
    language = language_of(text, memory.get("language", turn.tenant.settings.language))
    return {
        "messages": state["messages"],
        "session": {**session, "outcomes": [outcome for outcome in session["outcomes"] if "key" in outcome]},
        "memory": {**memory, "language": language},
        "round": {
            "text": text,
            "frustrated": turn.tenant.rules.frustrated(text),
            "small_talk": small_talk(text),
            "tier": "standard",
            "outcomes": [],
        },
    }


def with_outcome(outcomes: list[Outcome], outcome: Outcome) -> list[Outcome]:
    return outcomes if outcome in outcomes else [*outcomes, outcome]


def failure(turn: Turn, cause: ModelFailure | str) -> Escalation:
    cause = cause.cause if isinstance(cause, ModelFailure) else cause
    reason = turn.reason("failure", cause=cause)
    return {"decided_by": "fallback", "reason": reason, "notice": "notice.failure", "withhold": cause == "refused"}


def close_round(state: State, turn: Turn, reply: str | None, session: Session, remember: Memory) -> Update:
    """The turn's last update. The session keeps this round's lookups and the thread's recent actions."""
    outcomes = state["round"]["outcomes"]
    turn.told = [outcome["key"] for outcome in outcomes if "key" in outcome]
    briefs = [o if o["status"] == "refused" else {**o, "data": TOOLS[o["task"]].brief(o["data"])} for o in outcomes]
    memory: Memory = {**state["memory"], "offered": [], "asked": None, "asked_by": None, **remember}
    memory["rounds"] = memory.get("rounds", 0) + 1
    if state["messages"]:
        memory["read_to"] = state["messages"][-1]["id"]
    return {
        "messages": [assistant_message(reply)] if reply else [],
        "session": {**session, "outcomes": [*session["outcomes"][-KEPT_ACTIONS:], *briefs]},
        "memory": memory,
        "round": {},
    }
