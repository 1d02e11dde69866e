"""What one process shares between its turns: the database, the model gateway and the caches."""

import time
from collections.abc import Collection, Coroutine
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

from cryptography.fernet import Fernet
from redis.asyncio import Redis

from domain.models import ModelSpec
from domain.tenants import LatencyMode
from domain.times import Clock
from graphs import snapshot
from graphs.screens import Lists
from graphs.snapshot import Chains, Published, Snapshot
from llm.embeddings import Embedder
from llm.gateway import Gateway
from storage import tenants, trials, usage, workflows
from storage.cache import VersionedCache
from storage.context_cache import ContextCache
from storage.database import Database, Scope
from tools.indexing import Indexes
from tools.knowledge import Knowledge
from tools.vectors import Vectors

CACHED_TENANTS = 1_000
BUDGET_SECONDS = 10


@dataclass(kw_only=True)
class Services:
    db: Database
    gateway: Gateway
    cipher: Fernet
    default_model: ModelSpec | None
    latency_mode: LatencyMode
    allowed_hosts: Collection[str]
    clock: Clock
    redis: Redis | None
    embedder: ModelSpec | None
    qdrant_url: str | None
    data_dir: Path
    public_url: str | None = None
    """With no closing slash. None in a process that neither listens nor has LOBSTER_PUBLIC_URL."""

    def __post_init__(self) -> None:
        self.context_cache = ContextCache(self.redis)
        self._snapshots = VersionedCache[Snapshot](CACHED_TENANTS)
        self._lists = Lists(CACHED_TENANTS)
        self.indexes = Indexes(self.db)
        self.vectors = Vectors(self.db, Embedder(self.embedder), self.qdrant_url) if self.embedder else None
        self._spent = VersionedCache[int](CACHED_TENANTS)
        self._earlier = VersionedCache[Published](CACHED_TENANTS)

    async def close(self) -> None:
        await self.gateway.close()
        if self.vectors:
            await self.vectors.close()

    async def published(self, tenant: Snapshot, workflow_id: UUID, version: int | None) -> Published:
        """A version of a workflow. With none, the current one."""
        current = tenant.assistant(workflow_id)
        if version is None or version == current.version:
            return current

        async def load() -> Published:
            return Published.of(await workflows.version(self.db.scope(tenant.id), workflow_id, version))

        return await self._earlier.get((tenant.id, workflow_id, version), version, load)

    async def running_on(
        self, tenant: Snapshot, db: Scope, thread_id: UUID, workflow_id: UUID, version: int | None
    ) -> Published:
        """As `published`, for a thread that may be a test chat with a document of its own."""
        trial = await trials.find(db, thread_id, workflow_id)
        return Published.of(trial) if trial else await self.published(tenant, workflow_id, version)

    async def snapshot(self, tenant_id: UUID, version: int | None = None) -> Snapshot:
        """The tenant's configuration. Pass the version when a statement has just read it."""
        version = version or (await tenants.get(self.db.scope(tenant_id)))["config_version"]

        def load() -> Coroutine[Any, Any, Snapshot]:
            earlier = self._snapshots.loaded(tenant_id)
            return snapshot.load(self.db, tenant_id, self.cipher, self.default_model, self._lists, earlier)

        return await self._snapshots.get(tenant_id, version, load)

    async def knowledge(self, tenant: Snapshot) -> Knowledge:
        entries = await self.indexes.get(tenant.id, tenant.knowledge_version)
        if self.vectors is None or not await self.has_budget(tenant):
            return Knowledge(entries, self.clock)
        return Knowledge(entries, self.clock, partial(self.vectors.near, tenant.id, tenant.knowledge_version))

    async def chains(self, tenant: Snapshot) -> Chains:
        """The models that the tenant may call now: none once its month's tokens are spent."""
        return tenant.chains if await self.has_budget(tenant) else {}

    async def has_budget(self, tenant: Snapshot) -> bool:
        if (budget := tenant.limits.tokens_per_month) is None:
            return True
        period = int(time.monotonic() / BUDGET_SECONDS)
        spent = await self._spent.get(
            (tenant.id, tenant.version), period, lambda: usage.tokens_this_month(self.db.scope(tenant.id))
        )
        return spent < budget
