"""A sandboxed thread with its own clock, and its own view of the tenant's data."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from uuid import UUID, uuid4

from checkpoints import leases
from domain.access import Caller
from domain.errors import Conflict
from domain.flow import HANDED_BACK, Event, Trigger, new_flow
from domain.messages import CustomerMessage
from domain.models import Usage
from domain.scenarios import OrderAction, Seen, SetUp
from domain.state import Values
from domain.tenants import TenantSettings
from domain.times import later, next_at
from domain.workflow import Workflow
from evals.scenarios.set_up import furnish, replaced_by
from graphs.accept import accept
from graphs.feeds import Feed
from graphs.runner import run_turn
from graphs.services import Services
from graphs.snapshot import Published, Snapshot
from storage import instances, rehearsal, sales, signals, starts, threads, timers, usage
from storage.database import Database
from storage.runs import NewRun
from tools import fulfilment
from tools.expiry import expire_orders
from tools.indexing import Indexes
from tools.payments.till import Till

OPENING = time(10)
WAKINGS_A_WAIT = 200
TURNS_A_WAKING = 50


class _Services(Services):
    """The process's gateway and caches, over a rehearsal, one fixed snapshot and a clock that stands still."""

    def __init__(self, live: Services, db: Database, tenant: Snapshot, now: datetime, *, own_knowledge: bool) -> None:
        vars(self).update(vars(live))
        self._live, self._tenant, self.now = live, tenant, now
        self.db, self.clock = db, lambda: self.now
        if own_knowledge:
            self.indexes, self.vectors = Indexes(db), None

    async def snapshot(self, tenant_id: UUID, version: int | None = None) -> Snapshot:
        return self._tenant

    async def has_budget(self, tenant: Snapshot) -> bool:
        return await self._live.has_budget(tenant)


class Stage:
    """Each action answers with what came of it. Use it from one task."""

    def __init__(self, services: _Services, tenant: Snapshot, setup: SetUp) -> None:
        (self._assistant,) = tenant.assistants
        self.brand = self._assistant.workflow.persona.brand or tenant.name
        self.thread_id = uuid4()
        # A contact of its own, so that no real one's memory is read and no real one's row is locked.
        self._contact_id = f"scenario-{self.thread_id.hex}"
        self.usage: list[Usage] = []
        self._services, self._tenant, self._setup = services, tenant, setup
        self._db, self._staff = services.db.scope(tenant.id), Caller(tenant.id, "admin")
        self._inputs = self._assistant.workflow.inputs(setup.variables)
        self._turns: list[Values] = []
        self._last = Seen()
        self._known: set[str] = set()
        """The ids of replies and the keys of actions that earlier steps have shown."""

    @property
    def today(self) -> date:
        return self._services.now.date()

    async def open(self) -> None:
        contact_id = self._contact_id
        await threads.create(self._db, self._staff, self.thread_id, {"contact_id": contact_id, "sandbox": True})
        await furnish(self._db, self._setup, contact_id, self._tenant.settings.zone)

    async def say(self, text: str) -> Seen:
        run = NewRun(self._assistant.id, trigger=Trigger(variables=self._inputs) if self._inputs else Trigger())
        self._inputs = {}
        thread = await threads.lock(self._db, self._staff, self.thread_id)
        message = CustomerMessage(content=text).stored()
        await self._run((await accept(self._db, thread, run, [message], self._assistant.workflow.slug)).claim)
        return await self.settle()

    async def begin(self) -> Seen:
        """As a tag or a schedule starts it, so quiet hours hold it back."""
        ids, inputs, self._inputs = (self.thread_id, self._assistant.id, self._contact_id), self._inputs, {}
        timer = starts.first_timer(self._services.now, "marketing")
        flow = new_flow(inputs, timer)
        await self._db.write(instances.saved(*ids, self._assistant.version, flow), timers.replaced(*ids, timer))
        return await self.wait(timedelta(0))

    async def wait(self, duration: timedelta) -> Seen:
        services, db = self._services, self._services.db
        end = later(services.now, duration)
        for _ in range(WAKINGS_A_WAIT):
            if (due := await rehearsal.next_due(db)) is None or due > end:
                services.now = end
                return await self.settle()
            services.now = max(services.now, due)
            await expire_orders(db, services.now)
            for timer in await timers.take_due(db, services.now, WAKINGS_A_WAIT):
                fired = Trigger(timer=str(timer["token"]), stopped=timer["purpose"] == "stopped")
                await signals.trigger(self._db, self.thread_id, NewRun(self._assistant.id, trigger=fired))
            await self._run()
        raise Conflict(f"the workflow woke more than {WAKINGS_A_WAIT} times in one wait")

    async def send(self, event: Event) -> Seen:
        await signals.send(self._db, self.thread_id, self._assistant.id, event)
        return await self.settle()

    async def act_on_order(self, action: OrderAction) -> Seen:
        """`pay` pays what is due next: all of it, or the deposit and then the balance."""
        if (number := await rehearsal.last_order(self._services.db)) is None:
            raise Conflict(f"there is no order to {action}")
        order = await sales.lock(self._db, number)
        if action != "pay":
            await fulfilment.move(self._db, order, action)
        elif not order["deposit"]:
            await fulfilment.pay(self._db, self._till(), order, "full", order["total"])
        elif "deposit" in order["payments"]:
            await fulfilment.pay(self._db, self._till(), order, "balance", order["total"] - order["deposit"])
        else:
            await fulfilment.pay(self._db, self._till(), order, "deposit", order["deposit"])
        return await self.settle()

    async def hand_back(self) -> Seen:
        if not self._last.handoff:
            raise Conflict("no person has the thread")
        await self._db.write(threads.owner_changed(self.thread_id, None))
        await signals.send_to_thread(self._db, self.thread_id, {"name": HANDED_BACK, "data": {}})
        self._last = replace(self._last, handoff=False)
        return await self.settle()

    async def settle(self) -> Seen:
        """Do the runs that are waiting, and gather the turns since the last step."""
        await self._run()
        seen = replace(self._last, replies=[], outcomes=[])
        for values in self._turns:
            session, ours = values["session"], [message for message in values["messages"] if message["type"] == "ai"]
            seen = Seen(
                replies=seen.replies + [message["content"] for message in ours if message["id"] not in self._known],
                outcomes=seen.outcomes + [each for each in session["outcomes"] if each.get("key") not in self._known],
                route=session["route"],
                decided_by=session["decided_by"],
                stage=session["stage"],
                goals=session["goals"],
                handoff=session["handoff"] is not None,
            )
            self._known |= {m["id"] for m in ours} | {each["key"] for each in session["outcomes"] if "key" in each}
        self._turns = []
        self._last = replace(seen, node=await rehearsal.node_of(self._db, self.thread_id))
        return self._last

    async def _run(self, claim: leases.Claim | None = None) -> None:
        feed = Feed(self._tenant.id, self.thread_id, None, "")
        for _ in range(TURNS_A_WAKING):
            if (claim := claim or await leases.claim_next(self._db, self.thread_id)) is None:
                return
            if finished := (await run_turn(self._services, claim, feed)).finished:
                self._turns.append(finished.values)
                self.usage += finished.usage
            claim = None
        raise Conflict(f"the workflow woke itself more than {TURNS_A_WAKING} times in a row")

    def _till(self) -> Till:
        tenant, services = self._tenant, self._services

        def say(key: str, /, **variables: object) -> str:
            return tenant.prompts.render(key, tenant.settings.language, brand=self.brand, **variables)

        return Till(
            db=self._db, cipher=services.cipher, allowed_hosts=(), clock=services.clock, public_url=None, say=say
        )


@asynccontextmanager
async def open_stage(
    live: Services, tenant: Snapshot, workflow: Workflow, setup: SetUp, start: datetime | None = None
) -> AsyncIterator[Stage]:
    """`start` is on the tenant's clock. Only the model calls outlast the stage: they are real, so they are billed."""
    settings = TenantSettings.model_validate(tenant.settings.model_dump() | setup.settings)
    zone, own = settings.zone, live.db.scope(tenant.id)
    now = start.replace(tzinfo=zone) if start else next_at(live.clock().astimezone(zone), OPENING)
    # An id of its own keeps tags and schedules, which name published workflows, from starting it a second time.
    row = {"id": uuid4(), "version": 1, "document": workflow.document(), "created_at": now, "updated_at": now}
    tenant = replace(tenant, settings=settings, assistants=[Published.of(row)])
    stage = None
    try:
        async with rehearsal.rehearsal(own, replaced_by(setup)) as db:
            stage = Stage(_Services(live, db, tenant, now, own_knowledge=setup.knowledge is not None), tenant, setup)
            await stage.open()
            yield stage
    finally:
        if stage and stage.usage:
            await own.write(usage.recorded(stage.thread_id, stage.usage))
