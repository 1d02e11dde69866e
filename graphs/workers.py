"""A worker: one duty, its own prompt and only its own tools."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

import orjson
from langgraph.graph import END
from langgraph.types import Command
from pydantic import ValidationError
from typing_extensions import TypedDict

from domain import workflow
from domain.documents import findings
from domain.state import Outcome, Round, State
from graphs.history import for_model
from graphs.session import failure, with_outcome
from graphs.turn import Turn
from llm.gateway import Answer, ModelFailure, Request, ToolCall
from prompts.catalogue import defaults
from tools.base import Situation, Tool
from tools.registry import TOOLS

log = logging.getLogger(__name__)

MAX_STEPS = 5
MAX_CALLS_A_STEP = 8


class WorkerState(State, total=False):
    facts: list[Outcome]
    exchange: list[dict[str, Any]]
    calls: list[tuple[str, str, dict[str, Any] | None]]


class WorkerOutput(TypedDict):
    round: Round


class Worker:
    def __init__(self, spec: workflow.Worker) -> None:
        self.spec = spec
        self._tools: dict[str, Tool[Any]] = {name: TOOLS[name] for name in spec.tools}
        self._schemas = {name: tool.arguments.model_json_schema() for name, tool in self._tools.items()}

    def start_early(self, state: State, turn: Turn) -> None:
        """Begin the first draft while the router is still deciding. `draft` uses it only if it asks the same."""
        chain = turn.chain("reply", state["round"]["tier"])
        if not chain or turn.untold or any(tool.writes for tool in self._tools.values()):
            return

        async def early() -> None:
            _ = self._ask(self._request(state, turn, await self._read(state, turn), []), turn)

        if turn.services.gateway.healthy(chain):
            turn.shared("early draft", early)

    async def look_up(self, state: WorkerState, turn: Turn) -> Command[str]:
        notes = state["round"]
        outcomes = [*notes["outcomes"], *await self._read(state, turn)]
        if turn.chain("reply", notes["tier"]) and notes["small_talk"] != "identity":
            return Command(goto="draft", update={"round": {**notes, "outcomes": outcomes}, "facts": outcomes})
        for tool in self._tools.values():
            if tool.writes and not notes["small_talk"]:
                outcomes = with_outcome(
                    outcomes, await _run(tool, tool.from_text(notes["text"]), state, turn, outcomes)
                )
        return Command(goto=END, update={"round": {**notes, "outcomes": outcomes}})

    async def draft(self, state: WorkerState, turn: Turn) -> Command[str]:
        notes, exchange = state["round"], state.get("exchange", [])
        try:
            answer = await self._ask(self._request(state, turn, state["facts"], exchange), turn)
        except ModelFailure as error:
            log.warning("Thread %s goes to a person, since drafting failed: %s", turn.thread_id, error)
            return Command(goto=END, update={"round": {**notes, "escalation": failure(turn, error)}})
        if not answer.tool_calls:
            return Command(goto=END, update={"round": {**notes, "draft": answer.text}})
        steps = 1 + sum(message["role"] == "assistant" for message in exchange)
        if steps == MAX_STEPS or len(answer.tool_calls) > MAX_CALLS_A_STEP:
            return Command(goto=END, update={"round": {**notes, "escalation": failure(turn, "steps")}})
        calls = [(call.id, call.name, call.arguments) for call in answer.tool_calls]
        return Command(goto="tools", update={"exchange": [*exchange, answer.message], "calls": calls})

    async def use_tools(self, state: WorkerState, turn: Turn) -> Command[str]:
        outcomes, exchange = state["round"]["outcomes"], list(state["exchange"])
        for call in (ToolCall(*call) for call in state["calls"]):
            outcome = await self._call(call, state, turn, outcomes)
            outcomes = with_outcome(outcomes, outcome)
            exchange.append({"role": "tool", "tool_call_id": call.id, "content": _as_json(outcome["data"])})
        return Command(goto="draft", update={"round": {**state["round"], "outcomes": outcomes}, "exchange": exchange})

    def instructions(self, state: State, turn: Turn) -> str:
        key = f"worker.{self.spec.name}"
        own = self.spec.prompt or (turn.say(state, key) if key in defaults() else "")
        return turn.say(state, "reply", style=turn.workflow.persona.style, duty=self.spec.duty, instructions=own)

    async def _call(self, call: ToolCall, state: State, turn: Turn, outcomes: Sequence[Outcome]) -> Outcome:
        if (tool := self._tools.get(call.name)) is None:
            return _refused(call, turn.say(state, "tool.refused"))
        try:
            arguments = tool.arguments.model_validate(call.arguments)
        except ValidationError as error:
            return _refused(call, turn.say(state, "tool.invalid", problems=findings(error.errors())))
        return await _run(tool, arguments, state, turn, outcomes)

    def _read(self, state: State, turn: Turn) -> asyncio.Task[list[Outcome]]:
        notes = state["round"]

        async def read() -> list[Outcome]:
            tools = [] if notes["small_talk"] else [tool for tool in self._tools.values() if not tool.writes]
            return [await _run(tool, tool.from_text(notes["text"]), state, turn, ()) for tool in tools]

        return turn.shared(("lookups", self.spec.name), read)

    def _request(self, state: State, turn: Turn, facts: list[Outcome], exchange: list[dict[str, Any]]) -> Request:
        prompt = self.instructions(state, turn)
        if facts:
            results = _as_json([{"tool": fact["task"], "result": fact["data"]} for fact in facts])
            prompt += f"\n\n{turn.say(state, 'reply.facts')}\n<facts>\n{results}\n</facts>"
        functions = (
            {"name": name, "description": turn.say(state, f"tool.{name}"), "parameters": schema}
            for name, schema in self._schemas.items()
        )
        return Request(
            scene="reply",
            chain=turn.chain("reply", state["round"]["tier"]),
            messages=[*for_model(prompt, state), *exchange],
            tools=[{"type": "function", "function": function} for function in functions],
            correction=turn.say(state, "reply.correction"),
        )

    @staticmethod
    def _ask(request: Request, turn: Turn) -> asyncio.Task[Answer]:
        return turn.shared(request, lambda: turn.services.gateway.ask(request, turn.usage.append))


async def _run(tool: Tool[Any], arguments: Any, state: State, turn: Turn, outcomes: Sequence[Outcome]) -> Outcome:
    return await tool.run(
        Situation(turn, state["round"]["text"], state["messages"], state["memory"], outcomes), arguments
    )


def _refused(call: ToolCall, error: str) -> Outcome:
    return {"task": call.name[:100], "status": "refused", "data": {"error": error}}


def _as_json(value: Any) -> str:
    """One line in which no stored text can close the tag around it."""
    return orjson.dumps(value).decode().replace("</", "<\\/")
