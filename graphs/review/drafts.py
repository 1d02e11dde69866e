"""The checks that a model's draft passes, in their order."""

from dataclasses import dataclass, replace
from typing import Literal

from domain.messages import our_texts
from domain.review import PASSES, Scale, Score
from domain.state import State
from domain.words import DROPPED, LOGGED, REPLACED
from graphs import agenda, context, history
from graphs.review.evidence import defused, evidence_of
from graphs.review.judging import Brief, judge
from graphs.turn import Turn
from graphs.workers import Worker
from guards.claims import Evidence, unsupported
from guards.cleaning import clean, is_nonsense
from guards.cues import is_question
from guards.figures import figures_in
from guards.persona import breaks_persona
from guards.scoring import Setting, by_rule
from nodes.outgoing import audit
from tools.knowledge import sources_in

JUDGE_READS = 4  # earlier messages


@dataclass(frozen=True, slots=True)
class Passed:
    text: str
    rule: Score
    judged: Score | None
    brief: Brief


@dataclass(frozen=True, slots=True)
class Failed:
    cause: Literal["nonsense", "forbidden", "review"]
    feedback: str = ""
    """For the model that tries again."""


async def examine(draft: str, worker: Worker, state: State, turn: Turn, *, with_judge: bool) -> Passed | Failed:
    notes = state["round"]
    text = clean(draft, worker.instructions(state, turn))
    if is_nonsense(text):
        return Failed("nonsense")

    evidence = await _evidence(state, turn, worker)
    claims = [claim.text for claim in unsupported(text, evidence)]

    screened = turn.tenant.screen.check(text)
    if screened.severity == DROPPED:
        audit(turn, state, text, screened.hits, sent=False)
        return Failed("forbidden")

    setting = Setting(
        message=notes["aside"],
        is_question=not notes["small_talk"] and is_question(notes["aside"]),
        language=state["memory"]["language"],
        sources=evidence.sources,
        last_reply=next(reversed(our_texts(state["messages"])), ""),
        has_logged_word=any(hit.severity == LOGGED for hit in screened.hits),
    )
    # Talk toward an aim, with nothing to look up, is judged more on manner than on facts.
    is_creative = bool(notes["aims"]) and not (setting.is_question and sources_in(notes["outcomes"]))
    scale: Scale = {"creative": is_creative, "replaced": screened.severity == REPLACED}
    rule = by_rule(text, setting, scale)

    out_of_role = breaks_persona(text, evidence.sources)

    # The judge costs a call, so it reads only what code has passed.
    brief, judged = _brief(screened.text, scale, evidence, state, turn, worker), None
    is_sound = not (claims or out_of_role) and rule["total"] >= PASSES
    if is_sound and with_judge:
        judged = await judge(turn.services, turn.tenant, turn.chains, brief, turn.usage.append)
    if is_sound and (judged is None or judged["total"] >= PASSES):
        return Passed(text, rule, judged, brief)

    audit(turn, state, text, screened.hits, sent=False)
    findings = {"claims": claims, "persona": out_of_role, "faults": rule["findings"], "judged": judged}
    return Failed("review", turn.say(state, "review.feedback", **findings))


async def _evidence(state: State, turn: Turn, worker: Worker) -> Evidence:
    notes = state["round"]
    written_by_tenant = (turn.brand, turn.workflow.persona.style, worker.spec.duty, worker.spec.prompt, *notes["aims"])
    trusted = [*(line["text"] for line in notes["lines"]), *filter(None, written_by_tenant)]
    for words in filter(figures_in, agenda.typed(state, turn)):  # A template that repeats a figure does not back it.
        trusted = [text.replace(words, " ") for text in trusted]
    evidence = evidence_of(
        state["messages"],
        notes["aside"],
        notes["outcomes"],
        earlier=state["session"]["outcomes"],
        trusted=[*trusted, *await context.evidence(state, turn)],
        hearsay=await context.hearsay(state, turn),
    )
    has_new_goals = "heard" in notes and notes["heard"]["changed"]
    return replace(evidence, done=evidence.done | {"changed"}) if has_new_goals else evidence


def _brief(reply: str, scale: Scale, evidence: Evidence, state: State, turn: Turn, worker: Worker) -> Brief:
    notes = state["round"]
    outcomes = (defused(outcome) for outcome in notes["outcomes"] if outcome["status"] != "refused")
    return {
        "language": state["memory"]["language"],
        "brand": turn.brand,
        "scale": scale,
        "question": "" if notes["small_talk"] else notes["aside"],
        "reply": reply,
        "material": {
            "duty": worker.spec.duty,
            "aims": notes["aims"],
            "earlier": history.before(state)[-JUDGE_READS:],
            "facts": [{"tool": outcome["task"], "result": outcome["data"]} for outcome in outcomes],
            "done": sorted(evidence.done),
            "also_said": [line["text"] for line in notes["lines"]],
            "customer": notes["text"],
        },
    }
