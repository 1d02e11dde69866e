"""A stored channel, opened with what the server lends it: a guarded HTTP client and the shared tokens."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import astuple, dataclass, field
from datetime import datetime
from functools import cached_property, partial
from typing import Any
from uuid import UUID, uuid4

import orjson
from aiohttp import ClientResponse
from cryptography.fernet import Fernet

from channels.base import Channel, Wiring
from channels.errors import unanswered
from channels.registry import channel_type
from channels.tokens import Renew, Token
from domain.limits import ID_CHARS
from domain.outside.base import Request
from graphs.services import Services
from storage import channel_tokens, channels
from storage.database import Database, Scope
from tools.outside import http

# On these, the far side is the tenant's own system, and a customer's id is the contact's.
NAMING_CONTACTS = ("bridge", "app", "dialler", "test")
_GLANCE_SECONDS = 0.1


@dataclass(kw_only=True)
class Line:
    services: Services = field(repr=False)
    tenant_id: UUID
    id: UUID
    type: str
    name: str
    workflow_id: UUID
    only_bound: bool
    burst_seconds: float
    pace: float
    greeting: str | None
    fallback_id: UUID | None
    enabled: bool
    sealed: bytes = field(repr=False)
    connected_at: datetime

    @property
    def db(self) -> Scope:
        return self.services.db.scope(self.tenant_id)

    @property
    def config(self) -> dict[str, Any]:
        """With its secrets."""
        return dict(orjson.loads(self.services.cipher.decrypt(self.sealed)))

    @cached_property
    def channel(self) -> Channel[Any]:
        return channel_type(self.type).open(self.config, wiring(self.services))

    @property
    def realm(self) -> str:
        """Within a realm, an id means one person. The empty realm is that of contacts' own ids."""
        if self.type in NAMING_CONTACTS:
            return ""
        is_bridged = channel_type(self.type).way == "bridged"
        return self.channel.realm or (self.type if is_bridged else f"{self.type}:{self.id.hex[:8]}")

    def contact_id(self, party: str) -> str:
        """Of a customer who is known nowhere else."""
        if named := self.channel.contact_named(party):
            return named
        name = f"{self.realm}:{party}" if self.realm else party
        return name if len(name) <= ID_CHARS else f"{self.type}:{hashlib.sha256(name.encode()).hexdigest()}"


async def load(services: Services, tenant_id: UUID, channel_id: UUID) -> Line:
    return Line(services=services, **await channels.get(services.db.scope(tenant_id), channel_id))


async def all_of(services: Services, db: Scope) -> dict[UUID, Line]:
    return {id: Line(services=services, **row) for id, row in (await channels.all_of(db)).items()}


def wiring(services: Services) -> Wiring:
    hosts = services.allowed_hosts
    return Wiring(partial(_opened, hosts), StoredTokens(services.db, services.cipher), hosts)


@asynccontextmanager
async def _opened(allowed_hosts: Collection[str], request: Request) -> AsyncIterator[ClientResponse]:
    try:
        async with http.opened(request, allowed_hosts) as response:
            yield response
    except http.Unanswered as error:
        raise unanswered(str(error), may_have_arrived=error.may_have_arrived) from None


@dataclass(frozen=True, slots=True)
class StoredTokens:
    db: Database
    cipher: Fernet

    async def read(self, key: str) -> Token | None:
        return self._opened(await channel_tokens.read(self.db, key))

    async def update(self, key: str, renew: Renew) -> Token:
        holder, sealed = uuid4(), None
        while (held := await channel_tokens.hold(self.db, key, holder)) is None:  # noqa: ASYNC110
            await asyncio.sleep(_GLANCE_SECONDS)
        try:
            token = await renew(self._opened(held["sealed"]))
            sealed = self.cipher.encrypt(orjson.dumps(astuple(token)))
            return token
        finally:
            await channel_tokens.release(self.db, key, holder, sealed)

    def _opened(self, sealed: bytes | None) -> Token | None:
        return Token(*orjson.loads(self.cipher.decrypt(sealed))) if sealed else None
