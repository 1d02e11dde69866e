"""One turn's runtime context: what its nodes can reach, and what it holds back for the commit."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import UUID

from checkpoints import leases
from checkpoints.leases import Lease
from domain.models import ModelSpec, Scene, Tier, Usage
from domain.state import Outcome, State
from domain.tickets import Pack
from domain.workflow import Workflow
from graphs.services import Services
from graphs.snapshot import Chains, Snapshot
from storage import actions
from storage.database import Scope
from tools.base import Action
from tools.knowledge import Knowledge

T = TypeVar("T")


@dataclass(kw_only=True)
class Turn:
    services: Services
    db: Scope
    tenant: Snapshot
    workflow: Workflow
    chains: Chains
    thread_id: UUID
    contact_id: str
    sandboxed: bool
    lease: Lease | None = None
    """None where another server keeps the thread, as under `langgraph dev`."""
    untold: list[Outcome] = field(default_factory=list)
    giving_up: bool = False

    usage: list[Usage] = field(default_factory=list)
    ticket: Pack | None = None
    told: list[str] = field(default_factory=list)
    _started: list[tuple[object, asyncio.Task[Any]]] = field(default_factory=list)

    def chain(self, scene: Scene, tier: Tier = "standard") -> tuple[ModelSpec, ...]:
        return self.chains.get((scene, tier), ())

    def say(self, state: State, key: str, /, **variables: Any) -> str:
        """A catalogue entry in the customer's language."""
        return self.tenant.prompts.render(key, state["memory"]["language"], brand=self.brand, **variables)

    def reason(self, key: str, /, **variables: Any) -> str:
        """A reason for staff, in the tenant's language."""
        return self.tenant.prompts.render(f"reason.{key}", self.tenant.settings.language, brand=self.brand, **variables)

    @property
    def brand(self) -> str:
        return self.workflow.persona.brand or self.tenant.name

    async def knowledge(self) -> Knowledge:
        return await self.services.knowledge(self.tenant)

    async def once(self, key: str, action: Action, *, to_tell: bool = True) -> Outcome:
        """Do a business action and commit it now, or return what it gave when it was done before."""

        async def perform(tx: Scope) -> Outcome:
            return {**await tx.atomically(action, roll_back=self.sandboxed), "key": key}

        async def perform_and_record(tx: Scope) -> Outcome:
            if self.lease is None:
                return await perform(tx)
            await leases.confirm(tx, self.lease)
            if (outcome := await actions.find(tx, self.thread_id, key)) is None:
                outcome = await perform(tx)
                await tx.write(actions.recorded(self.thread_id, outcome, to_tell=to_tell))
            return outcome

        return await self.db.atomically(perform_and_record)

    def shared(self, key: object, work: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Task[T]:
        """Start work, unless this turn has started work with an equal key already."""
        for started, task in self._started:
            if started == key:
                return task
        task = asyncio.create_task(work())
        self._started.append((key, task))
        return task

    async def close(self) -> None:
        """Stop whatever was started on a guess and never needed."""
        while self._started:
            _, task = self._started.pop()
            if task.cancel():
                await asyncio.wait([task])
            if not task.cancelled():
                task.exception()
