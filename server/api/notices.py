"""Where notices of tickets go, and what became of them. Only an admin sees targets, since they hold credentials."""

from uuid import uuid4

from channels.errors import Failure
from domain.errors import Invalid
from domain.notices import NoticeTarget
from domain.tenants import Slug
from graphs.notice_targets import Notice, Target
from graphs.notices import target_named
from server.auth import Admin, Manager
from server.paging import Page
from server.wire import router
from storage import integrations, notices, staff
from storage.database import Row

routes = router("/api", tag="inbox")


@routes.put("/notice-targets/{name}", status_code=204)
async def save_notice_target(name: Slug, body: Target, member: Admin) -> None:
    """Replaces it whole, secrets included."""
    await integrations.save(member.db, member.engine.services.cipher, name, body)


@routes.get("/notice-targets")
async def list_notice_targets(paging: Page, member: Admin) -> Row:
    return await integrations.listed(member.db, NoticeTarget, paging)


@routes.delete("/notice-targets/{name}", status_code=204)
async def remove_notice_target(name: Slug, member: Admin) -> None:
    await integrations.remove(member.db, NoticeTarget, name)


@routes.post("/notice-targets/{name}/test", status_code=204)
async def try_notice_target(name: Slug, member: Admin) -> None:
    """Send a notice that says it is a test."""
    services, tenant = member.engine.services, await member.tenant()
    target = await target_named(services, member.db, name)
    text = tenant.prompts.render("notice.test", tenant.settings.language, brand=tenant.name)
    members = await staff.wecom_ids(member.db, member.caller.staff_id, with_managers=False)
    try:
        await target.send(Notice(str(uuid4()), text, {"type": "ping"}, members), services.allowed_hosts)
    except Failure as failure:
        raise Invalid(str(failure)) from None


@routes.get("/notices")
async def list_notices(paging: Page, member: Manager, status: notices.Status | None = None) -> Row:
    return await notices.listed(member.db, paging, status)
