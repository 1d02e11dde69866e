"""Review: the last step before a customer. It passes a draft, puts safe wording in its place, or hands off."""

from collections.abc import Mapping, Sequence

import orjson
from langgraph.graph import END
from langgraph.types import Command

from domain.messages import customer_texts
from domain.state import Escalation, Memory, Outcome, State
from graphs.session import close_round, failure
from graphs.turn import Turn
from graphs.workers import Worker
from guards.claims import Evidence, unsupported
from guards.cleaning import clean, is_nonsense
from guards.cues import admits_ignorance
from guards.hard_rules import UNRESOLVED_LIMIT
from guards.persona import breaks_persona
from tools.knowledge import sources_in
from tools.registry import TOOLS

NO_ANSWER = "NO_ANSWER"


class Review:
    def __init__(self, workers: Mapping[str, Worker]) -> None:
        self._workers = workers

    async def check(self, state: State, turn: Turn) -> Command[str]:
        notes = state["round"]
        if "escalation" in notes:
            return Command(goto="handoff")
        draft = notes.get("draft")
        if draft is None or NO_ANSWER in draft:
            # A model that has read a source and found no answer in it outranks a lexical match.
            wordable = [o for o in notes["outcomes"] if draft is None or not sources_in([o])]
            return _send(state, turn, _small_talk(state, turn) or wording(state, turn, wordable))

        worker = self._workers[str(state["session"]["route"])]
        reply = clean(draft, worker.instructions(state, turn))
        if is_nonsense(reply):
            return _escalate(state, failure(turn, "nonsense"))
        evidence = _evidence(state, turn, worker)
        if not unsupported(reply, evidence) and not breaks_persona(reply, evidence.sources):
            untold = [o for o in turn.untold if not any(str(value) in reply for value in o["data"].values())]
            return _send(state, turn, "\n".join(filter(None, [wording(state, turn, untold), reply])))
        if safe := _small_talk(state, turn) or wording(state, turn, notes["outcomes"]):
            return _send(state, turn, safe)
        return _escalate(state, failure(turn, "review"))


def wording(state: State, turn: Turn, outcomes: Sequence[Outcome]) -> str:
    """Outcomes in the catalogue's fixed words. Empty when none of them answers anything."""
    said = (turn.say(state, f"answer.{o['task']}", **o["data"]) for o in outcomes if o["status"] != "refused")
    return "\n".join(dict.fromkeys(filter(None, said)))


def _small_talk(state: State, turn: Turn) -> str | None:
    if not (kind := state["round"]["small_talk"]):
        return None
    return f"{turn.say(state, f'chat.{kind}')}\n{wording(state, turn, turn.untold)}".strip()


def _evidence(state: State, turn: Turn, worker: Worker) -> Evidence:
    outcomes = [o for o in (*state["session"]["outcomes"], *state["round"]["outcomes"]) if o["status"] != "refused"]
    written_by_tenant = (turn.brand, turn.workflow.persona.style, worker.spec.duty, worker.spec.prompt)
    return Evidence(
        sources=[
            *(orjson.dumps(outcome["data"]).decode() for outcome in outcomes),
            *filter(None, written_by_tenant),
            *dict.fromkeys(message["content"] for message in state["messages"] if message["type"] == "ai"),
        ],
        customer=customer_texts(state["messages"]),
        done=frozenset(act for outcome in outcomes for act in TOOLS[outcome["task"]].proves(outcome["data"])),
        citations=len(sources_in(state["round"]["outcomes"])),
    )


def _send(state: State, turn: Turn, reply: str) -> Command[str]:
    """Close the round. An empty reply means that the assistant does not know."""
    notes = state["round"]
    missed = next((outcome for outcome in notes["outcomes"] if outcome["status"] == "not_found"), None)
    stumped = not reply or (notes.get("draft") is not None and not missed and admits_ignorance(reply))
    unresolved = state["memory"].get("unresolved", 0)
    if stumped or notes["frustrated"]:
        unresolved += 1
    elif not missed and not notes["small_talk"]:
        unresolved = 0
    if unresolved >= UNRESOLVED_LIMIT:
        return _escalate(state, {"decided_by": "rule", "reason": turn.reason("unresolved"), "notice": "notice.handoff"})

    remember: Memory = {"unresolved": unresolved, "asked": missed, "asked_by": missed and state["session"]["route"]}
    if not reply:
        remember["offered"] = list(dict.fromkeys(source["title"] for source in sources_in(notes["outcomes"])))
        reply = turn.say(state, "answer.unknown", nearest=remember["offered"])
    return Command(goto=END, update=close_round(state, turn, reply, state["session"], remember))


def _escalate(state: State, escalation: Escalation) -> Command[str]:
    return Command(goto="handoff", update={"round": {**state["round"], "escalation": escalation}})
