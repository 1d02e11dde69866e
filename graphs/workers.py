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
from domain.tokens import as_data, tokens_in
from graphs import agenda, context
from graphs.session import failure, with_outcome
from graphs.turn import Turn
from llm.gateway import Answer, ModelFailure, Request, ToolCall
from prompts.catalogue import defaults
from tools.base import Situation, Tool
from tools.catalogue import answers_price
from tools.knowledge import sources_in
from tools.registry import TOOLS, resolve

log = logging.getLogger(__name__)

MAX_STEPS = 5
MAX_CALLS_A_STEP = 8
# Small talk that always gets the catalogue's words.
SCRIPTED_TALK = ("identity", "opt_out")

Tools = dict[str, Tool[Any]]


class WorkerState(State, total=False):
    facts: list[Outcome]
    exchange: list[dict[str, Any]]
    calls: list[tuple[str, str, dict[str, Any] | None]]


class WorkerOutput(TypedDict):
    round: Round


class Worker:
    def __init__(self, spec: workflow.Worker) -> None:
        self.spec = spec

    async def start_early(self, state: State, turn: Turn) -> None:
        """Begin the first draft while the router is still deciding. `draft` uses it only if it asks the same."""
        chain, tools = turn.chain(turn.speaks_in, state["round"]["tier"]), await self._tools(state, turn)
        is_harmless = not turn.untold and not any(tool.writes for tool in tools.values())
        if not (is_harmless and _needs_a_draft(state, turn) and turn.services.gateway.healthy(chain)):
            return

        async def early() -> None:
            _ = self._ask(await self._request(state, turn, tools, await self._read(state, turn, tools), []), turn)

        turn.shared("early draft", early)

    async def look_up(self, state: WorkerState, turn: Turn) -> Command[str]:
        notes, tools = state["round"], await self._tools(state, turn)
        outcomes = [*notes["outcomes"], *await self._read(state, turn, tools)]
        if _needs_a_draft(state, turn):
            return Command(goto="draft", update={"round": {**notes, "outcomes": outcomes}, "facts": outcomes})
        return Command(goto=END, update={"round": {**notes, "outcomes": await _act(state, turn, tools, outcomes)}})

    async def draft(self, state: WorkerState, turn: Turn) -> Command[str]:
        notes, exchange, tools = state["round"], state.get("exchange", []), await self._tools(state, turn)
        try:
            answer = await self._ask(await self._request(state, turn, tools, state["facts"], exchange), turn)
        except ModelFailure as error:
            log.warning("Thread %s goes to a person, since drafting failed: %s", turn.thread_id, error)
            return Command(goto=END, update={"round": {**notes, "escalation": failure(turn, error)}})
        if not answer.tool_calls:
            # A worker that can only file a request was chosen because there is one, whatever its draft says.
            only_acts = all(tool.writes for tool in tools.values())
            outcomes = await _act(state, turn, tools, notes["outcomes"]) if only_acts else notes["outcomes"]
            return Command(goto=END, update={"round": {**notes, "draft": answer.text, "outcomes": outcomes}})
        steps = 1 + sum(message["role"] == "assistant" for message in exchange)
        if steps == MAX_STEPS or len(answer.tool_calls) > MAX_CALLS_A_STEP:
            return Command(goto=END, update={"round": {**notes, "escalation": failure(turn, "steps")}})
        calls = [(call.id, call.name, call.arguments) for call in answer.tool_calls]
        return Command(goto="tools", update={"exchange": [*exchange, answer.message], "calls": calls})

    async def use_tools(self, state: WorkerState, turn: Turn) -> Command[str]:
        notes, exchange, tools = state["round"].copy(), list(state["exchange"]), await self._tools(state, turn)
        for call in (ToolCall(*call) for call in state["calls"]):
            outcome = await _call(call, tools.get(call.name), state, turn, notes["outcomes"])
            notes["outcomes"] = with_outcome(notes["outcomes"], outcome)
            if outcome["status"] == "pending":  # Only a person can find out whether it happened.
                return Command(goto=END, update={"round": {**notes, "escalation": failure(turn, "unknown")}})
            exchange.append({"role": "tool", "tool_call_id": call.id, "content": as_data(outcome["data"])})
        return Command(goto="draft", update={"round": notes, "exchange": exchange})

    async def redraft(self, state: State, turn: Turn, feedback: str) -> str:
        """One more draft, from this round's outcomes and with no tools. Raises ModelFailure."""
        notes = state["round"]
        facts = [outcome for outcome in notes["outcomes"] if outcome["status"] != "refused"]
        rejected = turn.say(state, "reply.redraft", draft=as_data(notes.get("draft")), feedback=as_data(feedback))
        return (await self._ask(await self._request(state, turn, {}, facts, [], rejected), turn)).text

    def instructions(self, state: State, turn: Turn) -> str:
        key = f"worker.{self.spec.name}"
        own = self.spec.prompt or (turn.say(state, key) if key in defaults() else "")
        return turn.say(state, "reply", style=turn.workflow.persona.style, duty=self.spec.duty, instructions=own)

    async def _tools(self, state: State, turn: Turn) -> Tools:
        """None, when the workflow has taken the whole message."""
        if not state["round"]["aside"]:
            return {}
        return await turn.shared(("tools", self.spec.name), lambda: resolve(turn, self.spec.tools))

    def _read(self, state: State, turn: Turn, tools: Tools) -> asyncio.Task[list[Outcome]]:
        async def read() -> list[Outcome]:
            outcomes = await _by_rules(state, turn, tools, [], writes=False)
            # On price the catalogue outranks knowledge, which may still hold an old one.
            return [o for o in outcomes if not sources_in([o])] if answers_price(outcomes) else outcomes

        # What was looked up early does not stand once the workflow has acted, or has left other words to answer.
        notes = state["round"]
        return turn.shared(
            ("lookups", self.spec.name, notes["aside"], notes["small_talk"], len(notes["outcomes"])), read
        )

    async def _request(
        self,
        state: State,
        turn: Turn,
        tools: Tools,
        facts: list[Outcome],
        exchange: list[dict[str, Any]],
        rejected: str = "",
    ) -> Request:
        closing = [agenda.briefing(state, turn)]
        if facts:
            results = as_data([{"tool": fact["task"], "result": fact["data"]} for fact in facts])
            closing.append(f"{turn.say(state, 'reply.facts')}\n<facts>\n{results}\n</facts>")
        functions = [
            {
                "name": name,
                "description": tool.description or turn.say(state, f"tool.{name}"),
                "parameters": tool.schema,
            }
            for name, tool in tools.items()
        ]
        spent = tokens_in(orjson.dumps([functions, exchange]).decode())
        messages = await context.assemble(state, turn, self.instructions(state, turn), [*closing, rejected], spent)
        return Request(
            scene=turn.speaks_in,
            chain=turn.chain(turn.speaks_in, state["round"]["tier"]),
            messages=[*messages, *exchange],
            tools=[{"type": "function", "function": function} for function in functions],
            correction=turn.say(state, "reply.correction"),
        )

    @staticmethod
    def _ask(request: Request, turn: Turn) -> asyncio.Task[Answer]:
        return turn.shared(request, lambda: turn.services.gateway.ask(request, turn.usage.append))


def only_looks_up(spec: workflow.Worker) -> bool:
    """Whether all its tools are built-in ones that read."""
    return bool(spec.tools) and all(name in TOOLS and not TOOLS[name].writes for name in spec.tools)


def _needs_a_draft(state: State, turn: Turn) -> bool:
    notes = state["round"]
    has_work = notes["aside"] or notes["aims"] or agenda.rewordable(state, turn)
    return bool(has_work and turn.chain(turn.speaks_in, notes["tier"])) and notes["small_talk"] not in SCRIPTED_TALK


async def _act(state: State, turn: Turn, tools: Tools, outcomes: list[Outcome]) -> list[Outcome]:
    unused = {name: tool for name, tool in tools.items() if name not in {o["task"] for o in outcomes if "key" in o}}
    return await _by_rules(state, turn, unused, outcomes, writes=True)


async def _by_rules(state: State, turn: Turn, tools: Tools, outcomes: list[Outcome], *, writes: bool) -> list[Outcome]:
    """Run the tools of one kind that can take their arguments from the customer's words."""
    notes = state["round"]
    for tool in tools.values():
        if tool.from_text and tool.writes == writes and not notes["small_talk"]:
            outcomes = with_outcome(outcomes, await _run(tool, tool.from_text(notes["aside"]), state, turn, outcomes))
    return outcomes


async def _call(call: ToolCall, tool: Tool[Any] | None, state: State, turn: Turn, outcomes: list[Outcome]) -> Outcome:
    if tool is None:
        return _refused(call, turn.say(state, "tool.refused"))
    try:
        arguments = tool.parse(call.arguments)
    except ValueError as error:
        problems = findings(error.errors()) if isinstance(error, ValidationError) else [str(error)]
        return _refused(call, turn.say(state, "tool.invalid", problems=problems))
    return await _run(tool, arguments, state, turn, outcomes)


async def _run(tool: Tool[Any], arguments: Any, state: State, turn: Turn, outcomes: Sequence[Outcome]) -> Outcome:
    situation = Situation(turn, state["round"]["aside"], state["messages"], state["memory"], outcomes)
    return await tool.run(situation, arguments)


def _refused(call: ToolCall, error: str) -> Outcome:
    return {"task": call.name[:100], "status": "refused", "data": {"error": error}}
