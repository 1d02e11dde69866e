"""Ids are unique, and everything that a workflow points at exists."""

from collections.abc import Collection, Iterable, Iterator

from domain.nodes import TYPES
from domain.nodes.control import IntentRoute
from domain.values import repeated
from domain.workflow import RESERVED_NAMES, Workflow
from graphs.check.findings import Finding, error, suggestion, unknown
from tools.registry import TOOLS

OUTSIDE_TOOLS = ("api:", "mcp:")
_ADD = {
    "node": "add that node",
    "stage": "add it under `stages`",
    "intent": "add it under `intents`",
    "worker": "add it under `workers`",
    "integer or party goal": "add one under `goals`",
    "tool": "name a tool of your own as api:NAME or mcp:SERVER/TOOL",
}


def clashes(workflow: Workflow) -> Iterator[Finding]:
    """Workers, nodes and side tasks share one set of names with the graph's own parts."""
    owners = dict.fromkeys((*RESERVED_NAMES, "return"), "Lobster itself")
    named: list[tuple[str, str, str | None, str]] = [
        *(("worker", worker.name, None, f"workers.{worker.name}.name") for worker in workflow.workers),
        *(("node", node.id, node.id, "id") for node in workflow.nodes),
        *(("side task", task.name, task.name, "name") for task in workflow.side_tasks),
    ]
    for kind, name, node, field in named:
        if name in owners:
            yield error(node, field, f"the {kind} `{name}` has a name that {owners[name]} uses", "rename it")
        owners.setdefault(name, f"an earlier {kind}")
    lists = {
        "goals": [goal.name for goal in workflow.goals],
        "variables": [variable.name for variable in workflow.variables],
        "intents": [intent.name for intent in workflow.intents],
        "stages": list(workflow.stages),
    }
    for section, names in lists.items():
        for name in repeated(names):
            yield error(None, f"{section}.{name}", f"`{name}` is listed twice", "remove or rename one")


def dangling(workflow: Workflow) -> Iterator[Finding]:
    known: dict[str, Collection[str]] = {
        "node": dict.fromkeys(node.id for node in workflow.nodes),
        "stage": workflow.stages,
        "intent": [intent.name for intent in workflow.intents],
        "worker": [worker.name for worker in workflow.workers],
        "integer or party goal": [goal.name for goal in workflow.goals if goal.type in ("integer", "party")],
        "tool": TOOLS,
    }
    for node, field, kind, names in _references(workflow):
        for name in names:
            if name is not None and name not in known[kind]:
                yield unknown(node, field, kind, name, known[kind], _ADD[kind])


def idle_actions(workflow: Workflow) -> Iterator[Finding]:
    actions = [name for name, model in TYPES.items() if model.IS_ACTION]
    for task in workflow.side_tasks:
        if not task.action.IS_ACTION:
            problem = f"`{task.action.type}` is not an action"
            yield error(task.name, "action.type", problem, suggestion("", actions, "move to such a node with `then`"))


def _references(workflow: Workflow) -> Iterator[tuple[str | None, str, str, Iterable[str | None]]]:
    """Node, field, the kind of thing that the field names, and the names."""
    yield None, "default_worker", "worker", [workflow.default_worker]
    for worker in workflow.workers:
        built_in = [tool for tool in worker.tools if not tool.startswith(OUTSIDE_TOOLS)]
        yield None, f"workers.{worker.name}.tools", "tool", built_in
    for goal in workflow.goals:
        yield None, f"goals.{goal.name}.per", "integer or party goal", [goal.per]
    for node in workflow.nodes:
        yield node.id, "stage", "stage", [node.stage]
        yield node.id, "jumps", "node", node.jumps
        if isinstance(node, IntentRoute):
            yield node.id, "intents", "intent", node.intents
    for task in workflow.side_tasks:
        yield task.name, "intents", "intent", task.intents
        yield task.name, "then", "node", [task.then]
        yield task.name, "action.stage", "stage", [task.action.stage]
        yield task.name, "action.jumps", "node", task.action.jumps
    for index, edge in enumerate(workflow.edges):
        yield edge.source, f"edges.{index}.from", "node", [edge.source]
        yield edge.source, f"edges.{index}.to", "node", [edge.to]
