"""A tenant's scenarios. A name is unique among those of one workflow."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from psycopg.errors import UniqueViolation
from psycopg.types.json import Json

from domain.errors import Conflict, Invalid
from domain.scenarios import PER_TENANT, Scenario
from storage import tenants
from storage.database import Row, Scope
from storage.pages import Paging, page

_COLUMNS = "id, assistant, name, document AS scenario, updated_at"
_OWN = "scenarios WHERE tenant_id = %(tenant)s"
_OF = f"{_OWN} AND assistant = coalesce(%(assistant)s, assistant)"


async def save(db: Scope, scenarios: Sequence[Scenario], *, replace: bool, contact_id: str | None = None) -> list[Row]:
    """All of them or none. One whose name is taken replaces the stored one, or else is left out."""
    otherwise = "UPDATE SET document = excluded.document, updated_at = now()" if replace else "NOTHING"

    async def work(tx: Scope) -> list[Row]:
        await tenants.lock(tx)
        rows = []
        for scenario in scenarios:
            rows += await tx.all(
                f"""INSERT INTO scenarios (tenant_id, id, assistant, name, document, contact_id)
                    VALUES (%(tenant)s, %(id)s, %(assistant)s, %(name)s, %(document)s, %(contact)s)
                    ON CONFLICT (tenant_id, assistant, name) DO {otherwise} RETURNING {_COLUMNS}""",
                contact=contact_id,
                **_values(uuid4(), scenario),
            )
        if await tx.one(f"SELECT 1 FROM {_OWN} OFFSET {PER_TENANT}"):
            raise Invalid(f"a tenant can keep {PER_TENANT} scenarios; delete some first")
        return rows

    return await db.atomically(work)


async def add(db: Scope, scenario: Scenario, contact_id: str | None = None) -> Row:
    """One that is recorded from a contact's conversation is erased with them."""
    if not (rows := await save(db, [scenario], replace=False, contact_id=contact_id)):
        raise _taken(scenario)
    return rows[0]


async def change(db: Scope, scenario_id: UUID, scenario: Scenario) -> Row:
    try:
        return await db.found(
            "scenario",
            f"""UPDATE scenarios SET assistant = %(assistant)s, name = %(name)s, document = %(document)s,
                updated_at = now() WHERE tenant_id = %(tenant)s AND id = %(id)s RETURNING {_COLUMNS}""",
            **_values(scenario_id, scenario),
        )
    except UniqueViolation:
        raise _taken(scenario) from None


async def get(db: Scope, scenario_id: UUID) -> Row:
    return await db.found("scenario", f"SELECT {_COLUMNS} FROM {_OWN} AND id = %(id)s", id=scenario_id)


async def remove(db: Scope, scenario_id: UUID) -> None:
    await db.found("scenario", f"DELETE FROM {_OWN} AND id = %(id)s RETURNING id", id=scenario_id)


async def listed(db: Scope, paging: Paging, assistant: str | None) -> Row:
    return await page(db, f"SELECT seq, {_COLUMNS} FROM {_OF}", paging, assistant=assistant)


async def load(db: Scope, assistant: str | None = None) -> dict[UUID, Scenario]:
    """Those of one workflow, or all. Oldest first."""
    rows = await db.all(f"SELECT id, document FROM {_OF} ORDER BY seq", assistant=assistant)
    return {row["id"]: Scenario.model_validate(row["document"]) for row in rows}


async def turns_of(db: Scope, thread_id: UUID, limit: int) -> list[Row]:
    """What a scenario is recorded from: a thread's first finished turns, up to any reply by staff."""
    return await db.all(
        """SELECT r.workflow_id, r.trigger, r.session, coalesce(e.at, r.created_at) AS at,
               (SELECT string_agg(content, chr(10) ORDER BY part) FROM messages m WHERE m.tenant_id = r.tenant_id
                AND m.thread_id = r.thread_id AND m.turn = r.turn AND author = 'customer') AS said
           FROM runs r LEFT JOIN reply_events e USING (tenant_id, thread_id, turn)
           WHERE r.tenant_id = %(tenant)s AND r.thread_id = %(thread)s AND r.session IS NOT NULL AND r.turn < ALL (
               SELECT turn FROM messages WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND author = 'staff')
           ORDER BY r.turn LIMIT %(limit)s""",
        thread=thread_id,
        limit=limit,
    )


def _values(scenario_id: UUID, scenario: Scenario) -> Row:
    return {
        "id": scenario_id,
        "assistant": scenario.assistant,
        "name": scenario.name,
        "document": Json(scenario.document()),
    }


def _taken(scenario: Scenario) -> Conflict:
    return Conflict(f"`{scenario.assistant}` has a scenario named `{scenario.name}` already")
