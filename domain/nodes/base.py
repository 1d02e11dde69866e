"""What every node type's model has. One model gives a type its validation, JSON Schema and documentation."""

from collections.abc import Collection
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from domain.times import Duration

NodeName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]*(_[a-z0-9]+)*$", max_length=40)]


class VariableName(str):
    """Marks a field whose value names a variable that the node sets, so that the check knows it is defined."""


class GoalName(str):
    """Marks a field whose value must name one of the workflow's goals."""

    TYPES: ClassVar[tuple[str, ...]] = ()
    """The types that the goal can have. With none, it can have any."""


class DateGoalName(GoalName):
    TYPES = ("date",)


class PartyGoalName(GoalName):
    TYPES = ("party", "integer")


class AmountGoalName(GoalName):
    TYPES = ("money", "integer")


Sets = Annotated[NodeName, AfterValidator(VariableName)]
GoalRef = Annotated[NodeName, AfterValidator(GoalName)]
DateGoalRef = Annotated[NodeName, AfterValidator(DateGoalName)]
PartyGoalRef = Annotated[NodeName, AfterValidator(PartyGoalName)]
AmountGoalRef = Annotated[NodeName, AfterValidator(AmountGoalName)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)


class Node(Part):
    """A type's docstring describes it to authors."""

    EXITS: ClassVar[tuple[str, ...]] = ()
    """Good ends. With no edge for such an exit, the ordinary edges are followed."""
    SETBACKS: ClassVar[tuple[str, ...]] = ()
    """Other ends. With no edge for one, the instance completes; after `failed`, a person is fetched too."""
    IS_ACTION: ClassVar[bool] = False
    """It can be a side task's action."""
    MAY_SPEND: ClassVar[bool] = False
    """It could spend money without asking the customer itself, so as a side task it is confirmed first."""

    id: NodeName
    type: str
    name: str | None = Field(None, max_length=100, description="Its label for people.")
    stage: NodeName | None = Field(None, description="The session enters this stage here.")
    jumps: tuple[NodeName, ...] = Field((), max_length=20, description="Nodes that a model may send the flow to.")

    def exits(self) -> Collection[str]:
        return self.EXITS

    def setbacks(self) -> Collection[str]:
        return (*self.SETBACKS, "failed")

    def always_waits(self) -> bool:
        """Whether every visit ends the turn, so that a loop through this node cannot spin."""
        return False


class Waiting(Node):
    timeout: Duration | None = Field(None, description="Leave by the exit `timeout` after waiting this long.")

    def setbacks(self) -> Collection[str]:
        return (*super().setbacks(), *(["timeout"] if self.timeout else []))


class MultiRound(Waiting):
    """The engine leaves such a node by `cancelled` when the customer cancels, and by `exhausted` after its rounds."""

    max_rounds: int = Field(10, ge=1, le=1000, description="Customer messages before it leaves by `exhausted`.")

    def exits(self) -> Collection[str]:
        return (*super().exits(), "exhausted")

    def setbacks(self) -> Collection[str]:
        return (*super().setbacks(), "cancelled")
