"""Masking a conversation that must still play: what a workflow reads gets a stand-in, and the rest a blank."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from domain.goals.mentions import EMAIL, PHONE
from domain.planted import texts_in
from domain.proposals import impersonal
from domain.text import language_of

A_PHONE = "13800138000"
AN_EMAIL = "customer@example.com"

_SOMEONE = {"zh": "某某", "en": "Anon"}
_PERSONAL_FIELD = re.compile(
    r"name|address|company|employer|birth|passport|wechat|wecom|plate|(?:^|_)id(?:$|_)|姓名|名字|称呼|地址|公司|生日|证|微信",
    re.IGNORECASE,
)
# A phone inside a longer token, such as an email or an identity number, is part of that.
_READ = rf"(?P<email>{EMAIL})|(?P<phone>{PHONE})(?![@x])"
_WIDE = re.compile("[０-９Ａ-Ｚａ-ｚ＠．－＋]")


def personal_values(fields: Mapping[str, Any]) -> Iterator[str]:
    """Of goals or a profile, the texts in the fields that say who someone is."""
    for name, value in fields.items():
        if _PERSONAL_FIELD.search(name):
            yield from texts_in(value)


def someone(value: str) -> str:
    return _SOMEONE[language_of(value, "en")]


def masked(text: str, known: Mapping[str, str]) -> str:
    """`known` has a stand-in for each name, order number and the like that is known to be this customer's."""
    text = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    values = sorted((value for value in known if len(value) > 1), key=len, reverse=True)
    named = "".join(f"|(?P<k{n}>{_whole(value)})" for n, value in enumerate(values))
    stand_ins = {"email": AN_EMAIL, "phone": A_PHONE} | {f"k{n}": known[value] for n, value in enumerate(values)}
    pieces, end = [], 0
    for found in re.finditer(_READ + named, text, re.IGNORECASE | re.ASCII):
        pieces += [impersonal(text[end : found.start()], []), stand_ins[str(found.lastgroup)]]
        end = found.end()
    return "".join([*pieces, impersonal(text[end:], [])])


def _whole(value: str) -> str:
    """So that Ann is not found in "planning". Chinese has no spaces to go by."""
    return rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9])" if value.isascii() else re.escape(value)
