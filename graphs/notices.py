"""Sending queued notices to staff, at least once each."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

from channels.errors import Failure
from domain.errors import NotFound
from domain.notices import NoticeTarget
from graphs.notice_targets import SECONDS, TYPES, Notice, Target
from graphs.services import Services
from storage import integrations, notices, staff, tickets
from storage.database import Row, Scope

TRIES = 20
LONGEST_PAUSE = 600
SHOWN_CHARS = 150  # Three such fields fit in the 2,048 bytes of a WeCom message.

_TOLD = ("id", "thread_id", "contact_id", "kind", "urgent", "reason", "assignee_id", "assignee_name", "due_at")


async def send_due(services: Services) -> None:
    due = await notices.take_due(services.db, services.clock(), timedelta(seconds=6 * SECONDS), per_target=10)
    await asyncio.gather(*(_send(services, services.db.scope(row["tenant_id"]), row) for row in due))


async def target_named(services: Services, db: Scope, name: str) -> Target:
    if not (shown := await integrations.shown(db, NoticeTarget, [name])):
        raise NotFound(f"no such {NoticeTarget.KIND}")
    return await integrations.get(db, services.cipher, TYPES[shown[name]["type"]], name)


async def _worded(
    services: Services, db: Scope, notice_id: str, event: str, ticket: Row, members: Sequence[str]
) -> Notice:
    tenant = await services.snapshot(db.tenant_id)
    text = tenant.prompts.render(
        "notice.staff",
        tenant.settings.language,
        brand=tenant.name,
        event=event,
        ticket_id=ticket["id"],
        urgent=ticket["urgent"],
        contact=_inert(ticket["contact_name"] or ticket["contact_id"]),
        reason=_inert(ticket["reason"]),
        assignee=_inert(ticket["assignee_name"] or ""),
        link=f"{services.public_url}/console" if services.public_url else "",
    )
    return Notice(
        notice_id, text, {"type": f"ticket.{event}", "ticket": {name: ticket[name] for name in _TOLD}}, members
    )


async def _send(services: Services, db: Scope, row: Row) -> None:
    status: notices.Status = "sent"
    problem, pause = None, 0.0
    try:
        target, ticket = await target_named(services, db, row["target"]), await tickets.get(db, row["ticket_id"])
        if ticket["status"] == "open":
            is_grave = row["event"] == "overdue" or ticket["urgent"]
            members = await staff.wecom_ids(db, ticket["assignee_id"], with_managers=is_grave)
            notice = await _worded(services, db, str(row["id"]), row["event"], ticket, members)
            await target.send(notice, services.allowed_hosts)
        else:
            status, problem = "dropped", "the ticket has closed"
    except NotFound as error:
        status, problem = "dropped", str(error)
    except Failure as failure:
        # A refusal is tried again too: staff may mend a secret or a trusted address meanwhile.
        status, problem = "queued" if row["tries"] < TRIES else "failed", str(failure)
        pause = max(failure.delay, min(2 ** row["tries"], LONGEST_PAUSE))
    await db.write(notices.settled(row, status, problem, services.clock() + timedelta(seconds=pause)))


def _inert(text: str) -> str:
    """One short line. WeCom would make a link of `<a>`, and a mention of `<@id>`."""
    return " ".join(text.split())[:SHOWN_CHARS].replace("<", "＜")
