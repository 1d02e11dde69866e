"""Approved skills, and the copies that tenants offer to their industry."""

from typing import Literal
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.errors import NotFound
from domain.skills import Skill
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

SharedStatus = Literal["pending", "approved", "rejected"]

_SHARED = "s.id, s.industry, s.name, s.skill, s.status, s.reason"
_SHARES = "{}.settings #>> '{{learning,sharing}}' = 'true'".format
# Who offered it is never shown to another tenant.
_VISIBLE = f"""SELECT s.seq, {_SHARED}, s.tenant_id = me.id AS is_own
               FROM shared_skills s JOIN tenants author ON author.id = s.tenant_id, tenants me
               WHERE me.id = %(tenant)s AND (s.tenant_id = me.id OR s.status = 'approved'
                   AND s.industry = me.industry AND {_SHARES("me")} AND {_SHARES("author")})"""


async def approved(db: Scope) -> dict[str, Skill]:
    """Newest first."""
    rows = await db.all("SELECT name, skill FROM skills WHERE tenant_id = %(tenant)s ORDER BY seq DESC")
    return {row["name"]: Skill.model_validate(row["skill"]) for row in rows}


def saved(name: str, skill: Row) -> Write:
    return Write(
        """INSERT INTO skills (tenant_id, name, skill) VALUES (%(tenant)s, %(name)s, %(skill)s)
           ON CONFLICT (tenant_id, name) DO UPDATE SET skill = excluded.skill""",
        {"name": name, "skill": Jsonb(skill)},
    )


def removed(name: str) -> Write:
    return Write("DELETE FROM skills WHERE tenant_id = %(tenant)s AND name = %(name)s", {"name": name})


async def offer(db: Scope, industry: str, name: str, skill: Row) -> Row:
    """A second offer has a new id, so that a review of the first cannot approve it."""
    (row,) = await db.all(
        f"""INSERT INTO shared_skills AS s (tenant_id, industry, name, skill)
            VALUES (%(tenant)s, %(industry)s, %(name)s, %(skill)s)
            ON CONFLICT (tenant_id, name) DO UPDATE SET id = excluded.id, seq = DEFAULT, industry = excluded.industry,
                skill = excluded.skill, status = 'pending', reason = NULL
            RETURNING {_SHARED}, true AS is_own""",
        industry=industry,
        name=name,
        skill=Jsonb(skill),
    )
    return row


async def withdraw(db: Scope, shared_id: UUID) -> None:
    delete = "DELETE FROM shared_skills WHERE tenant_id = %(tenant)s AND id = %(id)s RETURNING id"
    if not await db.one(delete, id=shared_id):
        raise NotFound("you have offered no such skill")


async def shared_with(db: Scope, paging: Paging) -> Row:
    return await page(db, _VISIBLE, paging)


async def shared(db: Scope, shared_id: UUID) -> Row:
    return await db.found("shared skill", f"{_VISIBLE} AND s.id = %(id)s", id=shared_id)


async def offers(db: Database, paging: Paging, status: SharedStatus) -> Row:
    select = f"""SELECT s.seq, {_SHARED}, t.name AS tenant FROM shared_skills s JOIN tenants t ON t.id = s.tenant_id
                 WHERE s.status = %(status)s AND {_SHARES("t")}"""
    return await page(db, select, paging, status=status)


async def review(db: Database, shared_id: UUID, status: SharedStatus, reason: str | None) -> Row:
    update = (
        f"UPDATE shared_skills s SET status = %(status)s, reason = %(reason)s WHERE id = %(id)s RETURNING {_SHARED}"
    )
    if (row := await db.one(update, id=shared_id, status=status, reason=reason)) is None:
        raise NotFound("no such shared skill; it may have been withdrawn or replaced")
    return row


async def contact_named_in(db: Scope, text: str) -> str | None:
    """A full name. Shorter ones are everyday words as well."""
    row = await db.one(
        """SELECT name FROM contacts WHERE tenant_id = %(tenant)s AND length(name) >= 3 AND name !~ '^[!-~]+$'
               AND strpos(lower(%(text)s), lower(name)) > 0 LIMIT 1""",
        text=text,
    )
    return row["name"] if row else None
