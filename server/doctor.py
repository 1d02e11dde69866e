"""`lobster doctor`. It migrates and creates nothing, and contacts only what the settings and the database name."""

import asyncio
import errno
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple

import aiohttp
import psutil

from domain.errors import LobsterError
from llm.embeddings import Embedder
from server import console, self_test
from server.jobs import HEARTBEAT_SECONDS
from server.listening import DEFAULT_HOST, DEFAULT_PORT, bound
from server.settings import Settings
from storage import dumps, jobs, migrate, stalls
from storage.cluster import Cluster, programs, reached
from storage.database import Database, Row, connect
from storage.models import cipher_from
from storage.redis import open_redis
from storage.secret_check import WRONG_KEY, is_key_of

LEAST_FREE_BYTES = 10**9
PATIENCE_SECONDS = 10


class Finding(NamedTuple):
    level: Literal["ok", "note", "PROBLEM"]
    subject: str
    text: str
    mend: str = ""


class Plan(NamedTuple):
    """The options that `lobster serve` is given."""

    host: str = DEFAULT_HOST
    port: int | None = None
    workers: int = 1


def doctor(settings: Settings, plan: Plan) -> bool:
    """Whether all is well."""
    problems = 0

    def show(finding: Finding) -> None:
        nonlocal problems
        problems += finding.level == "PROBLEM"
        text = "\n".join(filter(None, [finding.text.strip(), finding.mend and f"Mend: {finding.mend}"]))
        print(f"{finding.level:8}{finding.subject:16}" + text.replace("\n", "\n" + " " * 24), flush=True)

    async def examine(url: str | None) -> None:
        for findings in (_database(settings, url), _services(settings, plan)):
            async for finding in findings:
                show(finding)

    with ExitStack() as stack:
        url, found = _postgres(settings, stack)
        for finding in (found, *_machine(settings), port_finding(plan)):
            show(finding)
        asyncio.run(examine(url))
    print(f"\nProblems: {problems}." if problems else "\nNothing is wrong.")
    return not problems


def _postgres(settings: Settings, stack: ExitStack) -> tuple[str | None, Finding]:
    try:
        if not (settings.database_url or Cluster(settings.folder()).exists()):
            programs.find()
            return None, Finding("note", "PostgreSQL", f"The first start will make a database in {settings.folder()}.")
        url = stack.enter_context(reached(settings.database(), settings.folder()))
        migrate.require_usable(url)
    except (LobsterError, OSError) as error:
        # The private cluster's errors name their own mends.
        mend = "Start PostgreSQL, or correct LOBSTER_DATABASE_URL." if settings.database_url else ""
        return None, Finding("PROBLEM", "PostgreSQL", str(error), mend)
    return url, Finding("ok", "PostgreSQL", "It answers.")


def _machine(settings: Settings) -> Iterator[Finding]:
    folder = settings.folder().absolute()
    nearest = next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
    free = shutil.disk_usage(nearest).free
    room = f"{free / 1e9:,.1f} GB are free for {folder}."
    needs_folder = not (settings.database_url and settings.secret_key)
    if needs_folder and not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        mend = "Run Lobster as the folder's owner, or set LOBSTER_DATA_DIR to another folder."
        yield Finding("PROBLEM", "Disk", f"{nearest} is not a folder that you can write to.", mend)
    elif free < LEAST_FREE_BYTES:
        yield Finding("PROBLEM", "Disk", room, "Free some space. PostgreSQL stops when its disk is full.")
    else:
        yield Finding("ok", "Disk", room)
    if console.is_built():
        yield Finding("ok", "Console", "It is built.")
    else:
        mend = "Install Node.js 20.19 or later, and reinstall. In a checkout, `make run` does both."
        yield Finding("PROBLEM", "Console", "It is not built, so staff have only the API.", mend)


def port_finding(plan: Plan) -> Finding:
    """It sends nothing to whatever is there. With no `--port`, the server may well be given another."""
    port = plan.port or DEFAULT_PORT
    level: Literal["note", "PROBLEM"] = "PROBLEM" if plan.port else "note"
    try:
        bound(plan.host, port).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            text = f"Nothing can listen on {plan.host}:{port}: {error.strerror}."
            return Finding(level, "Port", text, "Give `lobster serve` another --host or --port.")
        holders = _listeners_on(port)
        for each in holders:  # With several workers, only their parent goes by that name.
            if ("lobster", "serve") in pairwise(Path(word).name for word in each["cmdline"] or []):
                return Finding("ok", "Port", f"Lobster is listening on {port}, as process {each['pid']}.")
        name = f"{holders[0]['name']}, process {holders[0]['pid']}" if holders else "a program that you cannot see"
        return Finding(
            level, "Port", f"{port} is taken by {name}.", "Stop that, or give `lobster serve` another --port."
        )
    return Finding("ok", "Port", f"{port} is free, so no server is running there.")


def _listeners_on(port: int) -> list[dict[str, Any]]:
    """The process that has it, and then its parent."""
    with suppress(psutil.Error):
        for each in psutil.net_connections("tcp"):
            if each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == port and each.pid:
                process = psutil.Process(each.pid)
                return [it.as_dict(["pid", "name", "cmdline"]) for it in (process, process.parent()) if it]
    return []


async def _database(settings: Settings, url: str | None) -> AsyncIterator[Finding]:
    """Each step needs the one before it. Without them all, only the settings' model is known."""
    secret = settings.known_secret()
    if url:
        yield await asyncio.to_thread(_backups, url)
        yield (schema := _schema(await asyncio.to_thread(migrate.applied, url)))
        if not (has_key := await asyncio.to_thread(is_key_of, url, secret)):
            text = "It is not the database's." if secret else f"It is not set, and {settings.secret_file()} is missing."
            yield Finding("PROBLEM", "Secret key", text, WRONG_KEY.partition(". ")[2] + " A backup has it too.")
        elif secret:
            yield Finding("ok", "Secret key", "It opens the stored secrets.")
        if schema.level == "ok":
            is_stalled = await asyncio.to_thread(stalls.is_stalled, url, 3 * HEARTBEAT_SECONDS)
            async with connect(url, prepare=False) as db:
                for finding in await _work(db, is_stalled=is_stalled, has_redis=bool(settings.redis_url)):
                    yield finding
                if has_key and secret:
                    for finding in _models(
                        await self_test.models_of(db, cipher_from(secret), settings.default_model())
                    ):
                        yield finding
                    return
    model = settings.default_model()
    for finding in _models([await self_test.configured_model_check("LOBSTER_MODEL", model)] if model else []):
        yield finding


def _backups(url: str) -> Finding:
    try:
        return Finding("ok", "Backups", f"They use the programs in {dumps.clients_for(url)}.")
    except LobsterError as error:
        return Finding("note", "Backups", str(error))


def _schema(applied: list[str]) -> Finding:
    if migrate.unknown(applied):
        return Finding("PROBLEM", "Migrations", "A newer release has used this database.", "Upgrade Lobster.")
    if waiting := migrate.shipped() - set(applied):
        return Finding("note", "Migrations", f"The next start will apply {len(waiting)}.")
    return Finding("ok", "Migrations", "All are applied.")


async def _work(db: Database, *, is_stalled: bool, has_redis: bool) -> list[Finding]:
    workers = await jobs.live_workers(db, 3 * HEARTBEAT_SECONDS)
    work = Finding("ok" if workers else "note", "Jobs and runs", f"Nothing is late. Processes at work: {workers}.")
    if late := await stalls.late(db):
        mend = "Start `lobster serve` or `lobster worker`. None is running."
        if workers:
            mend = "Look for errors in the servers' logs. With none, they are behind: add a `lobster worker`."
        work = Finding("PROBLEM", work.subject, f"Over {stalls.LATE_MINUTES} minutes late: {_counts(late)}.", mend)
    if is_stalled:
        text = f"A process is connected, but none has reported for {3 * HEARTBEAT_SECONDS} seconds: it has stalled."
        work = Finding("PROBLEM", work.subject, text, "Restart `lobster serve` and any `lobster worker`.")
    company = []
    if workers > 1 and not has_redis:
        text = f"{workers} share the database without Redis, so streams lack progress and each counts limits alone."
        company = [Finding("PROBLEM", "Processes", text, "Set LOBSTER_REDIS_URL for all of them.")]
    letters = Finding("ok", "Dead letters", "There are none.")
    if dead := await stalls.dead_letters(db):
        mend = "Retry or discard them at /console/dead-letters, which gives each one's reason."
        letters = Finding("PROBLEM", letters.subject, f"Undelivered messages, by tenant: {_counts(dead)}.", mend)
    return [work, *company, letters]


def _counts(counts: Row) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())


def _models(checks: list[self_test.Check]) -> list[Finding]:
    mends = {"LOBSTER_MODEL": "Check LOBSTER_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY."}
    saved = "Correct its address, name or key in the console, or with PUT /api/models/{name}."
    found = [_of("Models", each, mends.get(each["name"], saved)) for each in checks if each["status"] != "skipped"]
    return found or [Finding("note", "Models", "None was asked. With no LOBSTER_MODEL or saved one, rules answer.")]


def _of(subject: str, check: self_test.Check, mend: str) -> Finding:
    if check["problem"]:
        return Finding("PROBLEM", subject, f"{check['name']} failed: {check['problem']}", mend)
    return Finding("ok", subject, f"{check['name']} answered in {check['milliseconds']:,} ms.")


async def _services(settings: Settings, plan: Plan) -> AsyncIterator[Finding]:
    embedder, qdrant = settings.embedder(), settings.qdrant_url

    async def ping() -> None:
        async with open_redis(settings.redis()) as redis:
            assert redis
            await redis.ping()

    async def embed() -> None:
        assert embedder
        model = Embedder(embedder)
        try:
            await model.embed([self_test.greeting()], lambda _used: None)
        finally:
            await model.close()

    async def list_collections() -> None:
        from tools.qdrant import connect

        assert qdrant
        client = connect(qdrant.get_secret_value())
        try:
            await client.get_collections()
        finally:
            await client.close()

    async def visit() -> None:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS)) as session,
            session.get(f"{settings.public_url or ''}".rstrip("/") + "/ok", allow_redirects=False) as response,
        ):
            if response.status != 200 or b'"ok"' not in await response.content.read(100):
                raise LobsterError(f"/ok answered {response.status}, and not as Lobster does")

    services = (
        ("Redis", "LOBSTER_REDIS_URL", settings.redis_url and ping, "Start Redis, or correct the URL.",
         "Only several processes need it."),
        ("Embeddings", "LOBSTER_EMBEDDING_MODEL", embedder and embed,
         "Check it, LOBSTER_EMBEDDING_BASE_URL and LOBSTER_EMBEDDING_API_KEY.", "Search goes by wording alone."),
        ("Qdrant", "LOBSTER_QDRANT_URL", qdrant and list_collections,
         "Start Qdrant, or correct the URL. Its password is the API key.", "Any vectors are searched in the process."),
        ("Public URL", "LOBSTER_PUBLIC_URL", visit if settings.public_url else None,
         "Start `lobster serve`, and have the URL's DNS, certificate and proxy lead to it.",
         "Channels' webhooks and payment links need it to work from outside."),
    )  # fmt: skip
    for subject, setting, work, mend, without in services:
        if work:
            yield _of(subject, await self_test.check(setting, work), mend)
        elif subject == "Redis" and plan.workers > 1:
            text = f"--workers {plan.workers} needs it, and {setting} is not set."
            yield Finding("PROBLEM", subject, text, "Start Redis and set the URL, or run one worker.")
        else:
            yield Finding("note", subject, f"{setting} is not set. {without}")
