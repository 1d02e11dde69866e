"""A/B tests. What is tested is a patch to wording, which goes back to the queue if it wins."""

from collections.abc import Mapping
from datetime import timedelta
from typing import get_args
from uuid import UUID

from domain.errors import Conflict, Invalid
from domain.experiments import Arm, ExperimentStatus, Measure, Rate, is_harmful, label, lead_bounds, verdict
from learning import patches as queue
from learning.context import Context
from learning.kinds.wording import Wording
from storage import experiments, patches, visits
from storage.database import Row, Scope
from storage.tenants import CONFIG_CHANGED

LONGEST = timedelta(days=90)

Rates = Mapping[Measure, Rate]


async def start(
    context: Context,
    patch_id: UUID,
    option: int | None = None,
    percent: int | None = None,
    measure: Measure | None = None,
) -> Row:
    """Customers will get the variant, so it must pass all that a published patch must."""
    tenant = await context.tenant()
    if not tenant.settings.personalisation:
        raise Invalid("wording is fixed while `personalisation` is off")
    patch = await queue.admitted(context, patch_id, option)
    if not isinstance(change := queue.change_in(patch), Wording):
        raise Invalid(f"only wording can be tested, and this patch's kind is `{patch['kind']}`")
    if patch["status"] == "testing":
        raise Conflict("the patch is being tested already")

    async def work(tx: Scope) -> Row:
        await queue.hold(tx, patch, patch["before"], queue.STALE)
        await patches.change(tx, patch, status="testing", chosen=patch["chosen"], problem=None)
        return await experiments.start(
            tx,
            patch_id=patch_id,
            workflow_id=tenant.assistant(change.workflow).id,
            node=change.node,
            segment=change.audience,
            swaps=list(change.swaps(patch["before"])),
            percent=percent or tenant.settings.learning.variant_percent,
            measure=measure or patch["evidence"].get("measure", "positive"),
            at=context.now,
        )

    return await context.db.atomically(work)


async def stop(context: Context, experiment_id: UUID) -> Row:
    await _back_to_the_queue(context, await experiments.get(context.db, experiment_id), "stopped")
    return await experiments.get(context.db, experiment_id)


async def check(context: Context, experiment: Row) -> ExperimentStatus:
    """Only settled visits can make a winner. Recent ones can already show harm, and end the test sooner."""
    measure, (control, variant) = experiment["measure"], await _rates(context, experiment, settled=True)
    recent = await _rates(context, experiment, settled=False)
    outcome: ExperimentStatus = "lost" if is_harmful(*recent) else verdict(control, variant, measure)
    results = {
        "control": {name: rate._asdict() for name, rate in control.items()},
        "variant": {name: rate._asdict() for name, rate in variant.items()},
        "lead": round(variant[measure].share - control[measure].share, 4),
        "lead_between": [round(bound, 4) for bound in lead_bounds(control[measure], variant[measure])],
    }
    await context.db.write(experiments.counted(experiment["id"], results))
    if outcome == "won":
        await _back_to_the_queue(context, experiment, "won")
        await queue.offer(context, experiment["patch_id"])
    elif outcome == "lost" or context.now > experiment["started_at"] + LONGEST:
        await queue.close(context, await _patch_under_test(context.db, experiment), "lost", "it lost its A/B test")
        return "lost"
    return outcome


async def _rates(context: Context, experiment: Row, *, settled: bool) -> tuple[Rates, Rates]:
    labels = [label(experiment["id"], arm) for arm in get_args(Arm)]
    place = experiment["assistant_id"], {experiment["node"]: 1}, experiment["started_at"], context.now
    rows = await visits.counted(context.db, *place, arms=labels, settled=settled)
    counts = {row["arm"]: row for row in rows if row["segment"] is None}
    control, variant = (
        {each: Rate(*counts.get(arm, {}).get(each, (0, 0))) for each in get_args(Measure)} for arm in labels
    )
    return control, variant


async def _back_to_the_queue(context: Context, experiment: Row, status: ExperimentStatus) -> None:
    async def work(tx: Scope) -> None:
        await tx.write(CONFIG_CHANGED)
        patch, latest = await _patch_under_test(tx, experiment), await experiments.get(tx, experiment["id"])
        test = {"id": str(latest["id"]), "status": status, "measure": latest["measure"], "results": latest["results"]}
        await tx.write(experiments.ended(patch["id"], status, context.now))
        await patches.change(tx, patch, status="pending", evidence=patch["evidence"] | {"experiment": test})

    await context.db.atomically(work)


async def _patch_under_test(db: Scope, experiment: Row) -> Row:
    if (status := (await experiments.get(db, experiment["id"]))["status"]) != "running":
        raise Conflict(f"the test is over: it is {status}")
    return await patches.get(db, experiment["patch_id"])
