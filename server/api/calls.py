"""Where a tenant's dialler reports how a call went."""

from uuid import UUID

from domain.errors import Forbidden
from domain.outside.dialler import CallResult
from server.auth import Sender
from server.wire import router
from storage import calls

routes = router("/calls", tag="integrations")


@routes.post("/{call_id}/result", status_code=204)
async def report_call(call_id: UUID, body: CallResult, member: Sender) -> None:
    """Give the dialler a `bridge` key. The first result counts, so it is safe to repeat."""
    if member.caller.role == "client":
        raise Forbidden("this needs the role admin or bridge or manager, and the key's is client")
    thread_id = await member.db.atomically(lambda tx: calls.report(tx, call_id, body))
    member.engine.wake(member.db, thread_id)
