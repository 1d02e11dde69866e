"""The body of a chat request, in the dialect of one provider."""

from collections.abc import Sequence
from typing import Any

from domain.models import ModelSpec, Scene
from llm.exchange import Request
from llm.profiles import Profile

# Far above any real answer. They bound the bill, and the wait, when a model repeats itself without end.
MAX_OUTPUT_TOKENS = 4096
_BY_SCENE: dict[Scene, int] = {"understand": 400, "generate": 8192}


def payload_for(request: Request, spec: ModelSpec, profile: Profile, correcting: bool) -> dict[str, Any]:
    messages = list(request.messages)
    if correcting and request.correction:
        messages = _corrected(messages, request.correction)
    if profile.wants_reasoning_back and spec.thinking and request.tools:
        # Stored history and other models in the chain have no reasoning to give back.
        messages = [{"reasoning_content": "", **m} if m["role"] == "assistant" else m for m in messages]

    payload = {"model": spec.model, "messages": messages, **profile.thinking.get(spec.thinking, {})}
    # Reasoning counts against the limit, so a thinking model keeps its provider's own.
    if not spec.thinking:
        payload[profile.token_limit_field] = _BY_SCENE.get(request.scene, MAX_OUTPUT_TOKENS)
    if request.tools:
        payload["tools"] = list(request.tools)
    json_mode = profile.json_mode and (profile.json_mode_while_thinking or not spec.thinking)
    if request.json and json_mode and _mentions_json(messages):
        payload["response_format"] = {"type": "json_object"}
    return payload


def _corrected(messages: list[dict[str, Any]], correction: str) -> list[dict[str, Any]]:
    match messages:
        case [{"role": "system", "content": str(prompt)} as system, *rest]:
            return [{**system, "content": f"{prompt}\n\n{correction}"}, *rest]
    return [{"role": "system", "content": correction}, *messages]


def _mentions_json(messages: Sequence[dict[str, Any]]) -> bool:
    """Providers refuse JSON mode for a prompt without the word."""
    return any("json" in str(message.get("content")).lower() for message in messages)
