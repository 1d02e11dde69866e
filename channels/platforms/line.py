"""A LINE Official Account on the Messaging API, in one-to-one chats."""

import base64
import hmac
import json
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode
from uuid import NAMESPACE_URL, uuid5

from pydantic import Field
from yarl import URL

from channels.base import Channel, Config, File, Received, Webhook, Wiring, require_recent, require_signature
from channels.errors import RATE_SECONDS, Failure, readable, reading_answer
from channels.exchange import FORM, JSON, Answer, encoded, exchange
from channels.registry import ChannelType
from channels.splitting import Limit
from channels.tokens import Expired, Token, authorised
from domain.channels import (
    ContactChanged,
    Entered,
    Event,
    Identity,
    Media,
    MediaKind,
    Message,
    Outbound,
    Party,
    Sticker,
    Window,
)
from domain.outside.base import Request, Secret, Url

_MEDIA: dict[str, MediaKind] = {"image": "image", "audio": "voice", "video": "video", "file": "file"}
_WORDS = ("text", "title", "address")


class LineConfig(Config):
    channel_id: str = Field(pattern=r"^[0-9]{1,30}$", description="The Messaging API channel's ID.")
    channel_secret: Secret = Field(description="It signs webhooks, and fetches access tokens.")
    free_replies: bool = Field(
        False, description="Answer with the reply token, which costs no quota but cannot be repeated after a time-out."
    )
    base_url: Url = "https://api.line.me"
    data_url: Url = "https://api-data.line.me"


class Line(Channel[LineConfig]):
    limit = Limit(5000, "utf16")

    def __init__(self, config: LineConfig, wiring: Wiring) -> None:
        super().__init__(config, wiring)
        # Only a push has a retry key. A spent reply token looks the same as one that has expired.
        self.idempotent = not config.free_replies

    def _receive(self, request: Webhook) -> Received:
        digest = hmac.digest(self.config.channel_secret.get_secret_value().encode(), request.body, "sha256")
        require_signature(request.headers.get("x-line-signature", ""), base64.b64encode(digest).decode())
        return Received(require_recent(readable(_event, json.loads(request.body)["events"], "LINE")))

    async def _new_token(self, _: Token | None) -> Token:
        """A stateless token: any number may be issued, and none cancels another."""
        client = {"client_id": self.config.channel_id, "client_secret": self.config.channel_secret.get_secret_value()}
        body = urlencode({"grant_type": "client_credentials", **client}).encode()
        url = URL(self.config.base_url) / "oauth2/v3/token"
        answer = await exchange(self.wiring.http, Request("POST", url, self.config.timeout, FORM, body=body))
        if answer.status in (400, 401):
            raise Failure("refused", "The channel ID or the channel secret is wrong")
        issued = answer.ok().json()
        with reading_answer():
            return Token(str(issued["access_token"]), time.time() + issued["expires_in"])

    async def _answer(self, request: Request, file_limit: int | None = None) -> Answer:
        async def attempt(token: str) -> Answer:
            signed = replace(request, headers=request.headers | {"Authorization": f"Bearer {token}"})
            answer = await exchange(self.wiring.http, signed, file_limit)
            if answer.status == 401:
                raise Expired
            if answer.status == 429 and "monthly limit" in str(answer.refusal().get("message")):
                raise Failure("refused", "The account has used this month's messages")
            if answer.status == 429:
                raise Failure("retry", "The rate limit was reached", delay=RATE_SECONDS)
            return answer

        credentials = (self.config.base_url, self.config.channel_id, self.config.channel_secret.get_secret_value())
        return await authorised(self.wiring.tokens, credentials, self._new_token, attempt)

    async def _call(self, *path: str, body: Mapping[str, Any] | None = None, key: str | None = None) -> Answer:
        url = URL(self.config.base_url).joinpath("v2/bot", *path)
        if body is None:
            return await self._answer(Request("GET", url, self.config.timeout))
        headers = JSON | ({"X-Line-Retry-Key": key} if key else {})
        return await self._answer(Request("POST", url, self.config.timeout, headers, body=encoded(body)))

    async def _send(self, part: Outbound) -> None:
        messages = {"messages": [{"type": "text", "text": part.text}]}
        if self.config.free_replies and (token := part.reply.get("reply_token")):
            answer = await self._call("message/reply", body={"replyToken": token, **messages})
            if answer.status != 400:
                answer.ok()
                return
        key = str(uuid5(NAMESPACE_URL, part.id))
        answer = await self._call("message/push", body={"to": part.to.id, **messages}, key=key)
        if answer.status != 409:  # It took this key before.
            answer.ok()

    async def _download(self, media: Media, limit: int) -> File:
        url = URL(self.config.data_url).joinpath("v2/bot/message", media.ref, "content")
        answer = (await self._answer(Request("GET", url, self.config.timeout), limit)).ok()
        if answer.status == 202:
            raise Failure("retry", "LINE is still preparing the file")
        return File(answer.body, answer.mime)

    async def identify(self, party: Party) -> Identity:
        with reading_answer():
            answer = await self._call("profile", party.id)
            return Identity() if answer.status == 404 else Identity(name=answer.ok().json().get("displayName"))

    async def check(self) -> None:
        (await self._call("info")).ok()


def _event(item: Mapping[str, Any]) -> Event | None:
    if item["type"] not in ("message", "follow", "unfollow") or item["source"]["type"] != "user":
        return None
    common: dict[str, Any] = {
        "id": item["webhookEventId"],
        "party": Party(id=item["source"]["userId"]),
        "at": item["timestamp"] / 1000,
        "reply": {"reply_token": item["replyToken"]} if item.get("replyToken") else {},
    }
    if item["type"] != "message":
        return (
            Entered(window=Window(), **common)
            if item["type"] == "follow"
            else ContactChanged(change="removed", **common)
        )
    message = item["message"]
    kind = message["type"]
    if kind == "sticker":
        return Sticker(**common)
    if kind not in _MEDIA and (text := " ".join(filter(None, map(message.get, _WORDS)))):
        return Message(text=text, **common)
    is_held = kind in _MEDIA and message.get("contentProvider", {}).get("type") != "external"
    media = Media(kind=_MEDIA.get(kind, "other"), ref=message["id"] if is_held else "", name=message.get("fileName"))
    return Message(media=(media,), **common)


TYPES = [ChannelType("line", "LINE", "LINE", Line, LineConfig)]
