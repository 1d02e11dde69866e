"""What a visitor to a site sees of their chat. Each statement starts from their address, so it reaches no other."""

from uuid import UUID

from storage.database import Row, Scope
from storage.pages import Paging, page

_THEIRS = "tenant_id = %(tenant)s AND channel_id = %(channel)s AND party = %(party)s"
_THREAD = f"tenant_id = %(tenant)s AND thread_id = (SELECT thread_id FROM chats WHERE {_THEIRS})"
_AFTER_ANY_TURN = 2**52


async def messages(db: Scope, paging: Paging, channel_id: UUID, party: str) -> Row:
    """The transcript as it was written, and after it what they have sent that is not yet taken in."""
    select = f"""
        SELECT *, seq AS place FROM (
            SELECT turn::bigint * 1000 + part AS seq, id, author, coalesce(sent_as, content) AS text, created_at AS at,
                EXISTS (SELECT FROM message_media WHERE {_THREAD} AND message_id = m.id AND data IS NOT NULL)
                    AS has_picture,
                (SELECT CASE WHEN is_up THEN 'up' ELSE 'down' END FROM thumbs WHERE {_THREAD} AND message_id = m.id)
                    AS rating
            FROM messages m WHERE {_THREAD}
            UNION ALL
            SELECT {_AFTER_ANY_TURN} + seq, event ->> 'id', 'customer', event ->> 'text', received_at,
                event -> 'media' <> '[]', NULL
            FROM channel_events WHERE {_THEIRS} AND event IS NOT NULL) said"""
    return await page(db, select, paging, channel=channel_id, party=party)


async def picture(db: Scope, channel_id: UUID, party: str, message_id: str) -> Row:
    select = f"SELECT mime, data FROM message_media WHERE {_THREAD} AND message_id = %(id)s AND data IS NOT NULL"
    return await db.found("picture", select, channel=channel_id, party=party, id=message_id)
