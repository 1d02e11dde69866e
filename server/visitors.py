"""Who is using a chat widget. A token is a sealed pass for one address on one channel, and nothing is stored for it."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated
from uuid import UUID

from cryptography.fernet import InvalidToken
from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from channels.platforms.web import CUSTOMER, Web
from domain import limits
from domain.errors import Forbidden, NotFound, Overloaded, Unauthorized
from graphs.channels.lines import Line
from graphs.engine import Engine
from storage import channels, chats

ANONYMOUS_FOR = timedelta(days=180)
SIGNED_FOR = timedelta(days=7)

_NO_PASS = "the visitor's token is not valid, or has expired"


class Vouched(BaseModel):
    """A site's word for who is signed in to it."""

    model_config = ConfigDict(extra="forbid")

    id: str = Field(pattern=r"^[^\x00-\x1f]+$", max_length=limits.ID_CHARS - len(CUSTOMER))
    expires: int
    signature: str = Field(pattern=r"^[0-9a-fA-F]{64}$")


class Pass(BaseModel):
    channel_id: UUID
    party: str
    expires: int
    vouched: Vouched | None = None
    """Checked on every use, so that a new secret ends the passes of the old one."""


@dataclass(frozen=True, slots=True)
class Site:
    """An enabled web channel."""

    engine: Engine
    line: Line
    web: Web

    @classmethod
    async def open(cls, engine: Engine, channel_id: UUID) -> "Site":
        row = await channels.find(engine.services.db, channel_id)
        line = Line(services=engine.services, **row) if row and row["enabled"] else None
        if line is None or not isinstance(line.channel, Web):
            raise NotFound("no such chat")
        return cls(engine, line, line.channel)

    @property
    def _now(self) -> int:
        return int(self.engine.services.clock().timestamp())

    async def count(self, what: str, who: str, per_minute: int) -> None:
        if not await self.engine.admission.rates.allow(f"{self.line.id}/{what}/{who}", per_minute):
            raise Overloaded(f"the limit is {per_minute:,} {what} a minute; retry shortly")

    def anonymous(self, party: str | None = None) -> str:
        expires = self._now + int(ANONYMOUS_FOR.total_seconds())
        return self._sealed(Pass(channel_id=self.line.id, party=party or secrets.token_hex(16), expires=expires))

    def named(self, vouched: Vouched) -> str:
        if not self.web.vouches(vouched.id, vouched.expires, vouched.signature):
            raise Unauthorized("the customer's signature is wrong, or the channel has no secret")
        if not 0 < vouched.expires - self._now <= SIGNED_FOR.total_seconds():
            raise Unauthorized(f"customer.expires must be a time in seconds, within the next {SIGNED_FOR.days} days")
        party = CUSTOMER + vouched.id
        return self._sealed(Pass(channel_id=self.line.id, party=party, expires=vouched.expires, vouched=vouched))

    def admit(self, token: str) -> "Visitor":
        try:
            held = Pass.model_validate_json(self.engine.services.cipher.decrypt(token.encode()))
        except (InvalidToken, ValidationError):
            raise Unauthorized(_NO_PASS) from None
        is_vouched = not (it := held.vouched) or self.web.vouches(it.id, it.expires, it.signature)
        if held.channel_id != self.line.id or held.expires <= self._now or not is_vouched:
            raise Unauthorized(_NO_PASS)
        return Visitor(self, held.party, token)

    def _sealed(self, held: Pass) -> str:
        return self.engine.services.cipher.encrypt(held.model_dump_json().encode()).decode()


@dataclass(frozen=True, slots=True)
class Visitor:
    site: Site
    party: str
    token: str

    async def thread_id(self) -> UUID | None:
        """They have none until they write."""
        chat = await chats.find(self.site.line.db, self.site.line.id, self.party)
        return chat.thread_id if chat else None

    async def confirmed(self) -> "Visitor":
        """For a stream, which can outlast its token and its channel."""
        return (await Site.open(self.site.engine, self.site.line.id)).admit(self.token)


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def _site(channel_id: UUID, request: Request) -> Site:
    site = await Site.open(request.app.state.engine, channel_id)
    # Only the widget's own frame calls. Which sites may show that frame is for its page's policy to say.
    origin = request.headers.get("origin")
    is_own = origin is None or origin.partition("://")[2] == request.headers.get("host")
    if site.web.config.origins and not (is_own or f"{site.engine.services.public_url}/".startswith(f"{origin}/")):
        raise Forbidden("this chat is limited to its own sites, and to the widget on them")
    return site


AtSite = Annotated[Site, Depends(_site)]


async def _visitor(site: AtSite, request: Request) -> Visitor:
    visitor = site.admit(request.headers.get("x-visitor-token", ""))
    await site.count("requests", visitor.party, limits.REQUESTS_PER_VISITOR)
    return visitor


Visiting = Annotated[Visitor, Depends(_visitor)]
