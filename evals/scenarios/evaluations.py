"""An evaluation: a workflow's scenarios, played in the background against one version or two."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Literal
from uuid import UUID

from domain.errors import Invalid, NotFound, Unavailable
from domain.evaluations import PLAYS, Groups, Record, change, record_of, score
from domain.scenarios import Result, Scenario
from domain.workflow import Workflow
from evals.scenarios.runner import attempt
from graphs import publishing
from graphs.services import Services
from graphs.snapshot import Snapshot
from storage import drafts, evaluations, scenarios, workflows
from storage.database import Row, Scope

TRIES = 3

Edition = int | Literal["current", "draft"]


async def start(
    db: Scope, tenant: Snapshot, slug: str, editions: Sequence[Edition], only: Collection[UUID] | None, repeats: int
) -> UUID:
    sides = [await _side(db, tenant, slug, edition) for edition in editions]
    versions = [version for version, _ in sides]
    if len(set(versions)) < len(versions):
        raise Invalid(f"versions: both are {_label(versions[0])}; to play it twice, use `repeats`")
    chosen = await scenarios.load(db, slug)
    if only is not None:
        if missing := set(only) - chosen.keys():
            raise NotFound(f"`{slug}` has no scenario {missing.pop()}")
        chosen = {key: scenario for key, scenario in chosen.items() if key in only}
    if not chosen:
        raise Invalid(f"`{slug}` has no scenario to play")
    if (plays := len(chosen) * repeats * len(sides)) > PLAYS:
        raise Invalid(f"that is {plays:,} plays, and the limit is {PLAYS:,}; choose fewer scenarios or repeats")
    return await evaluations.create(db, slug, versions, [each.document() for _, each in sides], chosen, repeats)


async def _side(db: Scope, tenant: Snapshot, slug: str, edition: Edition) -> tuple[int | str, Workflow]:
    if edition == "draft":
        return edition, await publishing.approved(db, (await drafts.get(db, slug))["document"])
    published = tenant.assistant(slug)
    if edition == "current":
        return published.version, published.workflow
    return edition, await workflows.workflow(db, published.id, edition)


async def work_off(services: Services) -> None:
    while play := await evaluations.take(services.db):
        db = services.db.scope(play["tenant_id"])
        playing = asyncio.create_task(_play(services, db, play))
        try:
            while not (await asyncio.wait([playing], timeout=evaluations.LEASE.total_seconds() / 6))[0]:
                if not await evaluations.renew(db, play):
                    break
        finally:
            playing.cancel()
            await asyncio.wait([playing])
        if not playing.cancelled():
            with suppress(Unavailable):  # The lease runs out, and the play is taken again.
                playing.result()


async def _play(services: Services, db: Scope, play: Row) -> None:
    if play["tries"] > TRIES:
        result = Result(play["scenario"]["name"], [], [], error=f"it was cut short {TRIES} times; see the server's log")
    else:
        workflow = await asyncio.to_thread(Workflow.model_validate, play["document"])
        tenant = await services.snapshot(db.tenant_id)
        result = await attempt(services, tenant, Scenario.model_validate(play["scenario"]), workflow)
    await evaluations.finish(db, play, record_of(result))


async def summarised(db: Scope, rows: Sequence[Row], *, with_scenarios: bool = False) -> list[Row]:
    found = defaultdict[UUID, list[Row]](list)
    for line in await evaluations.statuses(db, [row["id"] for row in rows]):
        found[line["evaluation_id"]].append(line)
    return [row | _summary(row, found[row["id"]], with_scenarios) for row in rows]


def _summary(evaluation: Row, lines: list[Row], with_scenarios: bool) -> Row:
    plays = [status for line in lines for status in line["attempts"]]
    status = "running" if "pending" in plays else "cancelled" if "cancelled" in plays else "done"
    by_scenario: dict[UUID, Row] = {}
    for line in lines:
        new = {"scenario_id": line["scenario_id"], "name": line["name"], "attempts": [], "change": None}
        scenario = by_scenario.setdefault(line["scenario_id"], new)
        scenario["attempts"].append(line["attempts"])
        if line["side"]:
            scenario["change"] = change(*scenario["attempts"])
    sides = range(len(evaluation["versions"]))
    return {
        "status": status,
        "plays": len(plays),
        "played": len(_finished(plays)),
        "finished_at": None if status == "running" else max((line["finished_at"] for line in lines), default=None),
        "scores": [score([_finished(line["attempts"]) for line in lines if line["side"] == side]) for side in sides],
        "broken": sum(scenario["change"] == "broken" for scenario in by_scenario.values()),
        "fixed": sum(scenario["change"] == "fixed" for scenario in by_scenario.values()),
        **({"scenarios": list(by_scenario.values())} if with_scenarios else {}),
    }


def _finished(statuses: list[str]) -> list[str]:
    return [status for status in statuses if status not in ("pending", "cancelled")]


async def groups_of(db: Scope, evaluation: Row) -> Groups:
    sides = [defaultdict[UUID, list[Record]](list) for _ in evaluation["versions"]]
    for row in await evaluations.records(db, evaluation["id"]):
        sides[row["side"]][row["scenario_id"]].append(row["record"])
    return {_label(version): list(side.values()) for version, side in zip(evaluation["versions"], sides, strict=True)}


def _label(version: int | str) -> str:
    return "the draft" if version == "draft" else f"version {version}"
