"""The workflow check. Each finding names the node, the field and the mend."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from domain.errors import Invalid
from domain.flatten import flatten
from domain.workflow import Workflow
from graphs.check import children, doubts, names, paths, references, shape, window
from graphs.check.findings import Finding, errors, first

__all__ = ["Finding", "accepted", "checked", "examine", "parse"]


def checked(document: Any) -> Workflow:
    """The document as a workflow that will compile. Otherwise raises, with one finding on each line."""
    workflow, findings = parse(document)
    return accepted(workflow, examine(workflow) if workflow else findings)


def accepted(workflow: Workflow | None, findings: list[Finding]) -> Workflow:
    if workflow is None or errors(findings):
        raise Invalid("\n".join(map(str, errors(findings))))
    return workflow


def parse(document: Any) -> tuple[Workflow | None, list[Finding]]:
    """The workflow, without any copy of a child that came with it; or what is wrong with its shape."""
    try:
        return children.filled(Workflow.model_validate(document), {}), []
    except ValidationError as error:
        return None, first(shape.translated(document, error.errors()))


def examine(workflow: Workflow) -> list[Finding]:
    """Errors, and then warnings. A child that is not filled in gets the benefit of the doubt."""
    flat = flatten(workflow)
    unfilled = {call.id for call in children.calls(workflow) if call.document is None}
    return first(_errors(workflow, flat, unfilled)) or first(_warnings(workflow, flat, unfilled))


def _warnings(workflow: Workflow, flat: Workflow, unfilled: set[str]) -> Iterator[Finding]:
    yield from paths.loose_ends(workflow)
    yield from paths.open_loops(workflow)
    yield from doubts.misspelt_events(workflow)
    yield from doubts.ignored_timeouts(workflow)
    if not unfilled:
        yield from doubts.undeclared_literals(workflow, flat)
    yield from window.refused_touches(workflow)


def _errors(workflow: Workflow, flat: Workflow, unfilled: set[str]) -> Iterator[Finding]:
    yield from references.clashes(workflow)
    yield from references.dangling(workflow)
    yield from references.idle_actions(workflow)
    yield from paths.starts(workflow)
    yield from paths.bad_edges(workflow)
    yield from paths.dead_arms(workflow)
    yield from paths.unreachable(workflow)
    yield from names.undefined(workflow, flat, whole=not unfilled)
    yield from names.mistyped(workflow, flat)
    yield from paths.spinning(flat, unfilled | {node.id for node in flat.nodes if node.always_waits()})
