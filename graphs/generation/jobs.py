"""Generation as a job: one process works on it under a lease, and its result never replaces an edit made meanwhile."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from uuid import UUID

import orjson

from domain.changes import Document, changes
from domain.errors import Conflict, NotFound, Unavailable
from domain.generation import Brief
from domain.workflow import Workflow
from graphs import publishing
from graphs.check import parse
from graphs.check.findings import errors
from graphs.generation import patches
from graphs.generation.assets import assets_of
from graphs.generation.writer import NotWritten, Writer
from graphs.services import Services
from graphs.snapshot import Snapshot
from prompts import packs
from storage import drafts, generations, tenants, workflows
from storage.database import Row, Scope

log = logging.getLogger(__name__)

TRIES = 3
RENEW_SECONDS = generations.LEASE_SECONDS / 3
RELEASE_SECONDS = 2
REVISED_BYTES = 200_000
BLANK_REPORT: Row = {
    **dict.fromkeys(("source", "pack")),
    **dict.fromkeys(("notes", "from_pack", "steps", "findings", "changes"), ()),
    "tokens": 0,
}


async def start_generation(db: Scope, tenant: Snapshot, brief: Brief) -> UUID:
    industry = (await tenants.get(db))["industry"] or packs.GENERAL
    known = {"industry": industry, "brand": tenant.name, "language": tenant.settings.language}
    return await generations.create(db, "generate", Brief(**known | brief.model_dump(exclude_none=True)))


async def start_revision(db: Scope, tenant: Snapshot, slug: str, request: str) -> UUID:
    if (document := (await _standing(db, slug))["document"]) is None:
        raise NotFound("no such draft or workflow")
    workflow, _ = await asyncio.to_thread(parse, document)
    brand = (workflow and workflow.persona.brand) or tenant.name
    brief = Brief(request=request, slug=slug, brand=brand, language=tenant.settings.language)
    return await generations.create(db, "revise", brief)


async def accept(db: Scope, job_id: UUID) -> None:
    async def work(tx: Scope) -> None:
        job = await generations.get(tx, job_id, lock=True)
        if job["decision"] == "accepted":
            return
        if job["decision"] or job["status"] != "done":
            raise Conflict(f"it has no result to accept, since it is {job['decision'] or job['status']}")
        now = await _standing(tx, job["slug"])
        is_unedited = orjson.dumps(now["document"]) == orjson.dumps(job["base"])
        if not (
            is_unedited and await drafts.replace(tx, job["slug"], job["document"], now["saved_at"], now["version"])
        ):
            raise Conflict(f"`{job['slug']}` has been edited since this job read it; retry the job, or discard it")
        await generations.accepted(tx, job_id)

    await db.atomically(work)


async def work_off(services: Services) -> None:
    while job := await generations.take(services.db):
        db = services.db.scope(job["tenant_id"])
        work = asyncio.create_task(_work_on(services, db, job))
        try:
            while not (await asyncio.wait([work], timeout=RENEW_SECONDS))[0]:
                if not await generations.renew(db, job):
                    break
            else:
                work.result()
        finally:
            if work.cancel():
                # So that another process goes on at once. If this fails, it goes on when the lease runs out.
                with suppress(TimeoutError, Unavailable):
                    async with asyncio.timeout(RELEASE_SECONDS):
                        await asyncio.wait([work])
                        await generations.release(db, job)


async def _work_on(services: Services, db: Scope, job: Row) -> None:
    brief, report = Brief(**job["brief"]), Row()
    base, document, failure = await _standing(db, brief.slug), None, None
    try:
        if job["tries"] > TRIES:
            raise NotWritten(f"the server stopped {TRIES} times while it worked on this")
        document = await _written(services, db, job, brief, base["document"], report)
    except NotWritten as error:
        failure = str(error)
    except Unavailable:
        raise
    except Exception:
        log.exception("Generation %s failed", job["id"])
        failure = "something failed inside Lobster; the server's log has the cause"

    async def store(tx: Scope) -> None:
        is_ours = await generations.finish(tx, job, base["document"], document, report, failure)
        if is_ours and document and job["kind"] == "generate" and not base["saved_at"]:
            with suppress(Conflict):  # A draft has been made meanwhile, and the result waits beside it.
                await accept(tx, job["id"])

    await db.atomically(store)


async def _written(
    services: Services, db: Scope, job: Row, brief: Brief, base: Document | None, report: Row
) -> Document:
    """Fills in the report, also when it raises NotWritten."""
    tenant, is_revision = await services.snapshot(db.tenant_id), job["kind"] == "revise"
    before, rules = await asyncio.to_thread(_tidy, base or {"slug": brief.slug}), list(tenant.guidance)
    chain = tenant.chains["generate", "standard"]
    if is_revision:
        if obstacle := _obstacle(base, has_model=bool(chain)):
            raise NotWritten(obstacle)
        start = before
    else:
        report["pack"] = pack = await asyncio.to_thread(packs.slug_for, brief.industry or "") or packs.GENERAL
        start = await asyncio.to_thread(_pack_workflow, pack, brief)
        rules += [
            rule.guidance for rule in packs.pack(pack, brief.language or "zh").rules if rule.guidance not in rules
        ]
    if chain:
        assets = await assets_of(db, tenant, brief.slug)
        writer = Writer(
            services=services,
            db=db,
            tenant=tenant,
            job_id=job["id"],
            brief=brief,
            assets=assets,
            rules=rules,
            start=start,
            is_revision=is_revision,
        )
        try:
            document = await writer.write(chain)
        finally:
            report |= writer.report()
    else:
        document, report["findings"] = start, (await publishing.review(db, start))[1]
        if found := errors(report["findings"]):
            raise NotWritten(f"there is no model, and the pack fails the check: {found[0]}")
        report["notes"] = [f"No model is set up, so this is the {report['pack']} pack, and the request was not used."]
    report["changes"] = await asyncio.to_thread(lambda: list(changes(before, document))) if base else []
    if is_revision and not report["changes"]:
        raise NotWritten(": ".join(["the model changed nothing", *report["notes"]]))
    report["source"] = "pack" if document == start else "model"
    return document


def _obstacle(base: Document | None, *, has_model: bool) -> str | None:
    if base is None:
        return "the draft was discarded before it could be revised"
    if len(orjson.dumps(base)) > REVISED_BYTES:
        return f"the workflow is larger than {REVISED_BYTES:,} bytes, which is more than a model is sent"
    if lost := next(patches.left_out(base), None):
        return f"the draft's `{lost.field}` need names of their own before a model can revise them"
    return None if has_model else "revising needs a model, and none is set up"


def _pack_workflow(pack: str, brief: Brief) -> Document:
    written = packs.workflow_document(pack, brief.brand or "", brief.role, brief.offer, brief.language or "zh")
    return _tidy(written | {"slug": brief.slug})


def _tidy(document: Document) -> Document:
    """Without its defaults, so that they show as no change. A draft of the wrong shape keeps what can be named."""
    workflow, _ = parse(document)
    return publishing.exported(workflow) if workflow else patches.patched(document, {})


async def _standing(db: Scope, slug: str) -> dict[str, Any]:
    """The draft, or else the current version, or else no document."""
    if draft := await drafts.find(db, slug):
        return {"document": draft["document"], "saved_at": draft["updated_at"], "version": draft["base_version"]}
    current = await workflows.find(db, slug)
    document = current and publishing.exported(await asyncio.to_thread(Workflow.model_validate, current["document"]))
    return {"document": document, "saved_at": None, "version": current["version"] if current else 0}
