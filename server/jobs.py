"""Work that a server does between turns. Each job finds its work in the database, so a restart loses none."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from uuid import UUID

from procrastinate import App, RetryStrategy

from domain.discovery import modules_in
from domain.errors import NotFound, RunFailed, Unavailable
from domain.flow import Trigger
from graphs.engine import DRAIN_SECONDS, Engine
from graphs.pacing import lull
from server import chores
from storage import jobs, signals, timers
from storage.database import Database
from storage.runs import NewRun
from tools.expiry import expire_orders
from tools.schedules import start_scheduled

log = logging.getLogger(__name__)

# Outreach turns that one process runs at once. The rest of its time is live chat's.
CONCURRENCY = 8
BATCH = 200
BACKLOG = 1_000
HEARTBEAT_SECONDS = 5
POLL_SECONDS = 0.5


class Jobs:
    def __init__(self, engine: Engine, queue: App) -> None:
        self._engine = engine
        self._services = engine.services
        self._queue = queue
        self._wake = queue.task(name="wake", retry=RetryStrategy(wait=5))(self._run_timer)
        self._begin = queue.task(name="begin", retry=RetryStrategy(wait=5))(self._run_in_a_lull)
        self._line = asyncio.Lock()
        self._rounds_in_company = 0

    def forever(self) -> list[Coroutine[Any, Any, None]]:
        return [
            _every(1, self.queue_timers),
            _every(1, self.work),
            _every(2, self._engine.sweep),
            _every(5, self.keep_calendar),
            _every(2 * HEARTBEAT_SECONDS, self._retry_stalled),
            *([] if self._services.redis else [_every(2 * HEARTBEAT_SECONDS, self._warn_of_company)]),
            *(
                _every(chore.seconds, partial(chore.run, self._engine), chore.sooner and chore.sooner(self._engine))
                for module in modules_in(chores)
                for chore in module.CHORES
            ),
        ]

    async def queue_timers(self) -> None:
        """Turn due timers into jobs, each in the transaction that removes it, while the queue has room.

        Those of a campaign come last, and only as fast as their channel sends.
        """
        db, now = self._services.db, self._services.clock()

        async def defer(line: UUID | None, limit: int, tx: Database) -> None:
            rows = await timers.take_due(tx, now, limit, line)
            task, priority = (self._begin, -1) if line else (self._wake, 0)
            if due := [{name: str(value) for name, value in row.items()} for row in rows]:
                await task.configure(connection=tx.connection, priority=priority).batch_defer_async(*due)  # type: ignore[arg-type]

        while await timers.any_due(db, now) and await jobs.backlog(db) < BACKLOG:
            await db.atomically(partial(defer, None, BATCH))
        for due in await timers.lines_due(db, now):
            if (room := BATCH if due["room"] is None else min(BATCH, due["room"])) and await jobs.backlog(db) < BATCH:
                await db.atomically(partial(defer, due["line"], room))

    async def work(self, *, wait: bool = True) -> None:
        """Run jobs. Without `wait`, stop once there are none."""
        await self._queue.run_worker_async(
            wait=wait,
            concurrency=CONCURRENCY,
            delete_jobs="successful",
            install_signal_handlers=False,
            # Its listener does not come back after PostgreSQL restarts, and hears nothing through a pooler.
            listen_notify=False,
            fetch_job_polling_interval=POLL_SECONDS,
            update_heartbeat_interval=HEARTBEAT_SECONDS,
            shutdown_graceful_timeout=DRAIN_SECONDS,
        )

    async def keep_calendar(self) -> None:
        await expire_orders(self._services.db, self._services.clock())
        await start_scheduled(self._services.db, self._services.clock())

    async def _run_timer(self, tenant_id: str, thread_id: str, workflow_id: str, token: str, purpose: str) -> None:
        """The token is the run's id, so a job that runs twice wakes the instance once."""
        db, thread = self._services.db.scope(UUID(tenant_id)), UUID(thread_id)
        run = NewRun(UUID(workflow_id), trigger=Trigger(timer=token, stopped=purpose == "stopped"), id=UUID(token))
        if await db.atomically(lambda tx: signals.trigger(tx, thread, run)):
            with suppress(RunFailed, NotFound):
                async for _ in self._engine.follow(db, thread, run.id).events:
                    pass

    async def _run_in_a_lull(self, **timer: str) -> None:
        async with self._line:
            await lull(lambda: False)
        await self._run_timer(**timer)

    async def _retry_stalled(self) -> None:
        manager = self._queue.job_manager
        for job in await manager.get_stalled_jobs(seconds_since_heartbeat=3 * HEARTBEAT_SECONDS):
            await manager.retry_job(job)

    async def _warn_of_company(self) -> None:
        """Only the second sighting counts: the first may be of the process that this one has replaced."""
        in_company = await jobs.live_workers(self._services.db, 1.5 * HEARTBEAT_SECONDS) > 1
        self._rounds_in_company = self._rounds_in_company + 1 if in_company else 0
        if self._rounds_in_company == 2:
            log.warning(
                "Another process shares this database, but LOBSTER_REDIS_URL is not set here. "
                "A stream will show only the end of a turn that the other runs, and each counts rate limits alone."
            )


@asynccontextmanager
async def open_jobs(engine: Engine, url: str) -> AsyncIterator[Jobs]:
    async with jobs.open_queue(url) as queue:
        yield Jobs(engine, queue)


async def _every(seconds: float, job: Callable[[], Awaitable[None]], sooner: asyncio.Event | None = None) -> None:
    sooner = sooner or asyncio.Event()
    while True:
        sooner.clear()
        try:
            await job()
        except Unavailable as error:
            log.warning("A background job is waiting: %s", error)
        except Exception:
            log.exception("A background job failed, and will run again")
        if (task := asyncio.current_task()) and task.cancelling():
            return  # The job failed as it was being stopped, and its error took the cancellation's place.
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await sooner.wait()
