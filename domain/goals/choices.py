"""Which of a list the customer means, and yes or no."""

from collections.abc import Sequence

from domain.goals.words import NEGATION, NUMBER, ORDINALS, SMALL, any_of, is_filler, pattern, says
from domain.numerals import value_of
from domain.text import fold

_ITEM = r"(?:[个项条款种号间家班]|\b(?:one|option|choice|number)\b|选项|方案|套餐|\bno\.|#)"
_PLACE = (
    rf"(?P<back>倒数)?第 ?(?P<nth>{SMALL})(?![天晚次年周])"
    rf"|\b(?P<word>{'|'.join(ORDINALS)}|\d\d?(?:st|nd|rd|th))\b(?P<back_> (?:to |from )?last)?"
    r"|(?P<last>最后一?|后者|后面那|\b(?:last|latter)\b)|(?P<first>前者|前面那|头一|\bformer\b)"
)
_REFUSED = (
    rf"(?:{NEGATION})[^,。;.!]{{0,12}}?(?=[,。;.!]|(?<![不需想])[要选换]|\bbut\b|$)|[^,。;.!]{{1,12}}(?:不要|不行|太贵)"
)
_ORDERED = r"(?:[订买]|就定|\b(?:book|take|buy) )([^,。;.!?]+)"
_POINTING = r"[订定买要就][这那它]|\b(?:book|take|buy|order) (?:it|this|that|these|those)\b"
_GENERAL = (
    r"[那这][个条款]|线路|行程|产品|套餐|[下订]?单|[团人]|报名|"
    r"\b(?:ones?|tours?|trips?|items?|products?|packages?|order|now|today|people|adults?)\b"
)
_TOKEN = r"[a-z]{2,}|\d+|(?=([\u3400-\u9fff]{2}))"
_YES = (
    r"是|对|要|需要|有|好|行|可以|嗯|当然|必须|想|愿意|\b(?:yes|yeah|yep|y|sure|ok|okay|of course|please|true|i do)\b"
)
_NO = rf"{NEGATION}|不必|[不没否无]|算了|免了|\b(?:nope|nah|n|false)\b"


def read_choice(text: str, labels: Sequence[str]) -> int | None:
    """The index, from 0, of the one item meant: by its place, its label, or words that only its label has."""
    text, folded = fold(text).strip(), [fold(label).strip() for label in labels]
    if folded.count(bare := text.rstrip("。.!吧")) == 1:
        return folded.index(bare)
    text = pattern(_REFUSED).sub(" ", text)
    whole = [at for at, label in enumerate(folded) if label and says(any_of([label]), text) and not label.isdigit()]
    # 大床房 is also part of 豪华大床房.
    whole = [at for at in whole if not any(folded[at] in folded[other] != folded[at] for other in whole)]
    meant = set(whole) or _places(text, len(labels)) or _by_words(text, folded)
    return meant.pop() if len(meant) == 1 and meant <= set(range(len(labels))) else None


def is_past_the_list(text: str, count: int) -> bool:
    """Whether the text picks a place that a list of this length does not have."""
    return any(not 0 <= place < count for place in _places(pattern(_REFUSED).sub(" ", fold(text).strip()), count))


def thing_ordered(text: str) -> str:
    """The words that name it, as 西藏 does in 就订西藏那个. Empty when the text only points, as 就订这个 does."""
    text = pattern(_REFUSED).sub(" ", fold(text))
    if says(_POINTING, text) or not (named := pattern(_ORDERED).search(text)):
        return ""
    words = pattern(f"{_GENERAL}|{NUMBER}[个位人件份张条月日号大小]?(?<![一二三四五六七八九])").sub(" ", named[1])
    return "" if is_filler(words) else words.strip()


def read_yes_or_no(text: str) -> bool | None:
    """What a folded clause says, if it is nothing but a yes or a no."""
    if not is_filler(pattern(f"{_NO}|{_YES}|thank you").sub(" ", text)) or says("不对|不好意思|还是|[改换错]", text):
        return None
    text = text.replace("no problem", "yes")
    return False if says(_NO, text) else True if says(_YES, text) else None


def _places(text: str, count: int) -> set[int]:
    places = set()
    for match in pattern(_PLACE).finditer(text):
        word = match["nth"] or match["word"] or "first"
        place = ORDINALS.index(word) + 1 if word in ORDINALS else int(value_of(word))
        places.add(count - place if match["back"] or match["back_"] or match["last"] else place - 1)
    # 最后再问一下 and "first, a question" choose nothing.
    if places and (says(f"第|{_ITEM}", text) or is_filler(pattern(_PLACE).sub(" ", text))):
        return places
    # In 来两把 and 就要这个，三条 the number is a quantity.
    number = None if says(_POINTING, text) else pattern(rf"(?!两){SMALL}(?![个位把])").search(text)
    if number and is_filler(pattern(_ITEM).sub(" ", f"{text[: number.start()]} {text[number.end() :]}")):
        return {int(value_of(number[0])) - 1}
    return set()


def _tokens(text: str) -> set[str]:
    """Words, numbers with their units, and pairs of Chinese characters."""
    found = {match[1] or match[0] for match in pattern(_TOKEN).finditer(text)}
    counted = set(pattern(r"(?<!\d)\d++(?:[\u3400-\u9fff]|:\d+)").findall(text.replace("号", "日")))
    return {token for token in found if not is_filler(token) and not (token.isdigit() and len(token) < 3)} | counted


def _by_words(text: str, labels: Sequence[str]) -> set[int]:
    """The labels that have every word that the text shares with any label."""
    tokens = [_tokens(label) for label in labels]
    shared = _tokens(text) & set().union(*tokens)
    return {at for at, own in enumerate(tokens) if shared and shared <= own}
