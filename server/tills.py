"""A tenant's till, for requests and chores."""

from uuid import UUID

from graphs.services import Services
from tools.payments.till import Till


async def till_of(services: Services, tenant_id: UUID) -> Till:
    tenant = await services.snapshot(tenant_id)

    def say(key: str, /, **variables: object) -> str:
        return tenant.prompts.render(key, tenant.settings.language, brand=tenant.name, **variables)

    return Till(
        db=services.db.scope(tenant_id),
        cipher=services.cipher,
        allowed_hosts=services.allowed_hosts,
        clock=services.clock,
        public_url=services.public_url,
        say=say,
    )
