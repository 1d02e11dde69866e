"""One turn, from its claim to its single commit. Every way into Lobster ends here."""

import logging
import time
from dataclasses import dataclass, replace
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple, copy_checkpoint, empty_checkpoint
from langgraph.constants import CONFIG_KEY_CHECKPOINTER

from checkpoints import leases
from checkpoints.leases import Claim, LeaseLost
from checkpoints.saver import HeldSaver
from domain.errors import Unavailable
from domain.state import Memory, owned_by
from graphs import pauses
from graphs.commit import ending, is_stale, may_still_send
from graphs.compiler import Graph, compiled
from graphs.feeds import Feed
from graphs.media import read_media
from graphs.progress import Finished, Started, Stepped, Trail
from graphs.services import Services
from graphs.turn import Turn
from storage import runs, usage
from storage.database import Scope, Write
from storage.runs import Options

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class Committed:
    more_waiting: bool
    made_ticket: bool = False
    finished: Finished | None = None


async def run_turn(services: Services, claim: Claim, feed: Feed) -> Committed:
    """Raises LeaseLost when the thread was taken away. Nothing of the turn but its keyed actions then remains."""
    db = services.db.scope(claim.lease.tenant_id)
    if claim.attempts > MAX_ATTEMPTS + 2:
        return await _abandon(db, claim)
    tenant = await services.snapshot(db.tenant_id, claim.config_version)
    if claim.sandboxed:
        published = await services.running_on(
            tenant, db, claim.lease.thread_id, claim.workflow_id, claim.pinned_version
        )
    else:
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
        on_channel=claim.on_channel,
        contact_version=claim.contact_version,
        speaks_in="outbound_dialogue" if claim.on_call else "reply",
        lease=claim.lease,
        trigger=claim.trigger,
        untold=claim.untold,
        lost=claim.lost,
        giving_up=claim.attempts > MAX_ATTEMPTS,
    )
    saver = HeldSaver(db, turn.thread_id)
    stored = await saver.last(db)
    resumed = await pauses.resume(turn, claim, published) if claim.options.get("resumes") else None
    try:
        try:
            memory: Memory = stored.checkpoint["channel_values"].get("memory", {}) if stored else {}
            if (window := await read_media(turn, claim.messages, memory)) is not claim.messages:
                claim = replace(claim, messages=window)
            saver.start = resumed or _laid_over(stored, claim)
            trail, last = await _run_graph(program.graph, turn, claim, saver, feed, resumes=bool(resumed))
        except (LeaseLost, Unavailable):
            raise
        except Exception:
            log.exception("A turn of thread %s failed, and goes to a person", turn.thread_id)
            turn, saver.start = replace(turn, giving_up=True, log=[], writes=[]), _laid_over(stored, claim)
            trail, last = await _run_graph(program.graph, turn, claim, saver, feed, resumes=False)
        writes, finished = ending(turn, claim, published, saver, stored, trail.steps, last)
        last_turn = await _release_with(db, claim, writes, turn)
    except LeaseLost:
        if turn.usage:
            await db.write(usage.recorded(turn.thread_id, turn.usage))
        raise
    trail.ending = [last, finished] if last else [finished]
    return Committed(last_turn > claim.turn, made_ticket=bool(turn.ticket or turn.told), finished=finished)


async def _run_graph(
    graph: Graph, turn: Turn, claim: Claim, saver: HeldSaver, feed: Feed, *, resumes: bool
) -> tuple[Trail, Stepped | None]:
    """Run the graph and announce its steps, except the closing one, which holds the reply and is returned."""
    assert saver.start
    config: RunnableConfig = {
        "configurable": {"thread_id": str(turn.thread_id), CONFIG_KEY_CHECKPOINTER: saver},
        "metadata": {"tenant_id": str(turn.tenant.id), "lobster_run_id": str(claim.run_id)},
    }
    session = saver.start.checkpoint["channel_values"]["session"]
    trail = feed.trail = Trail(claim.run_id, Started({"messages": claim.messages, "session": session}))
    feed.announce()
    breakpoints = Options() if turn.giving_up else claim.options
    last, clocks = None, [time.perf_counter()] * 2
    try:
        async for namespace, updates in graph.astream(
            None if resumes else {"messages": claim.messages[-1:]},
            config,
            context=turn,
            stream_mode="updates",
            subgraphs=True,
            durability="exit",
            interrupt_before=breakpoints.get("interrupt_before"),
            interrupt_after=breakpoints.get("interrupt_after"),
        ):
            for node, update in cast(dict[str, Any], updates).items():
                now, depth, update = time.perf_counter(), len(namespace), update or {}
                seconds, clocks[depth:] = now - clocks[depth], [now] * (2 - depth)
                if namespace:  # A worker's updates hold its drafts.
                    trail.steps.append(Stepped(node, seconds, parent=namespace[0].rpartition(":")[0]))
                elif "messages" in update:
                    last = Stepped(node, seconds, update["session"], update["messages"], closes=True)
                elif node != "__interrupt__":
                    trail.steps.append(Stepped(node, seconds, update.get("session")))
            feed.announce()
    finally:
        await turn.close()
    if last is None and not pauses.next_nodes(saver.end[0]):
        raise RuntimeError("the graph ended without closing its round")
    return trail, last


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
    last_turn = await _release_with(db, claim, [runs.failed(claim.lease.thread_id, claim.turn)])
    return Committed(more_waiting=last_turn > claim.turn)


async def _release_with(db: Scope, claim: Claim, writes: list[Write], turn: Turn | None = None) -> int:
    async def commit(tx: Scope) -> int | None:
        last_turn = await leases.release(tx, claim.lease)
        if turn and await is_stale(tx, claim, turn):
            await tx.write(runs.interrupted(claim.lease.thread_id, [claim.turn]))
            return None
        if turn and not await may_still_send(tx, turn):
            return None
        await tx.write(*writes)
        return last_turn

    if (last_turn := await db.atomically(commit)) is None:
        raise LeaseLost  # The next run answers a stale one's messages. Outreach is done again, and waits its time.
    return last_turn
