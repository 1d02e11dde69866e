"""The three ways in which a notice reaches staff: a WeCom group robot, a WeCom app message, and a signed webhook."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import orjson
from cachetools import TTLCache
from pydantic import Field
from standardwebhooks import Webhook
from yarl import URL

from channels.errors import Failure, reading_answer
from channels.exchange import JSON
from channels.signed import SigningSecret
from channels.wechat import codes
from domain.channels import Id
from domain.notices import NoticeTarget
from domain.outside.base import Request, Secret, Url
from tools.outside.http import Unanswered, fetch

SECONDS = 10
WECOM = "https://qyapi.weixin.qq.com"

# WeCom gives every caller the same token while it lasts, so each process can keep its own.
_TOKENS: TTLCache[tuple[str, ...], str] = TTLCache(1_000, ttl=3_600)


@dataclass(frozen=True, slots=True)
class Notice:
    id: str
    text: str
    data: Mapping[str, Any]
    members: Sequence[str]
    """The WeCom ids of those whom it concerns."""


class WecomRobot(NoticeTarget):
    type: Literal["wecom_robot"]
    key: Secret = Field(description="The `key` at the end of the group robot's webhook URL.")
    base_url: Url = WECOM

    async def send(self, notice: Notice, hosts: Collection[str]) -> None:
        body = {"msgtype": "text", "text": {"content": notice.text, "mentioned_list": notice.members}}
        codes.checked(await _wecom(self.base_url, "webhook/send", body, hosts, key=self.key.get_secret_value()))


class WecomApp(NoticeTarget):
    type: Literal["wecom_app"]
    corp_id: Id
    agent_id: int = Field(gt=0)
    secret: Secret
    base_url: Url = WECOM

    async def send(self, notice: Notice, hosts: Collection[str]) -> None:
        if not notice.members:
            raise Failure("refused", "Neither the assignee nor any manager has a wecom_id")
        # WeCom drops an equal message to the same members for half an hour, so a retry does not show twice.
        body = {"touser": "|".join(notice.members), "agentid": self.agent_id, "enable_duplicate_check": 1}
        body |= {"msgtype": "text", "text": {"content": notice.text}}
        secret = self.secret.get_secret_value()
        app = (self.base_url, self.corp_id, secret)
        for _ in range(2):
            if (token := _TOKENS.get(app)) is None:
                issued = await _wecom(self.base_url, "gettoken", None, hosts, corpid=self.corp_id, corpsecret=secret)
                with reading_answer():
                    token = _TOKENS[app] = str(codes.checked(issued)["access_token"])
            answer = await _wecom(self.base_url, "message/send", body, hosts, access_token=token)
            if answer.get("errcode") not in codes.EXPIRED:
                break
            _TOKENS.pop(app, None)
        codes.checked(answer)


class SignedWebhook(NoticeTarget):
    type: Literal["webhook"]
    url: Url
    secret: SigningSecret = Field(description="Signs as Standard Webhooks: whsec_ and Base64.")

    async def send(self, notice: Notice, hosts: Collection[str]) -> None:
        body, now = orjson.dumps({**notice.data, "text": notice.text}), datetime.now(UTC)
        signature = Webhook(self.secret.get_secret_value()).sign(notice.id, now, body.decode())
        signed = {"webhook-id": notice.id, "webhook-timestamp": str(int(now.timestamp()))}
        headers = JSON | signed | {"webhook-signature": signature}
        await _answer(Request("POST", URL(self.url), SECONDS, headers, body=body), hosts)


Target = Annotated[WecomRobot | WecomApp | SignedWebhook, Field(discriminator="type")]


TYPES: dict[str, type[WecomRobot | WecomApp | SignedWebhook]] = {
    "wecom_robot": WecomRobot,
    "wecom_app": WecomApp,
    "webhook": SignedWebhook,
}


async def _wecom(base_url: str, path: str, body: object, hosts: Collection[str], **query: str) -> dict[str, Any]:
    url = URL(base_url) / "cgi-bin" / path
    request = Request("POST", url, SECONDS, JSON, query, orjson.dumps(body))
    answer = await _answer(request if body else Request("GET", url, SECONDS, secret_query=query), hosts)
    with reading_answer():
        return {**orjson.loads(answer)}


async def _answer(request: Request, hosts: Collection[str]) -> bytes:
    try:
        response = await fetch(request, hosts, follow=False)
    except Unanswered as error:
        raise Failure("retry", f"No answer: {error}") from None
    if not 200 <= response.status < 300:
        raise Failure("retry", f"It answered HTTP {response.status}")
    return response.body
