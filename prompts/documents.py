"""The documents that ship with Lobster."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel

from domain.documents import read_document
from domain.knowledge import Entry
from domain.orders import Order
from domain.workflow import Workflow

_HERE = Path(__file__).parent


class Demo(BaseModel):
    slug: str
    name: str
    orders: list[Order]
    knowledge: list[Entry]


@cache
def built_in_workflow(slug: str) -> Workflow:
    return Workflow.model_validate(read_document((_HERE / "workflows" / f"{slug}.yaml").read_bytes()))


def demo() -> Demo:
    return Demo.model_validate(read_document((_HERE / "demo.yaml").read_bytes()))
