"""A catalogue entry as a turn would render it, with the values that a tenant and one of its threads really have."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast
from uuid import UUID, uuid4

from domain.state import State
from domain.text import Language
from graphs import agenda, branches
from graphs.plan import Plan
from graphs.services import Services
from graphs.session import open_round
from graphs.snapshot import Published, Snapshot
from graphs.turn import Turn
from graphs.understanding import understand
from graphs.workers import Worker
from llm.gateway import ModelFailure
from prompts import templates
from prompts.blanks import blank
from prompts.catalogue import Catalogue, Entry
from storage import instances, threads
from storage.database import Row, Scope


class _Listening(Catalogue):
    """Notes the values that each entry is rendered with."""

    def __init__(self, edits: Mapping[tuple[str, Language], str]) -> None:
        super().__init__(edits)
        self.heard: dict[str, dict[str, Any]] = {}

    def render(self, key: str, language: Language, /, **variables: Any) -> str:
        self.heard[key] = variables
        return super().render(key, language, **variables)


def preview(entry: Entry, source: str, values: Mapping[str, Any]) -> Row:
    known = {name: values[name] for name in entry.variables if name in values}
    blanks = {name: blank(name, source) for name in entry.variables if name not in known}
    return {"text": templates.tried(source, known | blanks), "variables": known, "unfilled": list(blanks)}


async def real_values(
    services: Services,
    tenant: Snapshot,
    entry: Entry,
    language: Language,
    assistant: str | None,
    thread_id: UUID | None,
) -> dict[str, Any]:
    """They are heard from a turn that has no model and is never committed, so they cannot drift from a real one's."""
    db, listening = services.db.scope(tenant.id), _Listening(tenant.prompts.edits)
    published, stored = await _standing(services, tenant, db, assistant, thread_id)
    workflow = published.workflow
    turn = Turn(
        services=services,
        db=db,
        tenant=replace(tenant, prompts=listening),
        workflow=workflow,
        workflow_id=published.id,
        chains={},
        thread_id=thread_id or uuid4(),
        contact_id=await threads.contact_of(db, thread_id) if thread_id else "",
        sandboxed=True,
    )
    state = await open_round(cast(State, {**stored, "messages": []}), turn)
    state["messages"] = stored.get("messages") or [{"type": "human", "content": "", "id": ""}]
    state["memory"]["language"], session = language, state["session"]
    workers = {worker.name: worker for worker in workflow.workers}
    with suppress(ModelFailure):
        await understand(Plan(workflow) if workflow.has_flow else None, state, turn)
    Worker(workers.get(session["route"] or "") or workers[workflow.default_worker]).instructions(state, turn)
    agenda.briefing(state, turn)
    today, rules = f"{turn.now:%Y-%m-%d}", list(tenant.guidance)
    values: dict[str, Any] = {"style": workflow.persona.style, "today": today, "rules": rules}
    for outcome in stored.get("session", {}).get("outcomes", ()):
        if entry.key == f"answer.{outcome['task']}" or {*entry.variables} - {"brand"} <= outcome["data"].keys():
            values = values | outcome["data"]
    return values | {"brand": turn.brand} | dict(session["handoff"] or {}) | listening.heard.get(entry.key, {})


async def _standing(
    services: Services, tenant: Snapshot, db: Scope, assistant: str | None, thread_id: UUID | None
) -> tuple[Published, dict[str, Any]]:
    """The workflow, in the version that the thread runs, and the thread's state."""
    if not (thread_id and (points := await branches.committed(db, thread_id))):
        return tenant.assistant(assistant) if assistant else tenant.assistants[-1], {}
    workflow_id = tenant.assistant(points[0].metadata["assistant_id"]).id
    instance = await instances.held_by(db, thread_id, workflow_id)
    version = instance["version"] if instance else None
    return await services.running_on(tenant, db, thread_id, workflow_id, version), points[0].values
