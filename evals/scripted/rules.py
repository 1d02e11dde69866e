"""The requests that real providers refuse with a 400."""

from typing import Any

from evals.scripted.steps import text_of

_ROLES = ("system", "user", "assistant", "tool")
_RECORDINGS = ("flac", "mp3", "mp4", "mpeg", "mpga", "m4a", "ogg", "wav", "webm", "aac", "amr")


def recording_violation(form: dict[str, Any]) -> str | None:
    if not (form["model"] and form.get("file")):
        return "The body must be a form with a model and a file."
    if form["filename"].rpartition(".")[2] not in _RECORDINGS:
        return f"The file's name must end in one of {', '.join(_RECORDINGS)}."
    return None


def violation(body: Any, require_reasoning: bool) -> str | None:
    """Why a provider would refuse this request, or None."""
    if not isinstance(body, dict) or not body.get("model"):
        return "The body must be a JSON object that names a model."
    messages = body.get("messages")
    if not isinstance(messages, list) or not messages:
        return "messages must be a list that is not empty."
    if not all(isinstance(message, dict) and message.get("role") in _ROLES for message in messages):
        return f"Each message needs a role, one of {', '.join(_ROLES)}."
    if body.get("tools") == [] or ("tool_choice" in body and not body.get("tools")):
        return "tools must not be empty, and tool_choice needs tools."
    if body.get("response_format") == {"type": "json_object"} and not any(
        "json" in text_of(message).lower() for message in messages
    ):
        return "The messages must contain the word 'json' to use response_format json_object."
    return _tool_violation(messages, require_reasoning)


def _tool_violation(messages: list[dict[str, Any]], require_reasoning: bool) -> str | None:
    unanswered: list[str] = []
    for message in messages:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered:
                return "A tool result must follow the assistant message that called for it."
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            break
        elif calls := message.get("tool_calls"):
            if not isinstance(calls, list) or not all(map(_is_tool_call, calls)):
                return "Each tool call needs an id, a function name and its arguments as a string."
            unanswered = [call["id"] for call in calls]
            if len(set(unanswered)) < len(calls):
                return "Tool call ids must be unique."
            if require_reasoning and message.get("reasoning_content") is None:
                return "In thinking mode, reasoning_content must be sent back with its tool calls."
        elif message.get("content") is None:
            return "A message needs content or tool calls."
    return "Every tool call must be followed by its result." if unanswered else None


def _is_tool_call(call: Any) -> bool:
    match call:
        case {"id": str(identifier), "function": {"name": str(name), "arguments": str()}}:
            return bool(identifier and name)
    return False
