"""Stand-ins for the values that only a turn under way has, in the shape that a template expects."""

import re
from collections.abc import Sequence
from typing import Any

MAX_DEPTH = 6
MAX_PATHS = 200

_LOOP = re.compile(r"\bfor\s+(\w+)\s+in\s+([\w.]+)")
_PATH = re.compile(r"(?<![\w.])(\w+(?:\.\w+)*)(\s*\|\s*(?:join|first|last)|\[\d)?")
_ITEM = "[]"


def blank(name: str, source: str) -> Any:
    """Lists have one item, and each text is its own path, such as `‹quote.lines.name›`."""
    items: dict[str, list[str]] = {}

    def resolved(path: str) -> list[str]:
        root, *rest = path.split(".")
        return [*items.get(root, [root]), *rest][:MAX_DEPTH]

    for item, path in _LOOP.findall(source):
        items[item] = [*resolved(path), _ITEM]
    used = (resolved(path) + [_ITEM] * bool(listed) for path, listed in dict.fromkeys(_PATH.findall(source)))
    return _shaped(name, [path[1:] for path in used if path[0] == name][:MAX_PATHS])


def _shaped(label: str, paths: Sequence[list[str]]) -> Any:
    below: dict[str, list[list[str]]] = {}
    for part, *rest in filter(None, paths):
        below.setdefault(part, []).append(rest)
    if _ITEM in below:
        return [_shaped(label, below[_ITEM])]
    return {part: _shaped(f"{label}.{part}", rest) for part, rest in below.items()} or f"‹{label}›"
