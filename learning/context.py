"""What learning can reach of one tenant."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

import orjson

from domain.models import Usage
from graphs.services import Services
from graphs.snapshot import Snapshot
from llm.gateway import Meter, Request
from llm.parsing import json_object
from storage import usage
from storage.database import Scope

T = TypeVar("T")

NO_THREAD = UUID(int=0)


@dataclass(frozen=True, slots=True)
class Context:
    services: Services
    db: Scope
    actor: str = "learning"
    """Who decides: the id of a key or of one of the staff, or learning itself."""
    used: list[Usage] = field(default_factory=list)
    """The model requests so far. They have been billed."""

    @property
    def now(self) -> datetime:
        return self.services.clock()

    async def tenant(self) -> Snapshot:
        """As it is now: a patch that was published a moment ago is in it."""
        return await self.services.snapshot(self.db.tenant_id)

    async def has_model(self) -> bool:
        return bool((await self.services.chains(await self.tenant())).get(("learn", "standard")))

    async def ask(self, key: str, material: Any, parse: Callable[[dict[str, Any]], T], /, **variables: Any) -> T:
        """Put JSON material to the scene `learn` under a catalogue prompt. Raises ModelFailure, also with no model.

        `parse` gets the answer's object, and raises ValueError to have the model try again.
        """
        tenant = await self.tenant()
        chain = (await self.services.chains(tenant)).get(("learn", "standard"), ())
        system = tenant.prompts.render(key, tenant.settings.language, **{"brand": tenant.name} | variables)
        messages = [{"role": "system", "content": system}, {"role": "user", "content": orjson.dumps(material).decode()}]
        async with self.metered() as meter:
            request = Request("learn", chain, messages, json=True)
            return await self.services.gateway.ask_for(request, meter, lambda a: parse(json_object(a.text)))

    @asynccontextmanager
    async def metered(self) -> AsyncIterator[Meter]:
        """Bills the requests that are made with it, also when they end in failure."""
        used: list[Usage] = []
        try:
            yield used.append
        finally:
            if used:
                self.used.extend(used)
                await self.db.write(usage.recorded(NO_THREAD, used))
