"""The supervisor: hard rules first, then a model, or plain rules where there is none."""

import logging
from collections.abc import Mapping

from langgraph.graph import END
from langgraph.types import Command

from domain.state import HUMAN, DecidedBy, Escalation, Session, State
from graphs.routing import Guess, Router
from graphs.session import close_round, failure, open_round
from graphs.turn import Turn
from graphs.understanding import Understanding, understand
from graphs.workers import Worker
from guards.hard_rules import Verdict
from llm.gateway import ModelFailure

log = logging.getLogger(__name__)

_EMERGENCIES = ("self_harm", "medical")


class Supervisor:
    def __init__(self, router: Router, workers: Mapping[str, Worker]) -> None:
        self._router = router
        self._workers = workers

    async def decide(self, state: State, turn: Turn) -> Command[str]:
        state = open_round(state, turn)
        text, memory = state["round"]["text"], state["memory"]
        handed_off = state["session"]["handoff"] is not None
        verdict = turn.tenant.rules.check(text, handed_off=handed_off, unresolved=memory.get("unresolved", 0))
        if verdict and verdict.rule == "handed_off":
            session = _routed(state, HUMAN, "rule", turn.reason("handed_off"))
            return Command(goto=END, update=close_round(state, turn, None, session, {}))
        if verdict:
            return _to_person(state, _by_rule(verdict, turn))
        if turn.giving_up:
            return _to_person(state, failure(turn, "error"))
        if not text:
            return Command(goto=END)

        guess, plausible = await self._guess(state, turn)
        if not _routes_by_model(state, turn):
            return _to_worker(state, guess.worker, "rule", turn.reason("guess", cue=guess.cue, phrase=guess.phrase))
        if plausible:
            self._workers[guess.worker].start_early(state, turn)
        try:
            understood = await understand(state, turn)
        except ModelFailure as error:
            log.warning("Thread %s goes to a person, since routing failed: %s", turn.thread_id, error)
            return _to_person(state, failure(turn, error))
        return _as_understood(state, understood, turn)

    async def _guess(self, state: State, turn: Turn) -> tuple[Guess, bool]:
        """The rules' choice, and whether it is worth a draft that may be thrown away."""
        notes = state["round"]
        if notes["small_talk"]:
            notes["tier"] = "lite"
            return Guess(turn.workflow.default_worker, "small_talk"), True
        found = (await turn.knowledge()).search(notes["text"])
        guess = self._router.guess(notes["text"], state["memory"], found)
        return guess, guess.cue != "none" or bool(found.hits)


def _routes_by_model(state: State, turn: Turn) -> bool:
    mode = turn.tenant.settings.latency_mode or turn.services.latency_mode
    return mode != "fast" and bool(turn.chain("understand")) and state["round"]["small_talk"] != "identity"


def _by_rule(verdict: Verdict, turn: Turn) -> Escalation:
    return _escalation("rule", turn.reason(verdict.rule, phrase=verdict.phrase), verdict.category)


def _as_understood(state: State, understood: Understanding, turn: Turn) -> Command[str]:
    reason = turn.reason("model", reason=understood.reason, danger=understood.danger)
    if understood.danger or understood.route == HUMAN:
        return _to_person(state, _escalation("model", reason, understood.danger))
    if understood.intent:
        state["round"]["tier"] = understood.tier
    return _to_worker(state, understood.route, "model", reason)


def _escalation(decided_by: DecidedBy, reason: str, danger: str | None) -> Escalation:
    urgent = danger in _EMERGENCIES
    notice = f"notice.{danger if urgent else 'handoff'}"
    return {"decided_by": decided_by, "reason": reason, "notice": notice, "urgent": urgent}


def _routed(state: State, route: str, decided_by: DecidedBy, reason: str) -> Session:
    return {**state["session"], "route": route, "decided_by": decided_by, "reason": reason}


def _to_worker(state: State, worker: str, decided_by: DecidedBy, reason: str) -> Command[str]:
    session = _routed(state, worker, decided_by, reason)
    return Command(goto="side_tasks", update={"session": session, "memory": state["memory"], "round": state["round"]})


def _to_person(state: State, escalation: Escalation) -> Command[str]:
    session = _routed(state, HUMAN, escalation["decided_by"], escalation["reason"])
    notes = {**state["round"], "escalation": escalation}
    return Command(goto="handoff", update={"session": session, "memory": state["memory"], "round": notes})
