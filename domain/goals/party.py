"""Who is coming, by fare type."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from domain.goals.words import MORE, SMALL, THROUGH, amount, direction, says
from domain.numerals import HAN_DIGIT

ANYONE = "anyone"


class Group(NamedTuple):
    fare: str  # ANYONE when only a number of people is given
    size: Decimal


_FARES = {
    "infant": r"婴幼?儿|\b(?:infants?|bab(?:y|ies))\b",
    "child": r"小孩[子儿]?|孩子|儿童|小朋友|宝宝|娃娃?|儿子|女儿|小的"
    r"|\b(?:child(?:ren)?|kids?|sons?|daughters?|toddlers?)\b",
    "senior": r"老年?人|长者|\b(?:seniors?|elderly)\b",
    "adult": r"大人|成年?人|大的|\b(?:adults?|grown.?ups?)\b",
}
_PAIR = r"爸爸妈妈|爸妈|父母|公婆|\bparents\b"
_COMPANION = (
    r"老婆|老公|妻子|丈夫|太太|先生|爱人|媳妇|对象|[男女]?朋友|[男女]友|闺蜜|同事"
    r"|同学|妈妈?|爸爸?|母亲|父亲|[表堂]?(?:姐姐?|妹妹?|哥哥?|弟弟?)|[小老][王李张刘陈杨黄赵吴徐孙朱胡郭何罗]"
    r"|\b(?:wife|husband|partner|(?:girl|boy)?friends?|colleagues?|m[ou]m|mother|dad|father|sisters?|brothers?)\b"
)
_FARE = "|".join(_FARES.values())
_WHO = f"(?P<who>{_FARE}|{_PAIR}|{_COMPANION})"
_PEOPLE = r"人(?![均民间份房])|\b(?:people|persons?|pax|ppl|guests?|travell?ers?|passengers?|of us)\b"
# The last digit of 五千三个人 is a count, so thousands are left out.
_SIZE = (
    rf"(?:{SMALL}{THROUGH})?(?P<size>(?<![\d.])(?<![\w\x00])-\d+|(?<![\d.,])\d{{1,4}}(?:\.\d)?(?!\d)|[俩仨]"
    rf"|{HAN_DIGIT}百(?:零?{SMALL})?|(?<![千万])(?:一两|两三|二三|三[四五]|四五|五六|六七|七八|八九)十?|{SMALL})"
)
_WHICH = "(?:more |fewer |less |other |extra |are |is an? )?"
_AGED = r"(?:\x00{1,16}的? ?)?"
_WITH = r"(?:[和跟与带加陪、]|带[上着]|还有|\band |\bwith |\bplus |& )"
_BRINGS = rf" ?(?:想|要|打算)?{_WITH}(?:我的?|my |an? |our )?(?:\x00|{_FARE}|{_PAIR}|{_COMPANION})"

# Each pattern, and the size when it names none. Earlier patterns take their words first.
FORMS = (
    # In 大人2个小孩1个, the 2 is not the children's.
    (rf"(?<![个位名\d俩两一二三四五六七八九十])(?P<who>{_FARE}){_SIZE}[个位名人]?(?= ?(?:{_FARE}){SMALL})", 1),
    (
        rf"(?<![每第这那哪]){_SIZE}(?: ?[个位名])?是? ?{_WHICH}{_AGED}{_WHO}(?![票价])",
        1,
    ),
    (rf"(?P<who>{_FARE})(?:[是有:x ]|[改换]成){{0,2}}{_SIZE}(?:[个位名人]|(?![\x00a-z\u3400-\u9fff]))", 1),
    (rf"{_SIZE} ?(?P<short>大(?![早堆概约床巴众学])|小(?![时区学])|老(?![师板])|婴)", 1),
    (rf"(?:一家|全家|\b(?:family|party|group|table) (?:of|for) ){_SIZE}(?:[口个]人?| ?(?:{_PEOPLE}))?", 1),
    (rf"(?<![每第这那哪]){_SIZE} ?(?:[多来]?(?:[个名口] ?)?(?:more |fewer |less )?(?:{_PEOPLE})|位(?![数置]))", 1),
    (rf"(?:我们|咱们|\bwe are |\bwe'?re ){_SIZE}(?:个|(?<=[俩仨])|(?=(?u:\W)*$))", 1),
    (
        r"[我咱]俩|(?:夫妻|夫妇|情侣)(?:俩|两个)|两口子|一对(?:夫妻|夫妇|情侣)"
        r"|\b(?:a couple(?! of| [dwmh])|both of us)\b",
        2,
    ),
    (
        r"(?:就我(?:自己|一个)?|我自己)(?=[吧啊呀了哦]?(?u:\W)*$|去|出[发行])|独自|\b(?:(?:just"
        r"|only) (?:me|myself)(?=(?u:\W)*$)|alone|solo|by myself)\b",
        1,
    ),
    (rf"(?P<self>(?<![给帮替])我(?:自己)?|\b(?:me|myself|i)\b)(?={_BRINGS})", 1),
    (rf"(?:(?:(?<=[和跟与带加陪、上着个])|(?<=还有))我?的?|\b(?:an?|another|my|our) ){_AGED}{_WHO}(?![票价的们'])", 1),
    (r"(?<=\x00)(?P<self>[和跟]我(?![们的])| and (?:i|me|myself)\b(?! (?:want|need|have|would|will|am|think)|'))", 1),
)

_AMONG = r"其中|包[括含]|含|里面?有|\b(?:including|of (?:them|whom|which))\b"


def group(parts: Mapping[str, str], size: int) -> Group:
    """The group that a form's named parts describe."""
    who, written = parts.get("who", ""), parts.get("size", "").replace("俩", "2").replace("仨", "3")
    count = amount(written) if written else Decimal(2 if says(_PAIR, who) else size)
    fare = next((fare for fare, words in _FARES.items() if says(words, who)), "adult" if who else ANYONE)
    fare = {"大": "adult", "小": "child", "老": "senior", "婴": "infant"}.get(parts.get("short", ""), fare)
    return Group("adult" if "self" in parts else fare, -count if written.startswith("-") else count)


class Said(NamedTuple):
    group: Group
    before: str
    words: str
    after: str


def headcount(said: Sequence[Said], known: Mapping[str, int]) -> dict[str, Decimal] | None:
    """The party after what was said. None if that changes a party that is not known."""
    first = said[0]
    counts: dict[str, Decimal] = dict.fromkeys((item.group.fare for item in said), Decimal())
    for item in said:
        # A second number of people restates the first, unless it is added to it.
        restates = item.group.fare == ANYONE and not says(f"{_WITH}$|{MORE}", item.before)
        counts[item.group.fare] = item.group.size + (0 if restates else counts[item.group.fare])
    base = {fare: Decimal(count) for fare, count in known.items()}
    sign = direction(first.before, first.words, first.after)
    if sign < 0 or (sign and base):
        for fare, count in counts.items():
            fare = "adult" if fare == ANYONE else fare
            base[fare] = base.get(fare, Decimal()) + sign * count
        return base if known else None
    total = counts.pop(ANYONE, None)
    if total is None and base and says(_AMONG, first.before):
        total = sum(base.values(), Decimal())
    if total is None:
        if "adult" in counts or says(r"只有|\b(?:just|only)\b", first.before):
            return counts
        # Somebody brings the children, and has not said who.
        return None if not base and (sign or says(f"{_WITH}|有$", first.before)) else base | counts
    # 两个人带一个孩子 is three people, and 三个人，一个孩子 is three too.
    turn = next((item for item in said if (item.group.fare == ANYONE) != (first.group.fare == ANYONE)), None)
    if turn and says(f"{_WITH}$|{MORE}", turn.before):
        return counts | {"adult": total + counts.get("adult", 0)}
    unnamed = total - sum(counts.values())
    return counts | {"adult": counts.get("adult", 0) + (max(unnamed, Decimal()) if turn else unnamed)}
