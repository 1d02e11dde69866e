"""Waking an instance from outside the chat. A signal is a run, stored in the same transaction as its cause."""

from uuid import UUID

from domain.flow import Event, Trigger
from storage import runs, threads
from storage.database import Scope
from storage.instances import LIVE
from storage.runs import NewRun


async def trigger(tx: Scope, thread_id: UUID, run: NewRun) -> bool:
    """Queue a run that has no messages, unless its id is there already. False when the thread is gone.

    The sweep starts it within two seconds; `Engine.wake`, after the commit, starts it at once.
    """
    turns = await threads.last_turn(tx, thread_id)
    if turns is not None and not await runs.exists(tx, thread_id, run.id):
        await tx.write(threads.turn_taken(thread_id, turns + 1), runs.accepted(thread_id, turns + 1, run))
    return turns is not None


async def send(tx: Scope, thread_id: UUID, workflow_id: UUID, event: Event) -> bool:
    """The instance keeps the event until a node takes it. A catalogue entry `event.<name>` is told to the customer."""
    return await trigger(tx, thread_id, NewRun(workflow_id, trigger=Trigger(event=event)))


async def send_to_contact(tx: Scope, contact_id: str, event: Event) -> None:
    """Send an event to each of a contact's instances that is waiting for one of that name."""
    waiting = "contact_id = %(contact)s AND flow #> '{cursor,wait,events}' ? %(name)s"
    await _send_to_live(tx, event, waiting, contact=contact_id, name=event["name"])


async def send_to_thread(tx: Scope, thread_id: UUID, event: Event) -> None:
    await _send_to_live(tx, event, "thread_id = %(thread)s", thread=thread_id)


async def _send_to_live(tx: Scope, event: Event, where: str, **params: object) -> None:
    select = f"SELECT thread_id, workflow_id FROM instances WHERE tenant_id = %(tenant)s AND {LIVE} AND {where}"
    for instance in await tx.all(f"{select} ORDER BY thread_id", **params):
        await send(tx, instance["thread_id"], instance["workflow_id"], event)
