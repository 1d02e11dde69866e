"""The workflow document: a tenant's persona and workers."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from domain import limits
from domain.rules import Phrase
from domain.state import HUMAN, State
from domain.tenants import Name, Slug

# The graph's own nodes, the route to a person, and the keys of its state.
RESERVED_NAMES = frozenset({"supervisor", "side_tasks", "review", "handoff", HUMAN, *State.__annotations__})

NodeName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.TEMPLATE_CHARS)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Persona(_Part):
    brand: Name | None = Field(None, description="Unset, it is the tenant's name.")
    style: Prose | None = Field(None, description="How the assistant should sound.")


class Worker(_Part):
    name: NodeName = Field(description="Its node in the graph, and its `route`.")
    duty: Prose = Field(description="What it handles. The routing model chooses a worker by this.")
    tools: tuple[NodeName, ...] = Field((), max_length=20, description="The only tools that it can call.")
    keywords: tuple[Phrase, ...] = Field(
        (), max_length=500, description="Route here when no model does. If several workers match, the last one wins."
    )
    prompt: Prose | None = Field(None, description="Its own instructions, in place of the catalogue's.")


class Workflow(_Part):
    """A Lobster workflow. It compiles to a LangGraph StateGraph."""

    slug: Slug = Field(description="What clients pass as `assistant_id`.")
    name: Name
    description: Prose | None = None
    persona: Persona = Persona()
    workers: tuple[Worker, ...] = Field(min_length=1, max_length=limits.WORKERS_PER_WORKFLOW)
    default_worker: NodeName = Field(description="Takes greetings, and whatever no keyword routes.")

    @model_validator(mode="after")
    def _names_are_usable(self) -> Self:
        names = [worker.name for worker in self.workers]
        for name in names:
            if name in RESERVED_NAMES:
                raise ValueError(f"worker `{name}`: the graph itself uses this name; choose another")
            if names.count(name) > 1:
                raise ValueError(f"worker `{name}` is declared twice; rename or remove one")
        if self.default_worker not in names:
            raise ValueError(f"default_worker `{self.default_worker}` is not a worker; use one of {', '.join(names)}")
        return self
