"""Which goal each value in a message is for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from domain.goals.clauses import Clause, cue_pattern
from domain.goals.mentions import Mention
from domain.goals.spec import GoalSpec
from domain.goals.words import CHANGE, NEGATION, any_of, is_filler, opens_with_filler, pattern, says

_UNTYPED = {"number": ("integer", "party", "money"), "count": ("integer", "party"), "measure": ("integer",)}
_DENIED_BEFORE = rf"(?:{NEGATION})(?:[去要选在是 ]|\b(?:want|need|go|do|make|to|on|for|the|a)\b)*$"
_DENIED_AFTER = (
    r"^ ?(?:的|那天|我们?|[是有]点?)*(?:不行|不对|不可以|不方便|不够|不要了?(?u:\W)*$|没空"
    r"|没时间|有事|太[贵多高早晚远]|就算了|[改换变][成为到])"
    r"|^ (?:(?:does|wo|is)n'?t (?:work|good|ok)|(?:does|will|is) not|is too)\b"
)
MONEY_WORDS = r"人均|每个?人|每位|[一总]共|[总合]计|加起来|\b(?:total|altogether|each|per (?:person|head)|pp)\b|/人"
# A smaller number with no currency is more likely a count of something.
_LEAST_SUM = 100


class Match(NamedTuple):
    goal: GoalSpec
    mention: Mention
    clause: int
    corrects: bool  # takes the place of what was said before
    cued: bool
    denied: bool


class Matcher:
    """Reads one message from left to right."""

    def __init__(
        self, message: Sequence[Clause], goals: Sequence[GoalSpec], asked: GoalSpec | None, known: Mapping[str, Any]
    ) -> None:
        self._message, self._goals, self._asked, self._known = message, goals, asked, known
        self._cues = {goal.name: cue_pattern(goal, goals) for goal in goals}
        self._kinds = Counter(m.kind for clause in message for m in clause.mentions if not _denied(m))
        self._answered: set[str] = set()
        self._last: Match | None = None
        self._spent = 0  # how much of the words before a mention were the previous one's cue

    def matches(self) -> Iterator[Match]:
        corrects = False
        for at, clause in enumerate(self._message):
            self._spent = 0
            if not clause.mentions:
                corrects = says(CHANGE, clause.text) or (corrects and clause.plain)
            for mention in clause.mentions:
                corrects = corrects or says(CHANGE, mention.before) or says(r"^ instead(?! of)", mention.after)
                denied = _denied(mention)
                cued = self._cued(mention, clause)
                goal = cued or self._uncued(mention, clause, corrects, denied)
                if goal and (denied or self._allowed(goal, mention, clause, corrects, bool(cued))):
                    self._last = Match(goal, mention, at, corrects, bool(cued), denied)
                    self._answered |= set() if denied else {goal.name}
                    yield self._last
                    corrects = denied and not says("instead of|rather than", mention.before)

    def _suited(self, mention: Mention) -> list[GoalSpec]:
        if mention.kind == "choice":
            words = {goal.name: [w for ws in goal.wordings().values() for w in ws] for goal in self._goals}
            return [goal for goal in self._goals if pattern(any_of(words[goal.name])).fullmatch(mention.words)]
        types = ("party", "integer") if mention.kind == "party" else _UNTYPED.get(mention.kind, (mention.kind,))
        return [goal for goal in self._goals if goal.type in types]

    def _cued(self, mention: Mention, clause: Clause) -> GoalSpec | None:
        """The goal whose cue is in the mention, else nearest before it, else nearest after it."""
        before, self._spent = mention.before[self._spent :], 0
        loose = mention.kind in _UNTYPED
        found: list[tuple[int, int, int, GoalSpec]] = []
        for goal in self._suited(mention):
            cue = pattern(self._cues[goal.name])
            large = loose and goal.type == "money" and mention.value >= _LEAST_SUM
            if cue.search(mention.words):
                found.append((0, 0, 0, goal))
            for hit in cue.finditer(before):
                if large or not loose or (is_filler(before[hit.end() :]) and opens_with_filler(mention.after)):
                    found.append((1, len(before) - hit.end(), 0, goal))
            if after := cue.search(mention.after):
                gap = mention.after[: after.start()]
                if (large and is_filler(gap)) or not loose or (goal.type != "money" and not gap.strip()):
                    found.append((2, after.start(), after.end(), goal))
        if not found:
            return None
        _, _, self._spent, goal = min(found, key=lambda option: option[:2])
        return goal

    def _uncued(self, mention: Mention, clause: Clause, corrects: bool, denied: bool) -> GoalSpec | None:
        suited = self._suited(mention)
        if mention.kind in _UNTYPED:
            return self._for_number(mention, clause, suited, corrects, denied)
        if mention.kind == "choice" and self._kinds.total() == 1 and self._is_bare(mention):
            return self._asked if self._asked in suited else None
        suited = [goal for goal in suited if goal.type == mention.kind] or [g for g in suited if g == self._asked]
        if len(suited) < 2:
            return next(iter(suited), None)
        if self._last and self._last.goal in suited and (corrects or mention.kind == "party"):
            return self._last.goal
        free = [goal for goal in suited if goal.name not in self._answered]
        known = [goal for goal in free if goal.name in self._known]
        if self._kinds[mention.kind] >= len(suited):
            return next(iter(free), None)
        if (corrects or denied) and known:
            return known[-1]
        return self._asked if self._asked in free else next((goal for goal in free if goal not in known), None)

    def _for_number(
        self, mention: Mention, clause: Clause, suited: Sequence[GoalSpec], corrects: bool, denied: bool
    ) -> GoalSpec | None:
        large = mention.kind == "number" and mention.value >= _LEAST_SUM
        sums = [goal for goal in suited if goal.type == "money" and large]
        asked = next((goal for goal in suited if goal is self._asked and goal.name not in self._answered), None)
        if sums and says(MONEY_WORDS, f"{mention.before} {mention.after}"):
            return asked if asked in sums else sums[0]
        if not (clause.plain or clause.mood == "proposal" or denied):
            return asked if asked in sums else None
        if corrects and self._last and self._last.goal in suited:
            return self._last.goal
        if (corrects or denied) and mention.kind != "measure":
            known = [goal for goal in suited if goal.name in self._known and (goal.type == "money") == large]
            if len(known) == 1:
                return known[0]
        # Among other answers, as in 5月1日两个人五千, a large number is the money.
        if sums and asked not in sums and self._kinds.total() > 1 and sums[0].name not in self._known:
            return sums[0]
        return asked

    def _is_bare(self, mention: Mention) -> bool:
        return not any(map(str.isalnum, "".join(clause.text for clause in self._message).replace(mention.words, "")))

    def _allowed(self, goal: GoalSpec, mention: Mention, clause: Clause, corrects: bool, cued: bool) -> bool:
        open_ = goal == self._asked or goal.name not in self._known
        # 500元的酒店 describes a thing.
        if mention.kind == "money" and mention.after.startswith("的") and not (cued or clause.plain):
            return False
        match clause.mood:
            case "question":
                return False
            case "aside":
                return says(r"[改换][成为到]", mention.before)
            case "enquiry":
                return open_
            case "proposal":
                return open_ or corrects
        if goal.type == "party" and goal.name in self._answered:
            continues = self._last is not None and self._last.mention in clause.mentions
            return clause.plain or continues or not mention.casual
        if mention.kind == "choice" and mention.casual:
            return cued or (clause.plain and (corrects or goal == self._asked))
        return cued or corrects or clause.plain or (open_ and not mention.casual)


def _denied(mention: Mention) -> bool:
    replaced = says(r"\b(?:change|move|switch)\b.* from $", mention.before[-40:]) and mention.after.startswith(" to")
    return replaced or says(_DENIED_BEFORE, mention.before[-24:]) or says(_DENIED_AFTER, mention.after[:24])
