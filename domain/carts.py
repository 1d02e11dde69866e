"""Changing a cart, and reading how many a customer wants."""

from collections.abc import Sequence
from typing import Literal

from domain.goals.words import NUMBER, pattern
from domain.numerals import value_of
from domain.quotes import MOST_OF_ONE, Item
from domain.text import fold

_QUANTITY = (
    rf"(?<![第这那-])({NUMBER}) ?(?:[件份盒瓶袋箱套张台只包本双支罐把条盏顶辆副桶卷]|个(?![月人小])"
    r"|(?:pcs|pieces?|units?|of)\b)"
    rf"|(?:[×*]|\bx|[改换][成为到]|数量|\b(?:add|buy|order|want|remove|make it|to) ) ?({NUMBER})(?![-/:月日号人大小])"
)


def read_quantity(text: str, names: Sequence[str] = ()) -> int | None:
    """Numbers inside the product's `names` do not count."""
    text = fold(text)
    for name in names:
        text = text.replace(fold(name), " ; ")
    if not (match := pattern(_QUANTITY).search(text)):
        return None
    count = value_of(match[1] or match[2])
    return int(count) if count == int(count) and count <= MOST_OF_ONE else None


def count_of(cart: Sequence[Item], sku: str, variant: str) -> int:
    return sum(item.quantity for item in cart if (item.sku, item.variant) == (sku, variant))


def count_after(action: Literal["add", "remove", "set"], held: int, quantity: int | None) -> int:
    if quantity is None:
        return {"add": min(held + 1, MOST_OF_ONE), "remove": 0, "set": held or 1}[action]
    return {"add": min(held + quantity, MOST_OF_ONE), "remove": max(held - quantity, 0), "set": quantity}[action]


def with_count(cart: Sequence[Item], sku: str, variant: str, count: int) -> list[Item]:
    counts = {(item.sku, item.variant): item.quantity for item in cart} | {(sku, variant): count}
    return [Item(sku=key[0], variant=key[1], quantity=quantity) for key, quantity in counts.items() if quantity]
