"""Everything that a turn writes, as one statement's worth of writes."""

from checkpoints import retention
from checkpoints.leases import Claim
from domain.flow import Flow, Timer
from graphs.progress import Stepped
from graphs.turn import Turn
from storage import actions, approvals, contacts, instances, outbox, runs, threads, tickets, timers, transcript, usage
from storage.database import Scope, Write


def writes_of(turn: Turn, claim: Claim, version: int, last: Stepped, flow: Flow | None) -> list[Write]:
    thread_id = turn.thread_id
    writes = [*turn.writes, runs.finished(thread_id, claim.turn, last.session)]
    if last.messages:
        writes.append(transcript.appended(thread_id, claim.turn, "assistant", last.messages))
    if turn.ticket:
        writes.append(threads.owner_changed(thread_id, turn.ticket.id))
    if turn.ticket and not turn.sandboxed:
        writes.append(tickets.opened(thread_id, turn.contact_id, turn.ticket))
        writes.append(timers.chasers_stopped(turn.contact_id, other_than=(thread_id, turn.workflow_id)))
    if turn.outreach:
        writes.append(outbox.queued(turn.outreach))
    if turn.told:
        writes.append(actions.told(thread_id, turn.told))
    if turn.usage:
        writes.append(usage.recorded(thread_id, turn.usage))
    if flow:
        writes += _instance_writes(turn, claim, version, flow)
    if claim.turn % retention.KEPT == 0:
        writes += retention.pruned(thread_id)
    return writes


async def may_still_send(tx: Scope, turn: Turn) -> bool:
    """Another of the contact's threads may have used the day's last message, or heard an opt-out, meanwhile."""
    if turn.outreach is None or turn.outreach.purpose == "service":
        return True
    contact = await contacts.lock(tx, turn.contact_id)
    return await outbox.earliest(tx, turn.settings.outreach, contact, turn.outreach.purpose, turn.now) == turn.now


def _instance_writes(turn: Turn, claim: Claim, version: int, flow: Flow) -> list[Write]:
    instance = turn.thread_id, turn.workflow_id
    before = claim.instance["flow"] if claim.instance else None
    writes = [instances.saved(*instance, turn.contact_id, version, flow)]
    if _armed(flow) != _armed(before):
        writes.append(timers.replaced(*instance, turn.contact_id, _armed(flow)))
    if _approval(before) not in (None, _approval(flow)):
        writes.append(approvals.lapsed(*instance))
    if turn.log:
        writes.append(instances.logged(turn.thread_id, claim.turn, turn.workflow_id, version, turn.log, turn.now))
    return writes


def _armed(flow: Flow | None) -> Timer | None:
    timer = flow["timer"] if flow else None
    return timer if timer and not timer.get("parked") else None


def _approval(flow: Flow | None) -> object:
    cursor = flow["cursor"] if flow else None
    return cursor["wait"]["events"].get(approvals.EVENT) if cursor and "wait" in cursor else None
