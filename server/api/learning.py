"""Learning's jobs, their history, and what they read."""

from typing import get_args
from uuid import UUID

from domain.errors import NotFound
from learning import health
from learning.jobs import all_jobs
from learning.schedules import run_now
from learning.weakness import Symptom
from server.api.patches import Reviewer
from server.auth import Manager
from server.paging import Page
from server.protocol.feedback import Rating
from server.wire import router
from storage import learning_runs, reply_events, thumbs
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


@routes.get("/feedback")
async def list_feedback(
    paging: Page, member: Manager, thread_id: UUID | None = None, rating: Rating | None = None
) -> Row:
    return await thumbs.listed(member.db, paging, thread_id, None if rating is None else rating == "up")


@routes.get("/workflows/{assistant_id}/nodes")
async def list_node_health(assistant_id: str, paging: Page, context: Reviewer) -> Row:
    """How each node has done in its present wording: for everyone, and for each segment."""
    published = (await context.tenant()).assistant(assistant_id)
    counts = await health.counts_of(context, published)
    weak = {(w.counts.node, w.counts.segment): w.symptoms for w in health.weak_in(published, counts, get_args(Symptom))}
    items = [
        {"node": each.node, "segment": each.segment, "symptoms": weak.get((each.node, each.segment), [])} | each.shown()
        for each in counts
    ]
    return page_of(items, paging)
