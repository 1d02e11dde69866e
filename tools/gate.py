"""A model may not act on what it has read, only on what the customer asked for."""

from dataclasses import replace
from typing import Any

from domain.planted import planted_at, texts_in
from domain.state import Outcome
from tools import tickets
from tools.base import Situation, Tool

_REFUSAL = "Nothing was done. Tell the customer what you would do, and act only once they have asked for it."


def gated(tool: Tool[Any]) -> Tool[Any]:
    async def run(situation: Situation, arguments: Any) -> Outcome:
        if _is_suspect(tool, situation):
            return {"task": tool.name, "status": "refused", "data": {"error": _REFUSAL}}
        return await tool.run(situation, arguments)

    return replace(tool, run=run) if tool.writes else tool


def _is_suspect(tool: Tool[Any], situation: Situation) -> bool:
    read = [
        outcome for outcome in situation.outcomes if outcome["status"] != "refused" and outcome["task"] != tool.name
    ]
    texts = ((text, each.get("private", False)) for each in read for text in texts_in(each["data"]))
    if any(tool.name in text or planted_at(text, outside=outside) is not None for text, outside in texts):
        return True
    if tool.name == tickets.NAME:  # It only puts the matter before a person.
        return False
    # No pattern finds every planted order, so after any lookup a mere question changes nothing.
    has_read = any(each["status"] == "done" or each.get("private") for each in read)
    is_unasked = has_read and situation.memory.get("only_asks", False)
    return is_unasked or planted_at(situation.text, outside=False) is not None
