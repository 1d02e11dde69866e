"""One turn's runtime context: what its nodes can reach, and what it holds back for the commit."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID, uuid4, uuid5
from zoneinfo import ZoneInfo

from cryptography.fernet import Fernet

from checkpoints import leases
from checkpoints.leases import Lease
from domain.contacts import Contact
from domain.flow import LogEntry, Trigger
from domain.media import Unread
from domain.models import ModelSpec, Scene, Tier, Usage
from domain.state import Outcome, State
from domain.tenants import LatencyMode, TenantSettings
from domain.text import Language
from domain.tickets import Pack
from domain.workflow import Workflow
from graphs import asking
from graphs.services import Services
from graphs.snapshot import Chains, Snapshot
from storage import actions, memories
from storage.database import Scope, Write
from storage.outbox import Outgoing
from tools.base import Action, OutsideCall
from tools.knowledge import Knowledge

T = TypeVar("T")

_NOT_A_MESSAGE = ("timer", "event", "step")


@dataclass(kw_only=True)
class Turn:
    services: Services
    db: Scope
    tenant: Snapshot
    workflow: Workflow
    workflow_id: UUID
    chains: Chains
    thread_id: UUID
    contact_id: str
    sandboxed: bool
    on_channel: bool = False
    contact_version: int = 0
    """It moves whenever the contact's row is written."""
    speaks_in: Scene = "reply"
    """The scene that writes to the customer."""
    lease: Lease | None = None
    """None where another server keeps the thread, as under `langgraph dev`."""
    trigger: Trigger = field(default_factory=Trigger)
    untold: list[Outcome] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    """The ids of our messages that the channel did not deliver."""
    giving_up: bool = False
    unread: Unread | None = None
    """Why some of the messages' media are still not in words."""

    now: datetime = field(init=False)
    language: Language = field(init=False)
    contact: Contact = field(init=False)
    """Loaded only for a workflow that has a flow."""

    usage: list[Usage] = field(default_factory=list)
    ticket: Pack | None = None
    told: list[str] = field(default_factory=list)
    log: list[LogEntry] = field(default_factory=list)
    spoken: dict[str, str] = field(default_factory=dict)
    """The nodes whose wording was used, each with its arm's label if it is in an A/B test."""
    writes: list[Write] = field(default_factory=list)
    outreach: Outgoing | None = None
    _knowledge: Knowledge | None = None
    _started: list[tuple[object, asyncio.Task[Any]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.now = self.services.clock().astimezone(ZoneInfo(self.settings.timezone))
        self.language = self.settings.language
        # Outreach alone leaves nothing to remember. It is summarised with whatever the customer says next.
        if self.settings.memory.enabled and not self.sandboxed and self.is_answering:
            self.writes.append(memories.heard(self.thread_id, self.contact_id, self.now, self.settings.memory))

    @property
    def is_answering(self) -> bool:
        return self.trigger.keys().isdisjoint(_NOT_A_MESSAGE)

    @property
    def brand(self) -> str:
        return self.workflow.persona.brand or self.tenant.name

    @property
    def settings(self) -> TenantSettings:
        return self.tenant.settings

    @property
    def mode(self) -> LatencyMode:
        return self.settings.latency_mode or self.services.latency_mode

    @property
    def may_reword(self) -> bool:
        return self.settings.personalisation and self.mode != "fast"

    @property
    def cipher(self) -> Fernet:
        return self.services.cipher

    @property
    def allowed_hosts(self) -> Collection[str]:
        return self.services.allowed_hosts

    @property
    def public_url(self) -> str | None:
        return self.services.public_url

    def chain(self, scene: Scene, tier: Tier = "standard") -> tuple[ModelSpec, ...]:
        return self.chains.get((scene, tier), ())

    def say(self, state: State, key: str, /, **variables: Any) -> str:
        """A catalogue entry in the customer's language."""
        return self.tenant.prompts.render(key, state["memory"]["language"], **variables | {"brand": self.brand})

    def worded(self, node_id: str, source: str) -> str:
        arm, experiment = "", self.tenant.experiments.get((self.workflow_id, node_id))
        if experiment and self.settings.personalisation and not self.sandboxed:
            source, arm = experiment.serve(source, self.language, self.contact_id, self.contact["segments"])
        self.spoken[node_id] = arm or self.spoken.get(node_id, "")
        return source

    def reason(self, key: str, /, **variables: Any) -> str:
        """A reason for staff, in the tenant's language."""
        return self.tenant.prompts.render(f"reason.{key}", self.settings.language, brand=self.brand, **variables)

    async def knowledge(self) -> Knowledge:
        self._knowledge = self._knowledge or (await self.services.knowledge(self.tenant)).for_one_turn()
        return self._knowledge

    async def process(self, instructions: str, material: str, parse: Callable[[dict[str, Any]], T]) -> T | None:
        return await asking.process(self, instructions, material, parse)

    async def compose(self, instructions: str, facts: Mapping[str, Any]) -> str | None:
        return await asking.compose(self, instructions, facts)

    async def once(self, key: str, action: Action) -> Outcome:
        """Do a business action and commit it now, or return what it gave when it was done before."""

        async def perform(tx: Scope) -> Outcome:
            return {**await tx.atomically(action, roll_back=self.sandboxed), "key": key}

        async def perform_and_record(tx: Scope) -> Outcome:
            if self.lease is None:
                return await perform(tx)
            await leases.confirm(tx, self.lease)
            if (outcome := await actions.find(tx, self.thread_id, key)) is None:
                outcome = await perform(tx)
                await tx.write(actions.recorded(self.thread_id, outcome))
            return outcome

        return await self.db.atomically(perform_and_record)

    async def has_done(self, key: str) -> bool:
        return await actions.find(self.db, self.thread_id, key) is not None

    async def once_outside(self, key: str, call: OutsideCall) -> Outcome:
        attempt = str(uuid4())

        async def announce(_tx: Scope) -> Outcome:
            return {"task": "outside", "status": "pending", "data": {"attempt": attempt}, "private": True}

        if (recorded := await self.once(key, announce))["data"].get("attempt") != attempt:
            return recorded
        outcome: Outcome = {**await call(str(uuid5(self.thread_id, f"{self.db.tenant_id}:{key}"))), "key": key}
        if self.lease:  # Whoever holds the lease by now, the call was made.
            await self.db.write(actions.recorded(self.thread_id, outcome))
        return outcome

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
