"""Channels. Only an admin makes one or changes its config, since that holds credentials."""

from collections.abc import Mapping
from typing import Annotated, Any
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from channels.errors import Failure
from channels.registry import channel_type, channel_types
from domain import limits
from domain.errors import Forbidden, Invalid
from domain.messages import Identifier
from domain.outside.base import MASK, REVEALED
from domain.tenants import Name
from graphs.channels import lines
from graphs.channels.arrivals import ALL_STREAMS
from graphs.channels.lines import Line
from graphs.snapshot import Snapshot
from server.api.web_page import snippet
from server.api.webhooks import PREFIX
from server.auth import Admin, Manager, Member, Staff
from server.paging import Page
from server.wire import router
from storage import channel_work, channels
from storage.database import Row, Scope
from storage.pages import page_of

routes = router("/api", tag="channels")


class ChannelSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name | None = Field(None, description="Unset, the type's.")
    only_bound: bool = Field(
        False, description="Store, but do not answer, a contact who is in no workflow of their own."
    )
    burst_seconds: float = Field(1.5, ge=0, le=10, description="Messages this close together get one reply.")
    pace: float | None = Field(
        None, ge=0.001, le=200, description="Customers a second who are sent outreach. Unset, the type's."
    )
    greeting: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] | None = Field(
        None, description="Sent when a customer opens the chat or follows the account."
    )
    fallback_id: UUID | None = Field(None, description="The channel to try when this one cannot send.")
    enabled: bool = Field(True, description="While it is off, all that comes in or is to go out waits.")


class NewChannel(ChannelSettings):
    type: Identifier
    assistant_id: Identifier = Field(description="It answers a contact whose tags are bound to no workflow.")
    config: dict[str, Any] = {}


class ChannelChange(ChannelSettings):
    """What is left out stays as it is."""

    assistant_id: Identifier | None = None
    config: dict[str, Any] | None = Field(None, description="Merged by key. Null restores a key's default.")


@routes.get("/channel-types")
async def list_channel_types(paging: Page, _member: Staff) -> Row:
    return page_of([each.described() for each in channel_types().values()], paging)


@routes.post("/channels")
async def create_channel(body: NewChannel, member: Admin) -> Row:
    tenant, kind = await member.tenant(), channel_type(body.type)
    row: Row = body.model_dump(include=set(ChannelSettings.model_fields)) | {
        "id": uuid4(),
        "type": kind.name,
        "workflow_id": tenant.assistant(body.assistant_id).id,
        "connected_at": member.engine.services.clock(),
    }
    await member.db.atomically(lambda tx: _save(tx, member, tenant, row, body.config))
    return await get_channel(row["id"], member)


@routes.get("/channels")
async def list_channels(paging: Page, member: Manager) -> Row:
    listed = await channels.listed(member.db, paging)
    return listed | {"items": [_with_webhook(row, member) for row in listed["items"]]}


@routes.get("/channels/{channel_id}")
async def get_channel(channel_id: UUID, member: Manager) -> Row:
    return _with_webhook(await channels.shown(member.db, channel_id), member)


@routes.patch("/channels/{channel_id}")
async def change_channel(channel_id: UUID, body: ChannelChange, member: Manager) -> Row:
    tenant, services = await member.tenant(), member.engine.services

    async def change(tx: Scope) -> None:
        row = await channels.lock(tx, channel_id)
        if body.config is not None and member.caller.role != "admin":
            raise Forbidden("only an admin can change a channel's config")
        line = Line(services=services, **row)
        config = _changed(line, body.config or {})
        row |= body.model_dump(include=set(ChannelSettings.model_fields), exclude_unset=True)
        row |= {"workflow_id": tenant.assistant(body.assistant_id).id} if body.assistant_id else {}
        # Another account's history is no more to be answered than the first one's was.
        if channel_type(line.type).open(config, lines.wiring(services)).realm != line.channel.realm:
            row["connected_at"] = services.clock()
            await tx.write(channels.streams_forgotten(channel_id))
        await _save(tx, member, tenant, row, config)

    await member.db.atomically(change)
    return await get_channel(channel_id, member)


@routes.delete("/channels/{channel_id}", status_code=204)
async def remove_channel(channel_id: UUID, member: Admin, discard: bool = False) -> None:
    """Refused while messages are waiting, unless they are to be discarded. Its threads and contacts stay."""
    await channels.remove(member.db, channel_id, discard=discard)


@routes.post("/channels/{channel_id}/test")
async def test_channel(channel_id: UUID, member: Manager) -> Row:
    """Prove the credentials with a call that reaches no customer."""
    line = await lines.load(member.engine.services, member.db.tenant_id, channel_id)
    try:
        await line.channel.check()
    except Failure as failure:
        return {"ok": False, "reason": str(failure)}
    return {"ok": True, "reason": None}


def _changed(line: Line, changes: Mapping[str, Any]) -> dict[str, Any]:
    """A secret is kept only for the address that it was given for, so that it cannot be fetched by changing that."""
    kind, before = channel_type(line.type), line.config
    secrets = [name for name in kind.described()["secrets"] if before.get(name)]
    given = {name: value for name, value in changes.items() if not (name in secrets and value == MASK)}
    config = {name: value for name, value in (before | given).items() if value is not None}
    kept = [name for name in secrets if name not in given]
    if kept and kind.configured(config).hosts != kind.configured(before).hosts:
        raise Invalid(f"config: with a new host, send the secrets again: {', '.join(kept)}")
    return config


async def _save(tx: Scope, member: Member, tenant: Snapshot, row: Row, values: Mapping[str, Any]) -> None:
    services, kind, others = member.engine.services, channel_type(row["type"]), await channels.all_of(tx)
    config = kind.configured(values)
    if len(others.keys() | {row["id"]}) > limits.CHANNELS_PER_TENANT:
        raise Invalid(f"a tenant can have at most {limits.CHANNELS_PER_TENANT} channels")
    if row["fallback_id"] and row["fallback_id"] not in others.keys() - {row["id"]}:
        raise Invalid("fallback_id: name another of this tenant's channels")
    stored = {
        "name": row["name"] or getattr(kind, tenant.settings.language),
        "pace": row["pace"] or kind.channel.pace,
        "shown": Jsonb(config.model_dump(mode="json")),
        "sealed": services.cipher.encrypt(config.model_dump_json(context=REVEALED).encode()),
    }
    polled = {ALL_STREAMS: services.clock()} if kind.channel.poll_seconds else {}
    await tx.write(channels.saved(row | stored), channel_work.due(row["id"], "pull", polled))


def _with_webhook(row: Row, member: Member) -> Row:
    path, public_url = f"{PREFIX}/{row['id']}", member.engine.services.public_url or ""
    pasted = {"snippet": snippet(public_url, row["id"])} if row["type"] == "web" else {}
    return row | {"webhook_path": path, "webhook_url": f"{public_url}{path}"} | pasted
