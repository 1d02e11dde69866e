"""All of one tenant's configuration, at one version."""

import asyncio
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import get_args
from uuid import UUID

import orjson
from cryptography.fernet import Fernet

from domain.errors import NotFound
from domain.experiments import Experiment
from domain.models import ModelSpec, Scene, Tier
from domain.skills import Skill
from domain.tenants import TenantLimits, TenantSettings
from domain.words import REPLACED
from domain.workflow import Workflow
from graphs.screens import Lists, screen_of
from guards.hard_rules import HardRules
from guards.words import Screen
from prompts.catalogue import Catalogue
from storage import experiments, models, prompts, skills, tenants, words, workflows
from storage.database import Database, Row

Chains = Mapping[tuple[Scene, Tier], tuple[ModelSpec, ...]]


@dataclass(frozen=True, slots=True)
class Published:
    id: UUID
    version: int
    workflow: Workflow
    created_at: datetime
    updated_at: datetime
    digest: bytes

    @classmethod
    def of(cls, row: Row) -> "Published":
        digest = hashlib.sha256(orjson.dumps(row["document"])).digest()
        workflow = Workflow.model_validate(row["document"])
        return cls(row["id"], row["version"], workflow, row["created_at"], row["updated_at"], digest)


@dataclass(frozen=True, slots=True)
class Snapshot:
    id: UUID
    name: str
    version: int
    knowledge_version: int
    settings: TenantSettings
    limits: TenantLimits
    assistants: list[Published]
    prompts: Catalogue
    rules: HardRules
    chains: Chains
    screen: Screen = field(default_factory=Screen)
    experiments: Mapping[tuple[UUID, str], Experiment] = field(default_factory=dict)
    """The running A/B tests, by workflow and node."""
    skills: Mapping[str, Skill] = field(default_factory=dict)
    """The approved ones that the word lists allow, by name."""

    @property
    def guidance(self) -> Sequence[str]:
        """What the compliance rules in force tell a model."""
        return [guidance for each in self.screen.lists for guidance in each.guidance]

    def assistant(self, id_or_slug: UUID | str) -> Published:
        wanted = str(id_or_slug).lower()
        for published in self.assistants:
            if wanted in (published.workflow.slug, str(published.id)):
                return published
        raise NotFound(f"no such assistant; there are: {', '.join(p.workflow.slug for p in self.assistants)}")


async def load_chains(db: Database, cipher: Fernet, default: ModelSpec | None) -> Chains:
    specs, chains = await models.specs(db, cipher), await models.chains(db)
    unset = (default,) if default else ()
    if "reply" in chains:
        chains.setdefault("outbound_dialogue", chains["reply"])
    return {
        (scene, tier): tuple(specs[name] for name in chains[scene].names(tier)) if scene in chains else unset
        for scene in get_args(Scene)
        for tier in get_args(Tier)
    }


async def load(
    db: Database, tenant_id: UUID, cipher: Fernet, default: ModelSpec | None, compiled: Lists, earlier: Snapshot | None
) -> Snapshot:
    """Any edit makes a new one, so what is dear to work out is taken from the `earlier` one where it is the same."""
    held = {(each.id, each.version): each for each in (earlier.assistants if earlier else ())}

    async def read(tx: Database) -> tuple[Snapshot, list[Row], list[Row]]:
        await tx.all("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        scope = tx.scope(tenant_id)
        tenant = await tenants.get(scope)
        settings = TenantSettings(**tenant["settings"])
        snapshot = Snapshot(
            id=tenant_id,
            name=tenant["name"],
            version=tenant["config_version"],
            knowledge_version=tenant["knowledge_version"],
            settings=settings,
            limits=TenantLimits(**tenant["limits"]),
            assistants=[],
            prompts=Catalogue(await prompts.edits(scope)),
            rules=HardRules(settings.rules),
            chains=await load_chains(tx, cipher, default),
            experiments=await experiments.served(scope),
            skills=await skills.approved(scope),
        )

        return snapshot, await workflows.current_unless_held(scope, held), await words.in_force(scope)

    snapshot, heads, lists = await db.atomically(read)
    # No connection is held while a list compiles.
    screen = await screen_of(db, lists, compiled)
    passed = earlier.skills if earlier and earlier.screen.lists == screen.lists else {}

    def complete() -> Snapshot:
        assistants = [held.get((row["id"], row["version"])) or Published.of(row) for row in heads]
        # A word can be listed after a skill has been approved.
        allowed = {
            name: skill
            for name, skill in snapshot.skills.items()
            if (name in passed and passed[name].wording == skill.wording)
            or all(screen.check(text).severity < REPLACED for text in skill.wording)
        }
        return replace(snapshot, assistants=assistants, screen=screen, skills=allowed)

    return await asyncio.to_thread(complete)
