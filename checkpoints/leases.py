"""Thread leases: one process at a time runs a thread's turns, and only the holder can commit."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID, uuid4

from domain.flow import LIVE, Trigger
from domain.messages import Message
from domain.state import Outcome
from storage import instances, threads
from storage.actions import UNTOLD_SQL
from storage.database import Database, Row, Scope
from storage.deliveries import LOST_SQL
from storage.runs import Options
from storage.transcript import window_sql

LEASE_SECONDS = 10

_EXPIRY = f"now() + interval '{LEASE_SECONDS} seconds'"
_THREAD = "tenant_id = %(tenant)s AND id = %(thread)s"
_HELD = f"{_THREAD} AND lease_token = %(token)s"
_CLAIM = f"""
    WITH oldest AS (
        SELECT turn FROM runs WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND status = 'pending'
        ORDER BY turn LIMIT 1
    ), t AS (
        UPDATE threads SET lease_token = %(token)s, lease_until = {_EXPIRY}
        WHERE {_THREAD} AND coalesce(lease_until < now(), true) AND EXISTS (SELECT FROM oldest)
        RETURNING tenant_id, id, contact_id, sandboxed, on_channel, ticket_id, handoffs,
            on_channel AND metadata @> '{{"channel": "dialler"}}' AS on_call
    ), r AS (
        UPDATE runs SET attempts = attempts + 1
        WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND turn = (SELECT turn FROM oldest)
            AND EXISTS (SELECT FROM t)
        RETURNING id, turn, workflow_id, attempts, trigger, options
    )
    SELECT t.contact_id, t.sandboxed, t.on_channel, t.ticket_id, t.handoffs, r.id AS run_id, r.turn, r.workflow_id,
        t.on_call, r.attempts, r.trigger, r.options, {instances.CLAIMED_SQL} AS instance,
        (SELECT config_version FROM tenants WHERE id = %(tenant)s) AS config_version,
        coalesce((SELECT version FROM contacts WHERE tenant_id = %(tenant)s AND id = t.contact_id), 0)
            AS contact_version,
        {window_sql("r.turn")} AS messages, {UNTOLD_SQL} AS untold, {LOST_SQL} AS lost
    FROM t, r"""


class LeaseLost(Exception):
    """Staff took the thread over, or another process has claimed it. The turn's work is void."""


@dataclass(frozen=True, slots=True)
class Lease:
    tenant_id: UUID
    thread_id: UUID
    token: UUID


@dataclass(frozen=True, slots=True)
class Claim:
    """A thread's oldest unfinished run, and the thread as that run must see it."""

    lease: Lease
    run_id: UUID
    turn: int
    workflow_id: UUID
    attempts: int
    config_version: int
    contact_id: str
    contact_version: int
    sandboxed: bool
    on_channel: bool
    on_call: bool
    ticket_id: str | None
    handoffs: int
    messages: list[Message]
    untold: list[Outcome]
    lost: list[str]
    trigger: Trigger
    options: Options
    instance: Row | None
    """Its `version` and `flow`."""

    @property
    def pinned_version(self) -> int | None:
        """An instance keeps its version while it is live. After that, chat goes on with the current one."""
        is_live = self.instance and self.instance["flow"]["status"] in LIVE
        return self.instance["version"] if self.instance and is_live else None


async def claim(tx: Scope, thread_id: UUID) -> Claim | None:
    """Take the lease, if it is free and there is a run to do. The transaction must have locked the thread."""
    lease = Lease(tx.tenant_id, thread_id, uuid4())
    row = await tx.one(_CLAIM, thread=thread_id, token=lease.token)
    return Claim(lease, **row) if row else None


async def claim_next(db: Scope, thread_id: UUID) -> Claim | None:
    async def lock_and_claim(tx: Scope) -> Claim | None:
        await threads.last_turn(tx, thread_id)
        return await claim(tx, thread_id)

    return await db.atomically(lock_and_claim)


async def confirm(tx: Scope, lease: Lease) -> None:
    """Raise unless the lease is still ours. It then stays ours until the transaction ends."""
    held = f"SELECT id FROM threads WHERE {_HELD} FOR NO KEY UPDATE"
    if not await tx.one(held, thread=lease.thread_id, token=lease.token):
        raise LeaseLost


async def release(tx: Scope, lease: Lease) -> int:
    """Give the lease up, or raise if it is not ours. Returns the thread's last turn."""
    row = await tx.one(
        f"UPDATE threads SET lease_token = NULL, lease_until = NULL, updated_at = now() WHERE {_HELD} RETURNING turns",
        thread=lease.thread_id,
        token=lease.token,
    )
    if row is None:
        raise LeaseLost
    return int(row["turns"])


async def renew(db: Database, leases: Collection[Lease]) -> list[Lease]:
    """Returns those that have been lost."""
    rows = await db.all(
        f"""UPDATE threads SET lease_until = {_EXPIRY} WHERE (tenant_id, id, lease_token) IN (
                SELECT * FROM unnest(%(tenants)s::uuid[], %(threads)s::uuid[], %(tokens)s::uuid[]))
            RETURNING lease_token""",
        tenants=[lease.tenant_id for lease in leases],
        threads=[lease.thread_id for lease in leases],
        tokens=[lease.token for lease in leases],
    )
    kept = {row["lease_token"] for row in rows}
    return [lease for lease in leases if lease.token not in kept]
