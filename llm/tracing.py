"""A model call as a langchain-openai run, for LangSmith. Its import takes a second, so only tracing pays for it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_openai.chat_models.base import BaseChatOpenAI
from pydantic import SecretStr

from domain.models import Scene


class _Exchange:
    """Carries the call through `ainvoke`, which would copy plain arguments into the trace."""

    def __init__(self, send: Callable[[], Awaitable[Any]]) -> None:
        self.send = send
        self.body: Any = None


class _Traced(BaseChatOpenAI):
    """The request is in wire format already. Converting it would lose `reasoning_content`."""

    async def _agenerate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        exchange: _Exchange = kwargs["exchange"]
        exchange.body = await exchange.send()
        # This result only feeds the trace. What the library cannot read is for the gateway to judge.
        with suppress(Exception):
            if (result := self._create_chat_result(exchange.body)).generations:
                return result
        return ChatResult(generations=[ChatGeneration(message=AIMessage(str(exchange.body)))])


async def traced(scene: Scene, payload: dict[str, Any], send: Callable[[], Awaitable[Any]]) -> Any:
    """What `send` returns."""
    exchange = _Exchange(send)
    model = _Traced(
        model=payload["model"],
        # Given a key and clients, the library takes none from the environment and builds none.
        api_key=SecretStr("none"),
        client=exchange,
        async_client=exchange,
        use_responses_api=False,
        disable_streaming=True,
        cache=False,
        tags=["nostream"],
    )
    await model.ainvoke(payload["messages"], {"run_name": scene}, tools=payload.get("tools"), exchange=exchange)
    return exchange.body
