"""The short commands by which a customer steers a workflow: confirm, deny, cancel, skip and opt out."""

from functools import cache
from typing import Any, Literal, get_args

import re2

from domain.text import fold
from guards.phrases import expand, load_data, readings

# In order of precedence: 不要了，算了 cancels, and 好的，不用了 denies.
Command = Literal["opt_out", "cancel", "skip", "deny", "confirm"]


@cache
def _patterns() -> dict[str, Any]:
    data = load_data("repair.yaml")
    return {name: re2.compile(expand(pattern, data["terms"])) for name, pattern in data["patterns"].items()}


def command(text: str) -> Command | None:
    """The command, if the whole message is nothing else and is not a question."""
    patterns, typed = _patterns(), fold(text).strip()
    if "?" in typed:
        return None
    # Readings drop emoji, and a thumbs-up is assent.
    reading = readings(text)[0] or typed
    commands: tuple[Command, ...] = get_args(Command)
    found = next((name for name in commands if patterns[name].fullmatch(reading)), None)
    # Assent can spend money, so 好的… and 可以👎 are not enough.
    return None if found == "confirm" and patterns["doubt"].search(typed) else found


def is_explicit(confirmation: str) -> bool:
    """Whether a yes names what it is doing, as 好的 and "ok" do not."""
    return any(word in fold(confirmation) for word in ("确认", "确定", "下单", "confirm", "order", "go ahead"))
