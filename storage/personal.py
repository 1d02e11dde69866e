"""Every row that is about one contact, to export or to erase.

A table with a `contact_id` or a `thread_id` is found in the schema, so a new one needs no line here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from domain.errors import Conflict
from storage import scopes
from storage.database import Database, Row, Scope

_TABLES = """
    SELECT attrelid::regclass::text AS name, bool_or(attname = 'contact_id') AS has_contact,
        bool_or(attname = 'thread_id' AND attnotnull) AND EXISTS (
            SELECT FROM pg_constraint WHERE conrelid = attrelid AND confrelid = 'threads'::regclass) AS is_of_thread
    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
    WHERE relkind IN ('r', 'p') AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'contacts'::regclass)
        AND attname IN ('tenant_id', 'contact_id', 'thread_id') AND %(tenant)s::uuid IS NOT NULL
    GROUP BY attrelid HAVING bool_or(attname = 'tenant_id') AND count(*) > 1 ORDER BY 1"""

_OWN = "tenant_id = %(tenant)s"
_BY_CONTACT = "contact_id = ANY(%(ids)s)"
_BY_THREAD = "thread_id = ANY(%(threads)s::uuid[])"
_BY_ORDER = "order_no = ANY(%(orders)s::text[])"
_ADDRESSES = "(SELECT * FROM unnest(%(channels)s::uuid[], %(parties)s::text[]))"

# Where the rows are theirs by something other than those two columns.
_THEIRS = {
    "contacts": "id = ANY(%(ids)s)",
    "orders": _BY_ORDER,
    "trades": _BY_ORDER,
    "refunds": _BY_ORDER,
    "channel_events": f"event IS NOT NULL AND (channel_id, party) IN {_ADDRESSES}",
    "crons": f"""{_BY_THREAD} OR metadata ->> 'contact_id' = ANY(%(ids)s)
                 OR payload #>> '{{metadata,contact_id}}' = ANY(%(ids)s)""",
    # Not an id in any label: ("products", "42") is not about the contact 42.
    "store_items": """namespace[1] = ANY(%(ids)s)
        OR namespace[1] ~ '^(contacts?|customers?|users?|memory|memories)$' AND namespace[2] = ANY(%(ids)s)""",
    "import_changes": f"""{_BY_CONTACT} OR import_id IN (SELECT id FROM imports WHERE {_OWN} AND kind = 'orders')
        AND (key = ANY(%(orders)s::text[])
             OR ARRAY[before ->> 'contact_id', after ->> 'contact_id'] && %(ids)s::text[])""",
}
# What stays, with the person taken out: the books, coupons that count towards a limit, and an event's id.
_BLANKED = {
    "orders": """contact_id = %(alias)s, thread_id = NULL, phone = NULL, tracking_no = NULL, tracking_key = NULL,
                 shipment = NULL, page = CASE WHEN page IS NOT NULL THEN gen_random_uuid() END""",
    "trades": """payer = NULL, action = NULL, status = CASE status WHEN 'open' THEN 'closing' ELSE status END,
                 check_at = CASE status WHEN 'open' THEN created_at ELSE check_at END""",
    "refunds": "reason = NULL",
    "grants": "contact_id = %(alias)s",
    "channel_events": "event = NULL, party = NULL",
}
# Counts. The budget needs the tokens, and the dashboard takes a deleted chat out of its own sums.
_IMPERSONAL = {"model_usage", "chat_days", "tally_marks"}
# These can name others as well, or are bookkeeping.
_NOT_EXPORTED = {"import_changes", "inbox_changes", "plays", "trials", "thread_commands", "tag_chains", "run_webhooks"}
_HIDDEN_COLUMNS = [
    *("tenant_id", "seq", "hash", "token", "lease_token", "page", "encrypted_webhook"),
    *("pause", "trail", "brief"),
]
_EXPORTED_AS = {
    "message_media": "to_jsonb(x) || jsonb_build_object('data', translate(encode(data, 'base64'), chr(10), ''))",
    "trades": "to_jsonb(x) - 'action'",  # What the page pays with.
    "chats": "to_jsonb(x) - 'reply'",  # The platform's tokens for answering.
}

_NAMED = "jsonb_typeof({0}) = 'array' AND {0} ?| %(details)s::text[]"
# Rows that only mention them, and so are not theirs to export.
_MENTIONS = (
    f"DELETE FROM channel_work WHERE {_OWN} AND lane <> 'pull' AND (channel_id, key) IN {_ADDRESSES}",
    f"DELETE FROM channel_events WHERE {_OWN} AND channel_id = ANY(%(channels)s::uuid[]) AND id ~ %(addressed)s",
    f"UPDATE import_skips SET cause = %(alias)s WHERE {_OWN} AND cause ~* %(mentioned)s",
    f"DELETE FROM taggings WHERE {_OWN} AND audience ->> 'q' ~* %(mentioned)s",
    f"DELETE FROM transcripts WHERE {_OWN} AND {_NAMED.format('names')}",
    f"""DELETE FROM import_changes WHERE {_OWN}
        AND import_id IN (SELECT id FROM imports WHERE {_OWN} AND kind = 'transcripts')
        AND ({_NAMED.format("(before -> 'names')")} OR {_NAMED.format("(after -> 'names')")})""",
    f"""DELETE FROM evaluations e WHERE {_OWN}
        AND NOT EXISTS (SELECT FROM plays WHERE {_OWN} AND evaluation_id = e.id)""",
    f"""UPDATE audit SET objects = objects || jsonb_build_object('contact_id', %(alias)s::text)
        WHERE {_OWN} AND objects ->> 'contact_id' = ANY(%(ids)s)""",
    f"""UPDATE audit SET objects = objects || jsonb_build_object('id', %(alias)s::text)
        WHERE {_OWN} AND objects ->> 'id' = ANY(%(ids)s)""",
    """INSERT INTO erasures VALUES (%(tenant)s, clock_timestamp())
       ON CONFLICT (tenant_id) DO UPDATE SET at = excluded.at""",
)
# A patch that failed one of their scenarios says which, and how.
_QUOTED_BY_PATCHES = f"""UPDATE patches SET problem = %(alias)s WHERE {_OWN} AND EXISTS (
    SELECT FROM scenarios WHERE {_OWN} AND {_BY_CONTACT} AND strpos(problem, '`' || name || '`') > 0)"""


@dataclass(frozen=True, slots=True)
class Person:
    ids: list[str]
    """The contact's id, and those that it had before a merge."""
    threads: list[UUID]
    orders: list[str]
    channels: list[UUID]
    parties: list[str]
    """Their address on each of `channels`."""
    details: list[str]
    """Ids, name, phone, email and addresses."""

    def params(self) -> dict[str, Any]:
        lists = {name: getattr(self, name) for name in self.__slots__}
        return lists | {"mentioned": _any_of(self.details), "addressed": _any_of(self.parties)}


def _any_of(words: list[str]) -> str | None:
    """A pattern for one of them, though not as part of a longer word or number."""
    return f"(^|[^A-Za-z0-9])({'|'.join(map(re.escape, words))})($|[^A-Za-z0-9])" if words else None


async def has_orders(db: Scope, contact_id: str) -> bool:
    sql = f"SELECT 1 FROM orders WHERE {_OWN} AND contact_id = %(id)s AND {scopes.within(db, 'contact_id')} LIMIT 1"
    return await db.one(sql, id=contact_id) is not None


async def find(db: Scope, contact_id: str) -> Person:
    names = await db.all(
        f"""SELECT value, kind = 'id' AND NOT EXISTS (SELECT FROM contacts WHERE {_OWN} AND id = value) AS is_former
            FROM identities WHERE {_OWN} AND contact_id = %(id)s
            UNION SELECT unnest(ARRAY[name, phone, email]), false FROM contacts WHERE {_OWN} AND id = %(id)s""",
        id=contact_id,
    )
    ids = [contact_id, *(row["value"] for row in names if row["is_former"])]
    theirs = f"WHERE {_OWN} AND {_BY_CONTACT}"
    (owned,) = await db.all(
        f"""SELECT ARRAY(SELECT id FROM threads {theirs}) AS threads,
                ARRAY(SELECT order_no FROM orders {theirs} UNION SELECT order_no FROM orders WHERE {_OWN}
                      AND contact_id IS NULL AND order_no IN (SELECT order_no FROM order_proofs {theirs})) AS orders""",
        ids=ids,
    )
    # An address that was only sent to may be another contact's chat, and that one's work must go on.
    addresses = await db.all(
        f"""SELECT channel_id, party FROM chats {theirs} UNION SELECT channel_id, party FROM deliveries d {theirs}
            AND NOT EXISTS (SELECT FROM chats c WHERE (c.channel_id, c.party) = (d.channel_id, d.party))
            AND NOT EXISTS (SELECT FROM deliveries o WHERE (o.channel_id, o.party) = (d.channel_id, d.party)
                            AND o.status = 'queued' AND o.contact_id <> ALL(%(ids)s))""",
        ids=ids,
    )
    parties = [row["party"] for row in addresses]
    details = [*ids, *parties, *(row["value"] for row in names if row["value"])]
    return Person(ids, owned["threads"], owned["orders"], [row["channel_id"] for row in addresses], parties, details)


async def _conditions(db: Scope) -> dict[str, str]:
    found = {
        table["name"]: _BY_CONTACT if table["has_contact"] and not table["is_of_thread"] else _BY_THREAD
        for table in await db.all(_TABLES)
    }
    return {name: f"{_OWN} AND ({theirs})" for name, theirs in (found | _THEIRS).items() if name not in _IMPERSONAL}


async def export(tx: Scope, contact_id: str, write: Callable[[bytes], object]) -> None:
    """One JSON object, with a list of rows for each table. A row at a time, since some hold files."""
    assert tx.connection
    await tx.connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    params = (await find(tx, contact_id)).params() | {"tenant": tx.tenant_id, "hidden": _HIDDEN_COLUMNS}
    opening = b"{"
    for table, theirs in sorted((await _conditions(tx)).items()):
        if table in _NOT_EXPORTED:
            continue
        order = "ORDER BY thread_id, turn, part" if table == "messages" else ""
        shown = f"(({_EXPORTED_AS.get(table, 'to_jsonb(x)')}) - %(hidden)s::text[])::text AS json"
        write(b'%s\n"%s": [' % (opening, table.encode()))
        opening, separator = b",", b"\n"
        async for row in tx.connection.cursor().stream(f"SELECT {shown} FROM {table} x WHERE {theirs} {order}", params):
            write(separator + row["json"].encode())
            separator = b",\n"
        write(b"]")
    write(b"\n}\n")


async def hold(tx: Scope, contact_id: str) -> None:
    """Threads before the contact, as turns lock them."""
    for table, column in (("threads", "contact_id"), ("contacts", "id")):
        await tx.all(f"SELECT FROM {table} WHERE {_OWN} AND {column} = %(id)s ORDER BY id FOR UPDATE", id=contact_id)
    importing = f"""SELECT kind FROM imports WHERE {_OWN} AND finished_at IS NULL
                    AND kind IN ('contacts', 'orders', 'transcripts')"""
    if row := await tx.one(importing):
        raise Conflict(f"an import of {row['kind']} is under way, and could bring them back; erase when it has ended")


async def erase(tx: Scope, person: Person, alias: str) -> None:
    """What stays goes by `alias`. Checkpoints are the caller's to delete."""
    conditions, params = await _conditions(tx), person.params() | {"alias": alias}
    await tx.all(_QUOTED_BY_PATCHES, **params)
    # These go last: deleting a thread changes rows that point to it, and triggers log some of those changes.
    last = ("threads", "contacts", "inbox_changes")
    for table in [*(name for name in conditions if name not in last), *last]:
        change = f"UPDATE {table} SET {_BLANKED[table]}" if table in _BLANKED else f"DELETE FROM {table}"
        await tx.all(f"{change} WHERE {conditions[table]}", **params)
    for statement in _MENTIONS:
        await tx.all(statement, **params)


async def lately_erased(db: Database, seconds: float) -> list[Row]:
    sql = "SELECT tenant_id FROM erasures WHERE at > now() - make_interval(secs => %(seconds)s)"
    return await db.all(sql, seconds=seconds)
