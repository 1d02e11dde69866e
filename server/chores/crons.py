"""Sending the runs of crons that are due."""

from uuid import UUID

from domain.access import Caller
from domain.crons import next_run, occurrence_id
from domain.errors import LobsterError, Overloaded, Unavailable
from graphs.engine import Engine
from server.auth import Member
from server.chores import Chore
from server.protocol.crons import run_of
from server.protocol.submit import LINGER, submit
from storage import crons, tenants, threads
from storage.database import Row, Write


async def send_due(engine: Engine) -> None:
    while cron := await crons.take(engine.services.db, engine.services.clock()):
        db = engine.services.db.scope(cron["tenant_id"])
        member = Member(Caller(db.tenant_id, "admin"), db, engine, (await tenants.get(db))["config_version"])
        await db.write(*await _send(member, cron))


async def _send(member: Member, cron: Row) -> list[Write]:
    """Sending an occurrence again is harmless: its thread and its messages have the same ids, and so it has one run."""
    occurrence = occurrence_id(cron["cron_id"], cron["next_run_date"])
    thread_id: UUID = cron["thread_id"] or occurrence
    last_run = {"due_at": cron["next_run_date"], "thread_id": thread_id, "run_id": None, "error": None}
    try:
        last_run["run_id"] = (await submit(member, thread_id, run_of(member, cron, occurrence))).run_id
    except (Overloaded, Unavailable) as error:
        return [crons.noted(cron, last_run | {"error": str(error)})]
    except LobsterError as error:
        last_run["error"] = str(error)
    due = next_run(cron["schedule"], cron["timezone"], cron["end_time"], member.engine.services.clock())
    lent = [threads.ttl_set(thread_id, LINGER)] if cron["on_run_completed"] == "delete" else []
    return [crons.advanced(cron, last_run, due), *lent]


CHORES = [Chore(1, send_due)]
