"""Running a job for a tenant: once for each scheduled time across all workers, or by hand."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from uuid import UUID
from zoneinfo import ZoneInfo

from croniter import croniter

from domain.errors import Conflict, LobsterError, Unavailable
from domain.tenants import TenantSettings
from graphs.services import Services
from learning.context import Context
from learning.jobs import Job
from llm.gateway import ModelFailure
from storage import learning_runs
from storage.database import Row, Scope

log = logging.getLogger(__name__)


async def run_due(services: Services, job: Job) -> None:
    """Times that were missed while nothing ran are served by one run."""
    now, usual_zone = services.clock(), TenantSettings().timezone
    for tenant in await learning_runs.active_tenants(services.db, job.name, now):
        slot = last_slot(job.cron, tenant["timezone"] or usual_zone, now)
        if tenant["slot"] is None or tenant["slot"] < slot:
            await _run(services, tenant["id"], job, slot)


async def run_now(services: Services, tenant_id: UUID, job: Job) -> Row:
    if (run := await _run(services, tenant_id, job, None)) is None:
        raise Conflict(f"`{job.name}` is running already")
    return run


@lru_cache(maxsize=64)
def last_slot(cron: str, zone: str, now: datetime) -> datetime:
    local = now.astimezone(ZoneInfo(zone)).replace(second=0, microsecond=0) + timedelta(seconds=1)
    return croniter(cron, local).get_prev(datetime).astimezone(UTC)


async def _run(services: Services, tenant_id: UUID, job: Job, slot: datetime | None) -> Row | None:
    db = services.db.scope(tenant_id)
    if (run := await learning_runs.begin(db, job.name, slot, services.clock())) is None:
        return None
    result, problem, heartbeat = None, None, asyncio.create_task(_keep_alive(db, run["id"]))
    try:
        result = await job.run(Context(services, db), run["memo"])
    except (LobsterError, ModelFailure) as error:
        problem = str(error)
    except Exception:
        log.exception("The learning job %s failed for tenant %s", job.name, tenant_id)
        problem = "something failed inside Lobster; the server's log has the cause"
    finally:
        heartbeat.cancel()
    return await learning_runs.finish(db, run["id"], job.name, services.clock(), run["memo"], result, problem)


async def _keep_alive(db: Scope, run_id: UUID) -> None:
    while True:
        await asyncio.sleep(learning_runs.LEASE.total_seconds() / 4)
        with suppress(Unavailable):
            await db.write(learning_runs.renewed(run_id))
