"""Importing files, and the history of imports."""

import time
from collections.abc import AsyncIterator
from typing import Annotated
from uuid import UUID

from fastapi import Depends, Request, Response
from starlette.datastructures import UploadFile

from domain.documents import read_json
from domain.errors import Invalid, TooLarge
from domain.imports import AT_ONCE_RECORDS, FILE_BYTES, KINDS, TOO_LARGE, UNFINISHED, Kind, Task, task_of
from graphs.embedding import make_searchable
from server.auth import Manager, Member
from server.paging import Page
from server.wire import Json, form_of, router
from storage import imports
from storage.database import Row
from tools.importing import importer
from tools.importing.importer import Importer

routes = router("/api", tag="imports")

# Proxies commonly give up on a request after a minute.
PATIENCE_SECONDS = 30

_FIELDS = {
    "file": {"type": "string", "format": "binary"},
    "mapping": {"type": "string", "description": "JSON: the field for a column, by its header. Null leaves it out."},
}
_SCHEMA = {"type": "object", "properties": _FIELDS, "required": ["file"]}
# The form is read by `_upload`, so that no byte of it is stored before the key has been checked.
_FORM = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _SCHEMA}}}}


async def _importer(request: Request) -> Importer:
    return request.app.state.importer  # type: ignore[no-any-return]


async def _upload(request: Request, _member: Manager) -> AsyncIterator[tuple[UploadFile, object]]:
    async with form_of(request, FILE_BYTES) as form:
        file, mapping = form.get("file"), form.get("mapping") or "{}"
        if not isinstance(file, UploadFile) or not isinstance(mapping, str):
            raise Invalid("send the file as multipart/form-data, in the field `file`")
        if unknown := sorted({*form, *request.query_params} - set(_FIELDS)):
            raise Invalid(f"an import takes `file` and `mapping`, and no `{unknown[0][:50]}`")
        if (file.size or 0) > FILE_BYTES:
            raise TooLarge(TOO_LARGE)
        yield file, read_json(mapping.encode())


Importing = Annotated[Importer, Depends(_importer)]
Upload = Annotated[tuple[UploadFile, object], Depends(_upload)]


async def _task(member: Member, kind: Kind, upload: Upload) -> Task:
    return task_of(kind, upload[0].filename or "", upload[1], (await member.tenant()).settings.timezone)


def _add_routes(kind: Kind) -> None:
    name = kind.replace("-", "_")

    @routes.post(f"/{kind}/import", name=f"import_{name}", openapi_extra=_FORM)
    async def start(member: Manager, upload: Upload, importing: Importing) -> Response:
        """Answers 200 once it is in use. A large file answers 202 with its job, to be followed at `Location`."""
        job = await importing.start(member.db, await _task(member, kind, upload), upload[0].read)
        return await _answer(member, importing, job)

    @routes.post(f"/{kind}/import/preview", name=f"preview_{name}", openapi_extra=_FORM)
    async def preview(member: Manager, upload: Upload, importing: Importing) -> Row:
        """How the columns would be read, and what would be saved and skipped. Nothing is stored."""
        return await importing.preview(member.db, await _task(member, kind, upload), upload[0].read)


for _kind in KINDS:
    _add_routes(_kind)


@routes.get("/imports")
async def list_imports(paging: Page, member: Manager, kind: Kind | None = None) -> Row:
    found = await imports.listed(member.db, paging, kind)
    return found | {"items": list(map(importer.summary, found["items"]))}


@routes.get("/imports/{import_id}")
async def get_import(import_id: UUID, member: Manager) -> Row:
    """Its progress is `done` of `total` records."""
    return await _report(member, import_id)


@routes.get("/imports/{import_id}/skipped")
async def list_skipped_rows(import_id: UUID, paging: Page, member: Manager) -> Row:
    await imports.get(member.db, import_id)
    return await imports.skips(member.db, import_id, paging)


@routes.get("/imports/{import_id}/changes")
async def list_changes(import_id: UUID, paging: Page, member: Manager) -> Row:
    """Each record before and after. A rollback empties this list."""
    await imports.get(member.db, import_id)
    return await imports.changes(member.db, import_id, paging)


@routes.post("/imports/{import_id}/rollback")
async def roll_back_import(import_id: UUID, member: Manager, importing: Importing) -> Response:
    """Undo an import, or stop and undo one that is running. Records that were edited since are kept."""
    return await _answer(member, importing, await importer.roll_back(member.db, import_id))


async def _answer(member: Member, importing: Importer, job: Row) -> Response:
    deadline = time.monotonic() + PATIENCE_SECONDS
    if job["total"] <= AT_ONCE_RECORDS:
        async for _ in importing.follow(member.db, job["id"]):
            if time.monotonic() > deadline:
                break
    report = await _report(member, job["id"])
    if report["status"] == "failed":
        raise Invalid(report["error"])
    if report["status"] in UNFINISHED:
        return Json(report, 202, {"Location": f"/api/imports/{job['id']}"})
    if report["kind"] == "knowledge":
        await make_searchable(member.engine.services, member.db.tenant_id)
    return Json(report)


async def _report(member: Member, import_id: UUID) -> Row:
    """Knowledge is reported as done only once it is indexed."""
    report, services = await importer.report(member.db, import_id), member.engine.services
    if report["kind"] == "knowledge" and report["status"] not in UNFINISHED:
        await services.knowledge(await services.snapshot(member.db.tenant_id))
    return report
