"""Order and shipment lookup. A contact sees only their own orders."""

from typing import Any

from pydantic import BaseModel, Field

from domain.order_numbers import order_numbers, phone_digits
from domain.orders import order_key
from domain.state import Act, Outcome
from storage import orders
from storage.database import Row, Scope
from tools.base import Situation, Tool

NAME = "lookup_order"

_ACTS: dict[str, tuple[Act, ...]] = {
    "unpaid": ("ordered",),
    "paid": ("ordered", "paid"),
    "shipped": ("ordered", "paid", "shipped"),
    "delivered": ("ordered", "paid", "shipped", "delivered"),
    "cancelled": ("cancelled",),
    "refunded": ("refunded",),
}


class Arguments(BaseModel):
    order_no: str | None = Field(None, max_length=200, coerce_numbers_to_str=True)


async def lookup(situation: Situation, arguments: Arguments) -> Outcome:
    db, contact_id = situation.run.db, situation.run.contact_id
    numbers, digits = _numbers_and_digits(situation, arguments.order_no)
    if not numbers:
        return _found(await orders.recent(db, contact_id), numbers)
    if own := await orders.own(db, contact_id, numbers):
        return _found(own, numbers)
    number = numbers[0]
    if not await orders.may_prove(db, contact_id, number):
        return _not_found(order_no=number)
    if digits is None:
        return _not_found(order_no=number, proof="needed")

    async def prove(tx: Scope) -> Outcome:
        proof = await orders.prove(tx, contact_id, number, digits)
        own = await orders.own(tx, contact_id, [number])
        result = _found(own, [number]) if proof == "proven" else _not_found(order_no=number, proof=proof)
        return {"task": "prove_order", "status": result["status"], "data": {"result": result}}

    # One key for the round: a rerun spends no second try, and one message cannot be tried on many orders.
    result: Outcome = (await situation.run.once(situation.key("prove_order"), prove))["data"]["result"]
    return result


def _numbers_and_digits(situation: Situation, given: str | None) -> tuple[list[str], str | None]:
    """The phone digits are only ever the customer's own words, so a model cannot guess them."""
    asked = situation.memory.get("asked")
    asked_about = asked["data"].get("order_no") if asked and asked["data"].get("proof") else None
    digits = phone_digits(situation.text, asked=asked_about is not None)
    numbers = order_numbers(f"#{given}") if given else order_numbers(situation.text)
    if not numbers and asked_about and digits:
        return [asked_about], digits
    if not numbers and asked:
        return order_numbers(f"#{situation.text}"), digits
    return numbers, digits


def _found(rows: list[Row], numbers: list[str]) -> Outcome:
    if not rows:
        return _not_found()
    data: dict[str, Any] = {"orders": [{name: value for name, value in row.items() if value} for row in rows]}
    known = {order_key(row[column] or "") for row in rows for column in ("order_no", "tracking_no")}
    if missing := [number for number in numbers if order_key(number) not in known]:
        data["missing"] = missing
    acts = list(dict.fromkeys(act for row in rows for act in _ACTS.get(row["status"], ())))
    return {"task": NAME, "status": "done", "data": data, "acts": acts, "wording": f"answer.{NAME}"}


def _not_found(**data: str) -> Outcome:
    return {"task": NAME, "status": "not_found", "data": {"orders": [], **data}, "wording": f"answer.{NAME}"}


TOOL = Tool(
    name=NAME,
    schema=Arguments.model_json_schema(),
    parse=Arguments.model_validate,
    run=lookup,
    from_text=lambda _text: Arguments(),
)
