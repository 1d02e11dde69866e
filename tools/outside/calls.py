"""What calls to APIs and to MCP tools share: their outcomes, and how a worker makes one."""

import hashlib
import re
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, Literal

from domain.outside.schemas import checked_arguments
from domain.state import Outcome
from tools.base import OutsideCall, Situation, Tool

Status = Literal["done", "not_found", "failed", "pending"]
Once = Callable[[OutsideCall], Awaitable[Outcome]]
Call = Callable[[Situation, dict[str, Any], Once], Awaitable[Outcome]]

WIRE_NAME_CHARS = 64


def outcome(task: str, status: Status, **data: Any) -> Outcome:
    """Private, because an outside system's answer has not been reviewed."""
    return {"task": task, "status": status, "data": data, "private": True}


def wire_name(name: str) -> str:
    """A name that OpenAI accepts for a function. Two tools never share one."""
    readable = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    if len(readable) <= WIRE_NAME_CHARS and re.fullmatch(r"api:[\w-]+|mcp:[a-z0-9-]+/[\w-]+", name, re.ASCII):
        return readable
    return f"x{hashlib.sha256(name.encode()).hexdigest()[:10]}_{readable[-(WIRE_NAME_CHARS - 12) :]}"


def worker_tool(name: str, description: str, schema: Mapping[str, Any], call: Call, *, writes: bool) -> Tool[Any]:
    task = wire_name(name)

    async def run(situation: Situation, arguments: dict[str, Any]) -> Outcome:
        return {**await call(situation, arguments, partial(_once_a_round, task, situation, arguments)), "task": task}

    return Tool(
        name=task,
        description=description,
        schema=schema,
        parse=partial(checked_arguments, schema),
        run=run,
        writes=writes,
    )


async def _once_a_round(task: str, situation: Situation, arguments: dict[str, Any], call: OutsideCall) -> Outcome:
    """The key leaves the arguments out, because a model may word them differently when a lost turn is run again.

    So a tool makes one change a round. Only a plain failure earns another try.
    """

    async def noting_arguments(key: str) -> Outcome:
        made = await call(key)
        return {**made, "task": task, "data": made["data"] | {"arguments": arguments}}

    failures = {o["key"] for o in situation.outcomes if o["task"] == task and o["status"] == "failed" and "key" in o}
    made = await situation.run.once_outside(situation.key(f"{task}:{len(failures)}"), noting_arguments)
    if made["status"] == "done" and made["data"]["arguments"] != arguments:
        return {**made, "data": {"this_call_was_made": False, "earlier_call": made["data"]}}
    return {**made, "private": True}
