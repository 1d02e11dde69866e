"""Made-up history, so that the demo's console has something to show. It has no runs, timers or channels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from uuid import UUID, uuid4

from domain.flow import new_flow
from domain.orders import order_key
from prompts.documents import Samples, Story, sample_stories
from storage import samples, staff, workflows
from storage.database import Row, Scope
from storage.reply_events import SAMPLE

CHATS = 150
DAYS = 30
SELLERS = 3
WAITING = 4
"""The latest hand-offs, which are still open."""

_PARENTS = ("contacts", "threads")
_PRICES = (2680, 3999, 5980)

Tables = dict[str, list[Row]]


@dataclass(frozen=True, slots=True)
class _Chat:
    n: int
    story: Story
    began: datetime
    seller: UUID
    workflow_id: UUID
    is_waiting: bool


async def add_samples(tx: Scope, password_hash: str, now: datetime, chats: int = CHATS, days: int = DAYS) -> None:
    """For a tenant that has the workflows `support` and `travel`. The hash is for the sample salespeople's accounts."""
    texts, dice = sample_stories(), Random(0)
    sellers, ids = (
        await _sellers(tx, texts, password_hash),
        {row["slug"]: row["id"] for row in await workflows.current(tx)},
    )
    stories = dice.choices(texts.stories, [story.weight for story in texts.stories], k=chats)
    ages = sorted((dice.triangular(0, days, 0) for _ in stories), reverse=True)
    waiting = [n for n, story in enumerate(stories, 1) if story.staff][-WAITING:]
    planned = [
        _Chat(n, story, now - timedelta(age, minutes=30), dice.choice(sellers), ids[story.assistant], n in waiting)
        for n, (story, age) in enumerate(zip(stories, ages, strict=True), 1)
    ]
    for first in range(0, chats, 2_000):
        tables: Tables = defaultdict(list, {name: [] for name in _PARENTS})
        for chat in planned[first : first + 2_000]:
            _write(tables, chat, texts, dice, now)
        await samples.load(tx, tables)


async def _sellers(tx: Scope, texts: Samples, password_hash: str) -> Sequence[UUID]:
    """They are away, so no real ticket is offered to them."""
    common = {"role": "agent", "data_scope": "own", "available": False, "password_hash": password_hash}
    names = ({"username": f"sample-{n}", "name": texts.seller.format(n=n)} for n in range(1, SELLERS + 1))
    return [(await staff.create(tx, common | name))["id"] for name in names]


def _write(tables: Tables, chat: _Chat, texts: Samples, dice: Random, now: datetime) -> None:
    story, at, contact, thread = chat.story, chat.began, f"sample-{chat.n:03}", uuid4()
    of_thread: Row = {"thread_id": thread, "contact_id": contact}
    of_flow = of_thread | {"workflow_id": chat.workflow_id, "version": 1}
    transcript, ticket = [], f"T-SAMPLE{chat.n:03}"

    def say(turn: int, author: str, text: str) -> None:
        part, kind = (1, "human") if author == "customer" else (999, "ai")
        message = {"id": f"{turn}-{author}", "content": text}
        transcript.append(message | {"type": kind})
        tables["messages"].append(
            message | {"thread_id": thread, "turn": turn, "part": part, "author": author, "created_at": at}
        )

    for turn, each in enumerate(story.rounds, 1):
        at += timedelta(seconds=dice.uniform(10, 90))
        say(turn, "customer", each.ask)
        at += timedelta(seconds=dice.uniform(1, 4))
        say(turn, "assistant", each.reply)
        event = {"turn": turn, "at": at, "message_id": f"{turn}-assistant", "heard": True, "awaits": False}
        event["version"] = SAMPLE
        lists: Row = {"segments": [], "nodes": [], "arms": []}
        tables["reply_events"].append(of_flow | event | lists | each.model_dump(exclude={"ask", "reply"}))
    if story.staff:
        answered = None if chat.is_waiting else at + timedelta(minutes=dice.uniform(1, 12))
        pack = {"kind": "handoff", "urgent": False, "reason": texts.reason, "transcript": [*transcript]}
        summary = {"summary": "\n".join(each.ask for each in story.rounds), "summary_due": None}
        times = {"created_at": at, "due_at": now + timedelta(1), "answered_at": answered, "closed_at": answered}
        status = {"id": ticket, "status": "closed" if answered else "open"}
        tables["tickets"].append(of_thread | status | pack | summary | times)
        if answered:
            at = answered
            say(turn := turn + 1, "staff", story.staff)
    if story.orders:
        tables["orders"].append(of_thread | _order(chat.n, dice.choice(story.orders), texts, dice) | {"placed_at": at})
    if story.assistant == "travel":
        ended = "completed" if story.orders else "terminated"
        flow = {"status": ended, "flow": {**new_flow({}), "status": ended, "begun": True}}
        tables["instances"].append(of_flow | flow | {"created_at": chat.began, "updated_at": at})
    name = texts.contact.format(n=f"{chat.n:03}")
    tables["contacts"].append({"id": contact, "name": name, "tags": [texts.tag], "owner_id": chat.seller})
    metadata = {"contact_id": contact, "channel": dice.choice(texts.channels), "sample": True}
    tables["threads"].append(
        {"id": thread, "contact_id": contact, "sandboxed": False, "metadata": metadata, "turns": turn}
        | {"ticket_id": ticket if chat.is_waiting else None, "created_at": chat.began, "updated_at": at}
        | {"handoffs": int(bool(story.staff))}
    )
    # On the dashboard alone, and not in the statement that is billed.
    tokens = dice.randrange(900, 2_000) * len(story.rounds)
    spent = {"tokens:sample": tokens, "cost:sample": tokens / 500_000}
    tables["tally_marks"].append({"thread_id": thread, "at": at, "spent": spent})


def _order(n: int, status: str, texts: Samples, dice: Random) -> Row:
    """Of a product that is not in the catalogue, so that nothing done to it moves any stock."""
    number, total = f"SAMPLE-{n:03}", f"{2 * dice.choice(_PRICES)}.00"
    return {
        "order_no": number,
        "order_key": order_key(number),
        "status": status,
        "items": [{"name": texts.product, "quantity": 2}],
        "basket": [{"sku": "sample", "variant": "sample", "quantity": 2}],
        "total": total,
        "currency": "CNY",
        "payments": {} if status in ("unpaid", "expired") else {"full": total},
        "page": uuid4(),
    }
