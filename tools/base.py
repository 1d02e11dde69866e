"""What a tool is, and what it can see."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar
from uuid import UUID

from pydantic import BaseModel

from domain.messages import Message
from domain.state import Act, Memory, Outcome
from storage.database import Scope

if TYPE_CHECKING:
    from tools.knowledge import Knowledge

Arguments = TypeVar("Arguments", bound=BaseModel)
Action = Callable[[Scope], Awaitable[Outcome]]


class Run(Protocol):
    """The turn that a tool runs in. Tenant and contact come from here, never from a model's arguments."""

    db: Scope
    thread_id: UUID
    contact_id: str

    async def knowledge(self) -> "Knowledge": ...

    async def once(self, key: str, action: Action, *, to_tell: bool = True) -> Outcome: ...


@dataclass(frozen=True, slots=True)
class Situation:
    run: Run
    text: str
    messages: Sequence[Message]
    memory: Memory
    outcomes: Sequence[Outcome]

    def key(self, task: str) -> str:
        """The same when a lost turn is run again, and different in the next round."""
        return f"{task}:{self.memory.get('rounds', 0)}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Tool(Generic[Arguments]):
    """Its description is the catalogue's `tool.<name>`, and `answer.<name>` words its result."""

    name: str
    arguments: type[Arguments]
    run: Callable[[Situation, Arguments], Awaitable[Outcome]]
    from_text: Callable[[str], Arguments]
    """Its arguments when no model supplies them."""
    writes: bool = False
    """A tool that only reads is run before the draft, so that the model need not ask for it."""
    proves: Callable[[dict[str, Any]], Iterable[Act]] = lambda _data: ()
    """What a reply may then say has happened."""
    brief: Callable[[dict[str, Any]], dict[str, Any]] = lambda data: data
    """The part of its result that the session keeps."""
