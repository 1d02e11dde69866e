"""The one way to ask a model: down a chain, each model with its deadline, one retry and a breaker."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeVar

import orjson
from langsmith.utils import tracing_is_enabled

from domain.errors import Invalid
from domain.models import ModelSpec, Scene, Usage
from llm.breaker import Breaker
from llm.endpoint import Endpoint
from llm.exchange import Answer, ModelFailure, Request, ToolCall, unusable
from llm.media import transcript_of, transcription_usage
from llm.parsing import scrubbed
from llm.payloads import payload_for
from llm.profiles import Profile, endpoint_of, profile_of
from llm.responses import answer_of, decoded, usage_of

__all__ = ["Answer", "Gateway", "Meter", "ModelFailure", "Request", "ToolCall", "endpoint_of"]

log = logging.getLogger(__name__)

T = TypeVar("T")
Meter = Callable[[Usage], None]

# A customer is waiting: past this, the next model is a better bet than a provider's Retry-After.
_MAX_RETRY_PAUSE = 2.0


@dataclass(frozen=True, slots=True)
class _Model:
    spec: ModelSpec
    profile: Profile
    endpoint: Endpoint


class Gateway:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._models: dict[ModelSpec, _Model] = {}
        self._breakers = defaultdict[tuple[ModelSpec, Scene | None], Breaker](lambda: Breaker(clock))

    def warm(self, specs: Iterable[ModelSpec]) -> None:
        """Import now what no customer should wait for. Raises Invalid for a spec that cannot work."""
        if tracing_is_enabled():
            import_module("llm.tracing")
        for spec in specs:
            self._model(spec)

    def healthy(self, chain: Sequence[ModelSpec]) -> bool:
        """Whether the chain has a first model, and its breaker is closed."""
        return bool(chain) and self._breaker(chain[0], "reply").closed

    async def ask(self, request: Request, meter: Meter) -> Answer:
        return await self.ask_for(request, meter, lambda answer: answer)

    async def ask_for(self, request: Request, meter: Meter, parse: Callable[[Answer], T]) -> T:
        """The first answer that `parse` takes without a ValueError. `meter` hears of the others too."""
        insist = not any(self._breaker(spec, request.scene).closed for spec in request.chain)
        failures: list[tuple[str, ModelFailure]] = []
        for spec in request.chain:
            try:
                model = self._model(spec)
            except Invalid as error:
                failures.append((spec.model, ModelFailure("down", str(error))))
                continue
            try:
                async with self._breaker(spec, request.scene).guard(insist):
                    return await _ask_model(model, request, meter, parse)
            except ModelFailure as failure:
                failures.append((spec.model, failure))
        raise _chain_failure(failures)

    async def close(self) -> None:
        models, self._models = self._models, {}
        self._breakers.clear()
        for model in models.values():
            await model.endpoint.close()

    def _breaker(self, spec: ModelSpec, scene: Scene) -> Breaker:
        # A chat model that cannot see, hear or write at length is not down for chat.
        return self._breakers[spec, scene if scene in ("vision", "transcribe", "generate") else None]

    def _model(self, spec: ModelSpec) -> _Model:
        if (model := self._models.get(spec)) is None:
            model = self._models[spec] = _Model(spec, profile_of(spec), Endpoint(spec))
        return model


async def _ask_model(model: _Model, request: Request, meter: Meter, parse: Callable[[Answer], T]) -> T:
    """One attempt and at most one more, both inside the model's deadline."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + model.spec.deadline
    try:
        async with asyncio.timeout_at(deadline):
            try:
                return await _attempt(model, request, meter, parse, correcting=False)
            except ModelFailure as first:
                if first.retry_in is None or first.retry_in > min(_MAX_RETRY_PAUSE, deadline - loop.time()):
                    raise
                await asyncio.sleep(first.retry_in)
                return await _attempt(model, request, meter, parse, correcting=first.cause == "nonsense")
    except TimeoutError:
        failure = ModelFailure("slow", f"no answer in {model.spec.deadline:g} s", outage=True)
    except ModelFailure as last:
        failure = last
    log.warning("The model %s failed in the scene %s: %s", model.spec.model, request.scene, failure)
    raise failure


async def _attempt(model: _Model, request: Request, meter: Meter, parse: Callable[[Answer], T], correcting: bool) -> T:
    if request.recording:
        body = decoded(await model.endpoint.transcribe(request.recording))
        meter(transcription_usage(body, model.spec))
        answer = transcript_of(body)
    else:
        answer = await _complete(model, request, meter, correcting)
    try:
        return parse(answer)
    except ValueError as error:
        # Only the type: a validation error quotes the answer.
        failure = unusable(f"the answer did not parse ({type(error).__name__})")
    raise failure


async def _complete(model: _Model, request: Request, meter: Meter, correcting: bool) -> Answer:
    payload = payload_for(request, model.spec, model.profile, correcting)
    try:
        content = orjson.dumps(payload)
    except orjson.JSONEncodeError:
        content = orjson.dumps(payload := scrubbed(payload))

    async def send() -> Any:
        return decoded(await model.endpoint.post(request.scene, "chat/completions", content))

    if tracing_is_enabled():
        from llm.tracing import traced

        body = await traced(request.scene, payload, send)
    else:
        body = await send()
    meter(usage_of(body, content, request.scene, model.spec))
    return answer_of(body, tools_offered=bool(request.tools))


def _chain_failure(failures: list[tuple[str, ModelFailure]]) -> ModelFailure:
    """A refusal outranks the other causes, because it will recur until the caller changes what it sends."""
    if not failures:
        return ModelFailure("down", "The chain has no model.")
    causes = [failure.cause for _, failure in failures]
    detail = "; ".join(f"{name}: {failure}" for name, failure in failures)
    return ModelFailure("refused" if "refused" in causes else causes[-1], detail)
