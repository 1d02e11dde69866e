"""Running a workflow's nodes, from the cursor until one of them waits."""

from collections.abc import Awaitable, Callable, Mapping

import orjson
from langgraph.types import Command

from domain import limits
from domain.errors import Invalid
from domain.expressions import ExpressionError
from domain.flatten import return_from
from domain.flow import HANDED_BACK, Cursor
from domain.nodes.base import MultiRound, Node
from domain.state import State
from graphs import cursors
from graphs.agenda import drop_questions
from graphs.plan import Plan
from graphs.turn import Turn
from nodes.registry import RUNNERS
from nodes.visit import Finish, HandOff, Leave, Next, NodeFailed, Stay, Visit, Woken
from prompts.templates import TemplateFailed

_FAULTS = (NodeFailed, ExpressionError, TemplateFailed, Invalid)


def resume(plan: Plan, state: State) -> str | None:
    """The node that this turn wakes, if any."""
    flow, notes = state["flow"], state["round"]
    if flow["status"] != "running" and "step" not in notes:
        return None
    if not flow["begun"] and (notes.keys() & {"heard", "timer", "step"} or not flow["timer"]):
        cursors.move(flow, plan.start)
        notes.pop("timer", None)
    if (cursor := flow["cursor"]) is None:
        return None
    is_woken = "wait" not in cursor or notes.keys() & {"timer", "step"} or cursors.awaited_event(flow)
    return cursor["node"] if is_woken or ("heard" in notes and cursor["wait"]["reply"]) else None


async def run_node(plan: Plan, node: Node, state: State, turn: Turn) -> Command[str]:
    flow, stage = state["flow"], state["session"]["stage"]
    cursor = flow["cursor"]
    assert cursor
    if node.stage and "wait" not in cursor:
        state["session"] = {**state["session"], "stage": node.stage}
    visit = _visit(node, cursor, state, turn)
    result = _decided_by_engine(visit) or await attend(visit)
    goto = _follow(plan, visit, result, turn)
    if len(turn.log) >= limits.NODES_A_TURN or len(orjson.dumps(flow)) > limits.INSTANCE_BYTES:
        cursors.move(flow, None)
        flow.update({"status": "terminated", "variables": {}, "memos": {}})
        state["round"]["lines"].clear()
        fail(state, turn, node.id, "it ran too many nodes in one turn, or its variables grew too large")
    update = {"session": state["session"]} if state["session"]["stage"] != stage else {}
    return onward(state, goto, update)


async def run(visit: Visit) -> Next:
    return await RUNNERS[type(visit.node)](visit.node, visit)


async def attend(visit: Visit, work: Callable[[Visit], Awaitable[Next]] = run) -> Next:
    """A fault of the workflow's own is the exit `failed`, and not a failed turn."""
    try:
        return await work(visit)
    except _FAULTS as error:
        visit.detail["error"] = str(error)[:500]
        return Leave("failed")


def onward(state: State, node_id: str | None, update: Mapping[str, object]) -> Command[str]:
    """To the next node, or else to whatever writes the reply."""
    notes = state["round"]
    goto = "handoff" if "escalation" in notes else node_id or replier(state)
    return Command(goto=goto, update={"round": notes, "flow": state["flow"], **update})


def replier(state: State) -> str:
    """The routed worker, or review alone when the customer has not spoken."""
    return str(state["session"]["route"]) if state["round"]["text"] else "review"


def hand_off(state: State, result: HandOff) -> None:
    state["round"]["escalation"] = {
        "decided_by": "rule",
        "reason": result.reason,
        "notice": "notice.handoff",
        "urgent": result.urgent,
    }


def fail(state: State, turn: Turn, node_id: str, error: str | None) -> None:
    reason = turn.reason("node_failed", node=node_id, error=error)
    state["round"]["escalation"] = {"decided_by": "fallback", "reason": reason, "notice": "notice.failure"}


def log(turn: Turn, visit: Visit, result: Next) -> None:
    words = {Stay: "waiting", HandOff: "handed_off", Finish: "finished"}
    outcome = (result.exit or "done") if isinstance(result, Leave) else words[type(result)]
    turn.log.append({"node": visit.node.id, "type": visit.node.type, "result": outcome, "detail": visit.detail})


def _visit(node: Node, cursor: Cursor, state: State, turn: Turn) -> Visit:
    woken: Woken = "reply"
    if event := cursors.awaited_event(state["flow"]):
        state["flow"]["events"].remove(event)
        woken = "event"
    elif "wait" not in cursor:
        woken = "entry"
    elif "timer" in state["round"]:
        woken = "timer"
    cursor["rounds"] += woken == "reply"
    return Visit(turn, state, node, cursor, woken, event)


def _decided_by_engine(visit: Visit) -> Next | None:
    """The ends that are the same for every node type."""
    notes = visit.state["round"]
    timer, step = notes.pop("timer", None), notes.pop("step", None)
    if timer and timer.get("stopped"):
        visit.local["stopped"] = True
    if step is not None and visit.woken_by != "entry":
        return Leave(step or None)
    if "after_handoff" in visit.local:
        return Leave(visit.local["after_handoff"])
    if visit.woken_by == "timer" and timer and timer["times_out"]:
        return Leave("timeout")
    can_cancel = isinstance(visit.node, MultiRound) or "confirmation" in visit.local
    if visit.woken_by == "reply" and can_cancel and visit.heard and visit.heard["command"] == "cancel":
        return visit.cancel()
    return None


def _follow(plan: Plan, visit: Visit, result: Next, turn: Turn) -> str | None:
    """Apply a node's result to the flow. Returns the node to run next in this turn."""
    node, flow, state = visit.node, visit.flow, visit.state
    is_spent = isinstance(node, MultiRound) and visit.cursor["rounds"] >= node.max_rounds
    if isinstance(result, Stay) and result.reply and is_spent:
        drop_questions(state)
        result = Leave("exhausted")
    log(turn, visit, result)
    match result:
        case HandOff():
            hand_off(state, result)
            visit.local["after_handoff"], flow["timer"] = result.then, None
            cursors.stay(visit.cursor, Stay(events={HANDED_BACK: {}}))
            return None
        case Stay():
            cursors.stay(visit.cursor, result)
            flow["timer"] = cursors.timer_for(node, result, turn.now)
            return node.id if cursors.awaited_event(flow) else None
        case Leave():
            target = _next_node(plan, visit, result.exit, turn)
        case Finish():
            target = return_from(node.id)
    cursors.move(flow, target)
    return target if flow["status"] == "running" else None  # A paused instance moves one step at a time.


def _next_node(plan: Plan, visit: Visit, exit: str | None, turn: Turn) -> str | None:
    node, heard = visit.node, visit.heard
    may_jump = visit.woken_by == "reply" and turn.settings.personalisation and exit not in node.setbacks()
    if may_jump and heard and heard["jump"] in node.jumps:
        return heard["jump"]
    target = plan.next_node(node, exit, visit.values)
    if target or exit not in node.setbacks():
        return target or return_from(node.id)
    # A setback that a sub-workflow has no edge for is its caller's: `failed`, or else `stopped`.
    exit, caller = "failed" if exit == "failed" else "stopped", return_from(node.id)
    while target is None and caller:
        target, caller = plan.next_node(plan.nodes[caller], exit, visit.values), return_from(caller)
    if target is None and exit == "failed" and "after_handoff" not in visit.local:
        fail(visit.state, turn, node.id, visit.detail.get("error"))
    return target
