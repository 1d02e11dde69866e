"""How to tell that nothing was lost or doubled, from what Lobster stored and from what the outside received."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from evals.faults.scripts import TOTAL_FEN, Purchase, Script


@dataclass(frozen=True, slots=True)
class Said:
    author: str
    id: str
    content: str


@dataclass(frozen=True, slots=True)
class Money:
    """An order as Lobster has it, and then as its provider does, in fen."""

    status: str
    received: int
    refunded: int
    charges: list[int]
    refunds: list[int]
    payable: int
    """Trades that could still be paid."""


@dataclass(frozen=True, slots=True)
class Record:
    transcript: list[Said]
    heard: list[str]
    """The answers that an API client was given, or all that a platform delivered."""
    tickets: list[str]
    orders: list[str]
    statuses: list[str]
    money: Money | None = None
    resent: Sequence[str] = ()
    """What staff sent again from the dead letters, which alone may come out of order."""


def gist(text: str) -> str:
    """What is left of a message whether or not its channel shows Markdown."""
    return re.sub(r"[\W_]", "", text)


def violations(script: Script, record: Record) -> list[str]:
    found = [*(_merged if script.may_merge else _answered)(script, record), *_made(script, record)]
    found += _delivered(record) if script.channel else ()
    found += _paid(script.purchase, record.money) if script.purchase and record.money else ()
    return [f"{script.name}: {violation}" for violation in found]


def _answered(script: Script, record: Record) -> Iterator[str]:
    talk, later = record.transcript[: 2 * len(script.turns)], record.transcript[2 * len(script.turns) :]
    asked, replies = talk[::2], [said.content for said in talk[1::2]]
    ids = [said.id for said in asked] if script.channel else map(script.message_id, range(len(script.turns)))
    wanted = [Said("customer", id, turn.text) for id, turn in zip(ids, script.turns, strict=False)]
    if asked != wanted or [said.author for said in talk[1::2]] != ["assistant"] * len(script.turns):
        yield f"the messages were not each answered once, in order: {record.transcript}"
    else:
        wrong = ((turn, reply) for turn, reply in zip(script.turns, replies, strict=True) if not turn.accepts(reply))
        yield from (f"{turn.text!r} was answered with {reply!r}" for turn, reply in wrong)
        differing = (pair for pair in zip_longest(record.heard, replies) if pair[0] != pair[1] and not script.channel)
        yield from (f"the client heard {heard!r}, but {stored!r} is stored" for heard, stored in differing)
    unasked = [said.content for said in later]
    if len(unasked) != len(script.later) or not all(map(str.__contains__, unasked, script.later)):
        yield f"the last answer was followed by {unasked}, not {list(script.later)}"
    if record.statuses != ["success"] * (len(script.turns) + len(script.later)):
        yield f"its {len(script.turns)} messages left these runs: {dict(Counter(record.statuses))}"


def _merged(script: Script, record: Record) -> Iterator[str]:
    """Several messages may share an answer."""
    authors = [said.author for said in record.transcript]
    if [said.content for said in record.transcript if said.author == "customer"] != [t.text for t in script.turns]:
        yield f"the messages were not each stored once, in order: {record.transcript}"
    elif authors[-1] != "assistant" or authors.count("assistant") != record.statuses.count("success"):
        yield f"the burst was not answered once a turn: {record.transcript}, {record.statuses}"


def _made(script: Script, record: Record) -> Iterator[str]:
    told = "".join(said.content for said in record.transcript)
    orders = int(script.purchase is not None)
    for kind, made, count in (("tickets", record.tickets, script.tickets), ("orders", record.orders, orders)):
        if len(made) != count:
            yield f"{len(made)} {kind} were made, not {count}"
        yield from (f"the customer was never told of {number}" for number in made if number not in told)


def _delivered(record: Record) -> Iterator[str]:
    stored = [gist(said.content) for said in record.transcript if said.author != "customer"]
    heard, resent = [*map(gist, record.heard)], {*map(gist, record.resent)}
    if lost := Counter(stored) - Counter(heard):
        yield f"the platform never delivered {[*lost]}"
    if extra := Counter(heard) - Counter(stored):
        yield f"the platform delivered too often: {[*extra]}"
    if not (lost or extra) and [it for it in heard if it not in resent] != [it for it in stored if it not in resent]:
        yield f"the platform delivered out of order: {record.heard}"


def _paid(purchase: Purchase, money: Money) -> Iterator[str]:
    back = purchase.refund_fen
    wanted = Money("refunded" if back == TOTAL_FEN else "paid", TOTAL_FEN, back, [TOTAL_FEN], [back] if back else [], 0)
    if money != wanted:
        yield f"the money stands as {money}, not {wanted}"
