"""One turn, from its claim to its single commit. Every way into Lobster ends here."""

import logging
import time
from dataclasses import dataclass, replace

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple, copy_checkpoint, empty_checkpoint
from langgraph.constants import CONFIG_KEY_CHECKPOINTER

from checkpoints import leases
from checkpoints.leases import Claim, LeaseLost
from checkpoints.saver import HeldSaver
from domain.errors import Unavailable
from domain.state import Memory, Values, add_to_window, owned_by
from graphs.commit import may_still_send, writes_of
from graphs.compiler import Graph, compiled
from graphs.progress import Finished, Progress, Started, Stepped
from graphs.services import Services
from graphs.turn import Turn
from storage import runs, usage
from storage.database import Scope, Write

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class Committed:
    more_waiting: bool
    made_ticket: bool = False


async def run_turn(services: Services, claim: Claim, progress: Progress) -> Committed:
    """Raises LeaseLost when the thread was taken away. Nothing of the turn but its keyed actions then remains."""
    db = services.db.scope(claim.lease.tenant_id)
    if claim.attempts > MAX_ATTEMPTS + 2:
        return await _abandon(db, claim)
    tenant = await services.snapshot(db.tenant_id, claim.config_version)
    published = await services.published(tenant, claim.workflow_id, claim.pinned_version)
    program = compiled(published)
    turn = Turn(
        services=services,
        db=db,
        tenant=tenant,
        workflow=program.plan.workflow,
        workflow_id=claim.workflow_id,
        chains=await services.chains(tenant),
        thread_id=claim.lease.thread_id,
        contact_id=claim.contact_id,
        sandboxed=claim.sandboxed,
        contact_version=claim.contact_version,
        lease=claim.lease,
        trigger=claim.trigger,
        untold=claim.untold,
        giving_up=claim.attempts > MAX_ATTEMPTS,
    )
    saver = HeldSaver(db, turn.thread_id)
    stored = next(iter(await saver.read(db)), None)
    try:
        try:
            last = await _run_graph(program.graph, turn, claim, saver, stored, progress)
        except (LeaseLost, Unavailable):
            raise
        except Exception:
            log.exception("A turn of thread %s failed, and goes to a person", turn.thread_id)
            turn = replace(turn, giving_up=True, log=[], writes=[])
            last = await _run_graph(program.graph, turn, claim, saver, stored, progress)
        flow = saver.values.get("flow") if turn.workflow.has_flow else None
        writes = [*saver.writes, *writes_of(turn, claim, published.version, last, flow)]
        last_turn = await _release_with(db, claim, writes, turn)
    except LeaseLost:
        if turn.usage:
            await db.write(usage.recorded(turn.thread_id, turn.usage))
        raise
    assert last.session
    progress.publish(claim.run_id, last)
    values: Values = {"messages": add_to_window(claim.messages, last.messages), "session": last.session}
    progress.publish(claim.run_id, Finished(values, turn.usage))
    return Committed(more_waiting=last_turn > claim.turn, made_ticket=bool(turn.ticket or turn.told))


async def _run_graph(
    graph: Graph, turn: Turn, claim: Claim, saver: HeldSaver, stored: CheckpointTuple | None, progress: Progress
) -> Stepped:
    """Run the graph and publish its steps, except the last, which holds the reply and is returned."""
    config: RunnableConfig = {"configurable": {"thread_id": str(turn.thread_id), CONFIG_KEY_CHECKPOINTER: saver}}
    saver.start = _laid_over(stored, claim)
    session = saver.start.checkpoint["channel_values"]["session"]
    progress.publish(claim.run_id, Started({"messages": claim.messages, "session": session}))
    last, clock = None, time.perf_counter()
    try:
        async for updates in graph.astream(
            {"messages": claim.messages[-1:]}, config, context=turn, stream_mode="updates", durability="exit"
        ):
            for node, update in updates.items():
                now, update = time.perf_counter(), update or {}
                step = Stepped(node, now - clock, update.get("session"), update.get("messages", []))
                clock = now
                if "messages" in update:
                    last = step
                else:
                    progress.publish(claim.run_id, step)
    finally:
        await turn.close()
    if last is None:
        raise RuntimeError("the graph ended without closing its round")
    return last


def _laid_over(stored: CheckpointTuple | None, claim: Claim) -> CheckpointTuple:
    """The checkpoint, corrected by the thread row, the transcript and the instance, which staff write to."""
    stored = stored or CheckpointTuple({"configurable": {}}, empty_checkpoint(), {"step": -2})
    values = stored.checkpoint["channel_values"]
    memory: Memory = values.get("memory", {})
    if memory.get("handoffs", 0) != claim.handoffs:
        memory = {**memory, "handoffs": claim.handoffs, "unresolved": 0}
    checkpoint = copy_checkpoint(stored.checkpoint)
    checkpoint["channel_values"].update(
        messages=claim.messages,
        session=owned_by(values.get("session"), claim.ticket_id),
        memory=memory,
        flow=claim.instance and claim.instance["flow"],
    )
    return stored._replace(checkpoint=checkpoint)


async def _abandon(db: Scope, claim: Claim) -> Committed:
    """Even handing off has failed. Fail the run so that the thread moves on; the next turn reads its messages."""
    log.error("Run %s of thread %s has failed for good", claim.run_id, claim.lease.thread_id)
    last_turn = await _release_with(db, claim, [runs.finished(claim.lease.thread_id, claim.turn, None)])
    return Committed(more_waiting=last_turn > claim.turn)


async def _release_with(db: Scope, claim: Claim, writes: list[Write], turn: Turn | None = None) -> int:
    async def commit(tx: Scope) -> int | None:
        last_turn = await leases.release(tx, claim.lease)
        if turn and not await may_still_send(tx, turn):
            return None
        await tx.write(*writes)
        return last_turn

    if (last_turn := await db.atomically(commit)) is None:
        raise LeaseLost  # The run is done again, and then waits its time.
    return last_turn
