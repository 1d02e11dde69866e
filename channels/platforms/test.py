"""A channel for rehearsals. It takes the bridge's messages, and its replies go no further than the outbox."""

from typing import Literal

from pydantic import Field

from channels import signed
from channels.base import Channel, Config, Received, Webhook
from channels.errors import Failure
from channels.registry import ChannelType
from channels.splitting import Limit
from domain.channels import Outbound, Trouble
from domain.errors import Unauthorized


class RehearsalConfig(Config):
    secret: signed.SigningSecret | None = Field(None, description="Signs inbound messages. Without it, none is taken.")
    outcome: Literal["sent"] | Trouble = Field("sent", description="How every send ends, to rehearse failures.")


class Rehearsal(Channel[RehearsalConfig]):
    limit = Limit(2048, "bytes")
    idempotent = True

    def _receive(self, request: Webhook) -> Received:
        if self.config.secret is None:
            raise Unauthorized("This test channel has no secret, so it takes no messages")
        return signed.received(request, self.config.secret)

    async def _send(self, part: Outbound) -> str:
        await self.check()
        return part.id

    async def check(self) -> None:
        if self.config.outcome != "sent":
            raise Failure(self.config.outcome, f"This test channel's outcome is set to {self.config.outcome}")


TYPES = [ChannelType("test", "测试渠道", "Test channel", Rehearsal, RehearsalConfig)]
