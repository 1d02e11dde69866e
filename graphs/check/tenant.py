"""What a workflow needs of its tenant: registered APIs with their parameters, coupons and gifts."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from domain.nodes.base import Node
from domain.nodes.commerce import Coupon, Gift
from domain.nodes.data import CallsApis, ExternalApi
from domain.nodes.dialler import CidCall
from domain.perks import PerkKind
from domain.workflow import Workflow
from graphs.check.findings import Finding, error, suggestion, unknown, warning

_SENT_TO_DIALLER = ("call_id", "phone")


def api_names(workflow: Workflow) -> set[str]:
    return {name for node, _ in _nodes(workflow) if isinstance(node, CallsApis) for name in node.apis().values()}


def bad_calls(workflow: Workflow, apis: Mapping[str, Mapping[str, Any]]) -> Iterator[Finding]:
    for node, at in _nodes(workflow):
        for field, name in node.apis().items() if isinstance(node, CallsApis) else ():
            if name not in apis:
                yield error(node.id, at + field, f"there is no API `{name}`", "register it, or correct the name")
            elif isinstance(node, ExternalApi | CidCall):
                yield from _misfits(node, at, apis[name]["parameters"])


def _misfits(node: ExternalApi | CidCall, at: str, schema: Mapping[str, Any]) -> Iterator[Finding]:
    declared, supplied = schema["properties"], _SENT_TO_DIALLER if isinstance(node, CidCall) else ()
    for name in supplied:
        if name not in declared:
            yield error(node.id, f"{at}api", f"`{node.api}` has no parameter `{name}`", "add it to the API")
    strays = [name for name in node.parameters if name not in declared]
    for name in strays:
        yield unknown(node.id, f"{at}parameters.{name}", f"`{node.api}` parameter", name, declared, "remove it")
    for name in schema.get("required", ()):
        # One that is misspelt has its finding already.
        if name not in (*node.parameters, *supplied) and not get_close_matches(name, strays):
            yield error(node.id, f"{at}parameters", f"`{node.api}` requires `{name}`", f"add `{name}`")


def perk_kinds(workflow: Workflow) -> set[PerkKind]:
    return {node.type for node, _ in _nodes(workflow) if isinstance(node, Coupon | Gift) and node.code}


def undefined_perks(workflow: Workflow, codes: Mapping[PerkKind, Collection[str]]) -> Iterator[Finding]:
    for node, at in _nodes(workflow):
        if isinstance(node, Coupon | Gift) and node.code and node.code not in codes[node.type]:
            mend = suggestion(node.code, codes[node.type], f"define it at /api/{node.type}s")
            yield warning(node.id, f"{at}code", f"there is no {node.type} `{node.code}`, so it is refused", mend)


def _nodes(workflow: Workflow) -> Iterator[tuple[Node, str]]:
    """Nodes and side tasks' actions, each with what goes before the name of one of its fields."""
    yield from ((node, "") for node in workflow.nodes)
    yield from ((task.action, "action.") for task in workflow.side_tasks)
