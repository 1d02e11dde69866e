"""Reading JSON and YAML from outside: bounded, and with nothing that PostgreSQL cannot store."""

import codecs
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import takewhile
from typing import Any

import yaml

from domain import limits
from domain.errors import Invalid
from domain.text import storable

_TOO_DEEP = f"the document is nested more than {limits.JSON_DEPTH} levels deep"
# Only these plain scalars are not text. YAML 1.1 would also turn `no`, 0010, 21:00 and dates into other values.
_WORDS = {"": None, "~": None} | {
    spelled: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelled in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,99})")
_FRACTION = re.compile(r"-?(0|[1-9][0-9]*)\.[0-9]+(e[-+][0-9]{1,3})?")


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def read_json(data: bytes, pairs: Callable[[list[tuple[str, Any]]], Any] | None = None) -> Any:
    try:
        return plain(json.loads(data, object_pairs_hook=pairs))
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except ValueError as error:
        raise Invalid(f"this is not valid JSON: {error}") from None


def read_document(data: bytes) -> Any:
    """YAML or JSON. PyYAML cannot stand in for a JSON reader: it refuses tabs and splits escaped emoji."""
    if len(data) > limits.BODY_BYTES:
        raise Invalid(f"the document is larger than {limits.BODY_BYTES:,} bytes")
    if data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        return read_json(data, _without_repeats)
    try:
        return plain(_read_yaml(yaml.parse(data, yaml.CSafeLoader)))
    except yaml.reader.ReaderError as error:
        raise Invalid(f"the document is not plain UTF-8 text ({error.reason}); save it as UTF-8") from None
    except (yaml.YAMLError, ValueError) as error:
        raise Invalid(f"the document is not valid YAML: {' '.join(str(error).split())}") from None


def write_yaml(value: Any) -> str:
    """YAML that `read_document` reads back as the same JSON."""
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=120)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        raise Invalid(f"the key `{Counter(key for key, _ in pairs).most_common(1)[0][0]}` appears twice in one object")
    return mapping


def _read_yaml(events: Iterator[Any]) -> Any:
    """Built from the parser's events, because the C loader's own recursion has no limit and overflows the stack."""
    documents = [_value(next(events), events, 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    if len(documents) > 1:
        raise Invalid("the file holds several YAML documents; keep one")
    return documents[0] if documents else None


def _value(event: Any, events: Iterator[Any], depth: int) -> Any:
    if depth > limits.JSON_DEPTH:
        raise Invalid(_TOO_DEEP)
    if event.anchor:  # With aliases, a few lines expand to gigabytes.
        raise _at(event, "YAML anchors and aliases (`&name`, `*name`) are not supported; write the value out")
    if event.tag:
        raise _at(event, "YAML tags (`!name`) are not supported; put text that starts with `!` in quotes")
    if isinstance(event, yaml.ScalarEvent):
        return event.value if event.style else _scalar(event.value)
    members = takewhile(lambda member: not isinstance(member, yaml.CollectionEndEvent), events)
    if isinstance(event, yaml.SequenceStartEvent):
        return [_value(member, events, depth + 1) for member in members]
    mapping = {}
    for key in members:
        if isinstance(_value(key, events, depth + 1), dict | list):
            raise _at(key, "a key must be text; put a template that starts with `{{` in quotes")
        if key.value in mapping:
            raise _at(key, f"the key `{key.value}` appears twice")
        mapping[key.value] = _value(next(events), events, depth + 1)
    return mapping


def _scalar(text: str) -> Any:
    if _INTEGER.fullmatch(text):
        return int(text)
    # One with more digits than a float holds stays a decimal string.
    if _FRACTION.fullmatch(text) and Decimal(repr(float(text))) == Decimal(text):
        return float(text)
    return _WORDS.get(text, text)


def _at(event: Any, problem: str) -> Invalid:
    return Invalid(f"line {event.start_mark.line + 1}: {problem}")


def plain(value: Any, depth: int = 0) -> Any:
    """The value as storable JSON."""
    if depth > limits.JSON_DEPTH:
        raise Invalid(_TOO_DEEP)
    match value:
        case str():
            return storable(value)
        case dict():
            return {storable(str(key)): plain(item, depth + 1) for key, item in value.items()}
        case list():
            return [plain(item, depth + 1) for item in value]
        case float() if not math.isfinite(value):
            raise Invalid(f"`{value}` is not a number that JSON can hold")
        case int() if not -(2**63) <= value < 2**63:
            raise Invalid("an integer is too large for 64 bits; send it as a string")
    return value


def findings(errors: Iterable[Mapping[str, Any]]) -> list[str]:
    """Pydantic's errors as sentences that name the field."""
    lines, errors = [], list(errors)
    holders = {tuple(error["loc"][:end]) for error in errors for end in range(len(error["loc"]))}
    for error in errors:
        # Pydantic counts only a tuple's valid items, so it calls one whose items are wrong too short as well.
        if error.get("type") == "too_short" and tuple(error["loc"]) in holders:
            continue
        place = ".".join(str(part) for part in error["loc"] if part != "body")
        cause = error["msg"].removeprefix("Value error, ")
        lines.append(f"{place}: {cause}" if place else cause)
    return lines
