"""To-dos: things for a person to do about a contact."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from uuid import UUID, uuid4

from storage.database import Write


@dataclass(frozen=True, slots=True, kw_only=True)
class Todo:
    contact_id: str
    thread_id: UUID | None
    kind: str
    """`touch`: a message that no channel could send. `message`: one from the customer that could not be taken in."""
    text: str
    reason: str
    due_at: datetime
    id: UUID = field(default_factory=uuid4)


def added(todo: Todo) -> Write:
    """Safe to repeat. It outlives its thread, which may be gone already."""
    return Write(
        """INSERT INTO todos (tenant_id, id, contact_id, thread_id, kind, text, reason, due_at)
           VALUES (%(tenant)s, %(id)s, %(contact_id)s,
                   (SELECT id FROM threads WHERE tenant_id = %(tenant)s AND id = %(thread_id)s),
                   %(kind)s, %(text)s, %(reason)s, %(due_at)s)
           ON CONFLICT DO NOTHING""",
        asdict(todo),
    )
