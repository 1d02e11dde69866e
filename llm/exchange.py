"""What is asked of a model, what comes back, and how it can fail."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from domain.models import ModelSpec, Scene

Cause = Literal["down", "slow", "nonsense", "refused"]


class Recording(NamedTuple):
    name: str
    data: bytes
    mime: str


@dataclass(frozen=True)
class Request:
    """Messages and tools are in OpenAI's wire format. `correction` joins the system message after a bad answer."""

    scene: Scene
    chain: tuple[ModelSpec, ...]
    messages: Sequence[dict[str, Any]]
    tools: Sequence[dict[str, Any]] = ()
    json: bool = False
    correction: str = ""
    recording: Recording | None = None
    """With one, the request is for its transcript, and has no messages."""


@dataclass(frozen=True)
class ToolCall:
    """`arguments` is None when the model wrote something other than a JSON object."""

    id: str
    name: str
    arguments: dict[str, Any] | None


@dataclass(frozen=True)
class Answer:
    """`message` goes back to the provider before tool results. It may hold reasoning, so it is never shown."""

    text: str
    tool_calls: tuple[ToolCall, ...]
    message: dict[str, Any]


class ModelFailure(Exception):
    """No usable answer. The message is for logs, and holds no key and nothing that a customer or model wrote.

    `outage` says that any other request would have failed too. `retry_in` is the pause in seconds before
    a retry, or None when a retry cannot help.
    """

    def __init__(self, cause: Cause, detail: str = "", *, outage: bool = False, retry_in: float | None = None):
        super().__init__(detail or cause)
        self.cause: Cause = cause
        self.outage = outage
        self.retry_in = retry_in


def unusable(detail: str) -> ModelFailure:
    return ModelFailure("nonsense", detail, retry_in=0)
