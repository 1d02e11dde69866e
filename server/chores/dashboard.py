"""Keeping the dashboard's figures up with the chats."""

from graphs.engine import Engine
from server.chores import Chore
from storage import tallies


async def count_chats(engine: Engine) -> None:
    """A batch for each tenant in turn, so that one with a long backlog holds up no other."""
    services, more = engine.services, [True]
    while any(more):
        more = []
        for tenant_id, version in await tallies.behind(services.db):
            tenant = await services.snapshot(tenant_id, version)
            stages = {each.id: each.workflow.stages for each in tenant.assistants}
            more.append(await tallies.count(services.db.scope(tenant_id), version, tenant.settings.timezone, stages))


CHORES = [Chore(2, count_chats)]
