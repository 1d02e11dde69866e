"""Finding a workflow's templates, expressions and names by their marker types, in any node type."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from domain.conditions import Condition
from domain.expressions import Expression
from domain.nodes.base import GoalName, VariableName
from domain.wording import TemplateSource, Text
from domain.workflow import Workflow

_MARKERS = (TemplateSource, Expression, Condition, GoalName, VariableName)


class Mark(NamedTuple):
    node: str | None
    field: str
    value: Any
    template_names: tuple[str, ...]
    """What its node gives templates besides the common names."""


def marks(workflow: Workflow) -> Iterator[Mark]:
    for node in workflow.nodes:
        yield from _within(node, node.id, (), ())
    for task in workflow.side_tasks:
        yield from _within(task, task.name, (), ())
    for index, edge in enumerate(workflow.edges):
        yield from _within(edge.when, edge.source, ("edges", index, "when"), ())
    for goal in workflow.goals:
        yield from _within(goal, None, ("goals", goal.name), ())


def _within(value: Any, node: str | None, path: tuple[Any, ...], names: tuple[str, ...]) -> Iterator[Mark]:
    if isinstance(value, _MARKERS):
        yield Mark(node, ".".join(map(str, path)), value, names)
    elif isinstance(value, Text) and value.zh == value.en:
        yield from _within(value.zh, node, path, names)
        yield from _within(value.segments, node, (*path, "segments"), names)
    elif isinstance(value, BaseModel):
        names = (*names, *getattr(type(value), "TEMPLATE_NAMES", ()))
        for name, item in vars(value).items():
            if item:
                yield from _within(item, node, (*path, name), names)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _within(key, node, path, names)
            yield from _within(item, node, (*path, key), names)
    elif isinstance(value, tuple | list):
        for index, item in enumerate(value):
            yield from _within(item, node, (*path, index), names)
