"""To-dos: things for a person to do about a contact."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from uuid import UUID, uuid4

from storage import contacts
from storage.database import Row, Scope, Write, assigned, matching
from storage.pages import Paging, page
from storage.staff import name_sql

_COLUMNS = f"""id, contact_id, thread_id, kind, text, reason, due_at, status, owner_id,
               {name_sql("todos.owner_id")} AS owner_name, created_at,
               {contacts.name_sql("todos.contact_id")} AS contact_name"""


@dataclass(frozen=True, slots=True, kw_only=True)
class Todo:
    contact_id: str
    thread_id: UUID | None
    kind: str
    """`touch`: a message that no channel could send. `message`: one from the customer that nobody has answered."""
    text: str
    reason: str
    due_at: datetime
    id: UUID = field(default_factory=uuid4)
    owner_id: UUID | None = None
    """Unset, it goes to the contact's owner, if their account is active."""


def added(todo: Todo, *, only_if: str = "true") -> Write:
    """Safe to repeat. It outlives its thread, which may be gone already."""
    return Write(
        f"""INSERT INTO todos (tenant_id, id, contact_id, thread_id, kind, text, reason, due_at, owner_id)
            SELECT %(tenant)s, %(id)s, %(contact_id)s,
                (SELECT id FROM threads WHERE tenant_id = %(tenant)s AND id = %(thread_id)s),
                %(kind)s, %(text)s, %(reason)s, %(due_at)s, coalesce(%(owner_id)s, (
                    SELECT s.id FROM contacts c JOIN staff s ON s.id = c.owner_id AND NOT s.disabled
                    WHERE c.tenant_id = %(tenant)s AND c.id = %(contact_id)s))
            WHERE {only_if} ON CONFLICT DO NOTHING""",
        asdict(todo),
    )


def changed(todo_id: UUID, fields: Row) -> Write:
    assignments = assigned(fields) or "id = id"
    return Write(
        f"UPDATE todos SET {assignments} WHERE tenant_id = %(tenant)s AND id = %(id)s", fields | {"id": todo_id}
    )


async def get(db: Scope, todo_id: UUID) -> Row:
    return await db.found(
        "to-do", f"SELECT {_COLUMNS} FROM todos WHERE tenant_id = %(tenant)s AND id = %(id)s", id=todo_id
    )


async def listed(db: Scope, paging: Paging, **wanted: UUID | str | None) -> Row:
    """`wanted` can hold status, owner_id, contact_id and thread_id."""
    return await page(
        db, f"SELECT seq, {_COLUMNS} FROM todos WHERE tenant_id = %(tenant)s{matching(wanted)}", paging, **wanted
    )
