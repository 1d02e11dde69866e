"""Turning whatever an endpoint sent into an answer, a usage record or a failure. No field is trusted."""

import json
import re
from typing import Any
from uuid import uuid4

import orjson

from domain.models import ModelSpec, Scene, Usage
from domain.text import storable
from llm.exchange import Answer, ModelFailure, ToolCall, unusable
from llm.parsing import exact_object, strip_reasoning
from llm.profiles import CUT_OFF_FINISHES, FILTER_ERROR, FILTERED_FINISHES, NO_BALANCE_ERROR

RETRY_PAUSE = 0.1
# These refusals are about the key, the account or the model's name. Other 4xx are about one request.
_OUTAGE_STATUSES = (401, 402, 403, 404, 405)
_TRANSIENT_STATUSES = (408, 429)
_LOGGABLE_CODE = re.compile(r"[A-Za-z_.]{1,50}|[0-9]{1,6}")
_NOT_IN_A_TOOL_NAME = re.compile(r"[^A-Za-z0-9_-]")
_MAX_CREDIBLE_TOKENS = 100_000_000
# About one token for a Chinese character or a short English word.
_BYTES_PER_TOKEN = 3.5
# With its prompt. A picture is billed by its area, and not by its bytes.
_PICTURE_TOKENS = 1_500


def decoded(raw: bytes) -> Any:
    """The body as JSON, else as text. The standard library reads the lone surrogates that orjson refuses."""
    text = raw.decode("utf-8-sig", errors="replace")
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return text


def failure_of(status: int, body: Any, retry_after: str = "") -> ModelFailure:
    """Classify an error. The provider's own message may quote the key or the prompt, so it is left out."""
    error = body.get("error") or body if isinstance(body, dict) else body
    fields = error if isinstance(error, dict) else {"message": error}
    code = str(fields.get("code") or "")
    described = f"{code} {fields.get('type')} {fields.get('message')}"
    detail = f"HTTP {status} ({code})" if _LOGGABLE_CODE.fullmatch(code) else f"HTTP {status}"
    if FILTER_ERROR.search(described):
        return ModelFailure("refused", f"{detail}, stopped by the content filter")
    if status == 402 or NO_BALANCE_ERROR.search(described):
        return ModelFailure("down", f"{detail}, no balance", outage=True)
    if status >= 500 or status in _TRANSIENT_STATUSES:
        pause = float(retry_after) if retry_after.isdecimal() else RETRY_PAUSE
        return ModelFailure("down", detail, outage=True, retry_in=pause)
    if status == 200:
        return unusable(f"{detail}, not a chat completion")
    return ModelFailure("down", detail, outage=status < 400 or status in _OUTAGE_STATUSES)


def answer_of(body: Any, tools_offered: bool) -> Answer:
    match body:
        case {"choices": [{"finish_reason": finish}, *_]} if finish in FILTERED_FINISHES:
            raise ModelFailure("refused", "the answer was stopped by the content filter")
        case {"choices": [{"finish_reason": finish}, *_]} if finish in CUT_OFF_FINISHES:
            raise unusable(f"the answer was cut off ({finish})")
        case {"choices": [{"message": dict(given)}, *_]}:
            pass
        case _:
            raise failure_of(200, body)

    text = strip_reasoning(_text_of(given.get("content")))
    calls = _tool_calls(given.get("tool_calls")) if tools_offered else ()
    if not text and not calls:
        raise ModelFailure("refused", "the model declined") if given.get("refusal") else unusable("an empty answer")
    message: dict[str, Any] = {"role": "assistant", "content": text or None}
    if calls:
        message["tool_calls"] = [_sendable(call) for call in calls]
    if isinstance(reasoning := given.get("reasoning_content"), str):
        message["reasoning_content"] = storable(reasoning)
    return Answer(text, calls, message)


def usage_of(body: Any, sent: bytes, scene: Scene, spec: ModelSpec) -> Usage:
    """The reported token counts, or an estimate for each that is missing."""
    fields = body if isinstance(body, dict) else {}
    reported = fields["usage"] if isinstance(fields.get("usage"), dict) else {}
    read, written = reported.get("prompt_tokens"), reported.get("completion_tokens")
    if not (type(read) is int and 0 < read < _MAX_CREDIBLE_TOKENS):
        read = _PICTURE_TOKENS if scene == "vision" else round(len(sent) / _BYTES_PER_TOKEN)
    if not (type(written) is int and 0 <= written < _MAX_CREDIBLE_TOKENS):
        written = round(len(_written(body).encode(errors="ignore")) / _BYTES_PER_TOKEN)
    cost = (read * spec.input_price + written * spec.output_price).scaleb(-6)
    return Usage(scene, spec.model, read, written, cost)


def _written(body: Any) -> str:
    match body:
        case {"choices": [{"message": dict(message)}, *_]}:
            return "".join(str(value) for key, value in message.items() if value and key != "role")
    return ""


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        parts = (part.get("text") for part in content if isinstance(part, dict) and part.get("type") == "text")
        return "".join(storable(part) for part in parts if isinstance(part, str))
    return storable(content) if isinstance(content, str) else ""


def _tool_calls(given: Any) -> tuple[ToolCall, ...]:
    calls: dict[str, ToolCall] = {}
    for call in given if isinstance(given, list) else ():
        match call:
            case {"function": {"name": str(name)} as function} if name := storable(name).strip():
                identifier = _text_of(call.get("id"))
                if not identifier or identifier in calls:
                    identifier = f"call_{uuid4().hex[:24]}"
                calls[identifier] = ToolCall(identifier, name, _arguments(function.get("arguments")))
            case _:
                raise unusable("a tool call without a name")
    return tuple(calls.values())


def _arguments(given: Any) -> dict[str, Any] | None:
    """Never repaired: an action must not run on a guess at what was meant."""
    if given is None or given == "":
        return {}
    return exact_object(storable(given) if isinstance(given, str) else json.dumps(given))


def _sendable(call: ToolCall) -> dict[str, Any]:
    name = _NOT_IN_A_TOOL_NAME.sub("_", call.name)[:64]
    arguments = orjson.dumps(call.arguments or {}).decode()
    return {"id": call.id, "type": "function", "function": {"name": name, "arguments": arguments}}
