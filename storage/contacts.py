"""Contacts."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.conditions import Condition
from domain.contacts import Contact, segmented, unknown
from domain.errors import NotFound
from domain.memory import Origin
from storage import scopes, segments
from storage.database import Replanned, Row, Scope, Write
from storage.pages import Paging

# How many contacts one page tests against a segment.
SCANNED = 2_000
# How many of the newest are looked through for a tag or a text before its index is asked.
NEAR = 4_000

_COLUMNS = "c.id, c.name, c.phone, c.email, c.tags, c.profile, c.opted_out"
_SAVED = "name = %(name)s, phone = %(phone)s, email = %(email)s, tags = %(tags)s, profile = %(profile)s"
_NAMED = "strpos(lower(concat_ws(' ', c.id, c.name, c.phone, c.email)), lower(%(q)s)) > 0"
_INDEXED = "pairs_in(c.id, c.name, c.phone, c.email) @> pairs_in(%(q)s)"
_ONE = "tenant_id = %(tenant)s AND id = %(id)s"


def name_of(table: str) -> str:
    """An expression for the name of a row's contact."""
    return f"(SELECT name FROM contacts n WHERE n.tenant_id = %(tenant)s AND n.id = {table}.contact_id)"


def _contact(row: Row, defined: Mapping[str, Condition]) -> Contact:
    return segmented(unknown(row["id"]) | row, defined)  # type: ignore[arg-type]


async def load(db: Scope, contact_id: str) -> Contact:
    """A contact that has no row yet, as in a sandbox, is simply one of whom nothing is known."""
    (row,) = await db.all(
        f"""SELECT (SELECT to_jsonb(found) FROM (SELECT {_COLUMNS} FROM contacts c WHERE {_ONE}) found) AS contact,
                   {segments.ALL_SQL} AS segments""",
        id=contact_id,
    )
    return _contact(row["contact"] or {"id": contact_id}, segments.parsed(row["segments"]))


async def require(db: Scope, contact_id: str) -> None:
    await db.found("contact", f"SELECT 1 FROM contacts WHERE {_ONE} AND {scopes.within(db, 'id')}", id=contact_id)


async def owner_of(db: Scope, contact_id: str) -> UUID | None:
    row = await db.one(f"SELECT owner_id FROM contacts WHERE {_ONE}", id=contact_id)
    return row["owner_id"] if row else None


async def lock(tx: Scope, contact_id: str) -> Contact:
    """The contact, made if need be and without its segments. Changes, starts and sends for it then take turns."""
    (row,) = await tx.all(
        f"""INSERT INTO contacts AS c (tenant_id, id) VALUES (%(tenant)s, %(id)s)
            ON CONFLICT (tenant_id, id) DO UPDATE SET name = c.name RETURNING {_COLUMNS}""",
        id=contact_id,
    )
    return _contact(row, {})


async def lock_all(tx: Scope, ids: Collection[str]) -> dict[str, Contact]:
    """As `lock`. They are taken in one order, so that two lists cannot deadlock."""
    rows = await tx.all(
        f"""INSERT INTO contacts AS c (tenant_id, id) SELECT %(tenant)s, unnest(%(ids)s::text[])
            ON CONFLICT (tenant_id, id) DO UPDATE SET name = c.name RETURNING {_COLUMNS}""",
        ids=sorted(set(ids)),
    )
    return {row["id"]: _contact(row, {}) for row in rows}


def all_described(described: Sequence[tuple[Contact, Collection[str]]]) -> Write:
    """Locked contacts, each with the profile fields that staff wrote."""
    rows = {contact["id"]: {**contact, "fields": list(fields)} for contact, fields in described}
    return Write(
        """UPDATE contacts c SET (name, phone, email, tags, profile, origins) = (
               SELECT n.name, n.phone, n.email, n.tags, n.profile, c.origins - n.fields
               FROM jsonb_to_record(%(rows)s -> c.id)
                   AS n (name text, phone text, email text, tags text[], profile jsonb, fields text[]))
           WHERE tenant_id = %(tenant)s AND id = ANY(%(ids)s::text[])""",
        {"rows": Jsonb(rows), "ids": list(rows)},
    )


async def hold(tx: Scope, contact_ids: list[str]) -> list[Contact]:
    """Lock those that still exist, in order."""
    sql = f"""SELECT {_COLUMNS} FROM contacts c WHERE tenant_id = %(tenant)s AND id = ANY(%(ids)s)
              ORDER BY id COLLATE "C" FOR NO KEY UPDATE"""
    return [_contact(row, {}) for row in await tx.all(sql, ids=contact_ids)]


def saved(contact: Contact) -> Write:
    """For a contact that this transaction has locked."""
    return Write(f"UPDATE contacts SET {_SAVED} WHERE {_ONE}", {**contact, "profile": Jsonb(contact["profile"])})


def described(contact: Contact, fields: Collection[str], origin: Origin | None) -> Write:
    """As `saved`, noting who wrote these profile fields. With no origin, staff did."""
    return Write(
        f"UPDATE contacts SET {_SAVED}, origins = (origins - %(fields)s::text[]) || %(origins)s WHERE {_ONE}",
        saved(contact).params
        | {"fields": list(fields), "origins": Jsonb(dict.fromkeys(fields, origin) if origin else {})},
    )


def opted_out(contact_id: str) -> Write:
    return Write(f"UPDATE contacts SET opted_out = true WHERE {_ONE}", {"id": contact_id})


def opted_in(contact_id: str) -> Write:
    return Write(f"UPDATE contacts SET opted_out = false WHERE {_ONE}", {"id": contact_id})


async def listed(
    db: Scope,
    paging: Paging,
    *,
    tag: str | None = None,
    segment: str | None = None,
    owner: UUID | None = None,
    q: str | None = None,
    most_tested: int = SCANNED,
) -> Row:
    """Newest first. A segment's page can be short, or empty, and still have a `next`."""
    defined = await segments.load(db)
    if segment is not None and segment not in defined:
        raise NotFound(f"no such segment; there are: {', '.join(defined) or 'none'}")
    scanned = paging.limit if segment is None else most_tested
    rows = await _newest(db, paging.before, scanned + 1, tag, owner, q)
    places = [row.pop("seq") for row in rows]

    def choose() -> Row:
        wanted = {} if segment is None else {segment: defined[segment]}
        members = (at for at, row in enumerate(rows[:scanned]) if _contact(row, wanted)["segments"] == list(wanted))
        chosen = list(islice(members, paging.limit))
        last = chosen[-1] if len(chosen) == paging.limit else scanned - 1
        items = [_contact(rows[at], defined) for at in chosen]
        return {"items": items, "next": str(places[last]) if last + 1 < len(rows) else None}

    return await asyncio.to_thread(choose)


async def _newest(db: Scope, before: int, limit: int, tag: str | None, owner: UUID | None, q: str | None) -> list[Row]:
    """What is common is found among the newest, and what is rare by an index.

    The planner cannot tell which a tag or a text is. Left to choose, it walks the whole tenant for one that nobody has.
    """
    tests = {
        scopes.within(db, "c.id"): True,
        "owner_id = %(owner)s": owner,
        "tags @> ARRAY[%(tag)s::text]": tag is not None,
        _NAMED: q,
    }
    older = "FROM contacts c WHERE tenant_id = %(tenant)s AND seq < %(before)s"
    wanted = " AND ".join(test for test, applies in tests.items() if applies)
    indexed = _INDEXED if q and len(q) > 1 else "true"
    sources = [f"{older} AND {wanted}"]
    if tag or indexed != "true":
        sources = [
            f"FROM (SELECT * {older} ORDER BY seq DESC LIMIT {NEAR}) c WHERE {wanted}",
            f"FROM (SELECT * {older} AND {wanted} AND {indexed} OFFSET 0) c",
        ]
    for source in sources:
        sql = Replanned(f"SELECT seq, owner_id, {_COLUMNS} {source} ORDER BY seq DESC LIMIT %(limit)s")
        if len(rows := await db.all(sql, before=before, limit=limit, tag=tag, owner=owner, q=q)) == limit:
            break
    return rows


def name_sql(contact_id: str) -> str:
    return f"(SELECT name FROM contacts named WHERE named.tenant_id = %(tenant)s AND named.id = {contact_id})"
