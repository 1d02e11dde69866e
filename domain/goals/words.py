"""Patterns that the readers share. All are matched against folded text."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from domain.numerals import ENGLISH, HAN_DIGIT, value_of
from domain.text import fold

# Stands in for each character that a reader has taken. Folding removes it, so no customer can type it.
TAKEN = "\0"

NUMERAL = "[零一二两三四五六七八九十百千万]"
_WORD = f"(?:{'|'.join(sorted(ENGLISH, key=len, reverse=True))})"
_SCALE = "(?:hundred|thousand|grand|million)"
_ENGLISH = (
    rf"\b(?<!that )(?<!this )(?:{_WORD}|a(?= {_SCALE}))(?:[ -](?:{_WORD}|{_SCALE}(?: and(?= {_WORD}))?)){{0,6}}\b"
)
_DIGITS = (
    r"(?<![\d.])(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:\.\d{1,6})?+(?!\d)"
    rf"(?: ?(?:[百千万]{{1,2}}|[kw](?![a-z])|{_SCALE})(?:\d{{3,4}}|(?:\d|{HAN_DIGIT})[千百]?)?(?!\d))?"
)
_HAN = (
    rf"(?<!{NUMERAL})(?<![第周期])(?!一[共起下般些点样定直切会边]|一块儿|十分(?!钟))"
    rf"(?:[零十]|{HAN_DIGIT})(?:(?!一[共起]){NUMERAL}){{0,12}}(?:点{HAN_DIGIT}万)?"
)
NUMBER = f"(?>{_DIGITS}|{_HAN}|{_ENGLISH})"
# Below a hundred: a day, an hour or a place in a list.
SMALL = rf"(?:(?<!\d)\d{{1,2}}(?!\d)|{HAN_DIGIT}?十{HAN_DIGIT}?|{HAN_DIGIT}|零|\b{_WORD}(?:[ -]{_WORD})?\b)"
THROUGH = r" ?(?:[-~–—到至]|或者?|\bto\b|\bor\b) ?"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

CHANGE = (
    r"不对|不是|[说写打记搞弄]?错了|[修更]?改[成为到]?|换[成到]?|变成|调整?到|[加提降涨减]到|其实|还是|应该是"
    r"|^(?:不|no)(?u:\W)*$|\b(?:actually|make (?:it|that)|change[ds]?|switch|move|i meant?|sorry|wait|rather|but)\b"
)
NEGATION = (
    r"不是|不要|不用|不需要?|不想|不去|不选|不[订买]|不喜欢|不考虑|不能|没有|无需|除了|(?<![性级类特区分])别"
    r"|\b(?:not|no|(?:do|is|ca|wo)n'?t|cannot|without|except|instead of|rather than)\b"
)
MORE = r"(?:再[带来]|(?<![参最不])[加多添]上?了?|还[有要]带?|另外有?|\b(?:add|plus|also|another|extra) )个?$"
_FEWER = r"(?:(?<![至最多不])少了?|减[少去掉]?|去掉|\b(?:remove|minus|drop) )个?$"
# Words that can surround an answer without making it about something else.
_FILLER = (
    rf"{CHANGE}|{NEGATION}|大概|大约|差不多|左右|上下|以[内下上]|之[内间]"
    rf"|不超过|最[多少好]|至少|控制|可能|估计|应该|暂定"
    r"|打算|计划|准备|希望|需要|出发|出行|动身|参加|开始|时间|日期|期间|假期"
    r"|那天|时候|[上中下]午|[早晚]上|一起|一下|[一总]共"
    r"|[总合]计|加起来|[加带]上|人均|每个?人|每位|其中|另外|可以|好的|谢谢|麻烦|算了|抱歉"
    r"|不好意思|这边|那个|帮我|给我|就行|不行|增加|减少|去掉"
    r"|[我咱们的了吧啊呀哦呢哈啦嗯就是有要想在从到至和跟与带加再还也都只共总约多少去走来玩住订定选买那这请行好对个位亲把按]"
    r"|\b(?:i|we|us|me|my|our|it|that|there|(?:i|we|it|that|let|there)'?(?:s"
    r"|m|re|ll|d)|is|are|am|be|will|would|was|a|an|the"
    r"|of|for|on|in|at|to|from|by|and|with|plus|about|around|roughly|maybe"
    r"|probably|under|up|max|most|least|between|or|so"
    r"|just|only|like|want|need|have|take|prefer|think|say|plan(?:ning)?"
    r"|go(?:ing)?|leav(?:e|ing)|travell?(?:ing)?|start"
    r"|total|altogether|all|each|per|person|head|please|thanks|ok|okay|yes"
    r"|yeah|oh|um|well|then|instead|fine|works|add|more"
    r"|including|date|book|also|than|less|fewer)\b"
)


@lru_cache(maxsize=512)
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use. In ASCII mode, a Chinese character next to a word or digit is a boundary.

    It is also matched by `\\W`, so punctuation is `(?u:\\W)`.
    """
    return re.compile(source, re.ASCII)


def says(source: str, text: str) -> bool:
    return pattern(source).search(text) is not None


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for a tenant's literal phrases, longest first, that matches no part of a word or number."""

    def edge(char: str) -> str:
        return "0-9" if char.isdigit() else "a-z" if "a" <= char <= "z" else r"\n"

    words = sorted({fold(phrase) for phrase in phrases} - {""}, key=lambda word: (-len(word), word))
    return "|".join(f"(?<![{edge(w[0])}]){re.escape(w)}s?(?![{edge(w[-1])}])" for w in words) or "(?!)"


def is_filler(text: str) -> bool:
    return not any(map(str.isalnum, pattern(_FILLER).sub("", text)))


def opens_with_filler(text: str) -> bool:
    return not text.lstrip()[:1].isalnum() or pattern(_FILLER).match(text.lstrip()) is not None


def direction(before: str, words: str, after: str) -> int:
    """1 if an amount is to be added to what is known, -1 if taken from it, and 0 if it stands alone."""
    if says(_FEWER, before) or says(r"\b(?:fewer|less)\b", words) or says(r"^(?:不[去来]了|[去来]不了| less\b)", after):
        return -1
    return int(says(MORE, before) or says(r"\b(?:another|more|extra)\b", words) or says(r"^ more\b(?! or)", after))


def amount(number: str) -> Decimal:
    """A number's value, taking the upper of two neighbouring digits as in 三四千."""
    return value_of(pattern(f"{HAN_DIGIT}(?={HAN_DIGIT})").sub("", number, count=1))
