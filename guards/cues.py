"""What a message is, as far as rules can tell without a model."""

import re
from functools import cache
from typing import Literal, get_args

import re2

from domain.text import fold
from guards.phrases import expand, load_data, readings

# In order of precedence: 好的，谢谢 is thanks, and 你好，你是谁 asks who is there.
SmallTalk = Literal["identity", "goodbye", "thanks", "greeting", "acknowledgement"]

# One sentence, up to a turn such as "but" that may begin an answer after all.
_STATEMENT_END = re.compile(r"[。!?;\n]|\.(?!\d)|但是?|不过|\b(?:but|however)\b")


class _Cues:
    def __init__(self) -> None:
        data = load_data("cues.yaml")
        self._patterns = {
            name: re2.compile(f"(?m){expand(pattern, data['terms'])}") for name, pattern in data["patterns"].items()
        }

    def occurs(self, name: str, reading: str) -> bool:
        return self._patterns[name].search(reading) is not None


@cache
def _cues() -> _Cues:
    return _Cues()


def small_talk(text: str) -> SmallTalk | None:
    """The kind of pleasantry, if the whole message is nothing else."""
    # Readings drop emoji, and a thumbs-up is an acknowledgement.
    for reading in (*readings(text), fold(text)):
        if _cues().occurs("only_small_talk", reading):
            kinds: tuple[SmallTalk, ...] = get_args(SmallTalk)
            return next((kind for kind in kinds if _cues().occurs(kind, reading)), None)
    return None


def is_question(text: str) -> bool:
    """Whether the message asks how, what or whether. A request is not a question, however politely put."""
    cues, reading = _cues(), readings(text)[0]
    if cues.occurs("asks_for_information", reading):
        return True
    return not cues.occurs("request", reading) and sounds_like_a_question(text)


def sounds_like_a_question(text: str) -> bool:
    """Whether it is worded as one, be it a request or not."""
    return _cues().occurs("question", readings(text)[0]) or fold(text).rstrip().endswith("?")


def only_asks(text: str) -> bool:
    """Whether the message wants information and nothing done."""
    cues, reading = _cues(), readings(text)[0]
    return is_question(text) or (cues.occurs("only_a_lookup", reading) and not cues.occurs("and_then", reading))


def names_an_action(text: str) -> bool:
    """Whether the message speaks of a refund, an order, a booking or the like, be it as a request or not."""
    return _cues().occurs("names_an_action", readings(text)[0])


def admits_ignorance(reply: str) -> bool:
    """Whether an assistant's reply amounts to "I don't know": it says so, and answers nothing besides."""
    cues, admitted = _cues(), False
    for part in _STATEMENT_END.split(fold(reply)):
        statement = readings(part)[0]
        if cues.occurs("ignorance", statement) and not cues.occurs("not_ignorance", statement):
            admitted = True
        elif statement and not cues.occurs("courtesy", statement) and (not admitted or cues.occurs("fact", statement)):
            return False
    return admitted
