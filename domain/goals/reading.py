"""What one message says about a workflow's goals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import product
from typing import Any

from domain.goals.choices import read_choice, read_yes_or_no
from domain.goals.clauses import Clause, clauses
from domain.goals.dates import Outlook
from domain.goals.matching import Match, Matcher
from domain.goals.party import ANYONE, Group, Said, headcount
from domain.goals.spec import GoalSpec, Refused, Rejection
from domain.goals.words import CHANGE, NEGATION, TAKEN, any_of, direction, is_filler, pattern, says
from domain.text import fold
from domain.values import as_moment, as_number

# The numbers in a longer message are more likely from something pasted, and it is slow to read.
LONGEST_ANSWER = 1000

_IN_ALL = r"[一总]共|总预算|总[价的额计]|合计|加起来|\b(?:total|altogether|in all|for (?:all|both|everyone))\b"
_EACH = r"人均|每个?人|每位|/人|[\d百千万kw元块钱]一(?:个?人|位)|\b(?:each|per (?:person|head)|pp)\b"
_WANTED = r"[加买带要含]|\b(?:want|need|with|add|the|any)\b"
# It says that the question was heard, and answers nothing.
_NOTED = (
    r"^(?:好[的滴哒嘞吧]|[哦噢喔]|收到|知道了|稍等(?:一下)?|\b(?:ok(?:ay)?|got it|one moment|hold on)\b|[ ,。.!~])+$"
)
_EDGES = " \t\r\n,，;；、"


@dataclass(frozen=True)
class Reading:
    values: dict[str, Any] = field(default_factory=dict)
    parties: dict[str, dict[str, int]] = field(default_factory=dict)  # a party goal's counts by fare type
    rejected: dict[str, Rejection] = field(default_factory=dict)
    rest: str = ""  # as typed: the clauses that gave no value, and those that also ask something


def read_goals(
    text: str,
    goals: Sequence[GoalSpec],
    *,
    asked: str | None,
    known: Mapping[str, Any],
    today: date,
    parties: Mapping[str, Mapping[str, int]] | None = None,
) -> Reading:
    """Every goal that the message answers or corrects. `parties` is what earlier readings gave."""
    known = {name: value for name, value in known.items() if value is not None}
    question = next((goal for goal in goals if goal.name == asked), None)
    if len(text) > LONGEST_ANSWER:
        goals = [goal for goal in goals if goal.type == "text"]
        question = question if question in goals else None
    message = clauses(text, goals, question.type if question else None)
    matches = list(Matcher(message, goals, question, known).matches())
    found: dict[str, Any] = {}
    fares: dict[str, dict[str, int]] = {}
    used = {match.clause for match in matches if match.denied and message[match.clause].plain}
    # Money comes last, since a sum for everyone is shared among heads that this message may give.
    for goal in sorted(goals, key=lambda goal: goal.type == "money"):
        own = [match for match in matches if match.goal is goal]
        if not (kept := _standing(own)):
            continue
        if goal.type == "party":
            before = (parties or {}).get(goal.name) or ({"adult": known[goal.name]} if goal.name in known else {})
            value, fares[goal.name] = _party(kept, own, before)
        else:
            value = _value(kept, matches, message, {**known, **found}, today)
        if value is not None:
            found[goal.name] = goal.accept(value, today)
            used |= {match.clause for match in own}
    # The "no" of "no, three people" belongs to the correction.
    correcting = any(name in known for name in found)
    for at, name, answer in _yeses_and_noes(message, goals, None if correcting else question):
        # 不用了，好吧 ends in a yes that means nothing.
        if found.get(name) is not False or says(CHANGE, message[at].text):
            found[name] = answer
        used.add(at)
    if question and question.type == "choice" and question.name not in found and (pick := _pick(message, question)):
        at, found[question.name] = pick
        used.add(at)
    if question and question.type == "text" and all(clause.mood in ("statement", "aside") for clause in message):
        words = _joined([c for at, c in enumerate(message) if not found or _is_left(c, at in used and c.plain)])
        if any(map(str.isalnum, words)) and not says(_NOTED, fold(words)):
            found[question.name], used = words, set(range(len(message)))
    values = {name: value for name, value in found.items() if not isinstance(value, Refused)}
    return Reading(
        values,
        {name: counts for name, counts in fares.items() if name in values},
        {name: value.reason for name, value in found.items() if isinstance(value, Refused)},
        _joined([c for at, c in enumerate(message) if not found or c.mood == "enquiry" or _is_left(c, at in used)]),
    )


def _is_left(clause: Clause, used: bool) -> bool:
    return not used and (clause.mood != "statement" or not is_filler(clause.text))


def _joined(parts: Sequence[Clause]) -> str:
    return "".join(clause.typed for clause in parts).strip(_EDGES)


def _standing(matches: Sequence[Match]) -> list[Match]:
    """What the customer has neither denied nor gone on to correct."""
    last = max((at for at, match in enumerate(matches) if match.corrects and not match.denied), default=0)
    return [match for match in matches[last:] if not match.denied]


def _party(kept: Sequence[Match], own: Sequence[Match], before: Mapping[str, int]) -> tuple[Any, dict[str, int]]:
    # The number in 不是两个孩子，是一个 counts children too.
    fare = next((m.mention.value.fare for m in own if m.denied and m.mention.kind == "party"), ANYONE)
    said = [
        Said(m.value if m.kind == "party" else Group(fare, m.value), m.before, m.words, m.after)
        for m in (match.mention for match in kept)
    ]
    # "My wife" alone says nothing of how many are coming.
    if (counts := headcount(said, before)) is None or (len(kept) == 1 and _is_companion(kept[0], counts)):
        return None, {}
    if any(count != int(count) for count in counts.values()):
        return Refused("invalid"), {}
    if any(count < 0 for count in counts.values()):
        return Refused("range"), {}
    return sum(counts.values(), Decimal()), {fare: int(count) for fare, count in counts.items() if count}


def _is_companion(match: Match, counts: Mapping[str, Decimal]) -> bool:
    mention = match.mention
    return mention.casual and counts == {"adult": mention.value.size} and not says(r"\ban? ", mention.words)


def _value(
    kept: Sequence[Match], matches: Sequence[Match], message: Sequence[Clause], known: Mapping[str, Any], today: date
) -> Any:
    match = next((match for match in kept if match.cued), kept[0])
    goal, mention = match.goal, match.mention
    if goal.type == "date":
        return _date(match, matches, known, today)
    if goal.type == "choice":
        wordings = goal.wordings().items()
        chosen = {v for m in kept for v, words in wordings if pattern(any_of(words)).fullmatch(m.mention.words)}
        return chosen.pop() if len(chosen) == 1 else None
    value = mention.value.size if mention.kind == "party" else mention.value
    if goal.per and says(_IN_ALL, f"{mention.before} {mention.after}") and not says(_EACH, message[match.clause].text):
        if not (heads := as_number(known.get(goal.per))):
            return None
        value /= heads
    sign, so_far = direction(mention.before, mention.words, mention.after), as_number(known.get(goal.name))
    return so_far + sign * value if sign and so_far is not None and goal.type in ("integer", "money") else value


def _date(match: Match, matches: Sequence[Match], known: Mapping[str, Any], today: date) -> date | Refused:
    """A lone day is in the month of the message's previous date, else the goal's own, else the latest known."""
    moments = [as_moment(value) for value in (*known.values(), known.get(match.goal.name))]
    near = next((moment.date() for moment in reversed(moments) if moment), None)
    day: date | Refused = Refused("invalid")
    for earlier in matches[: matches.index(match) + 1]:
        if earlier.goal.type == "date":
            try:
                day = near = earlier.mention.value(Outlook(today, earlier.goal.future, near))
            except ValueError:
                day = Refused("invalid")
    return day


def _yeses_and_noes(
    message: Sequence[Clause], goals: Sequence[GoalSpec], asked: GoalSpec | None
) -> Iterator[tuple[int, str, bool]]:
    """Each clause's answer to a boolean goal: a bare one if the goal was asked, or one with its cue (不要保险)."""
    cues = pattern(any_of(cue for goal in goals for cue in goal.cues))
    for (at, clause), goal in product(enumerate(message), goals):
        if goal.type != "boolean" or clause.mood != "statement":
            continue
        answer = read_yes_or_no(clause.text) if goal is asked else None
        if cue := pattern(any_of(goal.cues)).search(clause.left):
            before = cues.split(clause.left[: cue.start()].rpartition(TAKEN)[2])[-1]
            after = cues.split(clause.left[cue.end() :].partition(TAKEN)[0])[0]
            if says(f"(?:{NEGATION})(?: |{_WANTED})*$", before[-30:]):
                answer = False
            elif (answer := read_yes_or_no(after)) is None and is_filler(after):
                answer = says(f"(?:{_WANTED}) ?$", before) or (goal is asked and clause.plain) or None
        if answer is not None:
            yield at, goal.name, answer


def _pick(message: Sequence[Clause], goal: GoalSpec) -> tuple[int, str] | None:
    """A choice given by its place in the list or by a part of its name, if none was named in full."""
    if any(mention.kind == "choice" and not mention.casual for clause in message for mention in clause.mentions):
        return None
    labels = list(goal.choices)
    for at, clause in reversed(list(enumerate(message))):
        if clause.mood in ("statement", "proposal") and (index := read_choice(clause.typed, labels)) is not None:
            return at, labels[index]
    return None
