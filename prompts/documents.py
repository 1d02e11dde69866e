"""The documents that ship with Lobster."""

from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from domain.catalogue import Product, Variant
from domain.documents import read_document
from domain.knowledge import Entry
from domain.learning import TurnOutcome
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


class Round(BaseModel):
    ask: str
    reply: str
    entry: str | None = None
    outcome: TurnOutcome = "replied"
    stage: str = "discover"


class Story(BaseModel):
    weight: int
    assistant: str = "support"
    rounds: list[Round]
    staff: str | None = None
    """Their answer, after a hand-off."""
    orders: list[str] = []
    """The statuses that its order may have."""


class Samples(BaseModel):
    contact: str
    seller: str
    tag: str
    product: str
    reason: str
    channels: list[str]
    stories: list[Story]


def sample_stories() -> Samples:
    return Samples.model_validate(read_document((_HERE / "samples.yaml").read_bytes()))


@cache
def built_in_workflow(slug: str) -> Workflow:
    return Workflow.model_validate(read_document((_HERE / "workflows" / f"{slug}.yaml").read_bytes()))


def demo() -> Demo:
    return Demo.model_validate(read_document((_HERE / "demo.yaml").read_bytes()))


def demo_scenarios() -> list[Scenario]:
    return scenarios_in(read_document((_HERE / "demo-scenarios.yaml").read_bytes()))
