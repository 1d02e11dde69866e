"""Reading JSON and YAML from outside: bounded, and with nothing that PostgreSQL cannot store."""

import codecs
import json
import math
from collections.abc import Iterable, Mapping
from typing import Any

import yaml

from domain import limits
from domain.errors import Invalid
from domain.text import storable

_TOO_DEEP = f"the document is nested more than {limits.JSON_DEPTH} levels deep"


class _Loader(yaml.SafeLoader):
    """Refuses aliases, with which a few lines expand to gigabytes, and repeated keys, which lose a value."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise Invalid("YAML aliases (`*name`) are not supported; write the value out")
        return super().compose_node(parent, index)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise Invalid(f"line {key.start_mark.line + 1}: the key `{key.value}` appears twice")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_json(data: bytes) -> Any:
    try:
        return plain(json.loads(data))
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except ValueError as error:
        raise Invalid(f"this is not valid JSON: {error}") from None


def read_document(data: bytes) -> Any:
    """YAML or JSON. PyYAML cannot stand in for a JSON reader: it refuses tabs and splits escaped emoji."""
    if len(data) > limits.BODY_BYTES:
        raise Invalid(f"the document is larger than {limits.BODY_BYTES:,} bytes")
    if data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        return read_json(data)
    try:
        return plain(yaml.load(data, _Loader))
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except yaml.reader.ReaderError as error:
        raise Invalid(f"the document is not UTF-8 text ({error.reason}); save it as UTF-8") from None
    except (yaml.YAMLError, ValueError) as error:
        raise Invalid(f"the document is not valid YAML: {' '.join(str(error).split())}") from None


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
    lines = []
    for error in errors:
        place = ".".join(str(part) for part in error["loc"] if part != "body")
        cause = error["msg"].removeprefix("Value error, ")
        lines.append(f"{place}: {cause}" if place else cause)
    return lines
