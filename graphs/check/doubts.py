"""What runs, but hardly as its author meant."""

import ast
from collections.abc import Iterator
from os.path import commonprefix

from domain.conditions import Condition
from domain.flow import ENGINE_EVENTS
from domain.nodes.control import Wait
from domain.outside import dialler
from domain.workflow import Workflow
from graphs.check.findings import Finding, suggestion, warning
from graphs.check.marks import marks
from prompts.catalogue import defaults

_SLIP_LETTERS = 2


def misspelt_events(workflow: Workflow) -> Iterator[Finding]:
    """Any name can be sent through the API, so only a near miss is doubtful."""
    worded = [key.removeprefix("event.") for key in defaults() if key.startswith("event.")]
    sent = [*worded, *ENGINE_EVENTS, dialler.EVENT]
    for node in workflow.nodes:
        if isinstance(node, Wait):
            for name in [node.event] if isinstance(node.event, str) else node.event or ():
                if name not in sent and (meant := [event for event in sent if _is_slip(name, event)]):
                    yield warning(node.id, "event", f"Lobster sends no event `{name}`", f"did you mean `{meant[0]}`?")


def _is_slip(one: str, other: str) -> bool:
    """They begin alike, as `unpaid` and `paid` do not, and differ in one short stretch."""
    head = len(commonprefix([one, other]))  # noqa: RUF071
    tail = len(commonprefix([one[head:][::-1], other[head:][::-1]]))  # noqa: RUF071
    return head > 0 and max(len(one), len(other)) - head - tail <= _SLIP_LETTERS


def ignored_timeouts(workflow: Workflow) -> Iterator[Finding]:
    for task in workflow.side_tasks:
        if getattr(task.action, "timeout", None):
            problem = "a side task never times out, so this is ignored"
            yield warning(task.name, "action.timeout", problem, "remove it, or make the action a node")


def undeclared_literals(workflow: Workflow, flat: Workflow) -> Iterator[Finding]:
    """`flat` has the children's intents and stages too."""
    known = {
        "intent": [intent.name for intent in flat.intents],
        "stage": [*dict.fromkeys([*flat.stages, *(node.stage for node in flat.nodes if node.stage)])],
    }
    for mark in marks(workflow):
        for name, literal in _compared(mark.value) if isinstance(mark.value, Condition) else ():
            if name in known and isinstance(literal, str) and literal not in known[name]:
                mend = suggestion(literal, known[name], f"add it under `{name}s`")
                yield warning(mark.node, mark.field, f"`{name}` is never `{literal[:100]}`", mend)


def _compared(condition: Condition) -> Iterator[tuple[str, object]]:
    """Each name that is tested for being a literal, or one of a list of them, with that literal."""
    for part in filter(None, condition.all or condition.any or [condition.not_]):
        yield from _compared(part)
    if condition.field and condition.op in ("eq", "ne", "in"):
        for value in condition.value if isinstance(condition.value, list) else [condition.value]:
            yield condition.field, value
    if condition.expression:
        for test in ast.walk(ast.parse(" ".join(condition.expression.splitlines()).strip(), mode="eval")):
            match test:
                case ast.Compare(ast.Name(name), [ast.Eq() | ast.NotEq()], [ast.Constant(literal)]) | ast.Compare(
                    ast.Constant(literal), [ast.Eq() | ast.NotEq()], [ast.Name(name)]
                ):
                    yield name, literal
                case ast.Compare(ast.Name(name), [ast.In() | ast.NotIn()], [ast.List(items) | ast.Tuple(items)]):
                    yield from ((name, item.value) for item in items if isinstance(item, ast.Constant))
