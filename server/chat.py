"""`lobster chat`: a conversation in the terminal, through the same runner as the API."""

import asyncio
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID, uuid4

import orjson
from pydantic import ValidationError
from rich.console import Console

from domain.access import Caller
from domain.documents import findings
from domain.errors import LobsterError, NotFound
from domain.messages import CustomerMessage
from domain.text import CONTROLS, storable
from graphs.engine import Engine
from graphs.progress import Event, Finished, Stepped
from server.database import database
from server.lifecycle import open_engine
from server.provision import demo_tenant
from server.settings import Settings
from storage import packs, tenants, threads, tickets, workflows
from storage.database import Scope
from storage.runs import NewRun


@dataclass(frozen=True, slots=True)
class Options:
    assistant: str | None
    tenant: str
    contact: str
    thread: UUID | None
    sandbox: bool
    trace: bool


def chat(settings: Settings, options: Options) -> None:
    with database(settings) as url:
        asyncio.run(_chat(settings, url, options))


async def _chat(settings: Settings, url: str, options: Options) -> None:
    async with open_engine(settings, url) as engine:
        db = engine.services.db
        tenant_id = await (
            demo_tenant(engine.services) if options.tenant == "demo" else tenants.id_of(db, options.tenant)
        )
        if tenant_id is None:
            raise NotFound(f"there is no tenant `{options.tenant}`; `lobster init` makes one")
        assistant = options.assistant or await _usual_assistant(db.scope(tenant_id))
        terminal = _Terminal(engine, Caller(tenant_id, "admin"), assistant, options)
        await terminal.begin()
        while (line := await _read_line()) is not None and line not in ("/quit", "/exit"):
            try:
                await terminal.handle(line)
            except ValidationError as error:
                terminal.show("; ".join(findings(error.errors())), "red")
            except LobsterError as error:
                terminal.show(str(error), "red")


async def _usual_assistant(db: Scope) -> str:
    published = {row["id"] for row in await workflows.current(db)}
    installed = [row["workflow_id"] for row in await packs.installed(db) if row["workflow_id"] in published]
    return str(installed[-1]) if installed else "support"


async def _read_line() -> str | None:
    """On a daemon thread, since a thread blocked on the terminal must not keep the process alive after Ctrl-C."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[str | None] = loop.create_future()

    def read() -> None:
        try:
            text = storable(input("> " if sys.stdin.isatty() else "")).strip()
        except EOFError:
            text = None
        loop.call_soon_threadsafe(line.set_result, text)

    threading.Thread(target=read, daemon=True).start()
    return await line


class _Terminal:
    def __init__(self, engine: Engine, caller: Caller, assistant: str, options: Options) -> None:
        self._assistant = assistant
        self._engine = engine
        self._caller = caller
        self._options = options
        self._db = engine.services.db.scope(caller.tenant_id)
        self._thread = options.thread
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

    def show(self, text: str, style: str | None = None) -> None:
        self._console.print(text.translate(CONTROLS), style=style)

    async def begin(self) -> None:
        tenant = await self._engine.services.snapshot(self._db.tenant_id)
        name = tenant.assistant(self._assistant).workflow.name
        if self._thread:
            await threads.require(self._db, self._caller, self._thread)
        mode = "" if any(tenant.chains.values()) else " No model is configured: rules only."
        self.show(f"{tenant.name} · {name}.{mode} /new starts a new thread, /quit leaves.", "dim")

    async def handle(self, line: str) -> None:
        if line == "/new":
            self._thread = None
        elif line:
            await self._send(line)

    async def _send(self, text: str) -> None:
        message, started = CustomerMessage(content=text).stored(), time.perf_counter()
        tenant = await self._engine.services.snapshot(self._db.tenant_id)
        if self._thread is None:
            self._thread = uuid4()
            metadata = {"contact_id": self._options.contact, "sandbox": self._options.sandbox}
            await threads.create(self._db, self._caller, self._thread, metadata)
            self.show(f"Thread {self._thread}", "dim")
        run = NewRun(tenant.assistant(self._assistant).id)
        submitted = await self._engine.submit(self._caller, tenant, self._thread, run, [message])
        *steps, finished = [event async for event in submitted.events]
        assert isinstance(finished, Finished)
        if self._options.trace:
            self._trace(steps, finished, time.perf_counter() - started)
        if (reply := finished.values["messages"][-1])["type"] == "ai":
            self.show(reply["content"], "bold")
        if handoff := finished.values["session"]["handoff"]:
            await self._leave_to_staff(handoff["ticket_id"])

    def _trace(self, steps: Sequence[Event], finished: Finished, seconds: float) -> None:
        session = finished.values["session"]
        self.show(
            f"  route: {session['route']}  decided_by: {session['decided_by']}  reason: {session['reason']}", "cyan"
        )
        for outcome in session["outcomes"]:
            self.show(
                f"  outcome: {outcome['task']} {outcome['status']} {orjson.dumps(outcome['data']).decode()}", "cyan"
            )
        nodes = [step for step in steps if isinstance(step, Stepped) and not step.parent]
        timings = ", ".join(f"{step.node} {step.seconds * 1000:.0f}" for step in nodes)
        self.show(f"  time: {seconds * 1000:.0f} ms ({timings})  model calls: {len(finished.usage)}", "cyan")

    async def _leave_to_staff(self, ticket_id: str) -> None:
        with suppress(NotFound):  # A sandboxed hand-off stores no ticket.
            ticket = await tickets.get(self._db, ticket_id)
            summary = ticket["summary"].replace("\n", " / ")
            pack = f"reason: {ticket['reason']}  summary: {summary}  transcript: {len(ticket['transcript'])} messages"
            self.show(f"  ticket: {ticket_id}  {pack}", "yellow")
        self.show("A person has this thread now, so your next message starts a new one.", "dim")
        self._thread = None
