"""A turn outside the runner, for testing the functions that take one."""

from dataclasses import replace
from uuid import UUID, uuid4

from graphs.turn import Turn


async def turn_of(shop, contact="demo", **snapshot):
    services = shop.server.engine.services
    tenant = replace(await services.snapshot(UUID(shop.id)), **snapshot)
    published = tenant.assistant("support")
    return Turn(
        services=services,
        db=services.db.scope(tenant.id),
        tenant=tenant,
        workflow=published.workflow,
        workflow_id=published.id,
        chains=tenant.chains,
        thread_id=uuid4(),
        contact_id=contact,
        sandboxed=False,
    )
