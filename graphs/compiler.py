"""Compiling a workflow document to a StateGraph."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from cachetools import LRUCache, cached
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from domain import limits
from domain.state import Input, State, Values
from graphs.flow import run_node
from graphs.handoff import hand_off
from graphs.plan import Plan
from graphs.review import Review
from graphs.side_tasks import settle
from graphs.snapshot import Published
from graphs.supervisor import Supervisor
from graphs.turn import Turn
from graphs.workers import Worker, WorkerOutput, WorkerState

Builder = StateGraph[Any, Any, Any, Any]
Graph = CompiledStateGraph[Any, Any, Any, Any]
Step = Callable[[Any, Turn], Awaitable[Command[str]]]


@dataclass(frozen=True, slots=True)
class Compiled:
    plan: Plan
    graph: Graph


@cached(LRUCache(256), key=lambda published: published.digest)
def compiled(published: Published) -> Compiled:
    """One graph for each distinct document. It holds nothing of a tenant, which comes with each run's context."""
    plan = Plan(published.workflow)
    return Compiled(plan, build(plan))


def build(plan: Plan, bound: Turn | None = None) -> Graph:
    """With `bound`, the graph runs in that turn, for a server that cannot pass it as runtime context."""

    def add(builder: Builder, name: str, step: Step, *destinations: str) -> None:
        async def node(state: Any, runtime: Runtime[Any]) -> Any:
            return await step(state, bound or runtime.context)

        builder.add_node(name, node, destinations=destinations, input_schema=builder.state_schema)

    workflow = plan.workflow
    workers = {spec.name: Worker(spec) for spec in workflow.workers}
    entries = [*filter(None, (plan.start, *(task.then for task in workflow.side_tasks)))]
    desk: Builder = StateGraph(State, input_schema=Input, output_schema=Values)
    desk.add_edge(START, "supervisor")
    add(desk, "supervisor", Supervisor(plan, workers).decide, "side_tasks", "handoff", END)
    add(desk, "side_tasks", partial(settle, plan), *dict.fromkeys(entries), *workers)
    for each in workflow.nodes:
        # Any node can end a turn. Drawing that would bury the tenant's own edges, so only dead ends show it.
        add(desk, each.id, partial(run_node, plan, each), *plan.successors(each) or [workflow.default_worker])
    for name, worker in workers.items():
        subgraph: Builder = StateGraph(WorkerState, output_schema=WorkerOutput)
        subgraph.add_edge(START, "lookup")
        add(subgraph, "lookup", worker.look_up, "draft", END)
        add(subgraph, "draft", worker.draft, "tools", END)
        add(subgraph, "tools", worker.use_tools, "draft", END)
        desk.add_node(name, subgraph.compile(name=name))
        desk.add_edge(name, "review")
    add(desk, "review", Review(workers).check, "handoff", END)
    add(desk, "handoff", hand_off, END)
    graph = desk.compile(name=workflow.slug).with_config(recursion_limit=limits.NODES_A_TURN + 20)
    graph.stream_channels = list(Values.__annotations__)  # Drafts and bookkeeping never stream.
    return graph
