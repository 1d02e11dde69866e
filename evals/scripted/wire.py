"""Steps as HTTP responses, in OpenAI's format."""

import json
import time
from collections.abc import Iterator
from typing import Any

from aiohttp import web

from evals.scripted.steps import Fail, Say

# Short enough to split a reasoning tag across chunks.
_CHUNK_LENGTH = 6


def failure(step: Fail) -> web.Response:
    kind = "server_error" if step.status >= 500 else "invalid_request_error"
    error = {"message": step.message, "type": kind, "param": None, "code": step.code}
    return web.json_response({"error": error}, status=step.status, headers=step.headers)


def completion(step: Say, body: dict[str, Any], number: int, request_bytes: int) -> web.Response:
    """The standard library encodes here, because orjson refuses the lone surrogates that a test may script."""
    message = _message(step, number)
    finish_reason = step.finish_reason or ("tool_calls" if step.tool_calls else "stop")
    read, written = request_bytes // 4 + 1, len(step.text) + len(step.reasoning or "") + 10 * len(step.tool_calls)
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    head = {"id": f"chatcmpl-{number}", "created": int(time.time()), "model": body["model"]}
    if not body.get("stream"):
        choice = {"index": 0, "message": message, "finish_reason": finish_reason}
        return web.json_response({**head, "object": "chat.completion", "choices": [choice], "usage": usage})

    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in _deltas(message)
    ]
    chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": finish_reason}]})
    if (body.get("stream_options") or {}).get("include_usage"):
        chunks.append({"choices": [], "usage": usage})
    events = [json.dumps({**head, "object": "chat.completion.chunk", **chunk}) for chunk in chunks]
    stream = "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])
    return web.Response(text=stream, content_type="text/event-stream")


def _message(step: Say, number: int) -> dict[str, Any]:
    message: dict[str, Any] = {"role": "assistant", "content": step.text}
    if step.reasoning is not None:
        message["reasoning_content"] = step.reasoning
    if step.tool_calls:
        message["content"] = step.text or None
        message["tool_calls"] = [
            {
                "id": f"call_{number}_{index}",
                "type": "function",
                "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
            }
            for index, (name, given) in enumerate(step.tool_calls)
        ]
    return message


def _deltas(message: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield {"role": "assistant", "content": ""}
    for key in ("reasoning_content", "content"):
        text = message.get(key) or ""
        for start in range(0, len(text), _CHUNK_LENGTH):
            yield {key: text[start : start + _CHUNK_LENGTH]}
    for index, call in enumerate(message.get("tool_calls", ())):
        yield {"tool_calls": [{"index": index, **call}]}
