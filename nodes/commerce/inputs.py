"""Goals and variables, as the commerce nodes read them."""

from datetime import date
from typing import Any

from pydantic import TypeAdapter, ValidationError

from domain.catalogue import ADULT, UNNAMED, Party
from domain.quotes import MOST_OF_ONE, Item
from domain.values import as_moment, as_number
from nodes.visit import NodeFailed, Visit

_CART = TypeAdapter(list[Item])


def goal(visit: Visit, name: str | None) -> Any:
    return visit.session["goals"].get(name) if name else None


def day(visit: Visit, name: str | None) -> date | None:
    if (value := goal(visit, name)) is None:
        return None
    if (moment := as_moment(value)) is None:
        raise NodeFailed(f"the goal `{name}` is not a date")
    return moment.date()


def count(value: Any, what: str, least: int = 1) -> int:
    number = as_number(value)
    if number is None or number != int(number) or not least <= number <= MOST_OF_ONE:
        raise NodeFailed(f"{what} must be a whole number from {least} to {MOST_OF_ONE:,}, not {value!r:.50}")
    return int(number)


def party(visit: Visit, name: str | None) -> Party:
    """Counts by fare. When they do not add up to the goal, the goal was set later, and all are adults."""
    if name is None or goal(visit, name) is None:
        return {UNNAMED: 1}
    heads = count(goal(visit, name), f"the goal `{name}`")
    fares = {fare: size for fare, size in visit.flow["parties"].get(name, {}).items() if size > 0}
    return fares if sum(fares.values()) == heads else {ADULT: heads}


def cart(value: Any) -> list[Item]:
    try:
        return _CART.validate_python(value or [])
    except ValidationError:
        raise NodeFailed("the cart must be a variable that a `cart` node keeps") from None


def message(visit: Visit) -> str:
    """What the customer has just said, unless it is a question asked while this node waits."""
    if visit.heard is None or (visit.woken_by == "reply" and visit.heard["is_question"]):
        return ""
    return visit.heard["text"]
