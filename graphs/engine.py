"""Accepting runs, and seeing that each thread's runs are done in order by exactly one process."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from checkpoints import leases
from checkpoints.leases import Claim, Lease, LeaseLost
from domain.access import Caller
from domain.errors import NotFound, Unavailable
from domain.messages import Message
from graphs.accept import Accepted, Sending, accept, accept_postponed, postpone
from graphs.admission import Admission
from graphs.cancel import Action, cancel
from graphs.feeds import Feed, Feeds
from graphs.metrics import Metrics
from graphs.progress import Submitted
from graphs.runner import Committed, run_turn
from graphs.services import Services
from graphs.snapshot import Snapshot
from graphs.watching import watch_run, watch_thread
from storage import runs, threads
from storage.channel_work import Lane
from storage.database import Scope
from storage.runs import NewRun

log = logging.getLogger(__name__)

RENEW_SECONDS = leases.LEASE_SECONDS / 4
DRAIN_SECONDS = 20


class Engine:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.ticket_made = asyncio.Event()
        self.bells = defaultdict[Lane, asyncio.Event](asyncio.Event)
        """Setting one has this process look for channel work at once."""
        self.metrics = Metrics()
        self.admission = Admission(services)
        self.feeds = Feeds(services.db, services.redis)
        self._driven = defaultdict[UUID, set[UUID]](set)
        self._drivers: set[asyncio.Task[object]] = set()
        self._held: set[Lease] = set()

    async def submit(
        self,
        caller: Caller,
        tenant: Snapshot,
        thread_id: UUID,
        run: NewRun,
        messages: Sequence[Message],
        due_at: datetime | None = None,
    ) -> Submitted:
        """Store the messages and their run. Once this returns, they will be answered."""
        return (await self.submit_all(caller, tenant, [Sending(thread_id, run, messages, due_at)]))[0]

    async def submit_all(self, caller: Caller, tenant: Snapshot, sendings: Sequence[Sending]) -> list[Submitted]:
        """Store all of the runs, or none."""
        for _ in sendings:
            await self.admission.admit(tenant, len(self._driven[tenant.id]))
        db = self.services.db.scope(tenant.id)

        async def store(
            tx: Scope, thread_id: UUID, run: NewRun, said: Sequence[Message], due: datetime | None
        ) -> Accepted:
            thread = await threads.lock(tx, caller, thread_id)
            if due:
                return await postpone(tx, thread, run, said, due)
            return await accept(tx, thread, run, said, tenant.assistant(run.workflow_id).workflow.slug)

        async def store_all(tx: Scope) -> list[Accepted]:
            return [await store(tx, *each) for each in sendings]

        submitted = []
        for each, (run_id, turn, claim) in zip(sendings, await db.atomically(store_all), strict=True):
            feed = self.feeds.of(tenant.id, each.thread_id)
            feed.announce(wrote=True)
            if claim:
                self._start(db, each.thread_id, claim)
            submitted.append(watch_run(db, feed, run_id, turn, is_new=bool(claim) and run_id == each.run.id))
        return submitted

    def watch(self, db: Scope, thread_id: UUID, run_id: UUID, turn: int = 0) -> Submitted:
        """A run from its start, whichever process does it."""
        return watch_run(db, self.feeds.of(db.tenant_id, thread_id), run_id, turn)

    def watch_thread(self, db: Scope, thread_id: UUID, after: int | None = None) -> AsyncIterator[Submitted]:
        """Each turn after one, for ever. With none given, from the oldest unfinished run, or else from now."""
        return watch_thread(db, self.feeds.of(db.tenant_id, thread_id), after)

    def follow(self, db: Scope, thread_id: UUID, run_id: UUID, turn: int = 0) -> Submitted:
        """Start a run that a signal has stored, and watch it."""
        self.wake(db, thread_id)
        return self.watch(db, thread_id, run_id, turn)

    async def cancel(self, db: Scope, thread_id: UUID, run_id: UUID, action: Action) -> bool:
        """False when the run is over, or is a timer or an event. A turn under way runs out, but cannot commit."""

        async def work(tx: Scope) -> list[UUID]:
            await threads.last_turn(tx, thread_id)
            return await cancel(tx, thread_id, action, only=run_id)

        cancelled = await db.atomically(work)
        self.wake(db, thread_id)
        return bool(cancelled)

    def cancel_soon(self, db: Scope, thread_id: UUID, run_id: UUID) -> None:
        """For a caller that is being cancelled itself, and so cannot wait."""
        self._spawn(self.cancel(db, thread_id, run_id, "interrupt"))

    def wake(self, db: Scope, thread_id: UUID) -> None:
        """Do the thread's unfinished runs, if it has any and nobody holds its lease."""
        self._start(db, thread_id, None)

    async def sweep(self) -> None:
        for row in await runs.abandoned_threads(self.services.db):
            if row["thread_id"] not in self._driven[row["tenant_id"]]:
                self.wake(self.services.db.scope(row["tenant_id"]), row["thread_id"])

    async def start_postponed(self) -> None:
        for kept in await runs.come_due(self.services.db, self.services.clock()):
            db, tenant = self.services.db.scope(kept["tenant_id"]), await self.services.snapshot(kept["tenant_id"])
            slug = next((each.workflow.slug for each in tenant.assistants if each.id == kept["workflow_id"]), "")
            with suppress(NotFound):
                accepted = await db.atomically(partial(accept_postponed, kept=kept, slug=slug))
                self._start(db, kept["thread_id"], accepted and accepted.claim)

    def forever(self) -> list[Coroutine[Any, Any, None]]:
        return [self._keep_leases(), *self.feeds.forever()]

    async def _keep_leases(self) -> None:
        while True:
            seen = set(self._held)
            await asyncio.sleep(RENEW_SECONDS)
            if slow := seen & self._held:
                with suppress(Unavailable):
                    # Another process may have cancelled the run, and its watchers here need not wait for the model.
                    for lost in await leases.renew(self.services.db, slow):
                        self.feeds.of(lost.tenant_id, lost.thread_id).notice(wrote=True)

    async def drain(self) -> None:
        """Let running turns finish. Those that take too long are left for the sweep of the next process."""
        if self._drivers:
            _, late = await asyncio.wait(self._drivers, timeout=DRAIN_SECONDS)
            for driver in late:
                driver.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _start(self, db: Scope, thread_id: UUID, claim: Claim | None) -> None:
        feed = self.feeds.of(db.tenant_id, thread_id)
        feed.drivers += 1
        self._driven[db.tenant_id].add(thread_id)
        self._spawn(self._drive(db, thread_id, feed, claim))

    def _spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._drivers.add(task)
        task.add_done_callback(self._drivers.discard)

    async def _drive(self, db: Scope, thread_id: UUID, feed: Feed, claim: Claim | None) -> None:
        try:
            while claim := claim or await leases.claim_next(db, thread_id):
                if not await self._run(db, claim, feed):
                    break
                feed.announce(wrote=True)
                claim = None
        except Exception:
            log.exception("Thread %s is left for the sweep", thread_id)
        finally:
            feed.drivers -= 1
            if not feed.drivers:
                self._driven[db.tenant_id].remove(thread_id)
            feed.announce(wrote=True)

    async def _run(self, db: Scope, claim: Claim, feed: Feed) -> bool:
        """Whether the thread may have more runs to do."""
        self._held.add(claim.lease)
        began, committed = time.perf_counter(), Committed(more_waiting=True)
        try:
            with suppress(LeaseLost):
                async with self.admission.slot(db.tenant_id):
                    committed = await run_turn(self.services, claim, feed)
        finally:
            self._held.remove(claim.lease)
        self.metrics.turn_ended(claim, time.perf_counter() - began, committed.finished)
        if committed.made_ticket:
            self.ticket_made.set()
        if claim.on_channel:
            self.bells["send"].set()
        return committed.more_waiting
