"""The node that hands a call to the tenant's dialler."""

from datetime import datetime
from uuid import UUID, uuid5

from domain.nodes.dialler import CidCall
from domain.outside.dialler import EVENT
from domain.state import Outcome
from domain.times import later
from nodes.data import arguments_for, call, registered, setback
from nodes.visit import Leave, Next, NodeFailed, Runners, Stay, Visit
from storage import calls, contacts, outbox
from storage.database import Scope
from storage.outbox import Outgoing
from tools.base import Action

_PLACING = "place"


class _Overtaken(Exception):
    """Another of the contact's threads used the day's last message first."""


async def cid_call(node: CidCall, visit: Visit) -> Next:
    if visit.event:
        visit.set(node.save_as, visit.event["data"])
        return Leave("answered" if visit.event["data"].get("status") == "answered" else "no_answer")
    if "call_id" in visit.local:
        return Leave("timeout")
    visit.set(node.save_as, None)
    if (due := await _due(node, visit)) is None:
        return Leave("skipped")
    return Stay(until=due, purpose=node.purpose) if due > visit.run.now else await _dial(node, visit)


async def _due(node: CidCall, visit: Visit) -> datetime | None:
    run = visit.run
    # When a lost turn is run again, its own call would otherwise count against it.
    if await run.has_done(visit.key(_PLACING)):
        return run.now
    return await outbox.earliest(run.db, run.settings.outreach, run.contact, node.purpose, run.now)


async def _dial(node: CidCall, visit: Visit) -> Next:
    run = visit.run
    api = (await registered(visit, [node.api]))[node.api]
    if not api.writes:
        raise NodeFailed(f"the API {node.api} must be marked `writes`, so that no call is placed twice")
    if not (phone := visit.evaluate(node.phone)):
        raise NodeFailed(f"`{node.phone}` gives no number to call")
    call_id = uuid5(run.thread_id, visit.key())
    values = {name: visit.evaluate(source) for name, source in node.parameters.items()}
    arguments = arguments_for(api, values | {"call_id": str(call_id), "phone": phone})
    try:
        await visit.once(_placing(node, visit, call_id, str(phone)), _PLACING)
    except _Overtaken:
        return Stay(until=run.now, purpose=node.purpose)
    made = await call(visit, node.api, api, arguments)
    if made["status"] == "failed" and not run.sandboxed:
        await calls.withdraw(run.db, call_id)
    visit.local["call_id"] = visit.detail["call_id"] = str(call_id)
    return setback(visit, node.api, made) or Stay(
        events={EVENT: {"call_id": str(call_id)}}, until=later(run.now, node.timeout), purpose=node.purpose
    )


def _placing(node: CidCall, visit: Visit, call_id: UUID, phone: str) -> Action:
    run = visit.run
    outgoing = Outgoing(
        id=call_id,
        thread_id=run.thread_id,
        contact_id=run.contact_id,
        channel=calls.CHANNEL,
        address=phone,
        text=node.name or node.id,
        purpose=node.purpose,
        due_at=run.now,
    )

    async def place(tx: Scope) -> Outcome:
        contact = await contacts.lock(tx, run.contact_id)
        if await outbox.earliest(tx, run.settings.outreach, contact, node.purpose, run.now) != run.now:
            raise _Overtaken
        await calls.place(tx, outgoing, run.workflow_id)
        return {"task": node.id, "status": "done", "data": {"call_id": str(call_id)}}

    return place


RUNNERS: Runners = {CidCall: cid_call}
