"""Direct messages to one Douyin account. Experimental: the format is known, but its token and limits are reported."""

import hashlib
import json
import time
from collections.abc import Mapping
from typing import Any

from pydantic import Field
from yarl import URL

from channels.base import Channel, Config, Received, Webhook, require_recent, require_signature
from channels.errors import Codes, Failure, coded, reading_answer
from channels.exchange import JSON, encoded, exchange
from channels.registry import ChannelType
from channels.splitting import Limit
from channels.tokens import Expired, Token, authorised
from domain.channels import Event, Id, Identity, Media, MediaKind, Message, Outbound, Party, Sticker, Window
from domain.outside.base import Request, Secret, Url

_SCOPE = "im.direct_message"
_TEXT = 1
_MEDIA: dict[str, MediaKind] = {"image": "image", "video": "video"}
_EXPIRED = (2190002, 2190008)
_CODES: Codes = {
    28001038: ("refused", "Douyin does not accept the text"),
    28003018: ("retry", "The rate limit was reached"),
    28003070: ("closed", "No more messages may go until the customer writes"),
    28003081: ("closed", "More than 24 hours have passed since the customer wrote"),
}


class DouyinDmConfig(Config):
    client_key: Id = Field(description="The mini-program's AppID.")
    webhook_secret: Secret = Field(description="The secret on its Webhooks page. It also fetches tokens.")
    open_id: Id = Field(description="The Douyin account that has authorised it.")
    base_url: Url = "https://open.douyin.com"


class DouyinDm(Channel[DouyinDmConfig]):
    limit = Limit(1000, "characters")
    window = Window(seconds=24 * 3600, messages=6)

    def _receive(self, request: Webhook) -> Received:
        digest = hashlib.sha1(self.config.webhook_secret.get_secret_value().encode() + request.body)
        require_signature(request.headers.get("x-douyin-signature", ""), digest.hexdigest())
        item = json.loads(request.body)
        if item["event"] == "verify_webhook":
            return Received(body=encoded({"challenge": _content(item)["challenge"]}), mime="application/json")
        if item["event"] != "im_receive_msg" or item["to_user_id"] != self.config.open_id:
            return Received()
        return Received(require_recent([_message(item["from_user_id"], _content(item))]))

    async def _post(self, path: str, body: Mapping[str, Any], token: str = "", **query: str) -> Mapping[str, Any]:
        headers = JSON | ({"access-token": token} if token else {})
        request = Request("POST", URL(self.config.base_url) / path, self.config.timeout, headers, query, encoded(body))
        answer = (await exchange(self.wiring.http, request)).ok().json()
        with reading_answer():
            # Each API keeps its error in another place, as a number or as a string.
            places = filter(None, (answer.get("extra"), answer.get("data"), answer))
            codes = [int(it.get("error_code") or it.get("err_no") or 0) for it in places]
        if code := next(filter(None, codes), 0):
            raise Expired if code in _EXPIRED else coded(_CODES, code, "Douyin")
        return answer

    @property
    def _credentials(self) -> dict[str, str]:
        secret = self.config.webhook_secret.get_secret_value()
        return {"client_key": self.config.client_key, "client_secret": secret, "open_id": self.config.open_id}

    async def _new_token(self, _: Token | None) -> Token:
        answer = await self._post("oauth/business_token/", self._credentials | {"scope": _SCOPE})
        with reading_answer():
            return Token(str(answer["data"]["biz_token"]), time.time() + int(answer["data"]["biz_expires_in"]))

    async def _send(self, part: Outbound) -> str | None:
        if not {"msg_id", "conversation_id"} <= part.reply.keys():
            raise Failure("closed", "Douyin takes only an answer to a customer's message")
        content = {"msg_type": _TEXT, "text": {"text": part.text}}
        body = {**part.reply, "to_user_id": part.to.id, "scene": "im_reply_msg", "content": content}

        async def attempt(token: str) -> str | None:
            return (await self._post("im/send/msg/", body, token, open_id=self.config.open_id)).get("msg_id")

        credentials = (self.config.base_url, *self._credentials.values())
        return await authorised(self.wiring.tokens, credentials, self._new_token, attempt)

    async def check(self) -> None:
        await self._new_token(None)


def _content(item: Mapping[str, Any]) -> Any:
    """An object in some events, and a string of JSON in others."""
    return json.loads(item["content"]) if isinstance(item["content"], str) else item["content"]


def _message(sender: str, content: Mapping[str, Any]) -> Event:
    id, kind = content["server_message_id"], content["message_type"]
    names = (user.get("nick_name") for user in content.get("user_infos") or () if user["open_id"] == sender)
    common: dict[str, Any] = {
        "id": id,
        "party": Party(id=sender),
        "at": int(content["create_time"]) / 1000,
        "identity": Identity(name=next(names, None)),
        "reply": {"msg_id": id, "conversation_id": content["conversation_short_id"]},
    }
    if kind == "emoji":
        return Sticker(**common)
    card = (f"{field['label']}: {field['value']}" for field in content.get("card_data") or ())
    if text := content.get("text") or "\n".join(card):
        return Message(text=text, **common)
    return Message(media=(Media(kind=_MEDIA.get(kind, "other"), name=kind),), **common)


TYPES = [ChannelType("douyin_dm", "抖音私信", "Douyin direct messages", DouyinDm, DouyinDmConfig, "experimental")]
