"""A user on the tenant's OpenIM server, in single chats. Its webhooks are unsigned, so their path holds a secret."""

import json
import time
from collections.abc import Mapping
from typing import Annotated, Any
from uuid import uuid4

from pydantic import Field
from yarl import URL

from channels.base import Channel, Config, File, Received, Webhook, require_signature, shaped
from channels.errors import Codes, Failure, coded, reading_answer
from channels.exchange import JSON, encoded, exchange, fetched
from channels.registry import ChannelType
from channels.splitting import Limit
from channels.tokens import Expired, Token, authorised
from domain.channels import Event, Id, Identity, Media, MediaKind, Message, Outbound, Party, Sticker
from domain.limits import MESSAGE_CHARS
from domain.outside.base import Request, Secret, Url

_COMMAND = "callbackAfterSendSingleMsgCommand"
_GO_ON = b'{"actionCode":0,"errCode":0,"nextCode":0}'
_SINGLE_CHAT, _ADMIN_PLATFORM = 1, 10
_TEXT, _PICTURE, _FACE = 101, 102, 115
_WORDS = {_TEXT: "content", 106: "text", 109: "description", 114: "text", 117: "text"}
_MEDIA: dict[int, tuple[MediaKind, str]] = {
    _PICTURE: ("image", "url"),
    103: ("voice", "sourceUrl"),
    104: ("video", "videoUrl"),
    105: ("file", "sourceUrl"),
}
_OTHERS = {107: "forwarded", 108: "card", 109: "location", 110: "custom"}
_EXPIRED = range(1501, 1508)
_CODES: Codes = {
    500: ("unknown", "OpenIM failed part of the way through"),
    1001: ("refused", "OpenIM does not accept the admin's id or another argument"),
    1002: ("refused", "The secret is wrong, or the user is not an admin"),
    1302: ("refused", "The customer has blocked this user"),
    1303: ("refused", "The server lets only friends write to each other"),
    **dict.fromkeys((1004, 1101), ("refused", "There is no such user")),
}


class OpenimConfig(Config):
    base_url: Url = Field(description="The server's API address.")
    secret: Secret = Field(description="The `secret` in the server's share.yml.")
    user_id: Id = Field(description="The user whom customers write to.")
    admin_id: Id = Field("imAdmin", description="An admin's user id.")
    webhook_secret: Annotated[Secret, shaped(r"[A-Za-z0-9_-]{16,200}", "write 16 to 200 of A-Z a-z 0-9 _ -")] = Field(
        description="Of your own choosing. It ends the webhook's URL."
    )
    files_url: Url | None = Field(None, description="How uploaded files' URLs begin. Unset, `base_url` and /object.")


class Openim(Channel[OpenimConfig]):
    limit = Limit(MESSAGE_CHARS, "characters")

    def _receive(self, request: Webhook) -> Received:
        secret, _, command = request.tail.partition("/")
        require_signature(secret, self.config.webhook_secret.get_secret_value())
        event = self._event(json.loads(request.body)) if command == _COMMAND else None
        return Received([event] if event else [], _GO_ON, "application/json")

    def _event(self, item: Mapping[str, Any]) -> Event | None:
        if item["recvID"] != self.config.user_id or item["sendID"] == self.config.user_id:
            return None
        kind = item["contentType"]
        common: dict[str, Any] = {
            "id": item["serverMsgID"],
            "party": Party(id=item["sendID"]),
            "at": item["sendTime"] / 1000 or None,
            "identity": Identity(name=item.get("senderNickname") or None),
        }
        if kind in _WORDS and (text := json.loads(item["content"]).get(_WORDS[kind])):
            return Message(text=text, **common)
        if kind in _MEDIA:
            return Message(media=(self._media(kind, json.loads(item["content"])),), **common)
        if kind in _OTHERS:
            return Message(media=(Media(kind="other", name=_OTHERS[kind]),), **common)
        return Sticker(**common) if kind == _FACE else None

    def _media(self, kind: int, content: Mapping[str, Any]) -> Media:
        """The customer's app writes the URL, so only one in the server's own store is fetched."""
        media_kind, field = _MEDIA[kind]
        url = URL((content["sourcePicture"] if kind == _PICTURE else content)[field])
        store = URL(self.config.files_url) if self.config.files_url else URL(self.config.base_url) / "object"
        is_stored = str(url).startswith(f"{str(store).rstrip('/')}/") and ".." not in url.path.split("/")
        return Media(kind=media_kind, ref=str(url) if is_stored else "", name=content.get("fileName"))

    async def _post(self, path: str, body: Mapping[str, Any], **headers: str) -> Mapping[str, Any]:
        url, headers = URL(self.config.base_url) / path, JSON | headers | {"operationID": str(uuid4())}
        request = Request("POST", url, self.config.timeout, headers, body=encoded(body))
        answer = (await exchange(self.wiring.http, request)).ok().json()
        with reading_answer():
            if code := int(answer["errCode"]):
                raise Expired if code in _EXPIRED else coded(_CODES, code, "OpenIM")
            return {**(answer.get("data") or {})}

    async def _new_token(self, _: Token | None) -> Token:
        admin = {"secret": self.config.secret.get_secret_value(), "userID": self.config.admin_id}
        issued = await self._post("auth/get_admin_token", admin)
        with reading_answer():
            return Token(str(issued["token"]), time.time() + issued["expireTimeSeconds"])

    async def _call(self, path: str, body: Mapping[str, Any]) -> Mapping[str, Any]:
        credentials = (self.config.base_url, self.config.admin_id, self.config.secret.get_secret_value())
        return await authorised(
            self.wiring.tokens, credentials, self._new_token, lambda token: self._post(path, body, token=token)
        )

    async def _send(self, part: Outbound) -> str | None:
        ends = {"sendID": self.config.user_id, "recvID": part.to.id, "senderPlatformID": _ADMIN_PLATFORM}
        body = ends | {"sessionType": _SINGLE_CHAT, "contentType": _TEXT, "content": {"content": part.text}}
        return (await self._call("msg/send_msg", body)).get("serverMsgID")

    async def _download(self, media: Media, limit: int) -> File:
        answer = await fetched(
            self.wiring.http, Request("GET", URL(media.ref, encoded=True), self.config.timeout), limit
        )
        return File(answer.body, answer.mime)

    async def check(self) -> None:
        if not (await self._call("user/get_users_info", {"userIDs": [self.config.user_id]})).get("usersInfo"):
            raise Failure("refused", "The user_id is not registered on the OpenIM server")


TYPES = [ChannelType("openim", "OpenIM（应用内消息）", "OpenIM", Openim, OpenimConfig)]
