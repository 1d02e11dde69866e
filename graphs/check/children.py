"""Sub-workflows: each such node holds a copy of its child, made at publish."""

from collections.abc import Iterator, Mapping
from typing import Any

import orjson

from domain import limits
from domain.nodes.control import SubWorkflow
from domain.workflow import Workflow
from graphs.check.findings import Finding, error

Documents = Mapping[str, dict[str, Any]]

MOST_DEPTH = 8
MOST_BYTES = 4 * limits.BODY_BYTES


def calls(workflow: Workflow) -> list[SubWorkflow]:
    return [node for node in workflow.nodes if isinstance(node, SubWorkflow)]


def filled(workflow: Workflow, documents: Documents) -> Workflow:
    """With each child's document, by slug, in place of whatever the node held. One that is not given is left empty."""
    nodes = tuple(
        node.model_copy(update={"document": documents.get(node.workflow)}) if isinstance(node, SubWorkflow) else node
        for node in workflow.nodes
    )
    return workflow.model_copy(update={"nodes": nodes})


def unusable(workflow: Workflow) -> Iterator[Finding]:
    """Children that cannot be included. It stops at a limit, so that the work is bounded too."""
    goals = {goal.name: goal.type for goal in workflow.goals}
    nodes, size = len(workflow.nodes), 0
    for call in calls(workflow):
        if call.workflow == workflow.slug:
            yield error(call.id, "workflow", "a workflow cannot include itself", "remove this node")
        elif call.document is None:
            problem = f"there is no published workflow `{call.workflow}`"
            yield error(call.id, "workflow", problem, "publish it first, or correct the slug")
        else:
            for child, depth in _tree(call.document):
                nodes += len(child.get("nodes", ())) + 1  # Flattening adds one, to return by.
                for problem, mend in _faults(workflow.slug, child, depth, goals):
                    yield error(call.id, "workflow", problem, mend)
            size += len(orjson.dumps(call.document))
            if nodes > limits.NODES_PER_WORKFLOW or size > MOST_BYTES:
                limit = f"{MOST_BYTES:,} bytes" if size > MOST_BYTES else f"{limits.NODES_PER_WORKFLOW} nodes"
                yield error(call.id, "workflow", f"with its children the workflow has over {limit}", "include fewer")
                return


def _faults(parent: str, child: dict[str, Any], depth: int, goals: dict[str, Any]) -> Iterator[tuple[str, str]]:
    slug = child["slug"]
    if slug == parent:
        yield f"it includes `{parent}` in turn, which makes a cycle", "remove one of the two nodes"
    if not child.get("nodes"):
        yield f"`{slug}` has no nodes to run", "name a workflow that has nodes"
    if depth > MOST_DEPTH:
        yield f"sub-workflows nest more than {MOST_DEPTH} deep", "include the inner ones directly"
    for goal in child.get("goals", ()):
        if (kind := goals.setdefault(goal["name"], goal["type"])) != goal["type"]:
            problem = f"the goal `{goal['name']}` has the type {goal['type']} in `{slug}`, and {kind} elsewhere"
            yield problem, "give both one type, or rename one"


def _tree(document: dict[str, Any], depth: int = 1) -> Iterator[tuple[dict[str, Any], int]]:
    yield document, depth
    for node in document.get("nodes", ()):
        if node["type"] == "sub_workflow":
            yield from _tree(node["document"], depth + 1)
