"""The chat widget. Its visitors read their thread's transcript, so there is no platform to call."""

import hmac
from typing import Annotated

from pydantic import Field, StringConstraints

from channels.base import Channel, Config, shaped
from channels.registry import ChannelType
from channels.splitting import Limit
from domain.channels import Outbound
from domain.limits import MESSAGE_CHARS
from domain.outside.base import Secret
from domain.tenants import Name

CUSTOMER = "customer:"
"""Begins the address of a visitor whom the site has named. The rest is their contact's id."""

# It goes into a header, so nothing else may pass.
Origin = Annotated[
    str, StringConstraints(pattern=r"^https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?$", max_length=200)
]


class WebConfig(Config):
    title: Name | None = Field(None, description="The name at the top of the chat. Unset, the tenant's.")
    color: str = Field("#c8372d", pattern=r"^#[0-9a-fA-F]{6}$", description="The brand's colour, as #rrggbb.")
    origins: list[Origin] = Field(
        [], max_length=20, description="The sites that may show it, such as https://shop.example. Empty, any site."
    )
    secret: Annotated[Secret, shaped(r"\S{32,}", "use at least 32 random characters, with no spaces")] | None = Field(
        None, description="With it, the site's server signs a customer's id. Without it, all visitors are anonymous."
    )


class Web(Channel[WebConfig]):
    limit = Limit(MESSAGE_CHARS, "characters")
    idempotent = True
    shows_transcript = True

    def contact_named(self, party: str) -> str | None:
        return party.removeprefix(CUSTOMER) if party.startswith(CUSTOMER) else None

    def vouches(self, customer: str, expires: int, signature: str) -> bool:
        if self.config.secret is None:
            return False
        expected = hmac.digest(
            self.config.secret.get_secret_value().encode(), f"{customer}:{expires}".encode(), "sha256"
        )
        return hmac.compare_digest(expected.hex().encode(), signature.lower().encode())

    async def _send(self, part: Outbound) -> str:
        return part.id

    async def check(self) -> None:
        """It has no credentials to prove."""


TYPES = [ChannelType("web", "网页聊天", "Web chat", Web, WebConfig)]
