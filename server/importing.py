"""`lobster import`: the API's importer, with a progress bar."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from domain.errors import Invalid, NotFound, TooLarge
from domain.imports import FILE_BYTES, TOO_LARGE, Kind, Task, task_of
from domain.tenants import TenantSettings
from domain.text import CONTROLS
from domain.times import system_clock
from server.database import database
from server.settings import Settings
from storage import imports, tenants
from storage.database import Database, Row, Scope, connect
from storage.pages import Paging
from tools.importing.importer import Contents, Importer, report


def import_file(
    settings: Settings, file: Path, kind: Kind, slug: str, columns: Sequence[str], *, preview: bool
) -> bool:
    if wrong := [column for column in columns if "=" not in column]:
        raise Invalid(f"write --column as HEADER=FIELD, not as `{wrong[0]}`")
    mapping = {header: field or None for header, _, field in (column.rpartition("=") for column in columns)}
    with file.open("rb") as opened:
        if len(data := opened.read(FILE_BYTES + 1)) > FILE_BYTES:
            raise TooLarge(TOO_LARGE)

    async def contents() -> bytes:
        return data

    async def run(url: str) -> Row:
        async with connect(url, prepare=False) as everyone:
            db = everyone.scope(await _tenant(everyone, settings, url, slug))
            task = task_of(kind, file.name, mapping, TenantSettings(**(await tenants.get(db))["settings"]).timezone)
            return await (_preview if preview else _import)(db, task, contents)

    with database(settings) as url:
        return bool(asyncio.run(run(url))["imported"])


async def _tenant(db: Database, settings: Settings, url: str, slug: str) -> UUID:
    if tenant_id := await tenants.id_of(db, slug):
        return tenant_id
    if slug != "demo":
        raise NotFound(f"there is no tenant `{slug}`")
    from server.lifecycle import open_engine
    from server.provision import demo_tenant

    async with open_engine(settings, url) as engine:
        return await demo_tenant(engine.services)


async def _preview(db: Scope, task: Task, contents: Contents) -> Row:
    found = await Importer(system_clock).preview(db, task, contents)
    _show(found, found["skipped_rows"], "Nothing was saved. An import would give")
    return found


async def _import(db: Scope, task: Task, contents: Contents) -> Row:
    importer = Importer(system_clock)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as progress:
        bar = progress.add_task("Reading", total=None)
        job = await importer.start(db, task, contents)
        async for now in importer.follow(db, job["id"]):
            progress.update(bar, description="Saving", total=now["total"], completed=now["done"])
        if (job := await report(db, job["id"]))["status"] != "done":
            raise Invalid(job["error"] or "the import was rolled back")
        progress.update(bar, description="Saved", total=job["total"], completed=job["total"])
    skipped = (await imports.skips(db, job["id"], Paging(job["skipped"], None)))["items"]
    _show(job, skipped, f"Version {job['version']} of {task.kind} ({job['id']})")
    return job


def _show(result: Row, skipped: Sequence[Row], heading: str) -> None:
    lines = [
        f"{sheet['sheet'] or 'Columns'}: "
        + ", ".join(f"{c['header']} -> {c['field'] or 'no field'}" for c in sheet["columns"] if c["header"])
        for sheet in result["sheets"]
    ]
    for row in skipped:
        place = ", ".join(filter(None, (row["sheet"], row["row"] and f"row {row['row']}")))
        lines.append(f"Skipped {place or 'the table'}: {row['cause']}")
    lines += [
        f"Knowledge `{e['title']}` has the old price {e['old_price']} of {e['sku']}" for e in result.get("outdated", ())
    ]
    effects = ", ".join(f"{result[n]:,} {n}" for n in ("added", "changed", "unchanged", "removed") if result.get(n))
    lines.append(
        f"{heading}: {result['imported']:,} imported{effects and f' ({effects})'}, {result['skipped']:,} skipped"
    )
    print("\n".join(lines).translate(CONTROLS))
