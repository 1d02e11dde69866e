"""Taking in one customer's stored events, in order. Each step is safe to repeat, and is marked only once it is done."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from pydantic import TypeAdapter

from channels.errors import Failure
from domain import bursts, messages
from domain.access import Caller
from domain.channels import (
    ContactChanged,
    Entered,
    Event,
    Happening,
    Message,
    SendFailed,
    SessionChanged,
    StaffMessage,
)
from domain.deliveries import PATIENCE, pause_after
from domain.errors import Overloaded, Unavailable
from domain.flow import Trigger
from domain.media import Attached, from_block, marked
from domain.words import DROPPED
from graphs import inbox
from graphs.channels import lines
from graphs.channels.lines import Line
from graphs.channels.meeting import chat_of, take_tags
from graphs.engine import Engine
from graphs.pacing import lull
from graphs.snapshot import Snapshot
from storage import channel_events, chats, deliveries, media, todos
from storage.channel_work import Work
from storage.database import Row, Write
from storage.runs import NewRun

log = logging.getLogger(__name__)

READ_AT_ONCE = 200
TRIES = 4
WHEN_OVERLOADED = timedelta(seconds=5)

_EVENT: TypeAdapter[Happening] = TypeAdapter(Event)  # type: ignore[arg-type]  # `News` is never stored.


async def hear(engine: Engine, work: Work) -> datetime | None:
    services = engine.services
    await lull(lambda: False)  # A stored message can wait for a busy process. A webhook cannot.
    if not (rows := await channel_events.waiting(services.db.scope(work.tenant_id), work, READ_AT_ONCE)):
        return None
    line, now = await lines.load(services, work.tenant_id, work.channel_id), services.clock()
    events = [_EVENT.validate_python(row["event"]) for row in rows]
    step, first = bursts.next_step(events), rows[0]
    if len(step) == len(events) and any(isinstance(event, Message) for event in step):
        over = bursts.ends_at([row["received_at"] for row in rows], timedelta(seconds=line.burst_seconds))
        if over > now:
            return over
    intake = _Intake(engine, line, await services.snapshot(work.tenant_id), first["received_at"])
    try:
        await intake.take(step, is_answered=any(map(bursts.is_staffs, events)), tries=first["tries"])
    except Overloaded:
        return now + WHEN_OVERLOADED
    except Unavailable:
        raise
    except Exception as error:
        if _may_pass(error, first, now):
            await line.db.write(channel_events.tried(line.id, step))
            return now + pause_after(first["tries"])
        log.exception("Channel %s has given up on an event", line.id)
        await intake.give_up(step)
    return now if len(step) < len(events) else None


def _may_pass(error: Exception, row: Row, now: datetime) -> bool:
    if isinstance(error, Failure):
        return bool(now - row["received_at"] < PATIENCE)
    return bool(row["tries"] < TRIES)


class _Intake:
    def __init__(self, engine: Engine, line: Line, tenant: Snapshot, received_at: datetime) -> None:
        self._engine, self._line, self._tenant, self._received_at = engine, line, tenant, received_at
        self._db, self._now, self._caller = line.db, engine.services.clock(), Caller(tenant.id, "admin")

    async def take(self, step: Sequence[Happening], *, is_answered: bool, tries: int) -> None:
        done = channel_events.taken(self._line.id, step)
        match event := step[0]:
            case StaffMessage():
                await self._db.write(done, *await self._staff_wrote(event))
            case SessionChanged():
                await self._db.write(done, *await self._session_changed(event))
            case ContactChanged():
                await self._db.write(done, *await self._contact_changed(event))
            case Entered():
                await self._db.write(done, *await self._entered(event))
            case SendFailed():
                if not await deliveries.bounce(self._db, self._line.id, event, self._now) and tries < TRIES:
                    raise Failure("retry", "The part that failed is not yet known to have gone")
                await self._db.write(done)
            case _:
                await self._customer_wrote(step, done, is_answered=is_answered)
                return
        self._engine.bells["send"].set()

    async def give_up(self, step: Sequence[Happening]) -> None:
        """What a customer said still reaches a person."""
        line, party, writes = self._line, step[0].party.id, []
        if said := [self._message(event)["content"] for event in step if isinstance(event, Message)]:
            chat, tenant = await chats.find(self._db, line.id, party), self._tenant
            todo = todos.Todo(
                id=channel_events.key_of(line.id, step[0]),
                contact_id=chat.contact_id if chat else line.contact_id(party),
                thread_id=chat.thread_id if chat else None,
                kind="message",
                text="\n".join(said),
                reason=tenant.prompts.render("todo.unheard", tenant.settings.language, channel=line.name),
                due_at=self._now,
            )
            writes.append(todos.added(todo))
        await self._db.write(channel_events.taken(line.id, step), *writes)

    async def _customer_wrote(self, step: Sequence[Happening], done: Write, *, is_answered: bool) -> None:
        line, last = self._line, step[-1]
        said = [event for event in step if isinstance(event, Message)]
        chat = await chat_of(line, next((e for e in step if e.identity), last), with_thread=bool(said))
        writes = [done, chats.wrote(chat, last, min(last.at or self._received_at, self._now))]
        if said and chat.thread_id:
            standing = await chats.standing(self._db, chat.thread_id, chat.contact_id)
            is_unbound = standing["workflow_id"] is None and line.only_bound
            trigger = Trigger(answered=True, unbound=is_unbound) if is_answered or is_unbound else Trigger()
            run = NewRun(
                standing["workflow_id"] or line.workflow_id,
                "interrupt" if 0 < standing["unanswered"] < bursts.MERGED else "enqueue",
                trigger=trigger,
                writes=[*writes, *media.attached(chat.thread_id, {event.id: self._media(event) for event in said})],
            )
            made = await self._engine.submit(
                self._caller, self._tenant, chat.thread_id, run, [self._message(event) for event in said]
            )
            if made.run_id == run.id:
                return
        await self._db.write(*writes)

    async def _staff_wrote(self, event: StaffMessage) -> list[Write]:
        chat = await chat_of(self._line, event, with_thread=True)
        if chat.thread_id and (text := marked(event.text, self._media(event)).strip()):
            if files := media.attached(chat.thread_id, {event.id: self._media(event)}):
                await self._db.write(*files)
            await inbox.reply(
                self._engine, self._tenant, self._caller, chat.thread_id, text, event.id, on_platform=True
            )
        account, staff_id = event.party.account or chat.account, event.staff_id or chat.staff_id
        return [chats.changed(chat, reachable=True, with_staff=True, account=account, staff_id=staff_id)]

    async def _session_changed(self, event: SessionChanged) -> list[Write]:
        chat = await chat_of(self._line, event, with_thread=event.state == "staff")
        if chat.thread_id and event.state == "staff":
            await inbox.take_over(self._engine, self._tenant, self._caller, chat.thread_id)
            return [chats.changed(chat, with_staff=True, staff_id=event.staff_id or chat.staff_id)]
        if chat.thread_id and chat.with_staff:
            await inbox.hand_back(self._engine, self._caller, chat.thread_id, on_platform=True)
        return [chats.changed(chat, with_staff=False, opened_at=None)]

    async def _contact_changed(self, event: ContactChanged) -> list[Write]:
        if event.change == "removed":
            chat = await chats.find(self._db, self._line.id, event.party.id)
            return [chats.changed(chat, opened_at=None)] if chat else []
        identity = await self._line.channel.identify(event.party)
        chat = await chat_of(self._line, event, with_thread=False, asked=identity)
        await self._db.atomically(partial(take_tags, chat=chat, identity=identity, now=self._now))
        return []

    async def _entered(self, event: Entered) -> list[Write]:
        line, at = self._line, min(event.at or self._received_at, self._now)
        if not (line.greeting and event.window.allows(1, opened_at=at, sent=0, now=self._now)):
            return []
        chat, screened = await chat_of(line, event, with_thread=False), self._tenant.screen.check(line.greeting)
        if screened.severity == DROPPED:
            log.warning("The greeting of channel %s holds a forbidden word, and is not sent", line.id)
            return []
        data = {"reply": event.reply}
        return [deliveries.greeted(line.id, event.id, event.party, chat.contact_id, screened.text, data, self._now)]

    def _media(self, event: Message | StaffMessage) -> list[Attached]:
        return [
            from_block({"type": "file", "url": each.inline})
            if each.inline
            else Attached(each.kind, each.name, self._line.id, each.ref)
            for each in event.media
        ]

    def _message(self, event: Message) -> messages.Message:
        return {"type": "human", "content": marked(event.text, self._media(event)), "id": event.id}
