"""From weak nodes to patches."""

import logging
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from domain.errors import Conflict, Invalid
from domain.learning import OPEN, PatchStatus
from graphs.snapshot import Published
from learning import experiments, health, patches
from learning.context import Context
from learning.kinds.wording import node_target
from learning.places import wording_of
from learning.rewriting import rewrites
from learning.weakness import Symptom, Weak
from llm.gateway import ModelFailure
from storage.database import Row
from storage.patches import latest

log = logging.getLogger(__name__)

PATCHES_A_RUN = 5
LOSSES = 3
AFTER_LOSSES = timedelta(days=90)
AFTER_NOTHING_USABLE = timedelta(days=1)
# How long a node is left alone after a decision on it.
RESTS: Mapping[PatchStatus, timedelta] = {
    "published": timedelta(days=7),
    "rejected": timedelta(days=30),
    "rolled_back": timedelta(days=30),
}


async def improve(context: Context, memo: Row, symptoms: Collection[Symptom], source: str) -> Row:
    """Those that the most contacts meet come first. With no model, weak nodes are only reported."""
    tenant = await context.tenant()
    found = [
        (published, weak)
        for published in tenant.assistants
        for weak in health.weak_in(published, await health.counts_of(context, published), symptoms)
        if tenant.settings.personalisation or not weak.counts.segment
    ]
    found.sort(key=lambda each: -each[1].counts.visits)
    resting = {target: end for target, end in memo.get("resting", {}).items() if end > context.now.timestamp()}
    memo["resting"], proposed, tries = resting, [], 0
    for published, weak in found if await context.has_model() else ():
        target = node_target(published.workflow.slug, weak.counts.node)
        earlier = await latest(context.db, target)
        if target in resting or is_left_alone(earlier, context.now):
            continue
        if (tries := tries + 1) > PATCHES_A_RUN:
            break
        try:
            proposed.append(str((await _suggest(context, published, weak, earlier, source))["id"]))
        except (Invalid, Conflict, ModelFailure) as error:
            if isinstance(error, ModelFailure) and error.cause in ("down", "slow"):
                raise
            log.warning("No rewrite of %s was usable: %s", target, error)
            resting[target] = (context.now + AFTER_NOTHING_USABLE).timestamp()
    weak_nodes = [
        {"workflow": p.workflow.slug, "node": w.counts.node, "segment": w.counts.segment, "symptoms": w.symptoms}
        for p, w in found
    ]
    return {"weak": weak_nodes, "patches": proposed}


def is_left_alone(earlier: Sequence[Row], now: datetime) -> bool:
    """By a target's patches, newest first."""
    if not earlier or earlier[0]["status"] in OPEN:
        return bool(earlier)
    has_kept_losing = [patch["status"] for patch in earlier[:LOSSES]] == ["lost"] * LOSSES
    rest = AFTER_LOSSES if has_kept_losing else RESTS.get(earlier[0]["status"])
    return rest is not None and now < earlier[0]["decided_at"] + rest


async def _suggest(context: Context, published: Published, weak: Weak, earlier: Sequence[Row], source: str) -> Row:
    settings = (await context.tenant()).settings
    policy = settings.learning
    # Poor feedback calls for a test. A tenant that publishes without approval has no need to approve that either.
    tests = settings.personalisation and (policy.auto_test or (policy.auto_apply and "feedback" in weak.symptoms))
    patch = await patches.propose(
        context,
        await rewrites(context, published, weak, earlier),
        source=source,
        evidence={"symptoms": weak.symptoms, "measure": weak.measure, "counts": weak.counts.shown()},
        basis=wording_of(published.workflow.document(), weak.counts.node),
        apply=policy.auto_apply and not tests,
    )
    if tests:
        with suppress(Invalid, Conflict):  # It waits for a person, with its `problem`.
            await experiments.start(context, patch["id"])
    return patch
