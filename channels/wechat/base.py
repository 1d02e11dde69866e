"""The callbacks, API calls and media of the whole WeChat family."""

import time
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import Field
from yarl import URL

from channels.base import Channel, Config, File, Received, Webhook, require_fresh, require_signature, shaped
from channels.errors import reading_answer
from channels.exchange import JSON, Answer, encoded, exchange, fetched
from channels.splitting import Limit
from channels.tokens import Expired, Token, authorised
from channels.wechat import codes, crypto
from domain.channels import Event, Id, Media
from domain.errors import Unauthorized
from domain.outside.base import Request, Secret, Url

AesKey = Annotated[Secret, shaped(r"[A-Za-z0-9+/]{43}", "an EncodingAESKey is 43 letters and digits")]


class WechatConfig(Config):
    secret: Secret = Field(description="The app's secret.")
    token: Secret = Field(description="The callback's Token.")
    aes_key: AesKey = Field(description="The callback's EncodingAESKey.")
    base_url: Url


C = TypeVar("C", bound=WechatConfig)


class Wechat(Channel[C]):
    limit = Limit(2048, "bytes")

    @property
    @abstractmethod
    def _receiver(self) -> str:
        """The CorpID or AppID."""

    @abstractmethod
    def _token_request(self) -> Request: ...

    @abstractmethod
    def _events(self, xml: Mapping[str, str]) -> Sequence[Event]: ...

    def _receive(self, request: Webhook) -> Received:
        query = request.query
        if request.method == "GET":
            return Received(body=self._handshake(query))
        return Received(self._events(crypto.fields(self._opened(query, crypto.ciphertext(request.body)))))

    def _handshake(self, query: Mapping[str, str]) -> bytes:
        """A callback is signed in the same way, so one that was overheard could be sent here to have it decrypted."""
        if b"<" in (echo := self._opened(query, query.get("echostr", ""))):
            raise Unauthorized("The handshake holds a message")
        return echo

    def _opened(self, query: Mapping[str, str], ciphertext: str) -> bytes:
        self._verify(query, "msg_signature", ciphertext)
        return crypto.decrypt(ciphertext, self.config.aes_key.get_secret_value(), self._receiver)

    def _verify(self, query: Mapping[str, str], name: str, *signed: str) -> None:
        timestamp, token = query.get("timestamp", ""), self.config.token.get_secret_value()
        require_signature(query.get(name, ""), crypto.signature(token, timestamp, query.get("nonce", ""), *signed))
        require_fresh(timestamp)

    def _request(self, path: str, body: Mapping[str, Any] | None = None, /, **query: str) -> Request:
        url, seconds = URL(self.config.base_url) / "cgi-bin" / path, self.config.timeout
        if body is None:
            return Request("GET", url, seconds, secret_query=query)
        return Request("POST", url, seconds, JSON, query, encoded(body))

    async def _call(self, path: str, body: Mapping[str, Any] | None = None, /, **query: str) -> Mapping[str, Any]:
        return (await self._answer(self._request(path, body, **query))).json()

    async def _answer(self, request: Request, file_limit: int | None = None) -> Answer:
        async def attempt(token: str) -> Answer:
            signed = replace(request, secret_query=request.secret_query | {"access_token": token})
            answer = (await exchange(self.wiring.http, signed, file_limit)).ok()
            if file_limit is None or not _is_file(answer):
                if (said := answer.json()).get("errcode") in codes.EXPIRED:
                    raise Expired
                codes.checked(said)
            return answer

        credentials = (self.config.base_url, self._receiver, self.config.secret.get_secret_value())
        return await authorised(self.wiring.tokens, credentials, self._new_token, attempt)

    async def _new_token(self, _: Token | None) -> Token:
        answer = codes.checked((await exchange(self.wiring.http, self._token_request())).ok().json())
        with reading_answer():
            return Token(str(answer["access_token"]), time.time() + answer["expires_in"])

    async def _download(self, media: Media, limit: int) -> File:
        answer = await self._answer(self._request("media/get", media_id=media.ref), limit)
        if not _is_file(answer):
            # An Official Account gives a video's address in place of the video.
            with reading_answer():
                request = Request("GET", URL(answer.json()["video_url"]), self.config.timeout)
            answer = await fetched(self.wiring.http, request, limit)
        return File(answer.body, answer.mime)


def _is_file(answer: Answer) -> bool:
    """An error comes with status 200 too."""
    return "Content-Disposition" in answer.headers or not answer.body.startswith(b"{")


class CorpConfig(WechatConfig):
    corp_id: Id = Field(description="The company's CorpID.")
    base_url: Url = "https://qyapi.weixin.qq.com"


Corporate = TypeVar("Corporate", bound=CorpConfig)


class Corp(Wechat[Corporate]):
    """A self-built app in WeCom."""

    @property
    def realm(self) -> str:
        return f"wecom:{self.config.corp_id}"

    @property
    def _receiver(self) -> str:
        return self.config.corp_id

    def _token_request(self) -> Request:
        return self._request("gettoken", corpid=self.config.corp_id, corpsecret=self.config.secret.get_secret_value())
