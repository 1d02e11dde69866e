"""The step between routing and drafting, after which every outcome that the reply must cover is known."""

from langgraph.types import Command

from domain.state import State
from graphs.turn import Turn


async def settle(state: State, turn: Turn) -> Command[str]:
    """Take up what a discarded turn did, so that this turn's reply tells the customer of it."""
    worker = str(state["session"]["route"])
    if not turn.untold:
        return Command(goto=worker)
    return Command(goto=worker, update={"round": {**state["round"], "outcomes": turn.untold}})
