"""Accepting runs, and seeing that each thread's runs are done in order by exactly one process."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from checkpoints import leases
from checkpoints.leases import Claim, Lease, LeaseLost
from domain.access import Caller
from domain.errors import LobsterError, Unavailable
from domain.messages import Message
from domain.state import new_session
from graphs.accept import accept
from graphs.admission import Admission
from graphs.cancel import Action, cancel
from graphs.metrics import Metrics
from graphs.progress import Cancelled, Event, Finished, Progress
from graphs.runner import run_turn
from graphs.services import Services
from graphs.snapshot import Snapshot
from storage import runs, threads
from storage.database import Scope
from storage.runs import NewRun

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
RENEW_SECONDS = leases.LEASE_SECONDS / 4
DRAIN_SECONDS = 20


class RunFailed(LobsterError):
    """The run could not even be handed off."""


@dataclass(frozen=True, slots=True)
class Submitted:
    run_id: UUID
    events: AsyncIterator[Event]
    """Ends with `Finished`. The run goes on whether or not anyone reads this."""


class Engine:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.ticket_made = asyncio.Event()
        self._progress = Progress()
        self.metrics = Metrics()
        self.admission = Admission(services)
        self._driven = defaultdict[UUID, Counter[UUID]](Counter)
        self._drivers: set[asyncio.Task[object]] = set()
        self._held: dict[Lease, UUID] = {}

    async def submit(
        self, caller: Caller, tenant: Snapshot, thread_id: UUID, run: NewRun, messages: Sequence[Message]
    ) -> Submitted:
        """Store the messages and their run. Once this returns, they will be answered."""
        await self.admission.admit(tenant, len(self._driven[tenant.id]))
        db = self.services.db.scope(tenant.id)
        run_id, claim, cancelled = await accept(db, caller, thread_id, run, messages)
        self._tell_cancelled(cancelled)
        events = self.watch(db, thread_id, run_id, fresh=run_id == run.id)
        if claim:
            self._start(db, thread_id, claim)
        return Submitted(run_id, events)

    def watch(self, db: Scope, thread_id: UUID, run_id: UUID, *, fresh: bool = False) -> AsyncIterator[Event]:
        """A run's progress from now on. Of a run that another process does, only the end is seen."""
        queue = self._progress.subscribe(run_id)

        async def events() -> AsyncIterator[Event]:
            event: Event | None = None if fresh else await _stored_result(db, thread_id, run_id)
            while not isinstance(event, Finished):
                try:
                    async with asyncio.timeout(POLL_SECONDS):
                        event = await queue.get()
                except TimeoutError:
                    if run_id not in self._held.values():
                        with suppress(Unavailable):
                            event = await _stored_result(db, thread_id, run_id)
                    continue
                if isinstance(event, Cancelled):
                    event = await _stored_result(db, thread_id, run_id)
                elif not isinstance(event, Finished):
                    yield event
            yield event

        return events()

    def follow(self, db: Scope, thread_id: UUID, run_id: UUID) -> Submitted:
        """Start a run that a signal has stored, and watch it."""
        events = self.watch(db, thread_id, run_id)
        self.wake(db, thread_id)
        return Submitted(run_id, events)

    async def cancel(self, db: Scope, thread_id: UUID, run_id: UUID, action: Action) -> bool:
        """False when the run is over, or does not answer messages. A turn under way runs out, but cannot commit."""

        async def work(tx: Scope) -> list[UUID]:
            await threads.last_turn(tx, thread_id)
            return await cancel(tx, thread_id, action, only=run_id)

        self._tell_cancelled(cancelled := await db.atomically(work))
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

    def forever(self) -> list[Coroutine[Any, Any, None]]:
        return [self._keep_leases()]

    async def _keep_leases(self) -> None:
        while True:
            seen = set(self._held)
            await asyncio.sleep(RENEW_SECONDS)
            if slow := seen & self._held.keys():
                with suppress(Unavailable):
                    await leases.renew(self.services.db, slow)

    async def drain(self) -> None:
        """Let running turns finish. Those that take too long are left for the sweep of the next process."""
        if self._drivers:
            _, late = await asyncio.wait(self._drivers, timeout=DRAIN_SECONDS)
            for driver in late:
                driver.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _start(self, db: Scope, thread_id: UUID, claim: Claim | None) -> None:
        self._driven[db.tenant_id][thread_id] += 1
        self._spawn(self._drive(db, thread_id, claim))

    def _spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._drivers.add(task)
        task.add_done_callback(self._drivers.discard)

    def _tell_cancelled(self, run_ids: Sequence[UUID]) -> None:
        for run_id in run_ids:
            self._progress.publish(run_id, Cancelled())

    async def _drive(self, db: Scope, thread_id: UUID, claim: Claim | None) -> None:
        try:
            while claim := claim or await leases.claim_next(db, thread_id):
                if not await self._run(db, claim):
                    break
                claim = None
        except Exception:
            log.exception("Thread %s is left for the sweep", thread_id)
        finally:
            driven = self._driven[db.tenant_id]
            driven[thread_id] -= 1
            if not driven[thread_id]:
                del driven[thread_id]

    async def _run(self, db: Scope, claim: Claim) -> bool:
        """Whether the thread may have more runs to do."""
        self._held[claim.lease] = claim.run_id
        try:
            async with self.admission.slot(db.tenant_id):
                committed = await run_turn(self.services, claim, self._progress)
        except LeaseLost:
            return True
        finally:
            del self._held[claim.lease]
        if committed.made_ticket:
            self.ticket_made.set()
        return committed.more_waiting


async def _stored_result(db: Scope, thread_id: UUID, run_id: UUID) -> Finished | None:
    row = await runs.result(db, thread_id, run_id)
    if row["status"] == "error":
        raise RunFailed("the run failed; its messages are stored, and the next turn will read them")
    if row["status"] == "pending":
        return None
    return Finished({"messages": row["messages"], "session": row["session"] or new_session()})
