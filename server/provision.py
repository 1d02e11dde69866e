"""Making tenants: an ordinary one, and the demo."""

import secrets
from contextlib import suppress
from datetime import date
from uuid import UUID, uuid4

from pydantic import SecretStr

from domain.errors import Conflict
from graphs.services import Services
from prompts.documents import built_in_workflow, demo, demo_scenarios
from server import passwords
from storage import catalogue, knowledge, orders, scenarios, tenants, workflows
from storage.database import Scope
from tools.samples import add_samples


async def create_tenant(tx: Scope, slug: str, name: str, industry: str | None = None) -> None:
    await tenants.create(tx, slug, name, industry)
    await workflows.publish(tx, built_in_workflow("support"))


async def create_demo(tx: Scope, slug: str, today: date) -> None:
    data = demo()
    await create_tenant(tx, slug, data.name)
    await orders.save(tx, data.orders)
    await knowledge.save(tx, data.knowledge)
    await catalogue.save(tx, [tour.product(today) for tour in data.tours])
    await tenants.change_settings(tx, {"max_discount_percent": data.max_discount_percent})
    await workflows.publish(tx, built_in_workflow("travel"))
    # A simulated customer would spend tokens on every patch, which is for the tenant to choose.
    await scenarios.save(tx, [each for each in demo_scenarios() if not each.is_simulated], replace=False)


async def demo_tenant(services: Services) -> UUID:
    """The demo tenant, made the first time. Later edits to it are kept."""
    db, data, today = services.db, demo(), services.clock().date()

    async def create(tx: Scope) -> None:
        await create_demo(tx, data.slug, today)
        await add_samples(tx, await passwords.hashed(SecretStr(secrets.token_urlsafe())), services.clock())

    while (tenant_id := await tenants.id_of(db, data.slug)) is None:
        with suppress(Conflict):  # Another process is starting too.
            await db.scope(uuid4()).atomically(create)
    return tenant_id
