"""The documents that ship with Lobster."""

from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from domain.catalogue import Product, Variant
from domain.documents import read_document
from domain.knowledge import Entry
from domain.orders import Order
from domain.scenarios import Scenario, scenarios_in
from domain.workflow import Workflow

_HERE = Path(__file__).parent


class Tour(BaseModel):
    sku: str
    name: str
    description: str
    prices: dict[str, Decimal]

    def product(self, today: date) -> Product:
        saturday = today + timedelta(days=(5 - today.weekday()) % 7)
        days = (saturday + timedelta(weeks=week) for week in range(104))
        variants = tuple(Variant(code=f"{day:%Y%m%d}", date=day, prices=self.prices, stock=30) for day in days)
        return Product(sku=self.sku, name=self.name, description=self.description, variants=variants)


class Demo(BaseModel):
    slug: str
    name: str
    orders: list[Order]
    knowledge: list[Entry]
    max_discount_percent: int
    tours: list[Tour]


@cache
def built_in_workflow(slug: str) -> Workflow:
    return Workflow.model_validate(read_document((_HERE / "workflows" / f"{slug}.yaml").read_bytes()))


def demo() -> Demo:
    return Demo.model_validate(read_document((_HERE / "demo.yaml").read_bytes()))


def demo_scenarios() -> list[Scenario]:
    return scenarios_in(read_document((_HERE / "demo-scenarios.yaml").read_bytes()))
