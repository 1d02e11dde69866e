import asyncio
from datetime import timedelta
from uuid import UUID

import pytest

from domain.errors import Conflict
from learning.jobs import Job
from learning.schedules import run_due, run_now


def counting(desk, cron="*/30 * * * *"):
    async def run(context, memo):
        await asyncio.sleep(0.02 if str(context.db.tenant_id) == desk.id else 0)
        memo["runs"] = memo.get("runs", 0) + 1
        return dict(memo)

    return Job(f"count-{desk.id}", cron, run)


async def results_after(desk, job, **duration):
    desk.server.now += timedelta(**duration)
    await asyncio.gather(*(run_due(desk.server.engine.services, job) for _ in range(3)))
    return [run["result"]["runs"] for run in await desk.items("learning/runs", job=job.name)]


async def test_of_several_workers_one_serves_each_time_and_missed_times_are_served_once(desk):
    job = counting(desk)
    assert await results_after(desk, job, hours=1) == []  # Nobody has written yet.
    await desk.opening()
    assert await results_after(desk, job, minutes=30) == [1]
    assert await results_after(desk, job, minutes=29) == [1]
    assert await results_after(desk, job, days=2) == [2, 1]
    await desk.configure(learning={"scheduled": False})
    assert await results_after(desk, job, days=2) == [2, 1]


async def test_night_is_on_the_tenants_clock(desk):
    await desk.configure(timezone="Europe/London")  # It is 02:00 there.
    await desk.opening()
    job = counting(desk, "0 3 * * *")
    assert await results_after(desk, job, minutes=59) == [1]
    assert await results_after(desk, job, minutes=1) == [2, 1]


async def test_a_job_runs_once_at_a_time_until_its_process_is_found_dead(desk):
    services, tenant, started = desk.server.engine.services, UUID(desk.id), asyncio.Event()

    async def hang(context, memo):
        started.set()
        await asyncio.Event().wait()

    async def fail(context, memo):
        raise KeyError("internals")

    hung = asyncio.create_task(run_now(services, tenant, Job("j", "0 3 * * *", hang)))
    await started.wait()
    hung.cancel()
    with pytest.raises(Conflict):
        await run_now(services, tenant, Job("j", "0 3 * * *", fail))
    desk.server.sql("UPDATE learning_runs SET alive_until = now() WHERE tenant_id = %s", desk.id)
    await run_now(services, tenant, Job("j", "0 3 * * *", fail))
    runs = await desk.items("learning/runs")
    assert [run["status"] for run in runs] == ["failed", "failed"]
    assert "internals" not in runs[0]["error"]
