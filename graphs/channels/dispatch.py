"""Giving the outbox's SMS, email and WeCom messages to a channel when they are due."""

from collections.abc import Collection
from datetime import datetime

from domain.channels import Party
from graphs.channels import lines
from graphs.channels.lines import Line
from graphs.channels.routes import CARRIERS
from graphs.engine import Engine
from graphs.snapshot import Snapshot
from storage import chats, deliveries, outbox, todos
from storage.database import Row, Scope, Write

BATCH = 100


async def dispatch(engine: Engine) -> None:
    services, now = engine.services, engine.services.clock()
    for tenant_id in await outbox.tenants_due(services.db, list(CARRIERS), now):
        tenant = await services.snapshot(tenant_id)

        async def one_batch(tx: Scope, tenant: Snapshot = tenant) -> bool:
            known = (await lines.all_of(services, tx)).values()
            due = await outbox.take_due(tx, list(CARRIERS), now, BATCH)
            for row in due:
                await tx.write(*await _given(tx, tenant, known, row, now))
            return len(due) == BATCH

        while await services.db.scope(tenant_id).atomically(one_batch):
            engine.bells["send"].set()
        engine.bells["send"].set()


async def _given(tx: Scope, tenant: Snapshot, known: Collection[Line], row: Row, now: datetime) -> list[Write]:
    """A channel on which that address has written comes first. With no channel at all, a person is asked."""
    types = CARRIERS[row["channel"]]
    able = sorted((line for line in known if line.type in types), key=lambda it: (not it.enabled, types.index(it.type)))
    for line in able:
        if line.enabled and (chat := await chats.find(tx, line.id, row["address"])) and chat.reachable:
            return [deliveries.directed(row["id"], line.id, chat.to, now), outbox.became(row["id"], "sending")]
    # Where a window applies, nothing reaches a stranger.
    for line in sorted(able, key=lambda line: line.channel.window.seconds is not None)[:1]:
        to = Party.model_construct(id=row["address"])
        return [deliveries.directed(row["id"], line.id, to, now), outbox.became(row["id"], "sending")]
    todo = todos.Todo(
        id=row["id"],
        contact_id=row["contact_id"],
        thread_id=row["thread_id"],
        kind="touch",
        text="\n".join(filter(None, (row["subject"], row["text"]))),
        reason=tenant.prompts.render(
            "todo.no_channel", tenant.settings.language, kind=row["channel"], to=row["address"]
        ),
        due_at=now,
    )
    return [todos.added(todo), outbox.became(row["id"], "todo")]
