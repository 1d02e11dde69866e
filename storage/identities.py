"""The names by which channels know a contact, and making one contact of two."""

from collections.abc import Mapping

from domain.contacts import combined
from domain.errors import Invalid
from storage import contacts, outbox
from storage.database import Row, Scope, Write

# So that whatever comes to be stored about a contact is merged, with no list to keep.
_TABLES = """SELECT attrelid::regclass::text AS name FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
             WHERE attname = 'contact_id' AND relkind IN ('r', 'p') AND %(tenant)s::uuid IS NOT NULL
                 AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'contacts'::regclass) ORDER BY 1"""
# The columns of each unique key that holds a contact.
_KEYS = """SELECT indrelid::regclass::text AS name, array_agg(quote_ident(attname)) AS columns
           FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY(indkey)
           WHERE indisunique AND indpred IS NULL AND indrelid::regclass::text = ANY(%(tables)s)
               AND %(tenant)s::uuid IS NOT NULL
           GROUP BY indexrelid, indrelid HAVING bool_or(attname = 'contact_id')"""
_OF_GONE = "tenant_id = %(tenant)s AND contact_id = %(gone)s"


async def join(tx: Scope, own_id: str, names: Mapping[str, str], *, leads: bool) -> str:
    """The contact of a customer who on their own would be `own_id`, and who has these verified names, by kind.

    Contacts that turn out to be one person are merged: into the oldest, or, if it `leads`, into that of `own_id`.
    """
    keys = {"id": own_id, **names}
    wanted = {"kinds": list(keys), "values": list(keys.values())}
    given = "unnest(%(kinds)s::text[], %(values)s::text[]) AS given (kind, value)"
    if names:  # Two channels can meet the same person at once.
        await tx.all(
            f"""SELECT pg_advisory_xact_lock(hashtextextended(%(tenant)s || value, 0))
                FROM (SELECT value FROM {given} ORDER BY value) sorted""",
            **wanted,
        )
    known = await tx.all(
        f"""WITH named AS (
                SELECT contact_id, kind = 'id' AS is_own FROM identities JOIN {given} USING (kind, value)
                WHERE tenant_id = %(tenant)s)
            SELECT id, is_own FROM contacts JOIN (
                TABLE named UNION SELECT %(own)s, true WHERE NOT EXISTS (SELECT FROM named WHERE is_own)
            ) found ON id = contact_id WHERE tenant_id = %(tenant)s ORDER BY seq""",
        own=own_id,
        **wanted,
    )
    ids = list(dict.fromkeys(row["id"] for row in known))
    own = next((row["id"] for row in known if row["is_own"]), own_id)
    kept: str = ids[0] if ids and not leads else own
    await contacts.lock(tx, kept)
    for gone in set(ids) - {kept}:
        await merge(tx, gone, kept)
    if names:
        await tx.write(_named(kept, keys))
    return kept


async def of_contact(db: Scope, contact_id: str) -> list[Row]:
    return await db.all(
        """SELECT 'channel' AS kind, party AS value, name AS channel FROM chats c JOIN channels ON id = channel_id
           WHERE c.tenant_id = %(tenant)s AND contact_id = %(contact)s
           UNION ALL SELECT kind, value, NULL FROM identities
           WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s AND (kind, value) <> ('id', contact_id)
           ORDER BY 1, 2""",
        contact=contact_id,
    )


async def merge(tx: Scope, gone: str, kept: str) -> None:
    """All that was `gone`'s becomes `kept`'s. Where both say something of the person, `kept` is believed."""
    if gone == kept:
        raise Invalid("a contact cannot be merged with itself")
    both = {"gone": gone, "kept": kept}
    # Threads before contacts, as turns lock them. A turn under way is done again, for the right contact.
    await tx.all(
        f"""UPDATE threads SET metadata = metadata || jsonb_build_object('contact_id', %(kept)s::text),
                lease_token = NULL, lease_until = NULL WHERE {_OF_GONE}""",
        **both,
    )
    locked = {contact_id: await contacts.lock(tx, contact_id) for contact_id in sorted((gone, kept))}
    merged = combined(locked[kept], locked[gone])
    await tx.write(contacts.saved(merged))
    await tx.all(
        """UPDATE contacts k SET opted_out = k.opted_out OR g.opted_out, facts = g.facts || k.facts,
                owner_id = coalesce(k.owner_id, g.owner_id),
                habits = CASE WHEN k.habits = '{}' THEN g.habits ELSE k.habits END,
                origins = (g.origins - %(own)s::text[]) || k.origins
            FROM contacts g
            WHERE (k.tenant_id, k.id, g.tenant_id, g.id) = (%(tenant)s, %(kept)s, %(tenant)s, %(gone)s)""",
        own=list(locked[kept]["profile"]),
        **both,
    )
    tables = [row["name"] for row in await tx.all(_TABLES)]
    for key in await tx.all(_KEYS, tables=tables):
        same = "".join(f" AND k.{column} = g.{column}" for column in key["columns"] if column != "contact_id")
        held = f"SELECT FROM {key['name']} k WHERE k.tenant_id = g.tenant_id AND k.contact_id = %(kept)s{same}"
        await tx.all(f"DELETE FROM {key['name']} g WHERE {_OF_GONE} AND EXISTS ({held})", **both)
    await tx.write(*(Write(f"UPDATE {name} SET contact_id = %(kept)s WHERE {_OF_GONE}", both) for name in tables))
    removed = Write("DELETE FROM contacts WHERE tenant_id = %(tenant)s AND id = %(gone)s", both)
    cancelled = [outbox.marketing_cancelled(kept)] if merged["opted_out"] else []
    await tx.write(removed, _named(kept, {"id": gone}), *cancelled)


def _named(contact_id: str, names: Mapping[str, str]) -> Write:
    return Write(
        """INSERT INTO identities SELECT %(tenant)s, *, %(contact)s FROM unnest(%(kinds)s::text[], %(values)s::text[])
           ON CONFLICT (tenant_id, kind, value) DO UPDATE SET contact_id = excluded.contact_id""",
        {"contact": contact_id, "kinds": list(names), "values": list(names.values())},
    )
