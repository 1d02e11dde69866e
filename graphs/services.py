"""What one process shares between its turns: the database, the model gateway and the caches."""

import time
from uuid import UUID

from cryptography.fernet import Fernet

from domain.models import ModelSpec
from domain.tenants import LatencyMode
from graphs import snapshot
from graphs.snapshot import Chains, Snapshot
from llm.gateway import Gateway
from storage import tenants, usage
from storage.cache import VersionedCache
from storage.database import Database
from tools.knowledge import Knowledge

CACHED_TENANTS = 1_000
BUDGET_SECONDS = 10


class Services:
    def __init__(
        self, db: Database, gateway: Gateway, cipher: Fernet, default_model: ModelSpec | None, latency_mode: LatencyMode
    ) -> None:
        self.db = db
        self.gateway = gateway
        self.cipher = cipher
        self.default_model = default_model
        self.latency_mode = latency_mode
        self._snapshots = VersionedCache[Snapshot](CACHED_TENANTS)
        self._knowledge = VersionedCache[Knowledge](CACHED_TENANTS)
        self._spent = VersionedCache[int](CACHED_TENANTS)

    async def snapshot(self, tenant_id: UUID, version: int | None = None) -> Snapshot:
        """The tenant's configuration. Pass the version when a statement has just read it."""
        version = version or (await tenants.get(self.db.scope(tenant_id)))["config_version"]
        return await self._snapshots.get(
            tenant_id, version, lambda: snapshot.load(self.db, tenant_id, self.cipher, self.default_model)
        )

    async def knowledge(self, tenant: Snapshot) -> Knowledge:
        return await self._knowledge.get(
            tenant.id, tenant.knowledge_version, lambda: Knowledge.load(self.db.scope(tenant.id))
        )

    async def chains(self, tenant: Snapshot) -> Chains:
        """The models that the tenant may call now: none once its month's tokens are spent."""
        if (budget := tenant.limits.tokens_per_month) is None:
            return tenant.chains
        period = int(time.monotonic() / BUDGET_SECONDS)
        spent = await self._spent.get(
            (tenant.id, tenant.version), period, lambda: usage.tokens_this_month(self.db.scope(tenant.id))
        )
        return tenant.chains if spent < budget else {}
