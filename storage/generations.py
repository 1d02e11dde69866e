"""Generation jobs: their queue, their leases and their results."""

from uuid import UUID, uuid4

from psycopg.types.json import Json, Jsonb

from domain.errors import Conflict, Overloaded
from domain.generation import Brief, Kind
from storage.database import Database, Row, Scope
from storage.pages import Paging, page

LEASE_SECONDS = 15
UNDER_WAY = 5
KEPT = 200

_OWN = "tenant_id = %(tenant)s"
_ONE = f"{_OWN} AND id = %(id)s"
_HELD = f"{_ONE} AND token = %(token)s"
_LEASE = f"leased_until = now() + interval '{LEASE_SECONDS} seconds'"
_SUMMARY = "id, slug, kind, status, error, decision, created_at, finished_at"


async def create(db: Scope, kind: Kind, brief: Brief) -> UUID:
    job_id = uuid4()

    async def work(tx: Scope) -> None:
        await _make_room(tx, job_id)
        await tx.all(
            """INSERT INTO generations (tenant_id, id, slug, kind, brief)
               VALUES (%(tenant)s, %(id)s, %(slug)s, %(kind)s, %(brief)s) ON CONFLICT DO NOTHING""",
            id=job_id,
            slug=brief.slug,
            kind=kind,
            brief=Jsonb(brief.model_dump()),
        )
        await tx.all(
            f"""DELETE FROM generations WHERE {_OWN} AND status <> 'generating'
                AND seq <= (SELECT seq FROM generations WHERE {_OWN} ORDER BY seq DESC OFFSET {KEPT} LIMIT 1)"""
        )

    await db.atomically(work)
    return job_id


async def retry(db: Scope, job_id: UUID) -> None:
    """One that is under way is left to go on."""

    async def work(tx: Scope) -> None:
        if (await get(tx, job_id, lock=True))["decision"] == "accepted":
            raise Conflict("its result is in the draft already; start another generation, or revise the draft")
        await _make_room(tx, job_id)
        await tx.all(
            f"""UPDATE generations SET status = 'generating', tries = 0, leased_until = now(), base = NULL,
                    document = NULL, report = '{{}}', error = NULL, decision = NULL, finished_at = NULL
                WHERE {_ONE} AND status <> 'generating'""",
            id=job_id,
        )

    await db.atomically(work)


async def _make_room(tx: Scope, job_id: UUID) -> None:
    await tx.hold("generations")
    others = f"SELECT FROM generations WHERE {_OWN} AND status = 'generating' AND id <> %(id)s"
    if len(await tx.all(others, id=job_id)) >= UNDER_WAY:
        raise Overloaded(f"{UNDER_WAY} generations are under way; wait for one to finish")


async def get(db: Scope, job_id: UUID, *, lock: bool = False) -> Row:
    select = f"SELECT {_SUMMARY}, brief, report, document, base FROM generations WHERE {_ONE}"
    return await db.found("generation", select + " FOR UPDATE" * lock, id=job_id)


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, f"SELECT seq, {_SUMMARY}, brief FROM generations WHERE {_OWN}", paging)


async def take(db: Database) -> Row | None:
    """Lease the oldest job that nobody holds. A tenant's own wait for one another, so none can take every lane."""
    return await db.one(
        f"""UPDATE generations SET token = gen_random_uuid(), tries = tries + 1, {_LEASE}
            WHERE (tenant_id, id) = (
                SELECT tenant_id, id FROM generations g WHERE status = 'generating' AND leased_until <= now()
                    AND NOT EXISTS (SELECT FROM generations earlier WHERE earlier.status = 'generating'
                                    AND earlier.tenant_id = g.tenant_id AND earlier.seq < g.seq)
                ORDER BY seq LIMIT 1 FOR UPDATE SKIP LOCKED)
            RETURNING tenant_id, id, token, tries, kind, brief"""
    )


async def renew(db: Scope, job: Row) -> bool:
    update = f"UPDATE generations SET {_LEASE} WHERE {_HELD} RETURNING id"
    return bool(await db.one(update, id=job["id"], token=job["token"]))


async def release(db: Scope, job: Row) -> None:
    """For a process that is stopping. The try does not count."""
    update = f"UPDATE generations SET token = NULL, leased_until = now(), tries = tries - 1 WHERE {_HELD}"
    await db.all(update, id=job["id"], token=job["token"])


async def finish(db: Scope, job: Row, base: Row | None, document: Row | None, report: Row, error: str | None) -> bool:
    """False when the lease has been lost, and with it the right to say how the job ended."""
    return bool(
        await db.one(
            f"""UPDATE generations SET status = %(status)s, token = NULL, base = %(base)s, document = %(document)s,
                    report = %(report)s, error = %(error)s, finished_at = now()
                WHERE {_HELD} RETURNING id""",
            id=job["id"],
            token=job["token"],
            status="failed" if error else "done",
            base=Json(base),
            document=Json(document),
            report=Jsonb(report),
            error=error,
        )
    )


async def accepted(tx: Scope, job_id: UUID) -> None:
    await tx.all(f"UPDATE generations SET decision = 'accepted' WHERE {_ONE}", id=job_id)


async def discard(db: Scope, job_id: UUID) -> None:
    """One that is under way loses its lease, and so stops."""
    await db.all(
        f"""UPDATE generations SET decision = 'discarded', token = NULL, finished_at = coalesce(finished_at, now()),
                status = CASE WHEN status = 'done' THEN status ELSE 'failed' END,
                error = CASE WHEN status = 'generating' THEN 'it was discarded before it finished' ELSE error END
            WHERE {_ONE} AND decision IS NULL""",
        id=job_id,
    )
