"""What the assistant would have said in pilot mode, waiting for staff."""

from uuid import UUID, uuid4

from domain.outreach import Purpose
from storage import contacts
from storage.database import Row, Scope, Write, matching
from storage.outbox import THREAD, Outgoing
from storage.pages import Paging, page

_COLUMNS = """id, thread_id, contact_id, channel, address, subject, purpose, is_outreach, text, status, sent_text,
              decided_by, decided_at, created_at"""
_ONE = "tenant_id = %(tenant)s AND id = %(id)s"


def held(thread_id: UUID, contact_id: str, text: str, purpose: Purpose, *, is_outreach: bool) -> Write:
    return Write(
        """INSERT INTO held_replies (tenant_id, id, thread_id, contact_id, channel, address, subject, purpose,
                                     is_outreach, text)
           VALUES (%(tenant)s, %(id)s, %(thread)s, %(contact)s, %(channel)s, %(address)s, %(subject)s, %(purpose)s,
                   %(is_outreach)s, %(text)s)""",
        {"id": uuid4(), "thread": thread_id, "contact": contact_id, "purpose": purpose, "is_outreach": is_outreach}
        | {"text": text, "channel": THREAD, "address": None, "subject": None},
    )


def held_outgoing(message: Outgoing) -> Write:
    sql, params = held(message.thread_id, message.contact_id, message.text, message.purpose, is_outreach=True)
    return Write(sql, params | {"channel": message.channel, "address": message.address, "subject": message.subject})


def lapsed(thread_id: UUID) -> Write:
    """A person has taken the conversation over."""
    return Write(
        f"""UPDATE held_replies SET status = 'lapsed' WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s
                AND status = 'pending' AND channel = '{THREAD}'""",
        {"thread": thread_id},
    )


def decided(reply_id: UUID, sent_text: str | None, staff_id: UUID | None) -> Write:
    """With no text to send, it is rejected."""
    return Write(
        f"""UPDATE held_replies SET status = %(status)s, sent_text = %(sent)s, decided_by = %(staff)s,
                decided_at = now() WHERE {_ONE}""",
        {"id": reply_id, "status": "approved" if sent_text else "rejected", "sent": sent_text, "staff": staff_id},
    )


async def get(db: Scope, reply_id: UUID) -> Row:
    return await db.found("reply", f"SELECT {_COLUMNS} FROM held_replies WHERE {_ONE}", id=reply_id)


async def listed(db: Scope, paging: Paging, **wanted: UUID | str | None) -> Row:
    """`wanted` can hold thread_id and status."""
    select = f"""SELECT seq, {_COLUMNS}, {contacts.name_sql("held_replies.contact_id")} AS contact_name
                 FROM held_replies WHERE tenant_id = %(tenant)s{matching(wanted)}"""
    return await page(db, select, paging, **wanted)
