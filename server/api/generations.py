"""Having a model write a workflow, or revise one."""

from uuid import UUID

from domain.errors import Conflict
from domain.generation import Brief, Revision
from domain.tenants import Slug
from graphs.generation import jobs
from server.auth import Manager, Member
from server.paging import Page
from server.wire import router
from storage import generations
from storage.database import Row

routes = router("/api", tag="generation")


@routes.post("/generations", status_code=202)
async def generate_workflow(brief: Brief, member: Manager) -> Row:
    """Starts a job. Its result is a draft, and is never published by itself."""
    return await _shown(member, await jobs.start_generation(member.db, await member.tenant(), brief))


@routes.post("/workflow-drafts/{slug}/revisions", status_code=202)
async def revise_workflow(slug: Slug, body: Revision, member: Manager) -> Row:
    """Starts a job on the draft, or else on the current version. Its `changes` wait to be accepted."""
    return await _shown(member, await jobs.start_revision(member.db, await member.tenant(), slug, body.request))


@routes.get("/generations")
async def list_generations(paging: Page, member: Manager) -> Row:
    return await generations.listed(member.db, paging)


@routes.get("/generations/{generation_id}")
async def get_generation(generation_id: UUID, member: Manager) -> Row:
    return await _shown(member, generation_id)


@routes.post("/generations/{generation_id}/retry", status_code=202)
async def retry_generation(generation_id: UUID, member: Manager) -> Row:
    """Does the same request again, on the draft as it is now."""
    await generations.retry(member.db, generation_id)
    return await _shown(member, generation_id)


@routes.post("/generations/{generation_id}/accept")
async def accept_generation(generation_id: UUID, member: Manager) -> Row:
    """Saves the result as the draft. A 409 when the workflow has been edited since the job read it."""
    await jobs.accept(member.db, generation_id)
    return await _shown(member, generation_id)


@routes.post("/generations/{generation_id}/discard")
async def discard_generation(generation_id: UUID, member: Manager) -> Row:
    """Also stops a job that is under way."""
    await generations.discard(member.db, generation_id)
    if (job := await _shown(member, generation_id))["decision"] == "accepted":
        raise Conflict("its result is in the draft already; discard the draft instead")
    return job


async def _shown(member: Member, job_id: UUID) -> Row:
    job = await generations.get(member.db, job_id)
    del job["base"]
    report: Row = job.pop("report")
    return job | jobs.BLANK_REPORT | report
