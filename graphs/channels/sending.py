"""Delivering what is queued for one customer, oldest first. Nothing overtakes a message that is waiting to retry."""

import logging
from contextlib import aclosing
from datetime import datetime
from uuid import uuid5

from channels.errors import Failure
from domain.channels import Outbound, Result, Trouble
from domain.deliveries import TRIES_BEFORE_FALLBACK, Delivery, Status, files_in, pause_after
from domain.errors import Unavailable
from graphs.channels import lines
from graphs.channels.lines import Line
from graphs.channels.routes import Route, routes_of
from graphs.engine import Engine
from graphs.snapshot import Snapshot
from storage import chats, deliveries, todos
from storage.channel_work import Work
from storage.database import Write

log = logging.getLogger(__name__)

IN_A_ROW = 20

_CLOSED = Result("closed", "The channel's window or quota lets nothing through until the customer writes")
_LOST = Result("unknown", "A send was cut short, so it may or may not have arrived")


class _Interrupted(Exception):
    """The delivery has to be read again."""


async def send(engine: Engine, work: Work) -> datetime | None:
    services = engine.services
    for _ in range(IN_A_ROW):
        now = services.clock()
        if (delivery := await deliveries.next_for(services.db.scope(work.tenant_id), work, now)) is None:
            return None
        if (at := max(delivery.deferred_to or now, delivery.retry_at or now)) > now:
            return at
        line = await lines.load(services, work.tenant_id, work.channel_id)
        if not line.enabled:
            break
        attempt = _Attempt(work, line, await services.snapshot(work.tenant_id), delivery)
        try:
            await attempt.make()
        except _Interrupted:
            continue
        except Unavailable:
            raise
        except Exception:
            log.exception("Delivery %s is given up, so that those behind it can go", delivery.id)
            await attempt.give_up()
    return services.clock()


class _Attempt:
    def __init__(self, work: Work, line: Line, tenant: Snapshot, delivery: Delivery) -> None:
        self._work, self._line, self._tenant, self._delivery = work, line, tenant, delivery
        self._db, self._clock = line.db, line.services.clock

    async def make(self) -> None:
        delivery, settings = self._delivery, self._tenant.settings
        if delivery.text and self._line.channel.shows_transcript:  # It can be read already, so nothing can stop it.
            return await self._store("sent", "")
        if cause := delivery.withdrawn(settings.outreach):
            return await self._store("unknown" if delivery.doubtful else "cancelled", cause)
        if delivery.kind in ("hand_over", "hand_back", "tags"):
            return await self._act()
        if later := delivery.quiet_until(settings, self._clock()):
            delivery.deferred_to = later
            return await self._store("queued", "It waits for the end of quiet hours")
        failures: list[Result] = []
        async with aclosing(routes_of(self._line, delivery)) as routes:
            async for route in routes:
                if delivery.doubtful and route.line.id != delivery.via:
                    continue
                if (result := await self._send_by(route)).status == "sent":
                    return None
                failures.append(result)
                # What may have arrived goes by no second way, and a passing trouble is first waited out.
                if delivery.doubtful or (result.status == "retry" and delivery.tries + 1 < TRIES_BEFORE_FALLBACK):
                    break
        return await self._failed(failures or [_LOST], may_repeat=bool(failures) and route.line.channel.idempotent)

    async def give_up(self) -> None:
        status: Status = "unknown" if self._delivery.doubtful else "dead"
        await self._store(status, "Something failed inside Lobster; the server's log has the cause")

    async def _send_by(self, route: Route) -> Result:
        delivery, channel = self._delivery, route.line.channel
        if (bounce := delivery.data.get("bounce")) and bounce["via"] == str(route.line.id):
            return Result(bounce["status"], bounce["reason"])
        if delivery.doubtful and not channel.idempotent:
            return _LOST
        parts = delivery.parts or []
        if delivery.via != route.line.id or not parts:
            parts = channel.parts("\n".join(parts) if delivery.part else delivery.text)
        if not parts:
            await self._store("cancelled", "There is nothing in it that this channel can show")
        for sent in range(len(parts)):
            # As much of an answer as the quota allows is better than none. Outreach goes whole.
            needed = len(parts) - sent if delivery.is_outreach else 1
            if not (delivery.kind == "greeting" or delivery.doubtful or route.allows(needed, sent, self._clock())):
                return _CLOSED
            delivery.via, delivery.via_party, delivery.parts = route.line.id, route.to.id, parts[sent:]
            if (result := await self._send_part(route, parts[sent])).status != "sent":
                return result
        return Result("sent")

    async def _send_part(self, route: Route, text: str) -> Result:
        delivery, channel = self._delivery, route.line.channel
        part = Outbound(
            id=str(uuid5(delivery.id, str(delivery.part))),
            to=route.to,
            text=text,
            thread_id=str(delivery.thread_id) if delivery.thread_id else None,
            subject=delivery.subject,
            media=files_in(text) if channel.sends_media else (),
            reply=delivery.data.get("reply", route.chat.reply if route.chat else {}),
        )
        if not await deliveries.begin_part(self._db, self._work, delivery):
            raise _Interrupted
        try:
            result = await channel.send(part)
        except Exception:
            log.exception("Channel %s failed in a send", route.line.id)
            result = _LOST
        if result.status != "sent":
            delivery.doubtful |= result.status == "unknown"
            return result
        delivery.parts, delivery.part, delivery.doubtful = (delivery.parts or [])[1:], delivery.part + 1, False
        gone = {result.platform_id: text} if result.platform_id else {}
        counted = [] if delivery.kind == "greeting" else [chats.counted(route.line.id, route.to.id)]
        await self._db.write(*deliveries.advanced(delivery, "queued" if delivery.parts else "sent", "", gone), *counted)
        return result

    async def _act(self) -> None:
        """What is done to a session or to tags is safe to repeat, and leaves no row behind."""
        delivery, channel, writes = self._delivery, self._line.channel, list[Write]()
        chat = await chats.find(self._db, self._line.id, delivery.party)
        try:
            if chat and delivery.kind == "tags":
                await channel.retag(chat.to, **delivery.data)
                writes.append(chats.tags_written(chat, **delivery.data))
            elif chat and chat.reachable and delivery.kind == "hand_over" and delivery.handed_off:
                if await channel.hand_over(delivery.to, chat.staff_id):
                    writes.append(chats.changed(chat, with_staff=True))
            elif chat and chat.with_staff and delivery.kind == "hand_back" and not delivery.handed_off:
                has_ended = await channel.hand_back(delivery.to)
                writes.append(chats.changed(chat, with_staff=False, **({"opened_at": None} if has_ended else {})))
        except Failure as failure:
            return await self._failed([Result(failure.status, str(failure), delay=failure.delay)], may_repeat=True)
        return await self._db.write(deliveries.removed(delivery.id), *writes)

    async def _failed(self, failures: list[Result], *, may_repeat: bool) -> None:
        delivery, now, tenant = self._delivery, self._clock(), self._tenant
        troubles: set[Trouble] = {result.status for result in failures if result.status != "sent"}
        status = delivery.fate(troubles if may_repeat else troubles - {"unknown"}, now)
        reason = "; ".join(dict.fromkeys(result.reason for result in failures))
        if status == "queued":
            delivery.retry_at = now + pause_after(delivery.tries, max(result.delay for result in failures))
        delivery.tries += 1
        if status != "todo":
            return await self._store(status, reason)
        todo = todos.Todo(
            id=delivery.id,
            contact_id=delivery.contact_id,
            thread_id=delivery.thread_id,
            kind="touch",
            text="\n".join(delivery.parts or ()) if delivery.part else delivery.text,
            reason=tenant.prompts.render("todo.closed", tenant.settings.language, channel=self._line.name),
            due_at=now,
        )
        return await self._store(status, reason, todos.added(todo))

    async def _store(self, status: Status, reason: str, *also: Write) -> None:
        await self._db.write(*deliveries.advanced(self._delivery, status, reason), *also)
