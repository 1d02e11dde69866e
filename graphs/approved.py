"""An approved answer, sent word for word with no model call."""

from copy import deepcopy

from domain.state import State
from graphs.hearing import hear
from graphs.plan import Plan
from graphs.turn import Turn
from guards.cues import is_question
from tools import knowledge


async def approved_answer(plan: Plan | None, state: State, turn: Turn) -> str | None:
    """Put the answer among the round's outcomes, if there is one, and name the worker in whose field it is."""
    notes = state["round"]
    worker = next((worker.name for worker in turn.workflow.workers if knowledge.NAME in worker.tools), None)
    if worker and plan:
        await _keep_from_open_question(plan, state, turn)
    if worker is None or (outcome := (await turn.knowledge()).approved_answer(notes["text"], turn.now)) is None:
        return None
    if plan:
        if _is_for_the_workflow(plan, state, turn):
            return None
        hear(plan, state, turn, None)
    notes.update({"aside": "", "small_talk": None, "is_approved": True, "outcomes": [*notes["outcomes"], outcome]})
    # Whatever the workflow adds goes in its own words too.
    turn.chains = {key: chain for key, chain in turn.chains.items() if key[0] != turn.speaks_in}
    return worker


async def _keep_from_open_question(plan: Plan, state: State, turn: Turn) -> None:
    """A text goal takes any words, so a bare topic such as 保质期 would be its value and never get its answer."""
    flow = state["flow"]
    is_open = any(goal.name == flow["asked"] and goal.type == "text" for goal in plan.workflow.goals)
    if is_open and (await turn.knowledge()).entry_asked_for(state["round"]["text"], turn.now):
        flow["asked"] = None  # Its node asks again.


def _is_for_the_workflow(plan: Plan, state: State, turn: Turn) -> bool:
    """Whether the message may answer the workflow's question, or gives it a goal, a command or a task."""
    flow, text = state["flow"], state["round"]["text"]
    is_waiting = flow["task"] or flow["choices"] or (flow["cursor"] and flow["cursor"].get("wait", {}).get("reply"))
    if is_waiting and not is_question(text):
        return True
    trial: State = {**state, "flow": deepcopy(flow), "round": deepcopy(state["round"])}
    hear(plan, trial, turn, None)
    heard = trial["round"]["heard"]
    starts_a_task = any(heard["intent"] in task.intents for task in plan.workflow.side_tasks)
    return bool(heard["changed"] or heard["command"] or starts_a_task or trial["round"]["aside"] != text)
