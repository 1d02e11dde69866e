"""JSON Schemas from outside, made safe to validate with: linear-time patterns, no fetching, and a bounded size."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NoReturn

import orjson
from jsonschema_rs import Draft202012Validator, RegexOptions

from domain import limits
from domain.values import as_number

CONTACT_ID = "contact_id"
"""The parameter that only the run can fill."""

ARGUMENT_CHARS = 32_000
SCHEMA_BYTES = 32_000
SCHEMA_PARTS = 2_000
PATTERNS = 30
SHOWN_PROBLEMS = 5

# With any of these, the work of validating no longer follows from the schema's size.
_UNSUPPORTED = {"$id": str, "$dynamicRef": str, "unevaluatedProperties": dict | bool, "unevaluatedItems": dict | bool}


def checked_schema(schema: dict[str, Any]) -> dict[str, Any]:
    if schema.get("type") != "object":
        raise ValueError('the schema must have "type": "object"')
    if len(orjson.dumps(schema)) > SCHEMA_BYTES:
        raise ValueError(f"the schema is larger than {SCHEMA_BYTES:,} bytes")
    _validator(orjson.dumps(schema))
    return schema


def checked_arguments(schema: Mapping[str, Any], arguments: Any) -> dict[str, Any]:
    """Raises ValueError with what does not fit."""
    if not isinstance(arguments, dict):
        raise ValueError("the parameters must be a JSON object")
    if CONTACT_ID in arguments:
        raise ValueError(f"{CONTACT_ID} comes from the conversation, and cannot be given")
    if len(json.dumps(arguments, ensure_ascii=False)) > ARGUMENT_CHARS:
        raise ValueError(f"the parameters have more than {ARGUMENT_CHARS:,} characters")
    errors = islice(_validator(orjson.dumps(schema)).iter_errors(arguments), SHOWN_PROBLEMS)
    if problems := [f"{'.'.join(map(str, e.instance_path)) or 'parameters'}: {e.message[:200]}" for e in errors]:
        raise ValueError("; ".join(problems))
    return arguments


def fitted(schema: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Expressions' values as the schema types them. They give null for what is unknown, and decimals as text."""

    def fit(name: str, value: Any) -> Any:
        field = schema.get("properties", {}).get(name)
        wanted = field.get("type") if isinstance(field, dict) else None
        if (number := as_number(value)) is None or wanted not in ("string", "number", "integer"):
            return value
        if wanted == "string":
            return str(value)
        if number == int(number) and abs(number) < 2**63:
            return int(number)
        return float(number) if as_number(float(number)) == number else value

    return {str(name): fit(name, value) for name, value in values.items() if value is not None}


@lru_cache(maxsize=512)
def _validator(source: bytes) -> Draft202012Validator:
    schema = orjson.loads(source)
    schema.pop("$schema", None)
    parts = list(islice(_parts(schema, schema, 0), SCHEMA_PARTS + 1))
    if len(parts) > SCHEMA_PARTS:
        raise ValueError(f"the schema has more than {SCHEMA_PARTS:,} parts once its references are written out")
    if sum(map(_patterns, parts)) > PATTERNS:
        raise ValueError(f"the schema has more than {PATTERNS} patterns")
    try:
        return Draft202012Validator(
            schema, validate_formats=True, retriever=_never_fetch, pattern_options=RegexOptions(size_limit=500_000)
        )
    except Exception as error:
        raise ValueError(f"the schema is not valid: {str(error).splitlines()[0][:200]}") from None


def _parts(value: Any, root: dict[str, Any], depth: int) -> Iterator[Any]:
    if depth > limits.JSON_DEPTH:
        raise ValueError("the schema refers to itself, or is nested too deeply")
    yield value
    children = value if isinstance(value, list) else []
    if isinstance(value, dict):
        for keyword, kind in _UNSUPPORTED.items():
            if isinstance(value.get(keyword), kind):
                raise ValueError(f"`{keyword}` is not supported")
        children = list(value.values())
        if isinstance(reference := value.get("$ref"), str):
            children.append(_target(reference, root))
    for child in children:
        yield from _parts(child, root, depth + 1)


def _target(reference: str, root: dict[str, Any]) -> Any:
    match reference.split("/"):
        case ["#", "$defs" | "definitions" as place, name] if name.replace("-", "_").replace(".", "_").isidentifier():
            if isinstance(root.get(place), dict) and name in root[place]:
                return root[place][name]
    raise ValueError("a $ref must name one of the schema's own $defs")


def _patterns(part: Any) -> int:
    if not isinstance(part, dict):
        return 0
    by_name = part.get("patternProperties")
    return isinstance(part.get("pattern"), str) + (len(by_name) if isinstance(by_name, dict) else 0)


def _never_fetch(uri: str) -> NoReturn:
    raise ValueError("a schema cannot refer to another document")
