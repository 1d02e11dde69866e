"""Just enough of the LangGraph API to hold a conversation. The SDK would take CPU from the servers under test."""

from dataclasses import dataclass, field
from typing import Any, Literal

import aiohttp
import orjson

Mode = Literal["wait", "stream"]
_EXCERPT = 200


class TurnFailed(Exception):
    """The server gave no answer."""


@dataclass(frozen=True)
class Server:
    name: str
    url: str
    key: str = field(default="", repr=False)


async def open_thread(session: aiohttp.ClientSession, server: Server) -> str:
    match _json(await _post(session, server, "/threads", {"metadata": {"contact_id": "demo"}})):
        case {"thread_id": str(thread)}:
            return thread
    raise TurnFailed("POST /threads gave no thread_id")


async def say(
    session: aiohttp.ClientSession, server: Server, thread: str, text: str, mode: Mode, assistant: str = "support"
) -> str:
    """Run one turn to its end, and return the last AI message."""
    run: dict[str, Any] = {"assistant_id": assistant, "input": {"messages": [{"role": "user", "content": text}]}}
    if mode == "stream":
        run["stream_mode"] = ["values"]
    body = await _post(session, server, f"/threads/{thread}/runs/{mode}", run)
    return _last_answer(_json(_last_values(body) if mode == "stream" else body))


async def _post(session: aiohttp.ClientSession, server: Server, path: str, body: dict[str, Any]) -> bytes:
    headers = {"Content-Type": "application/json"} | ({"x-api-key": server.key} if server.key else {})
    url = server.url.rstrip("/") + path
    try:
        async with session.post(url, data=orjson.dumps(body), headers=headers, allow_redirects=False) as response:
            content = await response.read()
    except (aiohttp.ClientError, TimeoutError) as error:
        raise TurnFailed(f"{type(error).__name__}: {error}") from None
    if not 200 <= response.status < 300:
        raise TurnFailed(f"HTTP {response.status}: {_excerpt(content)}")
    return content


def _last_values(stream: bytes) -> bytes:
    values = b""
    for event in stream.replace(b"\r\n", b"\n").split(b"\n\n"):
        fields = [line.partition(b":") for line in event.split(b"\n")]
        name = next((value.strip() for key, _, value in fields if key == b"event"), None)
        data = b"\n".join(value for key, _, value in fields if key == b"data")
        if name == b"error":
            raise TurnFailed(f"error event: {_excerpt(data)}")
        if name == b"values":
            values = data
    return values


def _last_answer(state: Any) -> str:
    match state:
        case {"__error__": error}:
            raise TurnFailed(f"the run failed: {error}")
        case {"messages": list(messages)}:
            for message in reversed(messages):
                if isinstance(message, dict) and message.get("type") == "ai":
                    return str(message.get("content"))
    raise TurnFailed("the state has no AI message")


def _json(content: bytes) -> Any:
    try:
        return orjson.loads(content)
    except orjson.JSONDecodeError:
        raise TurnFailed(f"not JSON: {_excerpt(content)!r}") from None


def _excerpt(content: bytes) -> str:
    return content[:_EXCERPT].decode(errors="replace").strip()
