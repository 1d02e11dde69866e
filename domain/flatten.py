"""Laying a workflow's sub-workflows out inside it, so that one cursor and one graph cover them all."""

from collections.abc import Sequence
from typing import TypeVar

from domain.nodes.base import Node
from domain.nodes.control import Start, SubWorkflow
from domain.workflow import Edge, Goal, Intent, SideTask, Variable, Workflow

Named = TypeVar("Named", bound=Goal | Intent | SideTask | Variable)

# No author's id can contain this.
_INSIDE = "__"
_RETURN = "return"


def flatten(workflow: Workflow) -> Workflow:
    """A child's node `x`, called by the node `call`, becomes `call__x`. The call's edges leave from `call__return`.

    Goals, variables, intents and side tasks are shared, and the caller's own declarations win.
    """
    for call in workflow.nodes:
        if isinstance(call, SubWorkflow) and call.document:
            workflow = _inlined(workflow, call.id, flatten(Workflow.model_validate(call.document)))
    return workflow


def return_from(node_id: str) -> str | None:
    """Where the flow goes when it ends at this node. None at the top level, where the instance completes."""
    scope = node_id.removesuffix(_INSIDE + _RETURN).rpartition(_INSIDE)[0]
    return f"{scope}{_INSIDE}{_RETURN}" if scope else None


def _inlined(workflow: Workflow, call: str, child: Workflow) -> Workflow:
    def inside(node_id: str) -> str:
        return f"{call}{_INSIDE}{node_id}"

    nodes: list[Node] = [SubWorkflow.model_construct(id=inside(_RETURN), type="sub_workflow", workflow=child.slug)]
    nodes += (n.model_copy(update={"id": inside(n.id), "jumps": tuple(map(inside, n.jumps))}) for n in child.nodes)
    entry = next((node.id for node in child.nodes if isinstance(node, Start)), _RETURN)
    edges = [
        *(e.model_copy(update={"source": inside(_RETURN)}) if e.source == call else e for e in workflow.edges),
        Edge.model_construct(source=call, to=inside(entry)),
        *(e.model_copy(update={"source": inside(e.source), "to": inside(e.to)}) for e in child.edges),
    ]
    tasks = [task.model_copy(update={"then": task.then and inside(task.then)}) for task in child.side_tasks]
    return workflow.model_copy(
        update={
            "nodes": (*workflow.nodes, *nodes),
            "edges": tuple(edges),
            "goals": _merged(workflow.goals, child.goals),
            "variables": _merged(workflow.variables, child.variables),
            "intents": _merged(workflow.intents, child.intents),
            "side_tasks": _merged(workflow.side_tasks, tasks),
        }
    )


def _merged(own: Sequence[Named], more: Sequence[Named]) -> tuple[Named, ...]:
    names = {each.name for each in own}
    return (*own, *(each for each in more if each.name not in names))
