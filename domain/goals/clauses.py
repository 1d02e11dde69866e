"""A message as clauses, and how far each can be taken as an answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from domain.goals.mentions import Mention, scan
from domain.goals.spec import GoalSpec, GoalType
from domain.goals.words import any_of, is_filler, pattern, says
from domain.text import fold, storable

# A proposal is 5月1日可以吗, an enquiry 两个人多少钱, a question 5月1日你们上班吗 and an aside 上次花了五千.
Mood = Literal["statement", "proposal", "enquiry", "question", "aside"]

# A comma stays inside 1,200 and "March 5, 2027", and a full stop inside 1.5 and "Mar. 5".
_END = r"(?:[，。；！？!?;\n]|(?<!\d),|,(?!\d{3}(?!\d)| ?20\d\d\b(?! ?[元块]))|\.(?= +[^\d ]|$))+\s*"
_SPACE = r"(?<=[\u3400-\u9fff\d]) +(?=[\u3400-\u9fff]{3})"
_QUESTION = (
    r"\?|[吗么呢](?u:\W)*$|(?<![没不])(?:什么|啥|怎么|咋)|如何|为何|多少|多[久长大远]"
    r"|(?<![十好没])几[天点号个位人岁折月]|哪(?!怕|[里儿]?都)"
    r"|是否|能否|可否|有没有|(?P<verb>(?!不)[\u3400-\u9fff])以?不(?P=verb)|请问"
    r"|^(?:(?:and|so|but) )?(?:how|what|when|where|why|which|who|is|are|do (?:you"
    r"|i|we)|does|did|can|could|would|will (?:you|it))\b"
)
_PROPOSAL = (
    r"可不可以|能不能|行不行|够不够|好不好|怎么样|如何|合适|方便|来得及|[吗么嘛够能]|请问"
    r"|\b(?:how|what|can|could|does|do|you|work|possible|enough|alright)\b"
)
_ENQUIRY = (
    r"多少钱|什么价|价[格位钱]|报价|费用|推荐|有(?:没有)?.{0,8}(?:位[置子]?|名额|团|票"
    r"|房|线路|行程|方案|课|货)|[能可].{0,3}[订报约去]|去哪"
    r"|\b(?:how much|price|cost|recommend|suggest|availab\w+|do you have|any (?:tours?|trips?|rooms?|seats?)|book)\b"
)
_ASIDE = (
    r"上次|上回|以前|之前(?:去|买|订|花)|去过|花了|别家|其他家|人家|(?:答复|回复|联系"
    r"|告诉|找)[你您]|再(?:说|聊|看|联系|决定)|商量|问[问一]"
    r"|\b(?:last time|used to|(?:i|we) (?:paid|spent|went)|get back to|let you know|(?:ask|check with) my)\b"
)
_BUILT_IN_CUES = {
    "money": ("预算", "budget", "spend"),
    "party": ("人数",),
    "phone": ("电话", "手机", "手机号", "号码", "联系方式", "phone", "number", "mobile"),
    "email": ("邮箱", "email"),
}


@dataclass(frozen=True)
class Clause:
    typed: str
    text: str  # folded
    left: str  # folded, with the mentions taken
    mentions: Sequence[Mention]
    mood: Mood
    plain: bool  # says nothing besides its values and their cues


def cue_pattern(goal: GoalSpec, goals: Sequence[GoalSpec]) -> str:
    alone = sum(other.type == goal.type for other in goals) == 1
    return any_of((*goal.cues, *(_BUILT_IN_CUES.get(goal.type, ()) if alone else ())))


def clauses(message: str, goals: Sequence[GoalSpec], asked: GoalType | None) -> list[Clause]:
    cues = "|".join(cue_pattern(goal, goals) for goal in goals) or any_of(())
    typed_goals = any(goal.type != "text" for goal in goals)
    read = []
    for typed in split_clauses(storable(message)):
        text = " ".join(fold(typed).replace("’", "'").split())
        mentions, left = scan(text, goals, asked) if typed_goals else ([], text)
        others = pattern(cues).sub(" ", left)
        read.append(Clause(typed, text, left, mentions, _mood(text, others), is_filler(others)))
    return read


def split_clauses(message: str) -> Iterator[str]:
    """As typed, each with its closing marks, so that they join up to the message again."""
    for clause in _cut(_END, message):
        # Chinese chat ends a clause with a space, which matters where only the last part asks.
        yield from _cut(_SPACE, clause) if says(_QUESTION, fold(clause)) else [clause]


def _cut(boundary: str, text: str) -> list[str]:
    ends = [match.end() for match in pattern(boundary).finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True) if start < end]


def _mood(text: str, others: str) -> Mood:
    if not says(_QUESTION, text):
        return "aside" if says(_ASIDE, text) else "statement"
    if is_filler(pattern(_PROPOSAL).sub(" ", others)):
        return "proposal"
    return "enquiry" if says(_ENQUIRY, text) and not says(f"{_ASIDE}|意思|为什么|包[含括]|why", text) else "question"
