"""What staff do with an instance."""

from collections.abc import Collection
from uuid import UUID, uuid4, uuid5

from domain.access import Caller
from domain.errors import Conflict, Invalid
from domain.flow import LIVE, RESUMED, Event, InstanceStatus, Trigger
from graphs.compiler import compiled
from graphs.engine import Engine
from graphs.snapshot import Snapshot
from storage import approvals, instances, signals, threads, timers
from storage.database import Row, Scope
from storage.runs import NewRun


async def set_status(engine: Engine, db: Scope, instance_id: UUID, status: InstanceStatus) -> Row:
    """Pause, resume or terminate. A paused instance keeps its events and its timer until it is resumed."""

    async def work(tx: Scope) -> UUID:
        instance = await _locked(tx, instance_id, (*LIVE, status))
        place = instance["thread_id"], instance["assistant_id"]
        await tx.write(instances.status_set(instance, status), threads.interrupted(place[0]))
        if status == "terminated":
            await tx.write(timers.replaced(*place, instance["contact_id"], None), approvals.lapsed(*place))
        elif (instance["status"], status) == ("paused", "running"):
            await signals.send(tx, *place, {"name": RESUMED, "data": {}})
        return UUID(str(place[0]))

    engine.wake(db, await db.atomically(work))
    return await instances.get(db, instance_id)


async def step(engine: Engine, db: Scope, tenant: Snapshot, instance_id: UUID, exit: str | None) -> Row:
    """End the current node's wait. A paused instance then stops before the next node, and runs it at the next step."""
    instance = await instances.get(db, instance_id)
    place = instance["thread_id"], instance["assistant_id"]
    plan = compiled(await engine.services.running_on(tenant, db, *place, instance["version"])).plan
    node = plan.nodes.get(instance["node"])
    if exit and exit not in (exits := [*node.exits(), *node.setbacks()] if node else []):
        raise Invalid(f"exit: the node `{instance['node']}` has {', '.join(exits) or 'no exits'}")
    if node and not exit and (choices := plan.only_exits(node)):
        raise Invalid(f"exit: the node `{node.id}` has no ordinary edge; choose one of {', '.join(choices)}")
    if (await threads.get(db, Caller(db.tenant_id, "admin"), instance["thread_id"]))["ticket_id"]:
        raise Conflict("a person has this thread; hand it back first")
    return await _run(engine, db, instance_id, Trigger(step=exit or ""), uuid4())


async def send_event(engine: Engine, db: Scope, instance_id: UUID, event: Event, key: str | None) -> Row:
    return await _run(engine, db, instance_id, Trigger(event=event), uuid5(instance_id, key) if key else uuid4())


async def _run(engine: Engine, db: Scope, instance_id: UUID, trigger: Trigger, run_id: UUID) -> Row:
    async def work(tx: Scope) -> Row:
        instance = await _locked(tx, instance_id, LIVE)
        await signals.trigger(tx, instance["thread_id"], NewRun(instance["assistant_id"], trigger=trigger, id=run_id))
        return instance

    async for _ in engine.follow(db, (await db.atomically(work))["thread_id"], run_id).events:
        pass
    return await instances.get(db, instance_id)


async def _locked(tx: Scope, instance_id: UUID, statuses: Collection[str]) -> Row:
    await threads.last_turn(tx, (await instances.get(tx, instance_id))["thread_id"])
    if (instance := await instances.get(tx, instance_id))["status"] not in statuses:
        raise Conflict(f"the instance is {instance['status']}")
    return instance
