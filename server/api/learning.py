"""Learning's jobs, their history, and the events that they read."""

from uuid import UUID

from domain.errors import NotFound
from learning.jobs import all_jobs
from learning.schedules import run_now
from server.auth import Manager
from server.paging import Page
from server.wire import router
from storage import learning_runs, reply_events
from storage.database import Row
from storage.pages import Paging, page_of

routes = router("/api/learning", tag="learning")


@routes.get("/jobs")
async def list_learning_jobs(paging: Page, member: Manager) -> Row:
    items = []
    for job in all_jobs().values():
        last = (await learning_runs.listed(member.db, Paging(1, None), job.name))["items"]
        items.append({"name": job.name, "cron": job.cron, "last_run": next(iter(last), None)})
    return page_of(items, paging)


@routes.post("/jobs/{name}/run")
async def run_learning_job(name: str, member: Manager) -> Row:
    """Answers with the run, once it has ended. While the job is running anywhere, this is a 409."""
    if name not in all_jobs():
        raise NotFound(f"no such job; there are: {', '.join(all_jobs())}")
    return await run_now(member.engine.services, member.db.tenant_id, all_jobs()[name])


@routes.get("/runs")
async def list_learning_runs(paging: Page, member: Manager, job: str | None = None) -> Row:
    return await learning_runs.listed(member.db, paging, job)


@routes.get("/events")
async def list_reply_events(thread_id: UUID, paging: Page, member: Manager) -> Row:
    return await reply_events.of_thread(member.db, thread_id, paging)
