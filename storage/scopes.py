"""Data scopes: the one definition of which contacts an agent reaches, and of what belongs to a contact.

It is applied to every id in a path (`server/auth.py`), every list (`pages.page`) and every thread (`threads.visible`).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from domain.errors import NotFound
from storage.database import Database, Scope

_OF_THREAD = "(SELECT contact_id FROM threads WHERE tenant_id = %(tenant)s AND id = {})"
# By the name of an id in a path: its table, its column and type there, and the row's contact.
_OBJECTS = {
    "contact_id": ("contacts", "id", str, "o.id"),
    "thread_id": ("threads", "id", UUID, "o.contact_id"),
    "ticket_id": ("tickets", "id", str, "o.contact_id"),
    "order_id": ("orders", "order_no", str, "o.contact_id"),
    "booking_id": ("bookings", "id", UUID, "o.contact_id"),
    "instance_id": ("instances", "id", UUID, "o.contact_id"),
    "todo_id": ("todos", "id", UUID, "o.contact_id"),
    "reply_id": ("held_replies", "id", UUID, "o.contact_id"),
    "delivery_id": ("deliveries", "id", UUID, "o.contact_id"),
    "approval_id": ("approvals", "id", UUID, _OF_THREAD.format("o.thread_id")),
    "proposal_id": ("proposals", "id", UUID, _OF_THREAD.format("o.thread_id")),
    "media_id": ("message_media", "id", UUID, _OF_THREAD.format("o.thread_id")),
}
# These belong to no contact, or come only beside a thread's id. Any other id is refused until it is listed.
_UNGUARDED = {
    "shared_skill_id",
    "assistant_id",
    "entry_id",
    "product_id",
    "coupon_id",
    "gift_id",
    "import_id",
    "run_id",
    "checkpoint_id",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Narrowed(Scope):
    """The statements of an agent whose data scope is less than the company. It supplies `%(viewer)s`."""

    staff_id: UUID

    def _bind(self, sql: str, params: dict[str, Any]) -> dict[str, Any]:
        return Scope._bind(self, sql, params) | {"viewer": self.staff_id}


def peers(viewer: str = "%(viewer)s") -> str:
    return f"""(SELECT peer.id FROM staff me JOIN staff peer USING (tenant_id) WHERE me.id = {viewer}
                AND (peer.id = me.id OR me.data_scope = 'group' AND peer.group_id = me.group_id))"""


def reached(viewer: str = "%(viewer)s") -> str:
    """Contacts that they or their group own or have open work for, and ownerless ones that wait for anybody."""
    work = (
        f"""SELECT w.contact_id FROM {table} w WHERE w.tenant_id = %(tenant)s AND w.status = 'open'
                AND (w.{holder} IN {peers(viewer)} OR w.{holder} IS NULL AND {is_ownerless("w.contact_id")})"""
        for table, holder in (("tickets", "assignee_id"), ("todos", "owner_id"))
    )
    owned = f"SELECT c.id FROM contacts c WHERE c.tenant_id = %(tenant)s AND c.owner_id IN {peers(viewer)}"
    return f"({' UNION ALL '.join([owned, *work])})"


def is_ownerless(contact: str) -> str:
    return f"""NOT EXISTS (
        SELECT FROM contacts c WHERE c.tenant_id = %(tenant)s AND c.id = {contact} AND c.owner_id IS NOT NULL)"""


def within(db: Database, contact: str) -> str:
    """A condition on an expression for a contact's id."""
    return f"{contact} IN {reached()}" if isinstance(db, Narrowed) else "true"


def narrowed(db: Database, select: str) -> str:
    """The rows of any SELECT that are in reach, by its column `contact_id`, or else `thread_id`, if it has one."""
    if not isinstance(db, Narrowed):
        return select
    # A name that the rows lack falls back to the outer one.
    return f"""SELECT kept.* FROM (SELECT '' AS contact_id, NULL::uuid AS thread_id) absent, LATERAL (
                   SELECT * FROM ({select}) found WHERE contact_id = '' AND thread_id IS NULL OR CASE contact_id
                       WHEN '' THEN {_OF_THREAD.format("thread_id")} ELSE contact_id END IN {reached()}) kept"""


async def require(db: Scope, ids: Mapping[str, object]) -> None:
    """Raise, as for something that does not exist, unless all that these ids name is in reach."""
    if isinstance(db, Narrowed):
        for name, value in ids.items():
            if name.endswith("_id") and name not in _UNGUARDED and not await _reaches(db, name, str(value)):
                raise NotFound(f"no such {name.removesuffix('_id')}")


async def _reaches(db: Narrowed, name: str, value: str) -> bool:
    try:
        table, column, parse, contact = _OBJECTS[name]
        wanted = parse(value)
    except (KeyError, ValueError):
        return False
    sql = f"SELECT 1 FROM {table} o WHERE o.tenant_id = %(tenant)s AND o.{column} = %(id)s AND {within(db, contact)}"
    return await db.one(sql, id=wanted) is not None
