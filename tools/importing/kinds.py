"""For each kind of import: how a row becomes a record, and what a second row with the same key means."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, time
from functools import partial
from hashlib import sha256
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from domain.catalogue import ADULT, Product
from domain.contacts import SavedContact
from domain.documents import findings
from domain.imports import Kind, Record
from domain.knowledge import Entry
from domain.names import names_in
from domain.orders import Order
from domain.proposals import impersonal
from domain.text import fold
from domain.words import REPLACED, SensitiveWord
from tools.importing import cells, chats

ONLY_VARIANT = "default"

_FARES = {"price": ADULT, "child_price": "child", "senior_price": "senior"}
_STATUSES = {
    "unpaid": "待付款|未付款|待支付|未支付|等待买家付款|awaiting payment|pending payment",
    "paid": "已付款|已支付|待发货|买家已付款",
    "shipped": "已发货|运输中|待收货|卖家已发货|in transit",
    "delivered": "已签收|已送达|已收货|已完成|交易成功|completed",
    "cancelled": "已取消|已关闭|交易关闭|canceled",
    "refunded": "已退款|退款成功",
}
_SEVERITIES = {"1": r"1\.0|低|记录|low|log", "2": r"2\.0|中|替换|medium|replace", "3": r"3\.0|高|拦截|high|block"}


class Contradiction(ValueError):
    """Rows of one record disagree, so that none of them can be trusted."""


@dataclass(frozen=True, slots=True)
class Row:
    values: Record
    """By field, for the columns that the sheet has. An empty cell is None."""
    others: dict[str, str]
    """By header, the cells of columns that are no field."""
    currency: str | None
    """What a sign in a sum of money, or in its header, says."""
    source: str
    zone: ZoneInfo

    def given(self, *fields: str) -> Record:
        return {name: self.values[name] for name in fields if name in self.values}

    def in_currency(self) -> Record:
        return {"currency": code} if (code := self.values.get("currency") or self.currency) else {}


@dataclass(frozen=True, slots=True)
class Table:
    readers: Mapping[str, Callable[[str], object]]
    needs: tuple[tuple[str, ...], ...]
    """A row must have one field of each group."""
    record: Callable[[Row], tuple[str, Record]]
    joined: Callable[[Record, Record, set[str]], Record | None] = lambda *_: None
    """An earlier record with a later row's added, given the fields that merged cells filled. None if they clash."""
    batch: int = 250
    """How many records one transaction saves."""


def _one_of(names: Mapping[str, str], cell: str) -> str:
    for name, others in names.items():
        if re.fullmatch(f"{name}|{others}", fold(cell)):
            return name
    raise ValueError(f"`{cell}` is not one of {', '.join(names)}")


def _entry(row: Row) -> tuple[str, Record]:
    record = {"title": row.values["question"], "text": row.values["answer"], "source": row.source}
    record |= row.given("similar", "approved", "expires_at", "attachment")
    if isinstance(ends := record.get("expires_at"), datetime):
        record["expires_at"] = ends.replace(tzinfo=ends.tzinfo or row.zone)
    entry = Entry(**filled(record))
    if moment := entry.ends(row.zone):
        record["expires_at"] = moment.astimezone(UTC).isoformat()
    return entry.title, record


def _entries_joined(first: Record, later: Record, carried: set[str]) -> Record | None:
    if "question" in carried and "answer" not in carried:
        first = first | {"text": f"{first['text']}\n{later['text']}"}
    elif first["text"] != later["text"]:
        return None
    if _disagreement(first, later, "text", "similar", "source"):
        return None
    if later.get("similar"):
        first = first | {"similar": list(dict.fromkeys([*(first.get("similar") or []), *later["similar"]]))}
    Entry(**filled(first))
    return later | filled(first)


def as_key(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name.replace("+", "-plus")).strip("-.")[:64]


def variant_code(day: str | None, name: str | None) -> str:
    return as_key(f"{day or ''} {name or ''}") or ONLY_VARIANT


def _product(row: Row) -> tuple[str, Record]:
    name, day = row.values.get("variant"), row.values.get("date")
    variant = row.given("date", "stock", "cutoff", "deposit_percent", "needs_confirmation") | {
        "code": row.values.get("variant_code") or variant_code(day, name),
        "prices": {fare: row.values[column] for column, fare in _FARES.items() if column in row.values},
        **({"name": name} if name else {}),
    }
    sku = row.values.get("sku") or as_key(row.values["name"])
    record = row.given("name", "description", "tags") | row.in_currency() | {"sku": sku}
    Product(**filled(record), variants=[filled(variant) | {"prices": filled(variant["prices"])}])  # type: ignore[arg-type]
    return sku, record | {"variants": [variant]}


def _products_joined(first: Record, later: Record, _carried: set[str]) -> Record | None:
    (variant,) = later["variants"]
    if variant in first["variants"]:
        return first
    if _disagreement(first, later, "variants") or any(variant["code"] == v["code"] for v in first["variants"]):
        return None
    return later | filled(first) | {"variants": [*first["variants"], variant]}


def _order(row: Row) -> tuple[str, Record]:
    record = row.given(*Order.model_fields) | row.in_currency()
    if item := row.values.get("item"):
        record["items"] = [filled({"name": item, "quantity": row.values.get("quantity")})]
    if placed := record.get("placed_at"):
        placed = placed if isinstance(placed, datetime) else datetime.combine(placed, time())
        record["placed_at"] = placed.replace(tzinfo=placed.tzinfo or row.zone)
    return Order(**filled(record)).order_no, record


def _orders_joined(first: Record, later: Record, _carried: set[str]) -> Record:
    if differs := _disagreement(first, later, "items"):
        raise Contradiction(
            f"the rows of order `{first['order_no']}` differ in `{differs}`, which is the whole order's"
        )
    items = first.get("items", [])
    added = [item for item in later.get("items", []) if item not in items]
    return later | filled(first) | ({"items": items + added} if added else {})


def _contact(row: Row) -> tuple[str, Record]:
    """An empty cell clears nothing."""
    record = filled(row.values)
    key = record.get("id") or re.sub("[ -]", "", record.get("phone", "")) or record["email"].lower()
    record |= {"id": key, "profile": row.others}
    SavedContact(**{name: value for name, value in record.items() if name != "opted_out"})
    return key, record


def _contacts_joined(first: Record, later: Record, _carried: set[str]) -> Record | None:
    """An opt-out counts, whatever else its row says."""
    if later.get("opted_out") and not first.get("opted_out"):
        return first | {"opted_out": True}
    if _disagreement(first, later, "tags", "profile") or _disagreement(first["profile"], later["profile"]):
        return None
    tags = list(dict.fromkeys([*first.get("tags", []), *later.get("tags", [])]))
    return later | first | {"profile": later["profile"] | first["profile"]} | ({"tags": tags} if tags else {})


def _word(row: Row) -> tuple[str, Record]:
    return SensitiveWord(**{"severity": REPLACED} | filled(row.values)).word, row.values


def cause_of(error: Exception) -> str:
    return "; ".join(findings(error.errors()[:3])) if isinstance(error, ValidationError) else str(error)[:400]


def filled(record: Record) -> Record:
    return {name: value for name, value in record.items() if value is not None}


def _disagreement(first: Record, later: Record, *apart_from: str) -> str | None:
    shared = (name for name in filled(first) if name not in apart_from and later.get(name) is not None)
    return next((name for name in shared if first[name] != later[name]), None)


def _chat_line(row: Row) -> tuple[str, Record]:
    (role, name), conversation = chats.speaker_of(row.values["speaker"]), row.values.get("conversation") or ""
    # A conversation often goes by its customer's name or phone.
    key = sha256(f"{row.source}\0{conversation}".encode()).hexdigest()[:16]
    given = (impersonal(each, []) for each in (name if role == "customer" else "", conversation))
    # A name that is blanked in this line may stand bare in the next.
    names = [each for each in given if any(map(str.isalpha, each))] + names_in(row.values["text"])
    line = {"from": role, "text": impersonal(row.values["text"], [])}
    return key, {"key": key, "source": row.source, "names": names, "lines": [line]}


def _chat_joined(earlier: Record, later: Record, _carried: set[str]) -> Record:
    if len(earlier["lines"]) >= chats.LINES:
        raise ValueError(f"a conversation can have {chats.LINES} lines; add a column that tells conversations apart")
    names = list(dict.fromkeys(earlier["names"] + later["names"]))
    return earlier | {"names": names, "lines": earlier["lines"] + later["lines"]}


def _each(reader: Callable[[str], object], *fields: str) -> dict[str, Callable[[str], object]]:
    return dict.fromkeys(fields, reader)


TABLES: dict[Kind, Table] = {
    "knowledge": Table(
        _each(cells.text, "question", "answer")
        | {"similar": cells.lines, "approved": cells.flag, "expires_at": cells.when, "attachment": cells.code},
        (("question",), ("answer",)),
        _entry,
        _entries_joined,
    ),
    "products": Table(
        _each(cells.code, "sku", "variant_code")
        | _each(cells.text, "name", "description", "variant")
        | _each(cells.money, *_FARES)
        | _each(cells.day, "date", "cutoff")
        | {"currency": cells.currency, "tags": cells.tags, "stock": cells.count}
        | {"deposit_percent": cells.percent, "needs_confirmation": cells.flag},
        (("name",), ("price",)),
        _product,
        _products_joined,
    ),
    "orders": Table(
        _each(cells.code, "order_no", "contact_id", "tracking_no")
        | _each(cells.text, "item", "carrier", "shipment")
        | _each(partial(_one_of, _STATUSES), "status")
        | {"phone": cells.phone, "quantity": cells.count}
        | {"total": cells.money, "currency": cells.currency, "placed_at": cells.when},
        (("order_no",), ("status",)),
        _order,
        _orders_joined,
    ),
    "contacts": Table(
        {"id": cells.code, "name": cells.text, "phone": cells.phone, "email": cells.code}
        | {"tags": cells.tags, "opted_out": cells.flag},
        (("id", "phone", "email"),),
        _contact,
        _contacts_joined,
        batch=125,
    ),
    "sensitive-words": Table(
        _each(cells.text, "word", "replacement")
        | _each(partial(_one_of, _SEVERITIES), "severity")
        | _each(cells.flag, "is_regex"),
        (("word",),),
        _word,
        batch=2_000,
    ),
    "transcripts": Table(
        {"conversation": cells.code} | _each(cells.text, "speaker", "text"),
        (("speaker",), ("text",)),
        _chat_line,
        _chat_joined,
        batch=50,
    ),
}
