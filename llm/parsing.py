"""Reading what a model wrote: its answer without its reasoning, and the JSON in it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import json_repair
import orjson

from domain.text import storable

_NAMES = r"(?:\w{1,12}:)?(?:think|thinking|thought|thoughts|reasoning|reflection|scratchpad)"
_TAG = re.compile(
    rf"(?P<opens><\s?{_NAMES}(?:\s[^<>]{{0,80}})?(?<!/)>|◁think▷|\[think\]|<\|begin_of_thought\|>|<\|channel\|>analysis)"
    rf"|(?P<closes><\s?/\s?{_NAMES}\s?>|◁/think▷|\[/think\]|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>)"
    rf"|<{_NAMES}\s?/>|</?answer>|<\|(?:begin|end)_of_solution\|>",
    re.IGNORECASE,
)
# A string is one token, so that braces in it do not count. One that is never closed runs to the end.
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}]', re.DOTALL)
_MAX_CANDIDATES = 16
# Repair takes quadratic time or worse on junk, and runs on the event loop.
_MAX_REPAIR_LENGTH = 2000
_MAX_REPAIR_BRACKETS = 32


def strip_reasoning(text: str) -> str:
    """The text outside reasoning tags.

    An unclosed tag hides the rest. A closing tag alone hides all before it: some chat templates write the
    opening tag into the prompt.
    """
    kept: list[str] = []
    position, inside = 0, False
    for tag in _TAG.finditer(text):
        if not inside and tag["closes"]:
            kept.clear()
        elif not inside:
            kept.append(text[position : tag.start()])
        inside = bool(tag["opens"] or (inside and not tag["closes"]))
        position = tag.end()
    answer = "".join(kept) + ("" if inside else text[position:])
    # Pieces that join into another tag leave no way to tell answer from reasoning.
    return "" if position and _TAG.search(answer) else answer.strip()


def scrubbed(value: Any) -> Any:
    """JSON data with every string in it made storable."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, dict):
        return {scrubbed(key): scrubbed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [scrubbed(item) for item in value]
    return value


def exact_object(text: str) -> dict[str, Any] | None:
    """The object if the whole text is one, else None. Nothing is repaired."""
    with suppress(ValueError, RecursionError):
        return _storable_object(json.loads(text, strict=False))
    return None


def json_object(text: str) -> dict[str, Any]:
    """The first JSON object in a model's answer, among fences or prose, mended if it is slightly broken."""
    candidates = list(islice(_outer_braces(strip_reasoning(text)), _MAX_CANDIDATES))
    for candidate in candidates:
        if found := exact_object(candidate):
            return found
    budget = _MAX_REPAIR_LENGTH
    for candidate in candidates:
        budget -= len(candidate)
        if budget >= 0 and (found := _repaired(candidate)):
            return found
    if any(exact_object(candidate) == {} for candidate in candidates):
        return {}
    raise ValueError("The answer holds no JSON object.")


def longest_object(text: str) -> dict[str, Any]:
    """The longest JSON object among fences or prose, if it is whole. For answers too long to mend by guessing."""
    found = exact_object(max(_outer_braces(text), key=len, default=""))
    if found is None:
        raise ValueError("it holds no complete JSON object")
    return found


def _outer_braces(text: str) -> Iterator[str]:
    """Each outermost pair of braces, so that part of a broken object is never taken for the whole."""
    end = 0
    while (start := text.find("{", end)) >= 0:
        depth, end = 0, len(text)
        for token in _JSON_TOKEN.finditer(text, start):
            depth += (token[0] == "{") - (token[0] == "}")
            if depth == 0:
                end = token.end()
                break
        yield text[start:end]


def _repaired(text: str) -> dict[str, Any] | None:
    if sum(map(text.count, "{[(")) <= _MAX_REPAIR_BRACKETS:
        with suppress(ValueError, RecursionError):
            return _storable_object(json_repair.loads(text, skip_json_loads=True))
    return None


def _storable_object(value: Any) -> dict[str, Any] | None:
    # The round trip turns NaN into null, and refuses the huge integers and deep nesting that storing would.
    with suppress(orjson.JSONEncodeError):
        return dict(orjson.loads(orjson.dumps(scrubbed(value)))) if isinstance(value, dict) else None
    return None
