"""Searching the catalogue, and finding the knowledge that a price edit leaves out of date."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, Field

from domain import limits
from domain.catalogue import Stocked
from domain.goals.words import NUMBER, pattern, says
from domain.money import exact, shown
from domain.numerals import value_of
from domain.state import Outcome
from domain.text import fold
from storage import catalogue
from storage.database import Row
from tools.base import Situation, Tool

NAME = "search_catalogue"
PRODUCTS = 3
VARIANTS = 5

_ASKS_PRICE_OR_STOCK = (
    r"多少钱|什么价|价[格钱位]|[报票单售]价|团费|怎么卖|库存|余位|团期|有.{0,3}(?:货|位[置子]?|名额)"
    r"|\b(?:how much|prices?|costs?|in stock|availab\w+|departures)\b"
)
_ASKS_FOR = (
    r"(?:有没有|[有卖])(?P<zh>[^有卖]{2,20}?)卖?的?[吗么嘛]?\W*$"
    r"|\bdo you (?:have|sell|stock|carry) (?:an? |any )?(?P<en>[\w ]{3,40}?)(?:e?s)?\W*$"
)
_ASKS_ABOUT = r"怎么样|介绍|好玩|特色|亮点|\b(?:tell me about|what about|like\?)"
_NOT_MONEY = r" ?(?:[%年月日号天晚点折个位人次岁]|(?:days?|nights?|hours?|people|km|kg)\b)"


class Arguments(BaseModel):
    query: str = Field("", max_length=limits.MESSAGE_CHARS)
    since: date | None = None


async def search(situation: Situation, arguments: Arguments) -> Outcome:
    found = await catalogue.search(situation.run.db, arguments.query.strip(), limit=PRODUCTS)
    named = [each for each in found if each.relevance >= max(found[0].relevance / 2, catalogue.NAME_WEIGHT)]
    data = {
        "products": [_described(each, situation.run.now.date(), arguments.since) for each in named or found],
        # Only then is the result an answer in itself, to be sent with no model and in place of a knowledge entry.
        "confident": bool(named) and _asks_for_goods(fold(situation.text), named),
        "describe": any(each.product.description for each in named) and says(_ASKS_ABOUT, fold(situation.text)),
    }
    return {"task": NAME, "status": "done" if found else "unknown", "data": data, "wording": f"answer.{NAME}"}


def _asks_for_goods(text: str, named: Sequence[Stocked]) -> bool:
    """有茶壶吗 asks for the goods, and 茶壶有保修吗 does not."""
    asked = pattern(_ASKS_FOR).search(text)
    by_name = asked and any((asked["zh"] or asked["en"]) in fold(each.product.name) for each in named)
    return bool(by_name) or says(_ASKS_PRICE_OR_STOCK, text)


def answers_price(outcomes: Sequence[Outcome]) -> bool:
    return any(outcome["task"] == NAME and outcome["data"].get("confident") for outcome in outcomes)


def _described(stocked: Stocked, today: date, since: date | None) -> dict[str, Any]:
    product = stocked.product
    variants = [
        {
            "name": variant.name,
            "date": variant.date and variant.date.isoformat(),
            "prices": [{"fare": f, "price": shown(price, product.currency)} for f, price in variant.prices.items()],
            "left": stocked.left(variant),
        }
        for variant in stocked.on_sale(1, today, since)[:VARIANTS]
    ]
    return {"name": product.name, "description": product.description, "on_sale": variants}


def outdated(entries: Sequence[Row], dropped: Mapping[str, Collection[Decimal]]) -> list[Row]:
    """The knowledge entries that mention a product's old price, however it is written: 3,999, 3999.00, 三千九."""
    skus: dict[Decimal, list[str]] = {}
    for sku, prices in dropped.items():
        for price in prices:
            skus.setdefault(price, []).append(sku)
    found = []
    for entry in entries:
        text = fold(f"{entry['title']}\n{entry['text']}")
        amounts = {value_of(number) for number in pattern(f"{NUMBER}(?!{_NOT_MONEY})").findall(text)}
        found += [
            {"id": entry["id"], "title": entry["title"], "sku": sku, "old_price": exact(price)}
            for sku, price in sorted(
                (sku, price) for price in amounts if price is not None for sku in skus.get(price, ())
            )
        ]
    return found


TOOL = Tool(
    name=NAME,
    schema=Arguments.model_json_schema(),
    parse=Arguments.model_validate,
    run=search,
    from_text=lambda text: Arguments(query=text[: limits.MESSAGE_CHARS]),
    # Prices that the session kept would go on backing a reply after they had changed.
    brief=lambda data: data | {"products": [{"name": product["name"]} for product in data["products"]]},
)
