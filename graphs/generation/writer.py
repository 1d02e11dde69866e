"""From a request to a document that passes the check: write, complete, fill, and feed the findings back."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from domain.changes import Document
from domain.generation import MIN_NODES, Brief
from domain.models import ModelSpec, Usage
from domain.tokens import as_data
from graphs import publishing
from graphs.check.findings import Finding, error, errors, first
from graphs.generation import gaps, grounding, patches
from graphs.generation.assets import Assets
from graphs.generation.outline import outline
from graphs.services import Services
from graphs.snapshot import Snapshot
from llm.gateway import Answer, ModelFailure, Request
from storage import usage
from storage.database import Scope

REPAIRS = 3
# A model's own deadline is set for a waiting customer. A whole document takes minutes.
DEADLINE_SECONDS = 300
SHOWN_FINDINGS = 30
NOTE_CHARS = 500


class NotWritten(Exception):
    """The message says why, for the operator."""


@dataclass(kw_only=True)
class Writer:
    services: Services
    db: Scope
    tenant: Snapshot
    job_id: UUID
    brief: Brief
    assets: Assets
    rules: list[str]
    """What the compliance rules of the tenant and the pack tell a model."""
    start: Document
    """The pack's workflow, or the one that is being revised."""
    is_revision: bool

    document: Document = field(init=False)
    findings: list[Finding] = field(default_factory=list)
    passed: tuple[Document, list[Finding]] | None = None
    """The latest document that had no error, with its warnings."""
    steps: list[dict[str, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    from_pack: list[str] = field(default_factory=list)
    used: list[Usage] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.document = self.start if self.is_revision else {"slug": self.brief.slug}
        self._pack = self.start
        self._own = [wording.text for wording in grounding.wordings(self.start)]

    async def write(self, chain: Sequence[ModelSpec]) -> Document:
        """Raises NotWritten."""
        try:
            await self._work(
                [spec.model_copy(update={"deadline": max(spec.deadline, DEADLINE_SECONDS)}) for spec in chain]
            )
        except NotWritten as stopped:
            if self.passed is None:
                raise
            self.notes.append(f"The last version that passed the check was kept: {stopped}")
        assert self.passed
        document, self.findings = self.passed
        return document

    def report(self) -> dict[str, Any]:
        tokens = sum(each.input_tokens + each.output_tokens for each in self.used)
        return {name: getattr(self, name) for name in ("notes", "from_pack", "steps", "findings")} | {"tokens": tokens}

    async def _work(self, chain: Sequence[ModelSpec]) -> None:
        able: list[ModelSpec] = []
        for spec in chain:
            # A revision is to change what was asked and no more, so no later model completes it.
            if not (able and self.is_revision):
                opening = "revise" if self.is_revision else "write"
                able += [spec] * await self._step("complete" if able else opening, spec)
        for _ in range(REPAIRS):
            while able and errors(self.findings) and not await self._step("repair", able[0]):
                del able[0]
        failures = "; ".join(step["error"] for step in self.steps if step["error"])
        if found := errors(self.findings):
            cause = f"after {REPAIRS} repairs" if able else f"and no model could repair it ({failures})"
            raise NotWritten(f"the workflow fails the check, {cause}:\n" + "\n".join(map(str, found[:5])))
        if not able:
            raise NotWritten(f"no model gave a usable answer ({failures})")

    async def _step(self, task: str, spec: ModelSpec) -> bool:
        """Whether the model answered."""
        answer, failure = await self._ask(task, spec)
        if answer is not None:
            await self._take(answer)
        self.steps.append({"task": task, "model": spec.model, "error": failure, "errors": len(errors(self.findings))})
        return answer is not None

    async def _ask(self, task: str, spec: ModelSpec) -> tuple[Document | None, str | None]:
        budget = self.tenant.limits.tokens_per_month
        if budget is not None and await usage.tokens_this_month(self.db) >= budget:
            raise NotWritten("this month's tokens are spent")
        used, faults = list[Usage](), list[str]()

        def parse(answer: Answer) -> Document:
            try:
                found = patches.answer_in(answer.text)
                if task == "write" and not any(patches.parts(found, section) for section in patches.LISTS):
                    raise ValueError("its JSON holds no part of a workflow")
            except ValueError as fault:
                faults.append(str(fault))
                raise
            return found

        request = Request(
            "generate", (spec,), self._messages(task), json=True, correction=self._say("generate.correction")
        )
        try:
            return await self.services.gateway.ask_for(request, used.append, parse), None
        except ModelFailure as failure:
            return None, f"{spec.model}: {faults[-1]}" if faults and failure.cause == "nonsense" else str(failure)
        finally:
            if used:
                self.used += used
                await self.db.write(usage.recorded(self.job_id, used))

    def _messages(self, task: str) -> list[dict[str, Any]]:
        """The operator's words are data in the user message, and the long, stable part comes first."""
        system = [
            self._say("generate", rules=self.rules, language=self.brief.language),
            f"<format>\n{outline(self.assets.node_types)}\n</format>",
            self._say(f"generate.{task}", min_nodes=MIN_NODES),
        ]
        brief = self.brief.model_dump(exclude={"slug"}, exclude_none=True)
        material: dict[str, Any] = {"brief": brief, "available": self.assets.shown}
        if not self.is_revision:
            material["reference"] = self.start
        if task != "write":
            material |= {"workflow": self.document, "findings": [*map(str, self.findings[:SHOWN_FINDINGS])]}
        return [{"role": "system", "content": "\n\n".join(system)}, {"role": "user", "content": as_data(material)}]

    def _say(self, key: str, **variables: Any) -> str:
        about = self.brief.model_dump(include={"brand", "role", "offer"})
        return self.tenant.prompts.render(key, self.brief.language or "zh", **about, **variables)

    async def _take(self, answer: Document) -> None:
        if isinstance(note := answer.get("note"), str) and note.strip():
            self.notes.append(note.strip()[:NOTE_CHARS])
        self.document = await asyncio.to_thread(self._made_whole, answer)
        workflow, findings = await publishing.review(self.db, self.document)
        self.findings = await asyncio.to_thread(self._judged, answer, findings)
        if workflow and not errors(self.findings):
            self.document = publishing.exported(workflow)
            self.passed = self.document, self.findings

    def _made_whole(self, answer: Document) -> Document:
        document = patches.patched(self.document, answer)
        if not self.is_revision:
            self._pack = patches.without(self._pack, answer)  # What a model has removed is no gap.
            persona = document["persona"] if isinstance(document.get("persona"), dict) else {}
            document["persona"] = self._pack.get("persona", {}) | persona | {"brand": self.brief.brand}
            document, gained = gaps.filled(document, self._pack)
            self.from_pack += gained
        return gaps.planned(document, self._say, self.start)

    def _judged(self, answer: Document, checked: list[Finding]) -> list[Finding]:
        """The check's findings, and those that only a model's work is held to."""
        brief, before = self.brief, list(self.assets.lacking(self.start))
        given = [text for text in (brief.request, brief.brand, brief.role, brief.offer) if text]
        found = [
            *patches.left_out(answer),
            *errors(checked),
            *(finding for finding in self.assets.lacking(self.document) if finding not in before),
            *grounding.invented(self.document, [*given, *(self._own if self.is_revision else ())], set(self._own)),
        ]
        if not self.is_revision and (count := len(self.document["nodes"])) < MIN_NODES:
            mend = f"take the customer through the whole sale, in at least {MIN_NODES}"
            found.append(error(None, "nodes", f"there are only {count} nodes", mend))
        return first([*found, *checked])
