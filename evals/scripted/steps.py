"""What the scripted model is asked, and what it can be told to do about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias


def text_of(message: Mapping[str, Any]) -> str:
    content = message.get("content") or ""
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content if isinstance(part, dict))
    return str(content)


@dataclass(frozen=True, slots=True)
class Call:
    """One request, as it arrived. Header names match in any case."""

    scene: str | None
    body: dict[str, Any]
    headers: Mapping[str, str]

    @property
    def system(self) -> str:
        return "\n".join(text_of(message) for message in self.body["messages"] if message["role"] == "system")

    @property
    def user(self) -> str:
        """The last user message."""
        return next((text_of(message) for message in reversed(self.body["messages"]) if message["role"] == "user"), "")


@dataclass(frozen=True, slots=True)
class Say:
    """A chat completion. A tool call's arguments given as a string are sent as they are, so they can be broken."""

    text: str = ""
    tool_calls: Sequence[tuple[str, Mapping[str, Any] | str]] = ()
    reasoning: str | None = None
    delay: float = 0
    finish_reason: str | None = None


@dataclass(frozen=True, slots=True)
class Fail:
    """An error in OpenAI's envelope."""

    status: int
    message: str = "The request failed."
    code: str | int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Raw:
    """These bytes as the whole response body."""

    body: bytes
    status: int = 200


# A string is the answer's content, and a dict is sent as JSON content. None asks for the default behaviour.
Step: TypeAlias = str | dict[str, Any] | Say | Fail | Raw | Callable[[Call], "Step"] | None
