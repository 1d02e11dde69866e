"""What learning is told of a turn."""

from checkpoints.leases import Claim
from domain.learning import ReplyEvent, TurnOutcome
from domain.messages import customer_texts
from domain.state import State
from graphs.progress import Stepped
from graphs.turn import Turn
from tools.knowledge import sources_in


def event_of(turn: Turn, claim: Claim, version: int, last: Stepped, state: State) -> ReplyEvent:
    has_flow, spoken = turn.workflow.has_flow, turn.spoken if last.messages else {}
    cursor = state["flow"]["cursor"] if has_flow else None
    return ReplyEvent(
        thread_id=turn.thread_id,
        turn=claim.turn,
        workflow_id=turn.workflow_id,
        version=version,
        contact_id=turn.contact_id,
        at=turn.now,
        message_id=last.messages[0]["id"] if last.messages else None,
        heard=turn.is_answering,
        awaits=bool(cursor and "wait" in cursor and cursor["wait"]["reply"] and not turn.ticket),
        outcome=_outcome(turn, claim, last, state),
        route=state["session"]["route"],
        stage=state["session"]["stage"],
        segments=list(turn.contact["segments"]) if has_flow else [],
        nodes=list(spoken),
        arms=list(spoken.values()),
        entry=_entry(state) if last.messages and turn.is_answering and not turn.ticket else None,
    )


def _entry(state: State) -> str | None:
    sure = [outcome for outcome in state["session"]["outcomes"] if outcome["data"].get("confident")]
    return next((source["title"] for source in sources_in(sure)), None)


def _outcome(turn: Turn, claim: Claim, last: Stepped, state: State) -> TurnOutcome:
    if turn.ticket is None:
        if not last.messages:
            return "silent"
        return "unresolved" if turn.is_answering and state["memory"].get("unresolved") else "replied"
    if any(entry["result"] == "handed_off" for entry in turn.log):
        return "transferred"
    if state["session"]["decided_by"] == "fallback":
        return "failed"
    said = "".join(customer_texts(claim.messages)[-1:])
    return "complaint" if turn.tenant.rules.complains(said) else "handoff"
