"""What a tool is, and what it can see."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar
from uuid import UUID

from cryptography.fernet import Fernet

from domain.messages import Message
from domain.state import Memory, Outcome
from domain.tenants import TenantSettings
from domain.words import Screened
from storage.database import Scope

if TYPE_CHECKING:
    from tools.knowledge import Knowledge

Arguments = TypeVar("Arguments")
Action = Callable[[Scope], Awaitable[Outcome]]
OutsideCall = Callable[[str], Awaitable[Outcome]]


class Screen(Protocol):
    def check(self, text: str) -> Screened: ...


class Tenant(Protocol):
    @property
    def screen(self) -> Screen:
        """The word lists that bind it."""


class Run(Protocol):
    """The turn that a tool runs in. Tenant and contact come from here, never from a model's arguments."""

    db: Scope
    thread_id: UUID
    workflow_id: UUID
    contact_id: str
    sandboxed: bool
    now: datetime
    """In the tenant's time zone, from the injected clock. Business rules use this, never SQL's now()."""

    @property
    def tenant(self) -> Tenant: ...

    @property
    def settings(self) -> TenantSettings: ...

    @property
    def cipher(self) -> Fernet: ...

    @property
    def allowed_hosts(self) -> Collection[str]: ...

    @property
    def public_url(self) -> str | None: ...

    def reason(self, key: str, /, **variables: Any) -> str:
        """A reason for staff, in the tenant's language."""

    async def knowledge(self) -> "Knowledge": ...

    async def once(self, key: str, action: Action) -> Outcome: ...

    async def has_done(self, key: str) -> bool: ...

    async def once_outside(self, key: str, call: OutsideCall) -> Outcome:
        """Record the call as pending, make it with an idempotency key, and record its outcome.

        A rerun never calls again: it gets the recorded outcome, which is `pending` if the first try was cut short.
        """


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
    """Its result is worded, when no model does so, by the catalogue entry that the outcome names."""

    name: str
    schema: Mapping[str, Any]
    parse: Callable[[Any], Arguments]
    """Checks a model's arguments, and raises ValueError to refuse them."""
    run: Callable[[Situation, Arguments], Awaitable[Outcome]]
    description: str | None = None
    """Unset, it is the catalogue's `tool.<name>`."""
    from_text: Callable[[str], Arguments] | None = None
    """Its arguments when no model supplies them. Without this, only a model can call it."""
    writes: bool = False
    """A tool that only reads is run before the draft, so that the model need not ask for it."""
    brief: Callable[[dict[str, Any]], dict[str, Any]] = lambda data: data
    """The part of its result that the session keeps."""
