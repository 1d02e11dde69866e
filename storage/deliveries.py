"""What is to be done on a channel, queued with its cause. Whatever has no chat, as in a sandbox, queues nothing."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid5

from psycopg.types.json import Jsonb

from domain.channels import Party, SendFailed
from domain.deliveries import DEAD_LETTERS, Delivery, Kind, Status
from domain.errors import Conflict
from domain.messages import WINDOW, Message
from storage import contacts
from storage.channel_work import STILL_HELD, Work
from storage.database import Database, Row, Scope, Write, matching
from storage.outbox import Outgoing
from storage.pages import Paging, page

KEPT = timedelta(days=90)

_ONE = "tenant_id = %(tenant)s AND id = %(id)s"
_TICKET = "(SELECT ticket_id FROM threads WHERE tenant_id = d.tenant_id AND id = d.thread_id)"
# When the assistant itself has handed off, what it said before that still goes, and then its notice.
_SUPERSEDED = f"""(d.kind IN ('reply', 'touch') AND (
    d.data ? 'superseded'
    OR coalesce({_TICKET} <> coalesce(d.ticket_id, ''), false) AND NOT EXISTS (
        SELECT FROM deliveries n WHERE (n.tenant_id, n.thread_id) = (d.tenant_id, d.thread_id) AND n.seq > d.seq
            AND n.kind = 'hand_over')
    OR EXISTS (SELECT FROM tickets WHERE (tenant_id, id) = (d.tenant_id, d.ticket_id) AND taken_at IS NOT NULL
                   AND status = 'open' AND d.data <> '{{"wanted": true}}')
    OR EXISTS (
        SELECT FROM channel_events e WHERE (e.channel_id, e.party) = (d.channel_id, d.party) AND e.event IS NOT NULL
            AND (e.event ->> 'kind' = 'staff_message' OR e.event ->> 'state' = 'staff'))))"""
_SHOWN = """id, channel_id, party, account, contact_id, thread_id, message_id, kind, purpose, subject, text, status,
            reason, tries, via, retry_at, deferred_to, queued_at"""
_AGAIN = f"""status = 'queued', reason = '', tries = 0, retry_at = NULL, doubtful = false,
             data = CASE kind WHEN 'tags' THEN data ELSE '{{"wanted": true}}' END,
             ticket_id = {_TICKET}, queued_at = %(now)s"""
LOST = "('dead', 'todo', 'cancelled')"
# An expression for the recent messages of the thread `t` that are known not to have reached the customer.
LOST_SQL = f"""CASE WHEN t.on_channel THEN ARRAY(
    SELECT message_id FROM (SELECT message_id, status FROM deliveries WHERE tenant_id = t.tenant_id AND thread_id = t.id
                            ORDER BY seq DESC LIMIT {WINDOW}) recent
    WHERE status IN {LOST} AND message_id IS NOT NULL) ELSE '{{}}' END"""


def queued(
    thread_id: UUID,
    steps: Sequence[tuple[Kind, Message | None]],
    now: datetime,
    outreach: Outgoing | None = None,
) -> Write:
    """Messages, and changes of the platform's session, in this order."""
    return Write(
        """INSERT INTO deliveries (tenant_id, channel_id, party, account, contact_id, thread_id, ticket_id, kind, text,
                                   message_id, purpose, outbox_id, queued_at)
           SELECT c.tenant_id, c.channel_id, c.party, c.account, c.contact_id, t.id, t.ticket_id, step ->> 0,
               coalesce(step -> 1 ->> 'content', ''), step -> 1 ->> 'id', %(purpose)s, %(outbox)s, %(now)s
           FROM chats c JOIN threads t ON (t.tenant_id, t.id) = (c.tenant_id, c.thread_id),
               jsonb_array_elements(%(steps)s) WITH ORDINALITY AS given (step, n)
           WHERE c.tenant_id = %(tenant)s AND c.thread_id = %(thread)s AND NOT t.sandboxed ORDER BY n""",
        {
            "thread": thread_id,
            "steps": Jsonb(steps),
            "purpose": outreach.purpose if outreach else "service",
            "outbox": outreach.id if outreach else None,
            "now": now,
        },
    )


def staff_replied(thread_id: UUID, message: Message, now: datetime) -> Write:
    return queued(thread_id, [("staff", message)], now)


def handed_back(thread_id: UUID, now: datetime) -> Write:
    return queued(thread_id, [("hand_back", None)], now)


def kept_superseded(thread_id: UUID) -> Write:
    """With a hand-back, which would otherwise revive what the takeover had silenced and an outage has held up."""
    return Write(
        f"""UPDATE deliveries d SET data = data || '{{"superseded": true}}'
            WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND status = 'queued' AND {_SUPERSEDED}""",
        {"thread": thread_id},
    )


def retagged(contact_id: str, add: Collection[str], remove: Collection[str], now: datetime) -> Write:
    """For each platform that keeps tags on the contact."""
    return Write(
        """INSERT INTO deliveries (tenant_id, channel_id, party, contact_id, kind, data, queued_at)
           SELECT tenant_id, channel_id, party, contact_id, 'tags', %(data)s, %(now)s FROM chats
           WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s AND tags IS NOT NULL""",
        {"contact": contact_id, "data": Jsonb({"add": list(add), "remove": list(remove)}), "now": now},
    )


def greeted(channel_id: UUID, event_id: str, to: Party, contact_id: str, text: str, data: Row, now: datetime) -> Write:
    return Write(
        """INSERT INTO deliveries (tenant_id, id, channel_id, party, account, contact_id, kind, text, data, queued_at)
           VALUES (%(tenant)s, %(id)s, %(channel)s, %(party)s, %(account)s, %(contact)s, 'greeting', %(text)s, %(data)s,
                   %(now)s)
           ON CONFLICT DO NOTHING""",
        {
            "id": uuid5(channel_id, event_id),
            "channel": channel_id,
            "party": to.id,
            "account": to.account,
            "contact": contact_id,
            "text": text,
            "data": Jsonb(data),
            "now": now,
        },
    )


def directed(outbox_id: UUID, channel_id: UUID, to: Party, now: datetime) -> Write:
    """A row of the outbox, now that it is due and has a channel."""
    return Write(
        f"""INSERT INTO deliveries (tenant_id, id, outbox_id, channel_id, party, account, contact_id, kind, purpose,
                                    text, subject, thread_id, queued_at)
            SELECT tenant_id, id, id, %(channel)s, %(party)s, %(account)s, contact_id, 'direct', purpose, text, subject,
                (SELECT id FROM threads WHERE tenant_id = o.tenant_id AND id = o.thread_id), %(now)s
            FROM outbox o WHERE {_ONE}""",
        {"id": outbox_id, "channel": channel_id, "party": to.id, "account": to.account, "now": now},
    )


async def next_for(db: Scope, work: Work, now: datetime) -> Delivery | None:
    """The oldest that is not deferred, or else the first whose deferral ends. None, too, when the work is lost."""
    row = await db.one(
        f"""SELECT d.id, d.channel_id, d.party, d.account, d.contact_id, d.thread_id, d.kind, d.purpose, d.text,
                d.subject, d.data, d.tries, d.retry_at, d.deferred_to, d.via, d.via_party, d.parts, d.part, d.doubtful,
                d.queued_at, {_SUPERSEDED} AS superseded, {_TICKET} IS NOT NULL AS handed_off,
                coalesce(c.opened_at > d.queued_at, false) AS answered,
                EXISTS (SELECT FROM contacts WHERE tenant_id = d.tenant_id AND id IN (d.contact_id, c.contact_id)
                            AND opted_out) AS opted_out
            FROM deliveries d LEFT JOIN chats c USING (channel_id, party)
            WHERE d.tenant_id = %(tenant)s AND d.channel_id = %(channel)s AND d.party = %(key)s AND d.status = 'queued'
                AND {STILL_HELD}
            ORDER BY greatest(d.deferred_to, %(now)s), d.seq LIMIT 1""",
        now=now,
        **work.params,
    )
    return Delivery(**row) if row else None


async def begin_part(db: Scope, work: Work, delivery: Delivery) -> bool:
    """Record that a part is about to go. False when it may not: the work is lost, or a person has just taken over."""
    row = await db.one(
        f"""UPDATE deliveries d SET doubtful = true, via = %(via)s, via_party = %(via_party)s, parts = %(parts)s
            WHERE {_ONE} AND status = 'queued' AND {STILL_HELD} AND NOT {_SUPERSEDED} RETURNING 1""",
        id=delivery.id,
        via=delivery.via,
        via_party=delivery.via_party,
        parts=delivery.parts,
        **work.params,
    )
    return row is not None


def advanced(
    delivery: Delivery, status: Status = "queued", reason: str = "", sent: dict[str, str] | None = None
) -> list[Write]:
    """Store how far it has come. One that has ended tells the outbox so."""
    fields = ("id", "tries", "retry_at", "deferred_to", "parts", "part", "doubtful")
    stored = Write(
        f"""UPDATE deliveries SET status = CASE status WHEN 'bounced' THEN status ELSE %(status)s END,
                reason = %(reason)s, tries = %(tries)s, retry_at = %(retry_at)s, deferred_to = %(deferred_to)s,
                parts = %(parts)s, part = %(part)s, doubtful = %(doubtful)s, sent = sent || %(sent)s
            WHERE {_ONE}""",
        {name: getattr(delivery, name) for name in fields}
        | {"status": status, "reason": reason, "sent": Jsonb(sent or {})},
    )
    told = Write(
        f"""UPDATE outbox SET status = %(status)s
            WHERE tenant_id = %(tenant)s AND id = (SELECT outbox_id FROM deliveries WHERE {_ONE})""",
        {"id": delivery.id, "status": status},
    )
    return [stored] if status == "queued" else [stored, told]


def removed(delivery_id: UUID) -> Write:
    return Write(f"DELETE FROM deliveries WHERE {_ONE}", {"id": delivery_id})


async def bounce(db: Scope, channel_id: UUID, failure: SendFailed, now: datetime) -> bool:
    """Queue a part that did not arrive as a delivery of its own, which that channel will not be asked to send.

    False when no such part is known but one is on its way, so that the platform may be ahead of our record of it.
    """
    (row,) = await db.all(
        f"""WITH ours AS (
                SELECT * FROM deliveries WHERE tenant_id = %(tenant)s AND via = %(via)s AND via_party = %(party)s
            ), failed AS (
                SELECT * FROM ours WHERE sent ? %(part)s AND kind <> 'greeting'
            ), marked AS (
                UPDATE deliveries SET status = 'bounced', reason = %(reason)s
                WHERE (tenant_id, id) IN (SELECT tenant_id, id FROM failed) AND status = 'sent'
            ), again AS (
                INSERT INTO deliveries (tenant_id, id, channel_id, party, account, contact_id, thread_id, kind, purpose,
                                        subject, message_id, outbox_id, ticket_id, text, data, queued_at)
                SELECT tenant_id, %(id)s, channel_id, party, account, contact_id, thread_id, kind, purpose, subject,
                    message_id, outbox_id, {_TICKET}, sent ->> %(part)s, %(data)s, %(now)s
                FROM failed d ON CONFLICT DO NOTHING)
            SELECT EXISTS (TABLE failed)
                OR NOT EXISTS (SELECT FROM ours WHERE status = 'queued' AND doubtful) AS done""",
        id=uuid5(channel_id, f"bounce:{failure.platform_id}"),
        via=channel_id,
        party=failure.party.id,
        part=failure.platform_id,
        reason=failure.reason,
        data=Jsonb({"bounce": {"via": str(channel_id), "status": failure.status, "reason": failure.reason}}),
        now=now,
    )
    return bool(row["done"])


async def listed(db: Scope, paging: Paging, statuses: Sequence[Status], **wanted: UUID | str | None) -> Row:
    """`wanted` can hold channel_id, thread_id and contact_id."""
    conditions = matching(wanted) + (" AND status = ANY(%(statuses)s)" if statuses else "")
    select = f"""SELECT seq, {_SHOWN}, {contacts.name_sql("d.contact_id")} AS contact_name,
                     (SELECT name FROM channels WHERE id = d.channel_id) AS channel_name
                 FROM deliveries d WHERE tenant_id = %(tenant)s{conditions}"""
    return await page(db, select, paging, statuses=list(statuses), **wanted)


async def of_messages(db: Scope, thread_id: UUID, message_ids: list[str]) -> dict[str, Row]:
    """By message. Where a part has bounced and been queued anew, one that has not gone speaks for the message."""
    rows = await db.all(
        """SELECT DISTINCT ON (message_id) message_id, id, status, reason FROM deliveries
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND message_id = ANY(%(ids)s)
           ORDER BY message_id, status IN ('sent', 'bounced'), seq DESC""",
        thread=thread_id,
        ids=message_ids,
    )
    return {row.pop("message_id"): row for row in rows}


async def had_arrived(db: Scope, thread_id: UUID, ours: str, theirs: str, at_once: Collection[str]) -> bool:
    """Whether the customer could have read our message when they wrote theirs.

    Channels of the types `at_once` show the transcript itself, so their deliveries are only a record.
    """
    written = "SELECT created_at FROM messages WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND id ="
    (row,) = await db.all(
        f"""SELECT coalesce(({written} %(ours)s) <= ({written} %(theirs)s), true) AND NOT EXISTS (
                SELECT FROM deliveries d JOIN channels c ON c.id = d.channel_id
                WHERE d.tenant_id = %(tenant)s AND d.thread_id = %(thread)s AND d.message_id = %(ours)s
                    AND d.status NOT IN ('sent', 'bounced') AND c.type <> ALL(%(at_once)s)) AS arrived""",
        thread=thread_id,
        ours=ours,
        theirs=theirs,
        at_once=list(at_once),
    )
    return bool(row["arrived"])


async def get(db: Scope, delivery_id: UUID) -> Row:
    return await db.found("delivery", f"SELECT {_SHOWN} FROM deliveries WHERE {_ONE}", id=delivery_id)


async def retry(db: Scope, delivery_id: UUID, now: datetime) -> Row:
    return await _decide(db, delivery_id, _AGAIN, now=now)


async def discard(db: Scope, delivery_id: UUID) -> Row:
    return await _decide(db, delivery_id, "status = 'cancelled'")


async def _decide(db: Scope, delivery_id: UUID, assignments: str, **params: Any) -> Row:
    sql = f"UPDATE deliveries d SET {assignments} WHERE {_ONE} AND status = ANY(%(dead)s) RETURNING {_SHOWN}"
    if row := await db.one(sql, id=delivery_id, dead=list(DEAD_LETTERS), **params):
        return row
    raise Conflict(f"it is no dead letter: its status is `{(await get(db, delivery_id))['status']}`")


async def retry_all(db: Scope, channel_id: UUID, now: datetime) -> int:
    """Only those that are known not to have arrived."""
    sql = f"""UPDATE deliveries d SET {_AGAIN}
              WHERE tenant_id = %(tenant)s AND channel_id = %(channel)s AND status = 'dead' RETURNING 1"""
    return len(await db.all(sql, channel=channel_id, now=now))


async def prune(db: Database, before: datetime, limit: int) -> int:
    """What is queued, and dead letters, stay."""
    sql = """DELETE FROM deliveries WHERE (tenant_id, id) IN (
                 SELECT tenant_id, id FROM deliveries WHERE queued_at < %(before)s AND status <> ALL(%(kept)s)
                 LIMIT %(limit)s FOR UPDATE SKIP LOCKED) RETURNING 1"""
    return len(await db.all(sql, before=before, kept=["queued", *DEAD_LETTERS], limit=limit))
