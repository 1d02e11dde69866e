"""The langchain-openai model that carries requests. Importing it takes a second, so the gateway does so late."""

from contextlib import suppress
from typing import Any, Self

import aiohttp
import httpx2
import openai
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_openai.chat_models.base import BaseChatOpenAI
from langsmith.utils import tracing_is_enabled
from pydantic import SecretStr

from domain.errors import Invalid
from domain.models import ModelSpec, Scene
from llm.exchange import ModelFailure, Recording
from llm.profiles import endpoint_of
from llm.responses import RETRY_PAUSE, decoded, failure_of

# Left without a key, both libraries would take OPENAI_API_KEY from the environment.
_NO_KEY = "none"
# The transport lets aiohttp's own errors through when a peer speaks broken HTTP.
_CONNECTION_ERRORS = (openai.APIConnectionError, aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError)


def connection_pool() -> httpx2.AsyncClient:
    """To aiohttp a limit of 0 is no limit. Time-outs are the gateway's, and a prompt never follows a redirect."""
    limits = httpx2.Limits(max_connections=0, keepalive_expiry=30)
    return openai.DefaultAioHttpClient(limits=limits, timeout=None, follow_redirects=False)


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        # The library's own would pass the environment's OpenAI organisation and custom headers to any endpoint.
        return {"User-Agent": "lobster"}


class WireChat(BaseChatOpenAI):
    """Sends a request that is already in wire format, and returns the response body unvalidated.

    Converting messages to objects and back, transforming parameters and building response models would cost more
    than the HTTP exchange, and would lose `reasoning_content`.
    """

    @classmethod
    def of(cls, spec: ModelSpec, pool: httpx2.AsyncClient) -> Self:
        url, key = endpoint_of(spec), spec.api_key.get_secret_value().strip() or _NO_KEY
        if not (key.isascii() and key.isprintable()):
            raise Invalid(f"The api_key of the model {spec.model!r} has characters that a header cannot carry.")
        try:
            client = _Client(api_key=key, base_url=url, http_client=pool, max_retries=0, timeout=None)
        except httpx2.InvalidURL:
            raise Invalid(f"The base_url of the model {spec.model!r} is not a valid URL.") from None
        return cls(
            model=spec.model,
            base_url=url,
            api_key=SecretStr(key),
            # Given clients, the library builds none of its own.
            client=client,
            async_client=client,
            root_async_client=client,
            use_responses_api=False,
            disable_streaming=True,
            max_retries=0,
            cache=False,
            tags=["nostream"],
        )

    async def exchange(self, scene: Scene, payload: dict[str, Any], content: bytes) -> Any:
        """Send `content`, the encoded payload. LangChain's callbacks run only when there is a trace to feed."""
        if not tracing_is_enabled():
            return await self._complete(scene, content)
        sending = _Sending(scene, content)
        await self.ainvoke(payload["messages"], {"run_name": scene}, tools=payload.get("tools"), sending=sending)
        return sending.body

    async def transcribe(self, recording: Recording) -> Any:
        form = {"body": {"model": self.model_name}, "files": {"file": recording}}
        return await self._post("transcribe", "audio/transcriptions", "multipart/form-data", **form)

    async def _complete(self, scene: Scene, content: bytes) -> Any:
        return await self._post(scene, "chat/completions", "application/json", content=content)

    async def _agenerate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        sending: _Sending = kwargs["sending"]
        sending.body = await self._complete(sending.scene, sending.content)
        # This result only feeds the trace. What the library cannot read is for the gateway to judge.
        with suppress(Exception):
            if (result := self._create_chat_result(sending.body)).generations:
                return result
        return ChatResult(generations=[ChatGeneration(message=AIMessage(str(sending.body)))])

    async def _post(self, scene: Scene, path: str, mime: str, **sent: Any) -> Any:
        client: _Client = self.root_async_client
        headers: dict[str, str | openai.Omit] = {"X-Lobster-Scene": scene, "Content-Type": mime}
        if client.api_key == _NO_KEY:
            headers["Authorization"] = openai.omit
        try:
            # A relative URL would be parsed three times over.
            url = f"{self.openai_api_base}/{path}"
            response = await client.post(url, cast_to=httpx2.Response, options={"headers": headers}, **sent)
        except openai.APIStatusError as error:
            failure = failure_of(error.status_code, error.body, error.response.headers.get("retry-after", ""))
        except _CONNECTION_ERRORS:
            failure = ModelFailure("down", "the connection failed", outage=True, retry_in=RETRY_PAUSE)
        else:
            return decoded(response.content)
        # Raised out here so that the library's error, which quotes the provider, is not chained to it.
        raise failure


class _Sending:
    """Carries one exchange through `ainvoke`, which would copy plain arguments into the trace."""

    def __init__(self, scene: Scene, content: bytes) -> None:
        self.scene, self.content = scene, content
        self.body: Any = None
