"""A WeChat Official Account, in safe mode only: in plain mode the signature does not cover the message."""

from collections.abc import Mapping, Sequence

from pydantic import Field

from channels.errors import reading_answer
from channels.registry import ChannelType
from channels.wechat.base import Wechat, WechatConfig
from channels.wechat.messages import moment, text_body, xml_message
from domain.channels import ContactChanged, Entered, Event, Id, Identity, Outbound, Party, Window
from domain.outside.base import Request, Url

GREETING = Window(seconds=60, messages=3)


class WechatOaConfig(WechatConfig):
    app_id: Id = Field(description="The account's AppID.")
    base_url: Url = "https://api.weixin.qq.com"


class WechatOa(Wechat[WechatOaConfig]):
    window = Window(seconds=48 * 3600, messages=5)

    @property
    def realm(self) -> str:
        return f"wechat:{self.config.app_id}"

    @property
    def _receiver(self) -> str:
        return self.config.app_id

    def _token_request(self) -> Request:
        # Unlike /token, this cancels no token that the business's other systems hold.
        credentials = {"appid": self.config.app_id, "secret": self.config.secret.get_secret_value()}
        return self._request("stable_token", {"grant_type": "client_credential", **credentials})

    def _handshake(self, query: Mapping[str, str]) -> bytes:
        self._verify(query, "signature")
        return query["echostr"].encode()

    def _events(self, xml: Mapping[str, str]) -> Sequence[Event]:
        if xml["MsgType"] != "event":
            return [xml_message(xml)]
        party, at, name = Party(id=xml["FromUserName"]), moment(xml["CreateTime"]), xml["Event"]
        id = f"{name}:{party.id}:{xml['CreateTime']}"
        if name in ("subscribe", "SCAN", "CLICK"):
            source = xml.get("EventKey", "").removeprefix("qrscene_")
            return [Entered(id=id, party=party, at=at, window=GREETING, source=source)]
        return [ContactChanged(id=id, party=party, at=at, change="removed")] if name == "unsubscribe" else []

    async def _send(self, part: Outbound) -> None:
        await self._call("message/custom/send", {"touser": part.to.id, **text_body(part.text)})

    async def identify(self, party: Party) -> Identity:
        found = await self._call("user/info", openid=party.id)
        with reading_answer():
            return Identity(name=found.get("nickname") or None, unionid=found.get("unionid") or None)

    async def check(self) -> None:
        await self._new_token(None)


TYPES = [ChannelType("wechat_oa", "微信公众号", "WeChat Official Account", WechatOa, WechatOaConfig)]
