"""Everything that a turn writes, as one statement's worth of writes."""

from collections.abc import Sequence
from typing import Any, cast

from langgraph.checkpoint.base import CheckpointTuple

from checkpoints import retention
from checkpoints.leases import Claim
from checkpoints.saver import HeldSaver
from domain import bursts
from domain.deliveries import Kind
from domain.flow import Flow, Timer
from domain.messages import Message
from domain.state import State, Values, add_to_window
from graphs import pauses, touches
from graphs.progress import Finished, Stepped, packed
from graphs.reply_event import event_of
from graphs.snapshot import Published
from graphs.turn import Turn
from storage import (
    actions,
    approvals,
    chats,
    contacts,
    deliveries,
    instances,
    outbox,
    reply_events,
    runs,
    threads,
    tickets,
    timers,
    transcript,
    usage,
)
from storage.database import Scope, Write

_LAID_OVER = ("messages", "session", "memory", "flow")


def ending(
    turn: Turn,
    claim: Claim,
    published: Published,
    saver: HeldSaver,
    stored: CheckpointTuple | None,
    steps: Sequence[Stepped],
    last: Stepped | None,
) -> tuple[list[Write], Finished]:
    """What to commit, and then to tell watchers. With no closing step, the run has stopped at a breakpoint."""
    thread_id, (checkpoint, made) = turn.thread_id, saver.end
    values, parent_id = checkpoint["channel_values"], stored.checkpoint["id"] if stored else None
    if not last and saver.start:
        # LangGraph leaves out what was only laid over the checkpoint, until a node writes it.
        laid_over = saver.start.checkpoint["channel_values"]
        values |= {name: laid_over[name] for name in _LAID_OVER if name in laid_over and name not in values}
    session, following = values["session"], [] if last else pauses.next_nodes(checkpoint)
    metadata = {**made, **about(published, claim.turn), "run_id": str(claim.run_id)}
    trail = {
        "steps": packed([*steps, last] if last else steps, session),
        "checkpoint_id": checkpoint["id"],
        "parent_id": parent_id,
    }
    if last:
        writes = [
            *saver.written(checkpoint, metadata, parent_id, stored.checkpoint["channel_versions"] if stored else {}),
            runs.finished(thread_id, claim.turn, session, trail),
            *_round(turn, claim, published.version, last, values["flow"] if turn.workflow.has_flow else None),
        ]
        if not turn.sandboxed:
            writes.append(reply_events.logged(event_of(turn, claim, published.version, last, cast(State, values))))
    else:
        pause = pauses.Pause(checkpoint, metadata, parent_id, pauses.basis_of(claim, published), pauses.held_by(turn))
        writes = [runs.paused(thread_id, claim.turn, pause.dumped(), trail | {"next": following, "session": session})]
    if claim.options.get("resumes"):
        writes.append(runs.pause_replaced(thread_id, claim.turn - 1, None))
    if turn.usage:
        writes.append(usage.recorded(thread_id, turn.usage))
    shown: Values = {"messages": add_to_window(claim.messages, last.messages if last else []), "session": session}
    return writes, Finished(shown, turn.usage, checkpoint["id"], parent_id, following)


def about(published: Published, turn: int) -> dict[str, Any]:
    """What a checkpoint's metadata must say for a fork to be made of it."""
    slug, version = published.workflow.slug, published.version
    return {"graph_id": slug, "assistant_id": str(published.id), "version": version, "turn": turn}


def _round(turn: Turn, claim: Claim, version: int, last: Stepped, flow: Flow | None) -> list[Write]:
    thread_id = turn.thread_id
    writes = list(turn.writes)
    if last.messages:
        writes.append(transcript.appended(thread_id, claim.turn, "assistant", last.messages))
    if turn.ticket:
        writes.append(threads.owner_changed(thread_id, turn.ticket.id))
    if turn.ticket and not turn.sandboxed:
        writes.append(tickets.opened(thread_id, turn.contact_id, turn.ticket))
        writes.append(timers.chasers_stopped(turn.contact_id, other_than=(thread_id, turn.workflow_id)))
    if turn.outreach:
        writes += touches.recorded(turn.tenant, turn.outreach)
    if claim.on_channel and (steps := _for_the_channel(turn, claim, last)):
        writes.append(deliveries.queued(thread_id, steps, turn.now, turn.outreach))
    if turn.told:
        writes.append(actions.told(thread_id, turn.told))
    if flow and not claim.trigger.get("unbound"):
        writes += _instance_writes(turn, claim, version, flow)
    if claim.turn % retention.KEPT == 0:
        writes += retention.pruned(thread_id)
    return writes


def _for_the_channel(turn: Turn, claim: Claim, last: Stepped) -> list[tuple[Kind, Message | None]]:
    is_notice = turn.ticket or (claim.ticket_id and "event" in claim.trigger)
    kind: Kind = "notice" if is_notice else "touch" if turn.outreach else "reply"
    said: list[tuple[Kind, Message | None]] = [(kind, message) for message in last.messages]
    return [*said, ("hand_over", None)] if turn.ticket else said


async def is_stale(tx: Scope, claim: Claim, turn: Turn) -> bool:
    """Whether the customer has written again on the channel, so that one reply had better answer it all."""
    is_plain_reply = not (turn.ticket or claim.ticket_id or claim.trigger or claim.options)
    return claim.on_channel and is_plain_reply and await chats.is_overtaken(tx, turn.thread_id, bursts.MERGED)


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
