"""Compiling a workflow document to a StateGraph."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command
from pydantic import ValidationError

from domain.documents import findings
from domain.errors import Invalid
from domain.state import Input, State, Values
from domain.workflow import Workflow
from graphs.handoff import hand_off
from graphs.review import Review
from graphs.routing import Router
from graphs.side_tasks import settle
from graphs.supervisor import Supervisor
from graphs.turn import Turn
from graphs.workers import Worker, WorkerOutput, WorkerState
from tools.registry import TOOLS

Builder = StateGraph[Any, Any, Any, Any]
Graph = CompiledStateGraph[Any, Any, Any, Any]
Step = Callable[[Any, Turn], Awaitable[Command[str]]]


def checked(document: Any) -> Workflow:
    """The document as a workflow that will compile. Otherwise raises, with one finding on each line."""
    try:
        workflow = Workflow.model_validate(document)
    except ValidationError as error:
        raise Invalid("\n".join(findings(error.errors()))) from None
    unknown = [
        f"worker `{worker.name}`: there is no tool `{tool}`; use one of {', '.join(TOOLS)}"
        for worker in workflow.workers
        for tool in worker.tools
        if tool not in TOOLS
    ]
    if unknown:
        raise Invalid("\n".join(unknown))
    return workflow


@lru_cache(maxsize=512)
def compiled(workflow: Workflow) -> Graph:
    """One graph for each distinct document. It holds nothing of a tenant, which comes with each run's context."""
    return build(workflow)


def build(workflow: Workflow, bound: Turn | None = None) -> Graph:
    """With `bound`, the graph runs in that turn, for a server that cannot pass it as runtime context."""

    def add(builder: Builder, name: str, step: Step, *destinations: str) -> None:
        async def node(state: Any, runtime: Runtime[Any]) -> Any:
            return await step(state, bound or runtime.context)

        builder.add_node(name, node, destinations=destinations, input_schema=builder.state_schema)

    workers = {spec.name: Worker(spec) for spec in workflow.workers}
    desk: Builder = StateGraph(State, input_schema=Input, output_schema=Values)
    desk.add_edge(START, "supervisor")
    add(desk, "supervisor", Supervisor(Router(workflow), workers).decide, "side_tasks", "handoff", END)
    add(desk, "side_tasks", settle, *workers)
    for name, worker in workers.items():
        subgraph: Builder = StateGraph(WorkerState, output_schema=WorkerOutput)
        subgraph.add_edge(START, "lookup")
        add(subgraph, "lookup", worker.look_up, "draft", END)
        add(subgraph, "draft", worker.draft, "tools", END)
        add(subgraph, "tools", worker.use_tools, "draft")
        desk.add_node(name, subgraph.compile(name=name))
        desk.add_edge(name, "review")
    add(desk, "review", Review(workers).check, "handoff", END)
    add(desk, "handoff", hand_off, END)
    graph = desk.compile(name=workflow.slug)
    graph.stream_channels = list(Values.__annotations__)  # Drafts and bookkeeping never stream.
    return graph
