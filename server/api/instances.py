"""Instances: starting, inspecting and controlling them."""

from typing import Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import Conflict, Invalid
from domain.flow import ENGINE_EVENTS, InstanceStatus
from domain.messages import Identifier
from domain.nodes.base import NodeName
from graphs import controls
from prompts.catalogue import defaults
from server.auth import Manager, Staff
from server.paging import Page
from server.protocol.shapes import Metadata
from server.wire import router
from storage import instances, starts
from storage.database import Row
from storage.pages import Paging

routes = router("/api/instances", tag="instances")


class NewInstance(BaseModel):
    model_config = ConfigDict(extra="forbid")

    assistant_id: Identifier
    contact_id: Identifier
    variables: Metadata = Field({}, description="Only those that the workflow declares as inputs.")
    purpose: Literal["marketing", "service"] = Field("marketing", description="Of its first message.")


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")

    exit: NodeName | None = None


class NewEvent(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: NodeName
    data: Metadata = {}
    id: Identifier | None = Field(None, description="An idempotency key: a repeat is not sent again.")


@routes.post("")
async def start_instance(body: NewInstance, member: Manager) -> Row:
    """Start a workflow for a contact, on their channel's thread or a new one, as soon as the outreach rules allow."""
    published, now = (await member.tenant()).assistant(body.assistant_id), member.engine.services.clock()
    if not published.workflow.nodes:
        raise Invalid("this workflow has no nodes, so it can only answer a customer who writes")
    variables = published.workflow.inputs(body.variables)
    thread_id = await member.db.atomically(
        lambda tx: starts.start(tx, published.id, body.contact_id, now, variables, body.purpose)
    )
    if thread_id is None:
        raise Conflict("the contact is in this workflow already")
    listed = await instances.listed(member.db, Paging(1, None), thread_id=thread_id, workflow_id=published.id)
    started: Row = listed["items"][0]
    return started


@routes.get("")
async def list_instances(
    paging: Page,
    member: Staff,
    assistant_id: str | None = None,
    thread_id: UUID | None = None,
    contact_id: str | None = None,
    status: InstanceStatus | None = None,
) -> Row:
    workflow_id = (await member.tenant()).assistant(assistant_id).id if assistant_id else None
    return await instances.listed(
        member.db, paging, workflow_id=workflow_id, thread_id=thread_id, contact_id=contact_id, status=status
    )


@routes.get("/{instance_id}")
async def get_instance(instance_id: UUID, member: Staff) -> Row:
    return await instances.get(member.db, instance_id)


@routes.get("/{instance_id}/logs")
async def list_logs(instance_id: UUID, paging: Page, member: Staff) -> Row:
    """The nodes that each turn ran, newest turn first."""
    return await instances.logs(member.db, paging, await instances.get(member.db, instance_id))


@routes.post("/{instance_id}/pause")
async def pause(instance_id: UUID, member: Manager) -> Row:
    """The workflow stands still, and the workers go on answering."""
    return await controls.set_status(member.engine, member.db, instance_id, "paused")


@routes.post("/{instance_id}/resume")
async def resume(instance_id: UUID, member: Manager) -> Row:
    return await controls.set_status(member.engine, member.db, instance_id, "running")


@routes.post("/{instance_id}/terminate")
async def terminate(instance_id: UUID, member: Manager) -> Row:
    return await controls.set_status(member.engine, member.db, instance_id, "terminated")


@routes.post("/{instance_id}/step")
async def step(instance_id: UUID, body: Step, member: Manager) -> Row:
    """End the current node's wait, by an exit or by its ordinary edges."""
    return await controls.step(member.engine, member.db, await member.tenant(), instance_id, body.exit)


@routes.post("/{instance_id}/events")
async def send_event(instance_id: UUID, body: NewEvent, member: Manager) -> Row:
    """Send an event of your own, for a `wait` node."""
    if body.name in ENGINE_EVENTS or f"event.{body.name}" in defaults():
        raise Invalid(f"name: only Lobster sends `{body.name}`; choose another name")
    return await controls.send_event(
        member.engine, member.db, instance_id, {"name": body.name, "data": body.data}, body.id
    )
