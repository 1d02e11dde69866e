"""Finding order numbers, and the digits that prove ownership, in what a customer types."""

import re

from domain.text import fold

_TOKEN = re.compile(r"[a-z0-9]+(?:[-_\u2010-\u2015\u2212][a-z0-9]+)*")
_NAMED = re.compile(r"(?:订单号?|单号|\border(?: (?:number|no\.?|id))?|#)\s*(?:是|为|is|:)?\s*#?\s*$")
_LAST_FOUR = re.compile(r"(?:尾号|[后末](?:四|4)位|last (?:four|4)|end(?:s|ing) (?:in|with))\D{0,30}?(\d{4})(?!\d)")
_PHONE_OR_ITS_END = re.compile(r"(?<![a-z0-9-])(?:1[3-9]\d{5})?(\d{4})(?![a-z0-9-])")
_MOBILE_OR_DATE = re.compile(r"1[3-9]\d{9}|\d{4}-\d\d?-\d\d?")
_UNIT = re.compile(r" ?(?:元|块|个|件|天|\.\d|yuan|dollars)")


def order_numbers(text: str, most: int | None = 5) -> list[str]:
    """The first few things in a message that may be order or tracking numbers."""
    folded = fold(text)
    found = []
    for match in _TOKEN.finditer(folded):
        token = match.group()
        digits = sum(map(str.isdigit, token))
        named = digits > 0 and len(token) > 2 and _NAMED.search(folded[max(0, match.start() - 20) : match.start()])
        looks_like_one = digits >= (3 if token[0].isalpha() else 6) and not _MOBILE_OR_DATE.fullmatch(token)
        if len(token) <= 64 and not _UNIT.match(folded, match.end()) and (named or looks_like_one):
            found.append(token.upper())
    return list(dict.fromkeys(found))[:most]


def phone_digits(text: str, *, asked: bool) -> str | None:
    """The last four digits of a phone. Bare digits count only when we have just asked for them."""
    folded = fold(text)
    if match := _LAST_FOUR.search(folded):
        return match.group(1)
    if asked and not order_numbers(text) and (match := _PHONE_OR_ITS_END.search(folded)):
        return match.group(1)
    return None
