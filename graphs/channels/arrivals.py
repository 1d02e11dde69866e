"""Storing what a platform reports, by webhook or by pull. Once stored, it cannot be lost or taken in twice."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from channels.errors import Failure
from domain.bursts import SEEN_FOR
from domain.channels import Event, Message, News
from domain.deliveries import pause_after
from graphs.channels import lines
from graphs.channels.lines import Line
from graphs.engine import Engine
from storage import channel_events, channel_work, channels
from storage.channel_work import Work
from storage.database import Write

ALL_STREAMS = ""


async def store(engine: Engine, line: Line, events: Sequence[Event], *also: Write) -> None:
    """In one statement. Whatever is older than the channel's connection, or than our memory of ids, is dropped."""
    now, writes = engine.services.clock(), list(also)
    # Platforms give whole seconds.
    oldest = max(line.connected_at.replace(microsecond=0), now - SEEN_FOR)
    happened = [event for event in events if not isinstance(event, News) and (event.at or now) >= oldest]
    happened = [event for event in happened if not isinstance(event, Message) or event.text.strip() or event.media]
    news = {event.stream: event.hint for event in events if isinstance(event, News)}
    if happened:
        pause = timedelta(seconds=line.burst_seconds)
        times = {event.party.id: now + pause for event in happened}
        times |= {event.party.id: now for event in happened if not isinstance(event, Message)}
        writes += [channel_events.stored(line.id, happened, now), channel_work.due(line.id, "hear", times)]
    if news:
        writes += [channels.stream_changed(line.id, stream, hint=hint) for stream, hint in news.items()]
        writes.append(channel_work.due(line.id, "pull", dict.fromkeys(news, now)))
    if writes:
        await line.db.write(*writes)
    if news:
        engine.bells["pull"].set()
    if happened:
        seconds = (min(times.values()) - now).total_seconds()
        asyncio.get_running_loop().call_later(seconds, engine.bells["hear"].set)


async def pull(engine: Engine, work: Work) -> datetime | None:
    """One page, stored with the cursor that follows it. For `ALL_STREAMS`, have each of them pulled."""
    line = await lines.load(engine.services, work.tenant_id, work.channel_id)
    stream, now, every = (
        await channels.stream(line.db, line.id, work.key),
        engine.services.clock(),
        line.channel.poll_seconds,
    )
    try:
        if work.key == ALL_STREAMS:
            names = dict.fromkeys(set(await line.channel.streams()) - {ALL_STREAMS}, now)
            mended = channels.stream_changed(line.id, work.key, tries=0, problem=None)
            await line.db.write(channel_work.due(line.id, "pull", names), mended)
            return now + timedelta(seconds=every) if every else None
        page = await line.channel.pull(work.key, stream["cursor"], stream["hint"])
    except Failure as failure:
        await line.db.write(channels.stream_changed(line.id, work.key, tries=stream["tries"] + 1, problem=str(failure)))
        # What is refused is tried again at the next callback or poll.
        is_final = failure.status == "refused" and every and work.key != ALL_STREAMS
        return None if is_final else engine.services.clock() + pause_after(stream["tries"], failure.delay)
    moved = channels.stream_changed(line.id, work.key, cursor=page.cursor, tries=0, problem=None)
    await store(engine, line, page.events, moved)
    return now if page.more else None
