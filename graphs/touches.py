"""Outreach on a thread. Where no customer would ever read it, a person is asked to pass it on."""

from graphs.snapshot import Snapshot
from storage import outbox, todos
from storage.database import Write


def recorded(tenant: Snapshot, touch: outbox.Outgoing) -> list[Write]:
    if touch.channel != outbox.THREAD:
        return [outbox.queued(touch)]
    todo = todos.Todo(
        id=touch.id,
        contact_id=touch.contact_id,
        thread_id=touch.thread_id,
        kind="touch",
        text=touch.text,
        reason=tenant.prompts.render("todo.unreached", tenant.settings.language),
        due_at=touch.due_at,
    )
    return [outbox.queued(touch), todos.added(todo, only_if=outbox.NOBODY_READS)]
