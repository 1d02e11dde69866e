"""Putting values into a request where `{name}` stands, so that no value can change the request's shape."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

import orjson
from pydantic import SecretStr
from yarl import URL

from domain.outside.base import header_value

Values = Mapping[str, Any]

PLACEHOLDERS = 200

_PLACEHOLDER = re.compile(r"\{([\w-]+)\}")
_URL = re.compile(r"(\w+://[^/?]+)([^?]*)\??(.*)")
_URL_SYNTAX = "/?:@!$&'()*+,;=%"


def names(template: Any) -> set[str]:
    found = _PLACEHOLDER.findall(orjson.dumps(template).decode())
    if len(found) > PLACEHOLDERS:
        raise ValueError(f"an endpoint can have at most {PLACEHOLDERS} placeholders")
    return set(found)


def in_url(template: str, query: Mapping[str, Any], values: Values) -> URL:
    origin, path, own_query = _URL.findall(template)[0]
    path, own_query = _quoted(path, values), _quoted(own_query, values)
    if any(unquote(segment) in (".", "..") for segment in path.split("/")):
        raise ValueError("`.` and `..` cannot be part of a path")
    pairs = [
        f"{quote(name, safe='')}={quote(_text(item), safe='')}"
        for name, value in _filled(query, values).items()
        for item in (value if isinstance(value, list) else [value])
    ]
    whole_query = "&".join(filter(None, [own_query, *pairs]))
    return URL(f"{URL(origin)}{path or '/'}{'?' if whole_query else ''}{whole_query}", encoded=True)


def in_body(template: Any, values: Values) -> bytes:
    return orjson.dumps(_filled(template, values))


def in_headers(templates: Mapping[str, SecretStr], values: Values) -> dict[str, str]:
    return {name: header_value(_in_text(secret.get_secret_value(), values)) for name, secret in templates.items()}


def _quoted(template: str, values: Values) -> str:
    parts = _PLACEHOLDER.split(template)
    # An empty segment would turn a request about one thing into a request about all of them.
    if missing := [name for name in parts[1::2] if not _text(values[name])]:
        raise ValueError(f"{missing[0]} is part of the URL, and has no value")
    return "".join(
        quote(_text(values[part]), safe="") if n % 2 else quote(part, safe=_URL_SYNTAX) for n, part in enumerate(parts)
    )


def _filled(template: Any, values: Values) -> Any:
    """A key whose whole value is a parameter that was not given is left out."""
    match template:
        case str():
            whole = _PLACEHOLDER.fullmatch(template)
            return values[whole[1]] if whole else _in_text(template, values)
        case list():
            return [_filled(item, values) for item in template]
        case dict():
            filled = {key: _filled(item, values) for key, item in template.items()}
            return {key: item for key, item in filled.items() if item is not None or template[key] is None}
    return template


def _in_text(template: str, values: Values) -> str:
    # Braces that name no parameter can be part of a secret.
    return _PLACEHOLDER.sub(lambda found: _text(values.get(found[1], found[0])), template)


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else orjson.dumps(value).decode()
