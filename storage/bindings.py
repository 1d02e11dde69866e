"""Tag bindings, and how long a chain of workflows that tag each other has grown."""

from collections.abc import Sequence
from uuid import UUID

from domain.audiences import Binding
from domain.errors import NotFound
from storage.database import Row, Scope, Write
from storage.instances import LIVE
from storage.pages import Paging, page

_COLUMNS = "workflow_id AS assistant_id, tags, priority"


async def save(db: Scope, workflow_id: UUID, binding: Binding) -> Row:
    (row,) = await db.all(
        f"""INSERT INTO bindings (tenant_id, workflow_id, tags, priority)
            VALUES (%(tenant)s, %(workflow)s, %(tags)s, %(priority)s)
            ON CONFLICT (tenant_id, workflow_id) DO UPDATE SET tags = excluded.tags, priority = excluded.priority
            RETURNING {_COLUMNS}""",
        workflow=workflow_id,
        tags=list(dict.fromkeys(binding.tags)),
        priority=binding.priority,
    )
    return row


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, f"SELECT seq, {_COLUMNS} FROM bindings WHERE tenant_id = %(tenant)s", paging)


async def remove(db: Scope, workflow_id: UUID) -> None:
    sql = "DELETE FROM bindings WHERE tenant_id = %(tenant)s AND workflow_id = %(workflow)s RETURNING 1"
    if await db.one(sql, workflow=workflow_id) is None:
        raise NotFound("no tags are bound to this workflow")


async def workflow_for(db: Scope, tags: Sequence[str]) -> UUID | None:
    """The highest priority wins, and then the oldest binding."""
    row = await db.one(
        """SELECT workflow_id FROM bindings WHERE tenant_id = %(tenant)s AND tags && %(tags)s::text[]
           ORDER BY priority DESC, seq LIMIT 1""",
        tags=list(tags),
    )
    return row["workflow_id"] if row else None


async def watching(db: Scope, contact_ids: Sequence[str]) -> tuple[set[str], set[str]]:
    """Whatever a change of tags can set off: the bound tags, and those contacts who wait for a tag or have some on a
    platform.
    """
    (row,) = await db.all(
        f"""SELECT ARRAY(SELECT unnest(tags) FROM bindings WHERE tenant_id = %(tenant)s) AS tags, ARRAY(
                SELECT contact_id FROM instances WHERE tenant_id = %(tenant)s AND contact_id = ANY(%(ids)s::text[])
                    AND {LIVE} AND flow #> '{{cursor,wait,events}}' ? 'tagged'
                UNION SELECT contact_id FROM chats WHERE tenant_id = %(tenant)s AND contact_id = ANY(%(ids)s::text[])
                    AND tags IS NOT NULL) AS contacts""",
        ids=list(contact_ids),
    )
    return set(row["tags"]), set(row["contacts"])


async def links_behind(db: Scope, thread_id: UUID) -> int:
    """How many taggings in a row led to this thread, with no word from the customer since."""
    row = await db.one(
        """SELECT links FROM tag_chains c WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND NOT EXISTS (
               SELECT FROM messages m WHERE (m.tenant_id, m.thread_id) = (c.tenant_id, c.thread_id)
                   AND m.turn > c.turn AND m.author = 'customer')""",
        thread=thread_id,
    )
    return row["links"] if row else 0


def chain_extended(contact_id: str, started: UUID | None, links: int) -> Write:
    """Mark the thread that a tagging started, and those that it woke."""
    return Write(
        f"""INSERT INTO tag_chains
            SELECT DISTINCT t.tenant_id, t.id, %(links)s::integer, t.turns
            FROM instances i JOIN threads t ON (t.tenant_id, t.id) = (i.tenant_id, i.thread_id)
            WHERE i.tenant_id = %(tenant)s AND i.contact_id = %(contact)s AND {LIVE}
                AND (t.id = %(started)s OR flow #> '{{cursor,wait,events}}' ? 'tagged')
            ON CONFLICT (tenant_id, thread_id) DO UPDATE SET links = excluded.links, turn = excluded.turn""",
        {"contact": contact_id, "started": started, "links": links},
    )
