"""Calls handed to a tenant's dialler."""

from uuid import UUID

from psycopg.types.json import Jsonb

from domain.outside.dialler import EVENT, CallResult
from storage import outbox, signals
from storage.database import Scope, Write
from storage.outbox import Outgoing

CHANNEL = "call"


async def place(tx: Scope, call: Outgoing, workflow_id: UUID) -> None:
    """Its row in the outbox counts toward the daily cap. That row is born sent, since no connector delivers it."""
    noted = Write(
        """INSERT INTO calls (tenant_id, id, thread_id, workflow_id)
           VALUES (%(tenant)s, %(id)s, %(thread)s, %(workflow)s)""",
        {"id": call.id, "thread": call.thread_id, "workflow": workflow_id},
    )
    await tx.write(noted, outbox.queued(call, born="sent"))


async def withdraw(db: Scope, call_id: UUID) -> None:
    """The dialler did not take the call, so it does not count."""
    await db.all("UPDATE outbox SET status = 'cancelled' WHERE tenant_id = %(tenant)s AND id = %(id)s", id=call_id)


async def report(tx: Scope, call_id: UUID, result: CallResult) -> UUID:
    """Keep the first result and send its event. Returns the call's thread."""
    call = await tx.found(
        "call", "SELECT * FROM calls WHERE tenant_id = %(tenant)s AND id = %(id)s FOR UPDATE", id=call_id
    )
    thread_id: UUID = call["thread_id"]
    if call["result"] is None:
        data = result.model_dump()
        await tx.all(
            "UPDATE calls SET result = %(result)s WHERE tenant_id = %(tenant)s AND id = %(id)s",
            id=call_id,
            result=Jsonb(data),
        )
        await signals.send(
            tx, thread_id, call["workflow_id"], {"name": EVENT, "data": data | {"call_id": str(call_id)}}
        )
    return thread_id
