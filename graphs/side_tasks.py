"""Side tasks: actions that a customer's intent triggers in mid-chat, on a cursor of their own."""

from functools import partial

from langgraph.types import Command

from domain.flow import Cursor
from domain.goals.clauses import split_clauses
from domain.state import State
from domain.wording import Text
from domain.workflow import SideTask
from graphs import cursors, flow
from graphs.plan import Plan, is_a_deal
from graphs.turn import Turn
from guards.cues import is_question, sounds_like_a_question
from nodes.talk import ask_for_missing
from nodes.visit import HandOff, Leave, Next, Stay, Visit, values_of

# Messages that can pass by a side task's question before it is dropped.
PATIENCE = 3


async def settle(plan: Plan, state: State, turn: Turn) -> Command[str]:
    """Take up what a discarded turn did, attend to a side task, and go on to the workflow's nodes."""
    notes = state["round"]
    notes["outcomes"] += turn.untold
    if not plan.workflow.has_flow:
        return Command(goto=flow.replier(state), update={"round": notes})
    if "heard" in notes and state["flow"]["status"] == "paused":
        cursors.stop_chasing(state["flow"])  # Its node cannot hear the reply, and must not chase for one.
    elif "heard" in notes and await _takes_the_turn(plan, state, turn):
        _postpone_time_out(plan, state, turn)
        return flow.onward(state, None, {})
    return flow.onward(state, flow.resume(plan, state), {})


async def _takes_the_turn(plan: Plan, state: State, turn: Turn) -> bool:
    """True while a side task has a question for the customer, which the workflow must not talk over."""
    progress, heard = state["flow"], state["round"]["heard"]
    progress["task"] = await _current(plan, state, turn)
    while (cursor := progress["task"]) and (task := plan.tasks.get(cursor["node"])):
        visit = Visit(turn, state, task.action, cursor, "reply" if cursor["rounds"] else "entry", is_side_task=True)
        cursor["rounds"] += 1
        result = await flow.attend(visit, partial(_advance, task))
        flow.log(turn, visit, result)
        if isinstance(result, Stay) and result.reply:
            return True
        # A message is one answer. The task that this one interrupted asks its own question again.
        progress["task"], heard["command"], heard["intent"] = cursor.get("interrupted"), None, task.intents[0]
        if isinstance(result, HandOff):
            flow.hand_off(state, result)
        elif result == Leave("failed"):
            flow.fail(state, turn, task.name, visit.detail.get("error"))
        elif task.then and not (isinstance(result, Leave) and result.exit in task.action.setbacks()):
            cursors.move(progress, task.then)
            break
        if "escalation" in state["round"]:
            return True
    progress["task"] = None
    return False


async def _current(plan: Plan, state: State, turn: Turn) -> Cursor | None:
    progress, heard = state["flow"], state["round"]["heard"]
    cursor = progress["task"]
    asked_for = (task for task in plan.tasks.values() if heard["intent"] in task.intents)
    triggered = next((task for task in asked_for if _applies(task, state, turn)), None)
    if triggered:
        clauses = split_clauses(state["round"]["aside"])
        state["round"]["aside"] = "".join([each for each in clauses if await _asks_more(plan, triggered, each, turn)])
    # "Yes" answers the standing question, whatever intent a model reads into it.
    if triggered and not (cursor and (cursor["node"] == triggered.name or heard["command"])):
        begun = cursors.cursor_at(progress, triggered.name)
        if cursor:
            under = cursor.pop("interrupted", None)
            if not under or under["node"] != triggered.name:  # Otherwise the customer has gone back by themselves.
                begun["interrupted"] = cursor
        return begun
    if cursor and (triggered or heard["changed"] or heard["command"]):
        cursor["rounds"] = 1
    return cursor if cursor and cursor["rounds"] <= PATIENCE else None


async def _asks_more(plan: Plan, task: SideTask, clause: str, turn: Turn) -> bool:
    """The task answers the question that triggers it, unless knowledge does: 我要订票要身份证吗."""
    if not plan.intent_in(clause):
        return is_question(clause)
    may_ask = is_a_deal(task.action) and sounds_like_a_question(clause)
    return may_ask and (await turn.knowledge()).search(clause).confident


def _applies(task: SideTask, state: State, turn: Turn) -> bool:
    return task.when is None or task.when.holds(values_of(state, turn))


async def _advance(task: SideTask, visit: Visit) -> Next:
    if visit.woken_by == "reply" and visit.heard and visit.heard["command"] == "cancel":
        return visit.cancel()
    if ask_for_missing(task.goals, visit):
        return Stay(reply=True)
    if (task.action.MAY_SPEND if task.confirm is None else task.confirm) and not visit.local.get("agreed"):
        if await visit.confirmed() is None:
            question = visit.render(task.confirm) if isinstance(task.confirm, Text) else visit.phrase("flow.confirm")
            return visit.confirm(question, question)
        visit.local.clear()
        visit.local["agreed"] = True
    if "wait" not in visit.cursor:
        visit.woken_by = "entry"
    if isinstance(result := await flow.run(visit), Stay):
        cursors.stay(visit.cursor, result)
    return result


def _postpone_time_out(plan: Plan, state: State, turn: Turn) -> None:
    """The customer has not gone quiet, though the workflow's own node did not hear them."""
    progress = state["flow"]
    cursor, timer = progress["cursor"], progress["timer"]
    if cursor and timer and timer["times_out"] and cursor["wait"]["reply"]:
        progress["timer"] = cursors.timer_for(plan.nodes[cursor["node"]], Stay(purpose=timer["purpose"]), turn.now)
