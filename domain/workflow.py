"""The workflow document: persona, workers, stages, goals, side tasks, nodes and edges."""

from typing import Annotated, Any

from pydantic import Field, JsonValue, StrictBool, StringConstraints, model_validator

from domain import limits
from domain.conditions import Condition
from domain.errors import Invalid
from domain.goals import GoalSpec
from domain.nodes import AnyNode
from domain.nodes.base import GoalRef, NodeName, Part
from domain.rules import Phrase
from domain.state import HUMAN, State
from domain.tenants import Name, Slug
from domain.wording import Prose, Text

# The graph's own nodes, the route to a person, and the keys of its state.
RESERVED_NAMES = frozenset({"supervisor", "side_tasks", "review", "handoff", HUMAN, *State.__annotations__})

Pixels = Annotated[int, Field(ge=-(10**6), le=10**6)]
ToolName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_.:/-]+$", max_length=120)]


class Persona(Part):
    brand: Name | None = Field(None, description="Unset, it is the tenant's name.")
    style: Prose | None = Field(None, description="How the assistant should sound.")


class Worker(Part):
    name: NodeName = Field(description="Its node in the graph, and its `route`.")
    duty: Prose = Field(description="What it handles. The routing model chooses a worker by this.")
    tools: tuple[ToolName, ...] = Field(
        (), max_length=20, description="The only tools that it can call: built-in, api:NAME or mcp:SERVER/TOOL."
    )
    keywords: tuple[Phrase, ...] = Field(
        (), max_length=500, description="Route here when no model does. If several workers match, the last one wins."
    )
    prompt: Prose | None = Field(None, description="Its own instructions, in place of the catalogue's.")


class Goal(GoalSpec):
    ask: Text = Field(description="The question that asks for it.")
    optional: bool = Field(False, description="The customer can skip it.")


class Variable(Part):
    name: NodeName
    default: JsonValue = None
    input: bool = Field(False, description="A run or a start can set it.")


class Intent(Part):
    name: NodeName
    description: Prose = Field(description="The routing model recognises it by this.")
    phrases: tuple[Phrase, ...] = Field((), max_length=500, description="Rules recognise it by these.")


class SideTask(Part):
    """A business action that a customer's intent triggers in mid-chat."""

    name: NodeName
    intents: tuple[NodeName, ...] = Field(min_length=1, max_length=20)
    when: Condition | None = None
    goals: tuple[GoalRef, ...] = Field((), max_length=50, description="Asked for first, if they are not known.")
    action: AnyNode = Field(description="An action node, without its `id`.")
    confirm: StrictBool | Text | None = Field(
        None, description="Ask before acting, in these words. Unset, only a call to an API is confirmed here."
    )
    then: NodeName | None = Field(None, description="The flow moves to this node once the action has succeeded.")

    @model_validator(mode="before")
    @classmethod
    def _name_the_action(cls, value: Any) -> Any:
        if isinstance(value, dict) and isinstance(value.get("action"), dict):
            return value | {"action": value["action"] | {"id": value.get("name")}}
        return value


class Edge(Part):
    source: str = Field(alias="from", max_length=200)
    to: str = Field(max_length=200)
    exit: NodeName | None = Field(None, description="Taken only when the node leaves by this exit.")
    when: Condition | None = Field(None, description="The first edge whose condition holds wins over one with none.")


class Workflow(Part):
    """A Lobster workflow. It compiles to a LangGraph StateGraph."""

    slug: Slug = Field(description="What clients pass as `assistant_id`.")
    name: Name
    description: Prose | None = None
    persona: Persona = Persona()
    workers: tuple[Worker, ...] = Field(min_length=1, max_length=limits.WORKERS_PER_WORKFLOW)
    default_worker: NodeName = Field(description="Takes greetings, and whatever no keyword routes.")
    stages: tuple[NodeName, ...] = Field(
        ("discover",), min_length=1, max_length=50, description="It starts in the first."
    )
    goals: tuple[Goal, ...] = Field((), max_length=100)
    variables: tuple[Variable, ...] = Field((), max_length=200)
    intents: tuple[Intent, ...] = Field((), max_length=100)
    side_tasks: tuple[SideTask, ...] = Field((), max_length=50)
    nodes: tuple[AnyNode, ...] = Field((), max_length=limits.NODES_PER_WORKFLOW)
    edges: tuple[Edge, ...] = Field((), max_length=4 * limits.NODES_PER_WORKFLOW)
    layout: dict[NodeName, tuple[Pixels, Pixels]] = Field(
        {},
        max_length=limits.NODES_PER_WORKFLOW,
        description="Where the canvas draws each node. It changes nothing else.",
    )

    @property
    def has_flow(self) -> bool:
        """Whether its threads have instances. A plain desk has no progress to keep."""
        return bool(self.nodes or self.side_tasks or self.goals)

    def inputs(self, variables: dict[str, Any]) -> dict[str, Any]:
        """Variables from outside, if the workflow declares them all as inputs."""
        declared = [variable.name for variable in self.variables if variable.input]
        if refused := [name for name in variables if name not in declared]:
            raise Invalid(
                f"variables.{refused[0]}: not an input of this workflow; it has {', '.join(declared) or 'none'}"
            )
        return variables

    def document(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)
