"""Staff accounts and their groups. With a `Scope` they are that tenant's, and otherwise the platform's."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID, uuid4

from psycopg.errors import ForeignKeyViolation, UniqueViolation
from psycopg.types.json import Jsonb

from domain.areas import Adjustable, Levels
from domain.errors import Conflict, Invalid
from storage.database import Database, Row, Scope, Write, assigned
from storage.pages import Paging, page

_COLUMNS = "id, username, name, role, group_id, data_scope, wecom_id, disabled, available, created_at"

IS_PRESENT = """(s.available AND NOT s.disabled
    AND EXISTS (SELECT FROM api_keys k WHERE k.staff_id = s.id AND k.expires_at > now())
    AND (SELECT areas #>> ARRAY[s.role, 'inbox'] FROM tenants WHERE id = s.tenant_id) IS DISTINCT FROM 'none')"""
"""Whether the account `s` can be given a ticket now."""


def tenant_of(db: Database) -> str:
    return "%(tenant)s" if isinstance(db, Scope) else "NULL"


def belongs(db: Database) -> str:
    return "tenant_id = %(tenant)s" if isinstance(db, Scope) else "tenant_id IS NULL"


def name_sql(staff_id: str) -> str:
    return f"(SELECT name FROM staff WHERE id = {staff_id})"


@contextmanager
def _explained(taken: str) -> Iterator[None]:
    try:
        yield
    except UniqueViolation:
        raise Conflict(f"that {taken} is in use") from None
    except ForeignKeyViolation:
        raise Invalid("group_id: no such group") from None


async def create(db: Database, fields: Mapping[str, Any]) -> Row:
    staff_id, values = uuid4(), ", ".join(f"%({name})s" for name in fields)
    with _explained("username"):
        await db.all(
            f"""INSERT INTO staff (tenant_id, id, {", ".join(fields)}) VALUES ({tenant_of(db)}, %(id)s, {values})
                ON CONFLICT (id) DO NOTHING""",
            id=staff_id,
            **fields,
        )
    return await get(db, staff_id)


async def change(db: Database, staff_id: UUID, fields: Mapping[str, Any]) -> None:
    assignments = assigned(fields) or "id = id"
    with _explained("username"):
        await db.all(f"UPDATE staff SET {assignments} WHERE {belongs(db)} AND id = %(id)s", id=staff_id, **fields)


async def get(db: Database, staff_id: UUID) -> Row:
    return await db.found(
        "member of staff", f"SELECT {_COLUMNS} FROM staff WHERE {belongs(db)} AND id = %(id)s", id=staff_id
    )


async def hold_active(tx: Scope, staff_id: UUID | None) -> None:
    """For giving them work. They cannot be disabled until the transaction ends."""
    sql = "SELECT 1 FROM staff WHERE tenant_id = %(tenant)s AND id = %(id)s AND NOT disabled FOR SHARE"
    if staff_id and not await tx.one(sql, id=staff_id):
        raise Invalid("there is no such member of staff, or their account is disabled")


async def listed(db: Database, paging: Paging) -> Row:
    return await page(db, f"SELECT seq, {_COLUMNS} FROM staff WHERE {belongs(db)}", paging)


async def colleagues(db: Scope, paging: Paging) -> Row:
    select = f"""SELECT seq, id, name, role, group_id, {IS_PRESENT} AS available FROM staff s
                 WHERE tenant_id = %(tenant)s AND NOT disabled"""
    return await page(db, select, paging)


async def wecom_ids(db: Scope, staff_id: UUID | None, *, with_managers: bool) -> list[str]:
    """Managers also stand in for someone who cannot be reached in WeCom."""
    rows = await db.all(
        """SELECT wecom_id, id = %(id)s AS is_named FROM staff
           WHERE tenant_id = %(tenant)s AND NOT disabled AND wecom_id IS NOT NULL AND (id = %(id)s OR role <> 'agent')
           ORDER BY seq""",
        id=staff_id,
    )
    named = [row for row in rows if row["is_named"]]
    return [row["wecom_id"] for row in (rows if with_managers or not named else named)]


def work_released(staff_id: UUID) -> list[Write]:
    return [
        Write(
            f"""UPDATE {table} SET {holder} = NULL
                WHERE tenant_id = %(tenant)s AND {holder} = %(id)s AND status = 'open'""",
            {"id": staff_id},
        )
        for table, holder in (("tickets", "assignee_id"), ("todos", "owner_id"))
    ]


def owner_set(contact_ids: list[str], staff_id: UUID | None) -> list[Write]:
    """Open to-dos that were the former owner's, or nobody's, go with their contact."""
    params = {"contacts": contact_ids, "owner": staff_id}
    return [
        Write(
            "UPDATE contacts SET owner_id = %(owner)s WHERE tenant_id = %(tenant)s AND id = ANY(%(contacts)s)", params
        ),
        Write(
            """UPDATE todos t SET owner_id = %(owner)s FROM contacts c
               WHERE c.tenant_id = %(tenant)s AND c.id = ANY(%(contacts)s) AND t.status = 'open'
                   AND (t.tenant_id, t.contact_id) = (c.tenant_id, c.id)
                   AND coalesce(t.owner_id = c.owner_id, t.owner_id IS NULL)""",
            params,
        ),
    ]


def owner_found(contact_id: str, wecom_ids: Sequence[str]) -> Write:
    """A contact with no owner gets the first of the members who have them in WeCom that has an account here."""
    return Write(
        """UPDATE contacts SET owner_id = s.id FROM (
               SELECT id FROM staff WHERE tenant_id = %(tenant)s AND NOT disabled
                   AND wecom_id = ANY(%(members)s::text[])
               ORDER BY array_position(%(members)s::text[], wecom_id) LIMIT 1) s
           WHERE tenant_id = %(tenant)s AND contacts.id = %(contact)s AND owner_id IS NULL""",
        {"contact": contact_id, "members": list(wecom_ids)},
    )


async def unknown_contacts(db: Scope, contact_ids: list[str]) -> list[str]:
    rows = await db.all(
        """SELECT unnest(%(ids)s::text[]) AS id
           EXCEPT SELECT id FROM contacts WHERE tenant_id = %(tenant)s AND id = ANY(%(ids)s)""",
        ids=contact_ids,
    )
    return sorted(row["id"] for row in rows)


async def add_group(db: Scope, name: str) -> Row:
    group = {"id": uuid4(), "name": name}
    with _explained("name"):
        await db.all(
            """INSERT INTO staff_groups (tenant_id, id, name) VALUES (%(tenant)s, %(id)s, %(name)s)
               ON CONFLICT (tenant_id, id) DO NOTHING""",
            **group,
        )
    return group


async def rename_group(db: Scope, group_id: UUID, name: str) -> Row:
    sql = "UPDATE staff_groups SET name = %(name)s WHERE tenant_id = %(tenant)s AND id = %(id)s RETURNING id, name"
    with _explained("name"):
        return await db.found("group", sql, id=group_id, name=name)


async def remove_group(db: Scope, group_id: UUID) -> None:
    sql = "DELETE FROM staff_groups WHERE tenant_id = %(tenant)s AND id = %(id)s RETURNING id"
    await db.found("group", sql, id=group_id)


async def groups(db: Scope, paging: Paging) -> Row:
    return await page(db, "SELECT seq, id, name FROM staff_groups WHERE tenant_id = %(tenant)s", paging)


def areas_set(role: Adjustable, levels: Levels) -> Write:
    return Write(
        """UPDATE tenants SET areas = jsonb_set(
               areas, ARRAY[%(role)s::text], coalesce(areas -> %(role)s::text, '{}') || %(levels)s)
           WHERE id = %(tenant)s""",
        {"role": role, "levels": Jsonb(levels)},
    )
