"""The supervisor: hard rules first, then a model, or plain rules where there is none."""

import logging
from collections.abc import Mapping

from langgraph.graph import END
from langgraph.types import Command

from domain.media import only_marks
from domain.state import HUMAN, DecidedBy, Escalation, State
from graphs import after_hours, triggers
from graphs.approved import approved_answer
from graphs.hearing import hear
from graphs.plan import Plan
from graphs.rehearsal import rehearse
from graphs.routing import Guess, Router
from graphs.session import close_round, failure, fit_to_show, open_round
from graphs.turn import Turn
from graphs.understanding import understand
from graphs.workers import SCRIPTED_TALK, Worker, only_looks_up
from guards.hard_rules import EMERGENCIES
from llm.gateway import ModelFailure
from nodes.outgoing import is_forbidden

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, plan: Plan, workers: Mapping[str, Worker]) -> None:
        self._plan = plan
        self._router = Router(plan.workflow)
        self._workers = workers

    async def decide(self, state: State, turn: Turn) -> Command[str]:
        state = await open_round(state, turn)
        # Staff can make an order on any thread, and its customer is told of it with or without a flow.
        has_news = "event" in turn.trigger or "news" in state["memory"]
        is_triggered = (turn.workflow.has_flow or has_news) and await triggers.receive(state, turn)
        text = state["round"]["text"]
        handed_off = state["session"]["handoff"] is not None or bool(text and turn.trigger.get("answered"))
        unresolved = state["memory"].get("unresolved", 0)
        verdict = turn.tenant.rules.check(text, handed_off=handed_off, unresolved=unresolved)
        if verdict and verdict.rule == "handed_off":
            _route(state, HUMAN, "rule", turn.reason("handed_off"))
            if news := "\n".join(line["text"] for line in state["round"]["lines"]):
                told = None if is_forbidden(turn, state, news) else news
                return Command(goto=END, update=close_round(state, turn, told, state["session"], {}))
            if await after_hours.applies(state, turn):
                return await self._while_away(state, turn)
            return _silently(state, turn)
        if verdict:
            reason = turn.reason(verdict.rule, phrase=verdict.phrase)
            return _to_person(state, turn, _escalation("rule", reason, verdict.category))
        if turn.giving_up:
            return _to_person(state, turn, failure(turn, "error"))
        if turn.unread == "for_a_person":
            return _to_person(state, turn, _escalation("rule", turn.reason("media"), None))
        if turn.unread and only_marks(text):
            _route(state, turn.workflow.default_worker, "rule", turn.reason("unreadable"))
            asking = turn.say(state, "media.ask_to_type")
            return Command(goto=END, update=close_round(state, turn, asking, state["session"], {}))
        if turn.unread:
            state["round"]["lines"].append({"text": turn.say(state, "media.partly_read"), "kind": "fixed", "must": []})
        if text:
            return await self._route_message(state, turn)
        if not is_triggered:
            return _silently(state, turn)
        cause = (
            turn.trigger["event"]["name"] if "event" in turn.trigger else "timer" if "timer" in turn.trigger else "step"
        )
        _route(state, turn.workflow.default_worker, "rule", turn.reason("trigger", cause=cause))
        return _onward(state, turn, "side_tasks")

    async def _route_message(self, state: State, turn: Turn) -> Command[str]:
        notes, understood = state["round"], None
        is_scripted = notes["small_talk"] in SCRIPTED_TALK
        listens = turn.workflow.has_flow and state["flow"]["status"] in ("running", "completed", "paused")
        notes["tier"] = "lite" if notes["small_talk"] else "standard"
        if not is_scripted and (worker := await approved_answer(self._plan if listens else None, state, turn)):
            _route(state, worker, "rule", turn.reason("approved"))
            return _onward(state, turn, "side_tasks")
        if turn.mode != "fast" and turn.chain("understand") and not is_scripted:
            if foreseen := await rehearse(self._plan, state, turn) if listens else state:
                guess = await self._guess(foreseen, turn)
                await self._workers[guess.worker].start_early(foreseen, turn)
            try:
                understood = await understand(self._plan if listens else None, state, turn)
            except ModelFailure as error:
                log.warning("Thread %s goes to a person, since routing failed: %s", turn.thread_id, error)
                return _to_person(state, turn, failure(turn, error))
            reason = turn.reason("model", reason=understood.reason, danger=understood.danger)
            if understood.danger or understood.route == HUMAN:
                return _to_person(state, turn, _escalation("model", reason, understood.danger))
            notes["tier"] = understood.tier if understood.intent else notes["tier"]
            notes["is_decisive"], notes["is_request"] = understood.is_decisive, understood.is_request
            # The router reads no document and no API's answer, so nothing planted in those can sway it.
            state["memory"]["only_asks"] |= understood.only_asks
            _route(state, understood.route, "model", reason)
        if listens and notes["small_talk"] != "opt_out":
            hear(self._plan, state, turn, understood)
        if understood is None:
            guess = await self._guess(state, turn)
            _route(state, guess.worker, "rule", turn.reason("guess", cue=guess.cue, phrase=guess.phrase))
        return _onward(state, turn, "side_tasks")

    async def _while_away(self, state: State, turn: Turn) -> Command[str]:
        """Only a worker that merely looks things up answers, and the workflow stands still."""
        notes = state["round"]
        if not (notes["small_talk"] or turn.tenant.rules.check(notes["text"], handed_off=False, unresolved=0)):
            if worker := await approved_answer(None, state, turn):
                _route(state, worker, "rule", turn.reason("approved"))
                return _onward(state, turn, worker)
            guess = await self._guess(state, turn)
            if guess.is_plausible and only_looks_up(self._workers[guess.worker].spec):
                _route(state, guess.worker, "rule", turn.reason("away"))
                return _onward(state, turn, guess.worker)
        return after_hours.leave_for_staff(state, turn)

    async def _guess(self, state: State, turn: Turn) -> Guess:
        notes = state["round"]
        if notes["small_talk"] or not notes["aside"]:
            return Guess(turn.workflow.default_worker, "small_talk" if notes["aside"] else "answer")
        return self._router.guess(notes["aside"], state["memory"], (await turn.knowledge()).search(notes["aside"]))


def _escalation(decided_by: DecidedBy, reason: str, danger: str | None) -> Escalation:
    urgent = danger in EMERGENCIES
    notice = f"notice.{danger if urgent else 'handoff'}"
    return {"decided_by": decided_by, "reason": reason, "notice": notice, "urgent": urgent}


def _route(state: State, route: str, decided_by: DecidedBy, reason: str) -> None:
    state["session"] = {**state["session"], "route": route, "decided_by": decided_by, "reason": reason}


def _onward(state: State, turn: Turn, goto: str) -> Command[str]:
    state["session"] = fit_to_show(turn, state["session"])
    return Command(goto=goto, update={name: value for name, value in state.items() if name != "messages"})


def _to_person(state: State, turn: Turn, escalation: Escalation) -> Command[str]:
    _route(state, HUMAN, escalation["decided_by"], escalation["reason"])
    state["round"]["escalation"] = escalation
    return _onward(state, turn, "handoff")


def _silently(state: State, turn: Turn) -> Command[str]:
    return Command(goto=END, update=close_round(state, turn, None, state["session"], {}))
