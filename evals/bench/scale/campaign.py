"""A tag on a tenth of the contacts, which starts a workflow that writes to each, while other customers chat."""

import asyncio
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field
from time import perf_counter
from uuid import uuid4

from evals.bench.client import open_thread
from evals.bench.rounds import Round
from evals.bench.scale.shop import Shop
from evals.bench.scale.turns import anyones, converse, speaker
from prompts.documents import built_in_workflow
from storage.migrate import connection_to

CHATTING = 4
THINKING_SECONDS = 0.5
TAG = SLUG = "campaign"
NEWS = "本周上新，欢迎选购。"

_WORKFLOW = {
    "slug": SLUG,
    "nodes": [{"id": "start", "type": "start"}, {"id": "news", "type": "message", "text": NEWS}],
    "edges": [{"from": "start", "to": "news"}],
}
# The copies of two originals of the twenty, both on the channel.
_SEGMENT = {"when": {"field": "contact.name", "op": "in", "value": ["顾客1", "顾客3"]}}
# So that it can be run at any hour, and again.
_POLICY = {"outreach": {"quiet_from": "00:00", "quiet_until": "00:00", "daily_cap": 100}}
_CLEARED = f"""
    SET session_replication_role = replica;
    UPDATE taggings SET status = 'stopped' WHERE status = 'running';
    DELETE FROM timers WHERE line IS NOT NULL;
    DELETE FROM instances WHERE workflow_id IN (SELECT id FROM workflows WHERE slug = '{SLUG}');
    DELETE FROM procrastinate_jobs WHERE status = 'todo';
    DELETE FROM deliveries WHERE status = 'queued';
    DELETE FROM tally_marks;
    -- Nobody is sent the same words twice.
    WITH told AS (DELETE FROM outbox WHERE text = '{NEWS}' RETURNING tenant_id, thread_id)
    UPDATE messages SET content = '好的。' WHERE (tenant_id, thread_id) IN (TABLE told) AND content = '{NEWS}';
    UPDATE contacts SET tags = array_remove(tags, '{TAG}') WHERE tags @> '{{{TAG}}}'"""


@dataclass
class Outcome:
    pace: float
    accept_seconds: float = 0
    seconds: float = 0
    tagged: int = 0
    tagging_seconds: float = 0
    sent_at: list[float] = field(default_factory=list)
    """Seconds from the request."""
    repeats: int = 0
    before: dict[str, Round] = field(default_factory=dict)
    during: dict[str, Round] = field(default_factory=dict)


def clear(url: str) -> None:
    """Take away what is left of a campaign, so that the folder serves again. No server may be running."""
    with connection_to(url) as db:
        db.execute(_CLEARED)
        db.execute("VACUUM timers, tally_marks, procrastinate_jobs, channel_work")


async def measure(shop: Shop, seconds: float | None) -> Outcome:
    """With no `seconds`, until the last contact has been written to."""
    await shop.call("PATCH", "/api/settings", _POLICY)
    if SLUG not in [each["slug"] for each in (await shop.call("GET", "/api/workflows"))["items"]]:
        await shop.call("POST", "/api/workflows", built_in_workflow("support").document() | _WORKFLOW)
    await shop.call("PUT", f"/api/bindings/{SLUG}", {"tags": [TAG]})
    await shop.call("PUT", f"/api/segments/{TAG}", _SEGMENT)
    outcome = Outcome((await shop.call("GET", "/api/channels"))["items"][0]["pace"])
    outcome.before = await _chat_during(shop, asyncio.sleep(min(20, seconds or 20)))

    began = perf_counter()
    await shop.call("POST", "/api/taggings", {"audience": {"segment": TAG}, "add": [TAG]})
    outcome.accept_seconds = perf_counter() - began

    async def follow() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while (tagging := (await shop.call("GET", "/api/taggings?limit=1"))["items"][0])["status"] == "running":
                    outcome.tagged, outcome.tagging_seconds = tagging["tagged"], perf_counter() - began
                    await asyncio.sleep(1)
                outcome.tagged, outcome.tagging_seconds = tagging["tagged"], perf_counter() - began
                while sum(sent.text == NEWS for sent in shop.far_side.sent) < outcome.tagged:  # noqa: ASYNC110
                    await asyncio.sleep(1)

    outcome.during = await _chat_during(shop, follow())
    outcome.seconds, news = perf_counter() - began, [sent for sent in shop.far_side.sent if sent.text == NEWS]
    outcome.sent_at = [sent.at - began for sent in news]
    outcome.repeats = sum(count > 1 for count in Counter(sent.party for sent in news).values())
    return outcome


async def _chat_during(shop: Shop, period: Awaitable[None]) -> dict[str, Round]:
    ended, results = asyncio.ensure_future(period), {"API": Round(), "channel": Round()}

    async def chat(way: str, delay: float) -> None:
        await asyncio.sleep(delay)
        while not ended.done():
            name = str(uuid4()) if way == "channel" else await open_thread(shop.session, shop.server)
            for turn in anyones(4):
                await converse(results[way], speaker(shop, name, on_channel=way == "channel"), [turn])
                await asyncio.sleep(THINKING_SECONDS)

    starts = [(way, THINKING_SECONDS * n / CHATTING) for n, way in enumerate([*results] * (CHATTING // 2))]
    await asyncio.gather(ended, *(chat(*start) for start in starts))
    return results
