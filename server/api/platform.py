"""The platform's view across tenants, and its self-test."""

from typing import Literal
from uuid import UUID

from domain.errors import NotFound
from domain.flow import InstanceStatus
from server import self_test
from server.auth import Platform
from server.jobs import HEARTBEAT_SECONDS
from server.paging import Page
from server.wire import router
from storage import jobs, oversight
from storage.database import Row

routes = router("/api/platform", tag="tenants")


@routes.get("/instances")
async def list_all_instances(
    paging: Page, engine: Platform, tenant_id: UUID | None = None, status: InstanceStatus | None = None
) -> Row:
    return await oversight.instances(engine.services.db, paging, tenant_id=tenant_id, status=status)


@routes.get("/summaries")
async def list_all_summaries(paging: Page, engine: Platform, tenant_id: UUID | None = None) -> Row:
    return await oversight.summaries(engine.services.db, paging, tenant_id=tenant_id)


@routes.get("/jobs")
async def list_all_jobs(
    paging: Page,
    engine: Platform,
    kind: oversight.JobKind = "generation",
    tenant_id: UUID | None = None,
    status: Literal["failed"] | None = None,
) -> Row:
    return await oversight.jobs(engine.services.db, paging, kind, tenant_id=tenant_id, status=status)


@routes.get("/queues")
async def get_queues(engine: Platform) -> Row:
    """The work that is waiting or under way, and the processes that do it."""
    db = engine.services.db
    workers = [each | {"is_alive": each["silence"] < 3 * HEARTBEAT_SECONDS} for each in await jobs.workers(db)]
    return {"depths": await jobs.depths(db, engine.services.clock()), "workers": workers}


@routes.get("/self-test")
async def list_self_test_parts(_engine: Platform) -> Row:
    return {"parts": list(self_test.PARTS)}


@routes.post("/self-test/{part}")
async def run_self_test(part: str, engine: Platform) -> dict[str, list[self_test.Check]]:
    """Scenarios are played on rules alone, for a tenant that is rolled back. Each model is asked one question."""
    if part not in self_test.PARTS:
        raise NotFound(f"no such part; there are: {', '.join(self_test.PARTS)}")
    return {"checks": await self_test.PARTS[part](engine.services)}
