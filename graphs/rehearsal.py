"""Foreseeing, by rules alone, what a workflow will make of a message, so that its draft can start early too."""

from copy import copy

import orjson

from domain.nodes import control, talk
from domain.state import State
from graphs import flow
from graphs.hearing import hear
from graphs.plan import Plan
from graphs.turn import Turn

# These change nothing but the state, so they can run on a copy of it.
HARMLESS = (
    *(control.Start, control.End, control.Judgment, control.IntentRoute, control.Wait, control.Loop, control.AbSplit),
    *(talk.Message, talk.AiChat, talk.CollectInfo),
)


async def rehearse(plan: Plan, state: State, turn: Turn) -> State | None:
    """The state that a worker gets if the model reads no more than the rules do. None if the workflow would act."""
    rehearsed: State = orjson.loads(orjson.dumps({**state, "messages": None}))
    rehearsed["messages"] = state["messages"]
    stand_in = copy(turn)
    stand_in.log, stand_in.spoken = [], {}
    hear(plan, rehearsed, stand_in, None)
    intent = rehearsed["round"]["heard"]["intent"]
    if rehearsed["flow"]["task"] or any(intent in task.intents for task in plan.tasks.values()):
        return None
    following = flow.resume(plan, rehearsed)
    while following in plan.nodes:
        if not isinstance(node := plan.nodes[following], HARMLESS):
            return None
        following = str((await flow.run_node(plan, node, rehearsed, stand_in)).goto)
    return None if "escalation" in rehearsed["round"] else rehearsed
