"""What each customer says, and how to tell from the stored record that nothing was lost or doubled."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, get_args

from evals.bench.conversations import Turn, conversation

Style = Literal["wait", "stream", "burst"]
"""A burst sends every message before it waits for any answer."""

_SHIPPING = Turn("运费多少", "包邮")
_REFUND = (Turn("我要退款", "T-"), Turn("退款的订单是 A-1024", "T-"), _SHIPPING)
PARTY = 2
_TRAVEL = (
    Turn("下个月出发，两个人", "预算"),
    Turn("预算五千", "桂林"),
    Turn("就订第一个", "5360"),
    Turn("确认", "5360"),
    _SHIPPING,
)
_REMINDER = "别忘了带伞"

REMINDING = {
    "slug": "reminding",
    "nodes": [
        {"id": "start", "type": "start"},
        {"id": "pause", "type": "wait", "duration": "2s", "purpose": "service"},
        {"id": "remind", "type": "message", "text": _REMINDER},
    ],
    "edges": [{"from": "start", "to": "pause"}, {"from": "pause", "to": "remind"}],
}
"""Laid over the support desk, this speaks once more, by a timer."""


@dataclass(frozen=True, slots=True)
class Script:
    name: str
    turns: tuple[Turn, ...]
    style: Style
    assistant: str = "support"
    contact: str = "demo"
    tickets: int = 0
    orders: int = 0
    reminders: tuple[str, ...] = ()

    def message_id(self, index: int) -> str:
        return f"{self.name}-{index}"


@dataclass(frozen=True, slots=True)
class Said:
    author: str
    id: str
    content: str


@dataclass(frozen=True, slots=True)
class Record:
    """A thread as it is stored at the end, and the replies that its client was given."""

    transcript: list[Said]
    heard: list[str]
    tickets: list[str]
    orders: list[str]
    statuses: list[str]


def script(number: int) -> Script:
    """Every twelve in a row cover each kind of conversation in each style that suits it."""
    serial, kind = divmod(number, 4)
    style: Style = get_args(Style)[serial % 3]
    if kind == 0:
        return Script(f"questions-{number}", tuple(conversation(serial, 4)), style)
    if kind == 1:
        return Script(f"refund-{number}", _REFUND, style, tickets=1)
    if kind == 2:
        name = f"reminder-{number}"
        return Script(name, (_SHIPPING,), style, "reminding", contact=name, reminders=(_REMINDER,))
    # A yes that is sent before its question confirms nothing, so these customers always wait.
    name = f"travel-{number}"
    return Script(name, _TRAVEL, "wait" if style == "burst" else style, "travel", contact=name, orders=1)


def violations(script: Script, record: Record) -> list[str]:
    found = []
    talk, later = record.transcript[: 2 * len(script.turns)], record.transcript[2 * len(script.turns) :]
    asked, replies = talk[::2], [said.content for said in talk[1::2]]
    wanted = [Said("customer", script.message_id(n), turn.text) for n, turn in enumerate(script.turns)]
    if asked != wanted or [said.author for said in talk[1::2]] != ["assistant"] * len(wanted):
        found.append(f"the messages were not each answered once, in order: {record.transcript}")
    else:
        wrong = ((turn, reply) for turn, reply in zip(script.turns, replies, strict=True) if not turn.accepts(reply))
        found += [f"{turn.text!r} was answered with {reply!r}" for turn, reply in wrong]
        differing = (pair for pair in zip_longest(record.heard, replies) if pair[0] != pair[1])
        found += [f"the client heard {heard!r}, but {stored!r} is stored" for heard, stored in differing]
    if (unasked := [said.content for said in later]) != list(script.reminders):
        found.append(f"the last answer was followed by {unasked}, not {list(script.reminders)}")
    for kind, made, count in (("tickets", record.tickets, script.tickets), ("orders", record.orders, script.orders)):
        if len(made) != count:
            found.append(f"{len(made)} {kind} were made, not {count}")
        found += [f"the customer was never told of {number}" for number in made if number not in "".join(replies)]
    if record.statuses != ["success"] * (len(script.turns) + len(script.reminders)):
        found.append(f"its {len(script.turns)} messages left these runs: {dict(Counter(record.statuses))}")
    return [f"{script.name}: {violation}" for violation in found]
