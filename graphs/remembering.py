"""Writing memory between turns, so that no customer waits for it."""

import asyncio
import logging
from datetime import timedelta
from typing import Any

import orjson

from domain import facts, habits
from domain.contacts import PROFILE_BYTES
from domain.models import Usage
from graphs.digest import Digest, digest
from graphs.services import Services
from graphs.snapshot import Snapshot
from llm.exchange import Cause
from llm.gateway import ModelFailure
from storage import memories, threads, usage
from storage.database import Row, Scope

log = logging.getLogger(__name__)

BATCH = 10
# After this many tries a stretch of talk is left to the rules, so that it does not hold up what follows.
TRIES: dict[Cause, int] = {"refused": 1, "nonsense": 2, "down": 8, "slow": 8}


async def remember_due(services: Services) -> None:
    while due := await memories.take_due(services.db, services.clock(), BATCH):
        work = (_remember(services, taken) for taken in due if taken["token"])
        for error in filter(None, await asyncio.gather(*work, return_exceptions=True)):
            log.error("A thread was not summarised, and will be tried again", exc_info=error)


async def _remember(services: Services, taken: Row) -> None:
    db = services.db.scope(taken["tenant_id"])
    tenant = await services.snapshot(db.tenant_id)
    if not (unread := await memories.unread(db, taken["thread_id"])):
        return
    if not (found := await _digest(services, tenant, taken, unread)):
        return
    policy, now = tenant.settings.memory, services.clock()
    again_at = now + timedelta(seconds=0 if unread["is_behind"] else max(1, policy.pause_seconds))
    hour = taken["heard_at"].astimezone(tenant.settings.zone).hour
    texts = [line["text"] for line in unread["said"] if line["from"] == "customer"]
    changes = _goals_given(unread["goals_before"], unread["goals"]) | found.facts

    async def store(tx: Scope) -> None:
        # Thread, then contact: the order in which a turn's commit and a thread's deletion lock them.
        await threads.last_turn(tx, taken["thread_id"])
        contact = await memories.lock(tx, taken["contact_id"])
        if await memories.settle(tx, taken, found.summary, unread["through"], again_at) and contact and policy.enabled:
            known = facts.revised(contact["facts"], changes, str(taken["thread_id"]), now, policy.half_life_days)
            counts = habits.counted(contact["habits"], texts, hour, tenant.settings.language)
            await tx.write(memories.saved(taken["contact_id"], known, counts, _ours_to_set(contact, found.profile)))

    await db.atomically(store)


async def _digest(services: Services, tenant: Snapshot, taken: Row, unread: Row) -> Digest | None:
    """None when a model should be tried again later."""
    policy, unchanged = tenant.settings.memory, Digest(taken["summary"])
    chain = (await services.chains(tenant)).get(("summary", "standard"))
    if not (chain and policy.enabled) or all(line["from"] == "assistant" for line in unread["said"]):
        return unchanged
    known = facts.current(unread["facts"], services.clock(), policy.half_life_days)
    today = taken["heard_at"].astimezone(tenant.settings.zone).date()
    used: list[Usage] = []
    try:
        return await digest(
            services.gateway, chain, used.append, tenant, unread["said"], taken["summary"], known, today
        )
    except ModelFailure as error:
        log.warning("Thread %s was not summarised: %s", taken["thread_id"], error)
        return unchanged if taken["tries"] >= TRIES[error.cause] else None
    finally:
        if used:
            await services.db.scope(tenant.id).write(usage.recorded(taken["thread_id"], used))


def _goals_given(before: dict[str, Any], after: dict[str, Any]) -> dict[str, str | None]:
    given = {name: value for name, value in after.items() if value != before.get(name) and value not in (None, "")}
    return {name: str(value)[: facts.FACT_CHARS] for name, value in given.items()}


def _ours_to_set(contact: Row, found: dict[str, Any]) -> dict[str, Any]:
    profile, origins = contact["profile"], contact["origins"]
    ours = {name: value for name, value in found.items() if name not in profile or origins.get(name) == "memory"}
    return ours if len(orjson.dumps(profile | ours)) <= PROFILE_BYTES else {}
