"""The ways through a workflow: its start, its edges, what they reach and where they circle."""

from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter

from domain.flatten import return_from
from domain.nodes.control import AbSplit, End, Loop, Start, Wait
from domain.workflow import Workflow
from graphs.check.findings import Finding, error, unknown, warning

# Any node can fail and any question can be cancelled. Both have a sound default, so neither needs an edge.
_ALWAYS_POSSIBLE = ("failed", "cancelled")
_WAIT_NEEDS = {"elapsed": ("duration", "at"), "replied": ("reply",), "event": ("event",)}


def wait_exits(node: Wait) -> list[str]:
    """The good ends that this wait can come to."""
    return [way for way, fields in _WAIT_NEEDS.items() if any(getattr(node, field) for field in fields)]


def starts(workflow: Workflow) -> Iterator[Finding]:
    ids = [node.id for node in workflow.nodes if isinstance(node, Start)]
    if workflow.nodes and not ids:
        yield error(None, "nodes", "there is no start", "add a node of the type `start`")
    for extra in ids[1:]:
        yield error(extra, "type", f"`{ids[0]}` is the start already", "keep one node of the type `start`")


def bad_edges(workflow: Workflow) -> Iterator[Finding]:
    nodes = {node.id: node for node in workflow.nodes}
    defaults: dict[tuple[str, str | None], str] = {}
    for index, edge in enumerate(workflow.edges):
        if (node := nodes.get(edge.source)) is None:
            continue
        exits, way = [*node.exits(), *node.setbacks()], (edge.source, edge.exit)
        if isinstance(node, End):
            yield error(node.id, f"edges.{index}", "an edge leaves an `end`", "remove the edge")
        elif edge.exit == "timeout" and edge.exit not in exits and hasattr(node, "timeout"):
            yield error(node.id, f"edges.{index}.exit", "the node never times out", "give it a `timeout`")
        elif isinstance(node, Wait) and edge.exit in _WAIT_NEEDS and edge.exit not in wait_exits(node):
            mend = f"set `{'` or `'.join(_WAIT_NEEDS[edge.exit])}`, or use `exit: {wait_exits(node)[0]}`"
            yield error(node.id, f"edges.{index}.exit", f"this wait never leaves by `{edge.exit}`", mend)
        elif edge.exit and edge.exit not in exits:
            yield unknown(node.id, f"edges.{index}.exit", "exit", edge.exit, exits, "remove `exit`")
        elif edge.when is None and way in defaults:
            problem = f"the edges to `{defaults[way]}` and `{edge.to}` are both the default"
            yield error(node.id, f"edges.{index}", problem, "give one a `when` or an `exit`, or remove it")
        elif edge.when is None:
            defaults[way] = edge.to


def dead_arms(workflow: Workflow) -> Iterator[Finding]:
    drawn = {(edge.source, edge.exit) for edge in workflow.edges}
    for node in workflow.nodes:
        if isinstance(node, AbSplit) and (node.id, None) not in drawn:
            for arm in (arm for arm in node.arms if (node.id, arm) not in drawn):
                mend = f"add an edge with `exit: {arm}`, or one with no `exit`"
                yield error(node.id, f"arms.{arm}", f"the arm `{arm}` has no edge", mend)


def unreachable(workflow: Workflow) -> Iterator[Finding]:
    if ahead := [node.id for node in workflow.nodes if isinstance(node, Start)]:
        for node_id in _out_of_reach(workflow, ahead + [task.then for task in workflow.side_tasks if task.then]):
            yield error(node_id, "id", "nothing leads here from the start", "add an edge to it, or remove it")


def open_loops(workflow: Workflow) -> Iterator[Finding]:
    for loop in (node.id for node in workflow.nodes if isinstance(node, Loop)):
        body = [edge.to for edge in workflow.edges if (edge.source, edge.exit) == (loop, "each")]
        if body and loop in _out_of_reach(workflow, body):
            problem = "`each` never leads back here, so only the first item is used"
            yield warning(loop, "edges", problem, f"add an edge from the end of its body to `{loop}`")


def _out_of_reach(workflow: Workflow, sources: Collection[str]) -> Collection[str]:
    ahead, unseen = list(sources), {node.id: list(node.jumps) for node in workflow.nodes}
    for edge in workflow.edges:
        unseen.get(edge.source, []).append(edge.to)
    while ahead:
        ahead += unseen.pop(ahead.pop(), ())
    return unseen


def spinning(flat: Workflow, waiting: Collection[str]) -> Iterator[Finding]:
    """Cycles that one turn could follow for ever. `waiting` holds the nodes that always end a turn."""
    loops = {node.id for node in flat.nodes if isinstance(node, Loop)}
    sources: dict[str, list[str]] = {}
    for source, way, target in _steps(flat):
        waits = source in waiting and way != "failed"  # A node can fail before it waits.
        if not waits and not (source in loops and way == "each"):
            sources.setdefault(target, []).append(source)
    while True:
        try:
            return TopologicalSorter(sources).prepare()
        except CycleError as found:
            cycle = found.args[1]
        # A child's nodes go by the name of the node that calls it.
        own = [*dict.fromkeys(node.partition("__")[0] for node in cycle)]
        problem = f"the loop {' → '.join([*own, own[0]])} can go round without waiting"
        yield error(own[-1], "edges", problem, "put a `wait` in it, or remove one of its edges")
        sources = {node: before for node, before in sources.items() if node not in cycle}


def _steps(flat: Workflow) -> Iterator[tuple[str, str | None, str]]:
    """The edges, and the way back to the caller from wherever a child can end."""
    yield from ((edge.source, edge.exit, edge.to) for edge in flat.edges)
    defaults = {(edge.source, edge.exit) for edge in flat.edges if edge.when is None}
    for node in flat.nodes:
        if (back := return_from(node.id)) and (node.id, None) not in defaults:
            ways: Collection[str | None] = node.exits() or [None]
            yield from ((node.id, way, back) for way in ways if (node.id, way) not in defaults)


def loose_ends(workflow: Workflow) -> Iterator[Finding]:
    drawn = {(edge.source, edge.exit) for edge in workflow.edges}
    for node in workflow.nodes:
        for setback in node.setbacks():
            if setback not in _ALWAYS_POSSIBLE and (node.id, setback) not in drawn:
                problem = f"the exit `{setback}` has no edge, so the instance completes there"
                yield warning(node.id, "edges", problem, f"add an edge with `exit: {setback}`")
