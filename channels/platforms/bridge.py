"""The signed bridge: a program of the tenant's stands between Lobster and a platform that has no open chat API."""

from typing import Any
from uuid import uuid4

from pydantic import Field
from yarl import URL

from channels import signed
from channels.base import Channel, Config, File, Received, Webhook, Wiring
from channels.errors import Failure, reading_answer
from channels.exchange import JSON, encoded, exchange, fetched
from channels.registry import ChannelType
from channels.splitting import Limit
from domain.channels import Media, Outbound
from domain.limits import MESSAGE_CHARS
from domain.outside.base import Request, Url

_LOCKED = 423


class BridgeConfig(Config):
    secret: signed.SigningSecret = Field(description="Signs both directions: whsec_ and Base64.")
    callback_url: Url = Field(description="Where replies are posted.")
    markdown: bool = Field(True, description="Whether the far side can show Markdown.")
    max_characters: int = Field(MESSAGE_CHARS, ge=50, le=MESSAGE_CHARS, description="Longer replies go in parts.")


class PlainBridgeConfig(BridgeConfig):
    markdown: bool = Field(False, description="Whether the far side can show Markdown.")


class Bridge(Channel[BridgeConfig]):
    idempotent = True
    sends_media = True

    def __init__(self, config: BridgeConfig, wiring: Wiring) -> None:
        super().__init__(config, wiring)
        self.limit = Limit(config.max_characters, "characters")

    def _receive(self, request: Webhook) -> Received:
        return signed.received(request, self.config.secret)

    async def _download(self, media: Media, limit: int) -> File:
        with reading_answer():
            request = Request("GET", URL(media.ref, encoded=media.ref.isascii()), self.config.timeout)
        answer = await fetched(self.wiring.http, request, limit)
        return File(answer.body, answer.mime)

    def render(self, markdown: str) -> str:
        return markdown if self.config.markdown else super().render(markdown)

    async def _send(self, part: Outbound) -> str:
        body: dict[str, Any] = {"id": part.id, "contact_id": part.to.id, "thread_id": part.thread_id, "text": part.text}
        media = [{"type": each.kind, "url": each.ref, "name": each.name} for each in part.media]
        await self._post(body | {name: it for name, it in (("account", part.to.account), ("media", media)) if it})
        return part.id

    async def check(self) -> None:
        await self._post({"id": str(uuid4()), "type": "ping"})

    async def _post(self, message: dict[str, Any]) -> None:
        body = encoded(message)
        headers = JSON | signed.signature_headers(self.config.secret, message["id"], body)
        request = Request("POST", URL(self.config.callback_url), self.config.timeout, headers, body=body)
        answer = await exchange(self.wiring.http, request)
        if answer.status == _LOCKED:
            raise Failure("closed", "The far side can send nothing until the customer writes")
        answer.ok()


_PRESETS = (
    ("bridge", "签名桥接", "Signed bridge", BridgeConfig),
    ("tmall", "天猫（千牛）", "Tmall", PlainBridgeConfig),
    ("jd", "京东（咚咚）", "JD", PlainBridgeConfig),
    ("douyin_shop", "抖店（飞鸽）", "Douyin shop", PlainBridgeConfig),
    ("xiaohongshu", "小红书", "Xiaohongshu", PlainBridgeConfig),
    ("kuaishou", "快手小店", "Kuaishou", PlainBridgeConfig),
    ("app", "App 消息", "App messages", BridgeConfig),
    ("wechat_personal", "个人微信", "Personal WeChat", PlainBridgeConfig),
    ("wecom_gateway", "企业微信网关", "WeCom gateway", PlainBridgeConfig),
    ("dialler", "外呼", "Dialler", PlainBridgeConfig),
)

TYPES = [ChannelType(name, zh, en, Bridge, config, "bridged") for name, zh, en, config in _PRESETS]
