"""Review: the last step before a customer. It passes a draft, puts safe wording in its place, or hands off."""

import logging
from collections.abc import Mapping, Sequence
from uuid import UUID

from cachetools import LRUCache
from langgraph.types import Command

from domain.state import Outcome, State
from graphs.agenda import mentions, wording
from graphs.review.closing import drop, escalate, reach_out, send
from graphs.review.drafts import Failed, Passed, examine
from graphs.review.evidence import acts_of, defused, defused_text
from graphs.review.judging import lessons
from graphs.services import CACHED_TENANTS
from graphs.session import failure
from graphs.turn import Turn
from graphs.workers import SCRIPTED_TALK, Worker
from guards.cues import names_an_action
from llm.gateway import ModelFailure
from storage import reviews
from tools.knowledge import sources_in

log = logging.getLogger(__name__)

NO_ANSWER = "NO_ANSWER"
CLOSING_STAGES = ("close", "closing")


class Review:
    def __init__(self, workers: Mapping[str, Worker]) -> None:
        self._workers = workers
        self._unjudged = LRUCache[UUID, int](CACHED_TENANTS)

    async def check(self, state: State, turn: Turn) -> Command[str]:
        notes = state["round"]
        if "escalation" in notes:
            return Command(goto="handoff")
        if any(outcome["status"] == "pending" for outcome in turn.untold):
            return escalate(state, failure(turn, "unknown"))  # An earlier try was cut off in an outside call.
        if any(entry["type"] == "knowledge_answer" for entry in turn.log):  # It quotes an entry word for word.
            notes["lines"] = [{**line, "text": defused_text(line["text"])} for line in notes["lines"]]
        if not notes["text"]:
            return await reach_out(state, turn)
        draft = notes.get("draft")
        if draft is None or NO_ANSWER in draft:
            # A model that has read a source and found no answer in it outranks a lexical match.
            wordable = [o for o in notes["outcomes"] if draft is None or not sources_in([o])]
            return send(state, turn, _fixed_answer(state, turn, wordable), drafted=False)

        worker, is_thorough = self._workers[str(state["session"]["route"])], _is_thorough(state, turn)
        verdict = first = await examine(draft, worker, state, turn, with_judge=is_thorough)
        if is_thorough and isinstance(first, Failed) and first.cause == "review":
            verdict = await _second_try(first, worker, state, turn)
        if isinstance(verdict, Passed):
            return self._send_draft(verdict, state, turn, regenerated=verdict is not first, may_wait=not is_thorough)
        if verdict.cause == "forbidden":
            return drop(state, turn)
        safe = _fixed_answer(state, turn, notes["outcomes"])
        if verdict.cause == "review" and (safe or notes["lines"] or "fallback" in notes):
            return send(state, turn, safe, drafted=False)
        return escalate(state, failure(turn, verdict.cause))

    def _send_draft(
        self, draft: Passed, state: State, turn: Turn, *, regenerated: bool, may_wait: bool
    ) -> Command[str]:
        actions = [outcome for outcome in state["round"]["outcomes"] if "key" in outcome]
        left_out = [o for o in actions if not (o.get("must") and mentions(draft.text, o["must"]))]
        command = send(state, turn, f"{draft.text}\n{wording(state, turn, left_out)}".strip(), drafted=True)
        for message in dict(command.update or {}).get("messages", ()):
            brief = draft.brief if may_wait and self._is_sampled(turn) else None
            scores = reviews.scored(
                turn.thread_id,
                message["id"],
                turn.now,
                rule=draft.rule,
                judge=draft.judged,
                regenerated=regenerated,
                brief=brief,
            )
            turn.writes += [
                scores,
                *(lessons(turn.thread_id, message["id"], draft.brief, draft.judged) if draft.judged else ()),
            ]
        return command

    def _is_sampled(self, turn: Turn) -> bool:
        """Evenly, so that 5% is every twentieth reply and the cost is known."""
        if turn.mode != "balanced" or turn.sandboxed or not turn.chain("judge"):
            return False
        owed = self._unjudged.get(turn.tenant.id, 0) + turn.settings.review.judged_percent
        is_due, self._unjudged[turn.tenant.id] = divmod(owed, 100)
        return bool(is_due)


def _is_thorough(state: State, turn: Turn) -> bool:
    """Whether the judge reads the draft first, and a failed one is written again."""
    notes, mode = state["round"], turn.mode
    is_closing = (
        state["session"]["stage"] in CLOSING_STAGES
        or any(line["kind"] == "terms" for line in notes["lines"])
        or any("key" in o and {"ordered", "booked"} & {*o.get("acts", ())} for o in notes["outcomes"])
    )
    return mode == "quality" or (
        mode == "balanced" and (is_closing or notes.get("is_decisive", False) or _is_unmet_request(state))
    )


def _is_unmet_request(state: State) -> bool:
    """Here a model is most tempted to say that it is done, in words that no pattern foresees."""
    notes = state["round"]
    if not notes["aside"] or notes["small_talk"] or state["memory"].get("only_asks"):
        return False
    is_met = any("key" in outcome and "changed" in acts_of(outcome) for outcome in notes["outcomes"])
    return not is_met and (notes.get("is_request", False) or names_an_action(notes["aside"]))


async def _second_try(first: Failed, worker: Worker, state: State, turn: Turn) -> Passed | Failed:
    try:
        draft = await worker.redraft(state, turn, first.feedback)
    except ModelFailure as error:
        log.warning("Thread %s got no second draft: %s", turn.thread_id, error)
        return first
    second = first if NO_ANSWER in draft else await examine(draft, worker, state, turn, with_judge=True)
    return first if second == Failed("nonsense") else second


def _fixed_answer(state: State, turn: Turn, outcomes: Sequence[Outcome]) -> str:
    notes = state["round"]
    kind = notes["small_talk"]
    is_answered = kind in SCRIPTED_TALK or (kind and notes["aside"] and not notes["lines"])
    pleasantry = turn.say(state, f"chat.{kind}") if is_answered else ""
    outcomes = outcomes if notes.get("is_approved") else [defused(outcome) for outcome in outcomes]
    return f"{pleasantry}\n{wording(state, turn, outcomes)}".strip()
