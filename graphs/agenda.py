"""Making one reply of what the workflow has to say and what a worker answers."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import takewhile

from domain.flow import Line
from domain.state import Outcome, State
from domain.tokens import as_data
from graphs.turn import Turn

# A shorter message can be the same as some of the tenant's own words by chance.
_DISTINCT = 6


def rewordable(state: State, turn: Turn) -> list[Line]:
    """The lines that a model may put in its own words. With personalisation off, or in `fast` mode, there are none."""
    lines = state["round"]["lines"] if turn.may_reword else []
    return [line for line in lines if line["kind"] in ("fact", "question")]


def drop_questions(state: State) -> None:
    """For when nothing will be waiting for their answers."""
    state["round"]["lines"] = [line for line in state["round"]["lines"] if line["kind"] in ("fixed", "fact")]


def briefing(state: State, turn: Turn) -> str:
    """The workflow's part of a worker's prompt."""
    notes, session, own = state["round"], state["session"], rewordable(state, turn)
    if not (notes["lines"] or notes["aims"] or session["goals"]):
        return ""
    return turn.say(
        state,
        "reply.flow",
        stage=session["stage"],
        goals=as_data(session["goals"]),
        aims=[reduce(_quoted, typed(state, turn), aim) for aim in notes["aims"]],
        to_say=_listed(own),
        sent=_listed([line for line in notes["lines"] if line not in own]),
    )


def typed(state: State, turn: Turn) -> list[str]:
    """The customer's own free text, which the workflow's templates may have printed. Longest first."""
    goals, text = state["session"]["goals"], state["round"]["text"]
    answers = [str(goals[goal.name]) for goal in turn.workflow.goals if goal.type == "text" and goal.name in goals]
    found = [*(answer for answer in answers if len(answer) > 1), *([text] if len(text) >= _DISTINCT else [])]
    return sorted(found, key=len, reverse=True)


def woven(state: State, turn: Turn, answer: str, *, drafted: bool) -> str:
    """The opening lines, the answer, and then every line that the answer has not covered."""
    lines = state["round"]["lines"]
    opening = list(takewhile(lambda line: line["kind"] == "fixed", lines))
    covered = [line for line in rewordable(state, turn) if _covers(answer, line)] if drafted else []
    rest = [line for line in lines[len(opening) :] if line not in covered]
    parts = [*(line["text"] for line in opening), answer, *(line["text"] for line in rest)]
    return "\n".join(filter(None, parts))


def wording(state: State, turn: Turn, outcomes: Sequence[Outcome]) -> str:
    """Outcomes in the catalogue's fixed words, except those that the workflow has worded already."""
    lines = [line["text"] for line in state["round"]["lines"]]
    said = (turn.say(state, outcome["wording"], **outcome["data"]) for outcome in outcomes if "wording" in outcome)
    return "\n".join(text for text in dict.fromkeys(said) if text and text not in lines)


def mentions(text: str, must: Sequence[str]) -> bool:
    """Whether it holds each one whole: 26800 and 2680.5 do not mention 2680."""
    plain = text.replace(",", "")
    return all(re.search(_whole(token.replace(",", "")), plain) for token in must)


def _whole(token: str) -> str:
    before = r"(?<!\d)(?<!\d\.)" if token[:1].isdigit() else ""
    return before + re.escape(token) + (r"(?!\d|\.0*[1-9])" if token[-1:].isdigit() else "")


def _quoted(text: str, words: str) -> str:
    return text.replace(words, as_data(words))


def _covers(draft: str, line: Line) -> bool:
    return ("?" in draft or "？" in draft) if line["kind"] == "question" else mentions(draft, line["must"])


def _listed(lines: Sequence[Line]) -> str:
    return as_data([line["text"] for line in lines]) if lines else ""
