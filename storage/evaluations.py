"""Evaluations, and the queue of their plays. A play is leased by itself, so a restart repeats only that one."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import product
from uuid import UUID, uuid4

from psycopg.types.json import Json, Jsonb

from domain.errors import Overloaded
from domain.evaluations import Record
from domain.scenarios import Scenario
from storage.database import Database, Row, Scope
from storage.pages import Paging, page

KEPT = 100
UNDER_WAY = 5
LEASE = timedelta(seconds=30)

_OWN = "tenant_id = %(tenant)s"
_PLAYS = f"{_OWN} AND evaluation_id = %(id)s"
# `tries` is the lease's token: whoever takes the play next changes it.
_HELD = f"{_PLAYS} AND place = %(place)s AND tries = %(tries)s AND status = 'pending'"
_UNFINISHED = f"SELECT DISTINCT evaluation_id FROM plays WHERE {_OWN} AND status = 'pending'"
_COLUMNS = "id, assistant, versions, repeats, created_at"


async def create(
    db: Scope,
    assistant: str,
    versions: Sequence[int | str],
    documents: Sequence[Row],
    scenarios: Mapping[UUID, Scenario],
    repeats: int,
) -> UUID:
    evaluation_id, written = uuid4(), {key: scenario.document() for key, scenario in scenarios.items()}
    # The sides take turns, so that a model's bad minute falls on both.
    plays = [(key, side) for key, _, side in product(scenarios, range(repeats), range(len(versions)))]

    async def work(tx: Scope) -> None:
        await tx.hold("evaluations")
        if await tx.one(f"SELECT 1 FROM evaluations WHERE {_OWN} AND id = %(id)s", id=evaluation_id):
            return
        if len(await tx.all(_UNFINISHED)) >= UNDER_WAY:
            raise Overloaded(f"{UNDER_WAY} evaluations are under way; wait for one to finish, or cancel it")
        await tx.all(
            f"""WITH pruned AS (
                    DELETE FROM evaluations WHERE {_OWN} AND id NOT IN ({_UNFINISHED}) AND seq <= (
                        SELECT seq FROM evaluations WHERE {_OWN} ORDER BY seq DESC OFFSET {KEPT - 1} LIMIT 1)),
                made AS (
                    INSERT INTO evaluations (tenant_id, id, assistant, versions, documents, repeats)
                    VALUES (%(tenant)s, %(id)s, %(assistant)s, %(versions)s, %(documents)s, %(repeats)s))
                INSERT INTO plays (tenant_id, evaluation_id, place, scenario_id, name, scenario, side, contact_id)
                SELECT %(tenant)s, %(id)s, place, scenario_id, s.value ->> 'name', s.value, side,
                    (SELECT contact_id FROM scenarios WHERE {_OWN} AND id = scenario_id)
                FROM unnest(%(keys)s::uuid[], %(sides)s::integer[]) WITH ORDINALITY AS p (scenario_id, side, place)
                JOIN json_each(%(scenarios)s) s ON s.key::uuid = scenario_id""",
            id=evaluation_id,
            assistant=assistant,
            versions=Jsonb(versions),
            documents=Json(documents),
            repeats=repeats,
            keys=[key for key, _ in plays],
            sides=[side for _, side in plays],
            scenarios=Json({str(key): document for key, document in written.items()}),
        )

    await db.atomically(work)
    return evaluation_id


async def get(db: Scope, evaluation_id: UUID) -> Row:
    return await db.found(
        "evaluation", f"SELECT {_COLUMNS} FROM evaluations WHERE {_OWN} AND id = %(id)s", id=evaluation_id
    )


async def listed(db: Scope, paging: Paging, assistant: str | None) -> Row:
    select = f"SELECT seq, {_COLUMNS} FROM evaluations WHERE {_OWN} AND assistant = coalesce(%(assistant)s, assistant)"
    return await page(db, select, paging, assistant=assistant)


async def statuses(db: Scope, evaluation_ids: Sequence[UUID]) -> list[Row]:
    """A row for each scenario and side, in the order of play."""
    return await db.all(
        f"""SELECT evaluation_id, scenario_id, name, side, array_agg(status ORDER BY place) AS attempts,
                max(finished_at) AS finished_at
            FROM plays WHERE {_OWN} AND evaluation_id = ANY(%(ids)s)
            GROUP BY evaluation_id, scenario_id, name, side ORDER BY min(place)""",
        ids=list(evaluation_ids),
    )


async def records(db: Scope, evaluation_id: UUID, scenario_id: UUID | None = None) -> list[Row]:
    return await db.all(
        f"""SELECT scenario_id, side, record FROM plays WHERE {_PLAYS} AND record IS NOT NULL
            AND scenario_id = coalesce(%(scenario)s, scenario_id) ORDER BY place""",
        id=evaluation_id,
        scenario=scenario_id,
    )


async def cancel(db: Scope, evaluation_id: UUID) -> None:
    update = f"UPDATE plays SET status = 'cancelled', finished_at = now() WHERE {_PLAYS} AND status = 'pending'"
    await db.all(update, id=evaluation_id)


async def remove(db: Scope, evaluation_id: UUID) -> None:
    await db.found("evaluation", f"DELETE FROM evaluations WHERE {_OWN} AND id = %(id)s RETURNING id", id=evaluation_id)


async def take(db: Database) -> Row | None:
    """Lease a play. By `place`, so that a short evaluation does not wait behind another tenant's long one."""
    return await db.one(
        """UPDATE plays p SET tries = tries + 1, leased_until = now() + %(lease)s FROM evaluations e
           WHERE (e.tenant_id, e.id) = (p.tenant_id, p.evaluation_id) AND (p.tenant_id, evaluation_id, place) = (
               SELECT tenant_id, evaluation_id, place FROM plays WHERE status = 'pending' AND leased_until <= now()
               ORDER BY place LIMIT 1 FOR UPDATE SKIP LOCKED)
           RETURNING p.tenant_id, evaluation_id, place, tries, scenario, e.documents -> side AS document""",
        lease=LEASE,
    )


async def renew(db: Scope, play: Row) -> bool:
    """False once the play is cancelled, deleted or someone else's."""
    update = f"UPDATE plays SET leased_until = now() + %(lease)s WHERE {_HELD} RETURNING place"
    return bool(await db.one(update, lease=LEASE, **_key(play)))


async def finish(db: Scope, play: Row, record: Record) -> None:
    update = f"UPDATE plays SET status = %(status)s, record = %(record)s, finished_at = now() WHERE {_HELD}"
    await db.all(update, status=record["status"], record=Json(record), **_key(play))


def _key(play: Row) -> Row:
    return {"id": play["evaluation_id"], "place": play["place"], "tries": play["tries"]}
