"""What any text passes on its way to a customer, by whichever channel: the word lists, and the check for repeats."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import uuid5

from domain.state import State
from domain.words import DROPPED, LOGGED, REPLACED, Hit, Screened
from guards.claims import same_figures
from guards.repeats import similarity
from nodes.visit import Run
from storage import reviews
from storage.database import Row

AUDITED_HITS = 50
AUDITED_CHARS = 2_000

_ACTIONS = {LOGGED: "logged", REPLACED: "replaced", DROPPED: "dropped"}


def audit(run: Run, state: State, text: str, hits: Sequence[Hit], *, sent: bool) -> None:
    """A word is audited once a round for each thing that was done about it, the gravest first."""
    rows = []
    for hit in sorted(hits, key=lambda hit: -hit.severity)[:AUDITED_HITS]:
        action = "dropped" if not sent else "kept" if hit.kept else _ACTIONS[hit.severity]
        name = f"{state['memory'].get('rounds', 0)}:{run.now}:{action}:{hit.list}:{hit.rule}:{hit.word}"
        rows.append(hit._asdict() | {"id": uuid5(run.thread_id, name), "action": action})
    if rows:
        run.writes.append(reviews.audited(run.thread_id, rows, text[:AUDITED_CHARS], run.now))


def cleared(run: Run, state: State, text: str) -> str:
    """The text as it is sent. Ask `is_forbidden` first: a word of severity 3 is only masked here."""
    screened: Screened = run.tenant.screen.check(text)
    audit(run, state, text, screened.hits, sent=True)
    return screened.text


def is_forbidden(run: Run, state: State, text: str) -> bool:
    """Whether the text must be dropped. If so, it has been audited."""
    screened = run.tenant.screen.check(text)
    if screened.severity == DROPPED:
        audit(run, state, text, screened.hits, sent=False)
    return screened.severity == DROPPED


async def unrepeated(run: Run, state: State, text: str, *, everywhere: bool, may_reword: bool = True) -> str:
    """Marketing as it may go: unchanged, reworded once, or empty when it is to be skipped."""
    policy = run.settings.review
    recent = await reviews.recently_said(run.db, run.contact_id, run.thread_id, everywhere=everywhere)

    def like(candidate: str) -> list[Row]:
        as_sent = run.tenant.screen.check(candidate).text
        return [said for said in recent if similarity(as_sent, said["text"]) > policy.repeat_similarity]

    if run.tenant.screen.check(text).text in (said["text"] for said in recent):
        return ""
    if not may_reword or not (alike := like(text)):
        return text
    if run.may_reword:
        reworded = await run.compose(run.say(state, "review.reword"), {"message": text})
        is_usable = reworded and same_figures(text, reworded) and run.tenant.screen.check(reworded).severity < DROPPED
        if reworded and is_usable and not like(reworded):
            return reworded
    since = run.now - timedelta(hours=policy.repeat_hours)
    return "" if any(said["at"] > since for said in alike) else text
