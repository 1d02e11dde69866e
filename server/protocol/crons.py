"""Crons: the same run, sent on a schedule. `server/chores/crons.py` sends them."""

from typing import Annotated, Any, Literal
from uuid import UUID, uuid4

from fastapi import Depends, Response
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from domain.audiences import CronExpression
from domain.crons import next_run
from domain.documents import findings
from domain.errors import Invalid, NotFound
from domain.messages import Identifier
from domain.times import Moment, Zone
from graphs.snapshot import Snapshot
from server.auth import Manager, Member
from server.protocol.run_requests import RunRequest
from server.protocol.shapes import Metadata, Select, Slice, bounded, selected
from server.protocol.submit import checked_run
from server.wire import Json, router
from storage import crons, threads
from storage.database import Row, Scope

routes = router(tag="crons")

Completion = Literal["delete", "keep"]

# The rest of a run's body is about one request, which a schedule cannot repeat.
_OF_A_RUN = {
    "input", "config", "context", "interrupt_before", "interrupt_after", "multitask_strategy",
    "stream_mode", "stream_subgraphs", "stream_resumable", "durability", "checkpoint_during",
}  # fmt: skip


class CronChange(BaseModel):
    """It also takes a run's `input`, `multitask_strategy`, breakpoints and stream modes."""

    model_config = ConfigDict(extra="allow")

    schedule: CronExpression | None = Field(None, description="Minute, hour, day, month and weekday.")
    timezone: Zone | None = Field(None, description="UTC when it is not set.")
    end_time: Moment | None = None
    enabled: bool | None = None
    on_run_completed: Completion | None = Field(None, description="For a cron with no thread. `delete` by default.")
    metadata: Metadata = Field({}, description="It is also given to each run, and to each thread that is opened.")
    webhook: str | None = None


class NewCron(CronChange):
    assistant_id: Identifier
    schedule: CronExpression


class CronFilter(BaseModel):
    assistant_id: Identifier | None = None
    thread_id: UUID | None = None
    enabled: bool | None = None
    metadata: Metadata = {}

    async def wanted(self, member: Member) -> crons.Filter:
        try:
            workflow_id = (await member.tenant()).assistant(self.assistant_id).id if self.assistant_id else None
        except NotFound:
            workflow_id = UUID(int=0)
        return crons.Filter(workflow_id, self.thread_id, self.enabled, self.metadata)


class CronSearch(CronFilter, Slice):
    sort_by: crons.SortKey = "created_at"
    sort_order: Literal["asc", "desc"] = "desc"
    select: Select = None


def _shown(member: Member, cron: Row) -> Row:
    """A webhook's URL often holds its secret, so it is never shown."""
    fields = {name: value for name, value in cron.items() if name != "encrypted_webhook"}
    return fields | {"now": member.engine.services.clock()}


def run_of(member: Member, cron: Row, occurrence: UUID) -> RunRequest:
    """Its messages' ids are the occurrence's own, which is what makes it happen once."""
    sealed = cron["encrypted_webhook"]
    body = cron["payload"] | {
        "metadata": cron["metadata"] | {"cron_id": str(cron["cron_id"])},
        "webhook": sealed and member.engine.services.cipher.decrypt(sealed).decode(),
        "if_not_exists": "reject" if cron["thread_id"] else "create",
    }
    try:
        run = RunRequest.model_validate(body)
    except ValidationError as error:
        raise Invalid("; ".join(findings(error.errors()))) from None
    for place, message in enumerate(run.input.messages if run.input else ()):
        message.id = f"{occurrence}-{place}"
    return run


def _changed(member: Member, tenant: Snapshot, cron: Row, body: CronChange) -> Row:
    """The cron after a change, refused now if its runs would be."""
    services = member.engine.services
    run: dict[str, Any] = {name: value for name, value in (body.model_extra or {}).items() if value is not None}
    if unknown := sorted(run.keys() - _OF_A_RUN):
        raise Invalid(f"a cron cannot have `{unknown[0]}`")
    new = cron | body.model_dump(include={*crons.TIMING, "on_run_completed"}, exclude_none=True)
    new |= {"metadata": bounded(cron["metadata"] | body.metadata), "payload": cron["payload"] | run}
    if "end_time" in body.model_fields_set:
        new["end_time"] = body.end_time
    if cron["thread_id"] and new["on_run_completed"] == "delete":
        raise Invalid("on_run_completed: only a cron with no thread can delete its threads")
    if body.webhook is not None:
        new["encrypted_webhook"] = services.cipher.encrypt(body.webhook.encode()) if body.webhook else None
    checked_run(member, tenant, run_of(member, new, new["cron_id"]), has_thread=False)
    # Any other change leaves an occurrence that is due as it is.
    if any(new[name] != cron[name] for name in crons.TIMING):
        due = next_run(new["schedule"], new["timezone"], new["end_time"], services.clock())
        new["next_run_date"] = due if new["enabled"] else None
    return new


async def _create(member: Member, thread_id: UUID | None, body: NewCron) -> Response:
    tenant = await member.tenant()
    workflow_id = tenant.assistant(body.assistant_id).id
    blank = dict.fromkeys((*crons.TIMING, "encrypted_webhook")) | {
        "cron_id": uuid4(),
        "assistant_id": workflow_id,
        "thread_id": thread_id,
        "user_id": member.caller.key_id,
        "enabled": True,
        "on_run_completed": None if thread_id else "delete",
        "metadata": {},
        "payload": {"assistant_id": str(workflow_id)},
    }
    return Json(_shown(member, await crons.create(member.db, _changed(member, tenant, blank, body))))


@routes.post("/runs/crons")
async def create_cron(body: NewCron, member: Manager) -> Response:
    """Each occurrence opens a thread of its own."""
    return await _create(member, None, body)


async def _with_thread(thread_id: UUID, member: Manager) -> Member:
    await threads.require(member.db, member.caller, thread_id)
    return member


@routes.post("/threads/{thread_id}/runs/crons")
async def create_thread_cron(
    thread_id: UUID, body: NewCron, member: Annotated[Member, Depends(_with_thread)]
) -> Response:
    return await _create(member, thread_id, body)


@routes.post("/runs/crons/search")
async def search_crons(body: CronSearch, member: Manager) -> Response:
    wanted, descending = await body.wanted(member), body.sort_order == "desc"
    rows = await crons.search(
        member.db, wanted, body.sort_by, descending=descending, limit=body.limit, offset=body.offset
    )
    return Json([selected(_shown(member, row), body.select) for row in rows])


@routes.post("/runs/crons/count")
async def count_crons(body: CronFilter, member: Manager) -> int:
    return await crons.count(member.db, await body.wanted(member))


@routes.get("/runs/crons/{cron_id}")
async def get_cron(cron_id: UUID, member: Manager) -> Response:
    return Json(_shown(member, await crons.get(member.db, cron_id)))


@routes.patch("/runs/crons/{cron_id}")
async def update_cron(cron_id: UUID, body: CronChange, member: Manager) -> Response:
    """Metadata is merged. A null `end_time`, or an empty `webhook`, removes it."""
    tenant = await member.tenant()

    async def work(tx: Scope) -> None:
        await tx.write(crons.changed(_changed(member, tenant, await crons.get(tx, cron_id, lock=True), body)))

    await member.db.atomically(work)
    return await get_cron(cron_id, member)


@routes.delete("/runs/crons/{cron_id}", status_code=204)
async def delete_cron(cron_id: UUID, member: Manager) -> None:
    await crons.remove(member.db, cron_id)
