"""Pydantic's errors as findings, in the terms of the document that the author wrote."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from domain.nodes import TYPES
from domain.workflow import Workflow
from graphs.check.findings import Finding, error, suggestion, unknown

Path = tuple[str | int, ...]

_OWNERS = {"nodes": "id", "side_tasks": "name", "edges": "from"}
_MENDS = {
    "string_type": "write it as text, in quotes",
    "string_pattern_mismatch": "write it in that form, as in `ask_date`",
    "model_type": "write it as fields with values",
    "model_attributes_type": "write it as fields with values",
    "tuple_type": "write it as a list, in [brackets]",
    "string_too_long": "shorten it",
    "too_long": "shorten it",
    "too_short": "add to it",
}
_OPERATORS = {"=": "==", "===": "==", "!==": "!=", "&&": "and", "||": "or", "!": "not"}
# Quoted text is matched whole, so that no sign in it counts.
_SIGNS = re.compile(r"""'[^']*'|"[^"]*"|[<>!=]=*|&&|\|\|""")


def translated(document: Any, details: Sequence[ErrorDetails]) -> Iterator[Finding]:
    # A list is "too short" as well when its only item is wrong.
    parents = {detail["loc"][:length] for detail in details for length in range(len(detail["loc"]))}
    for detail in details:
        if detail["type"] != "too_short" or detail["loc"] not in parents:
            yield _finding(document, detail)


def _finding(document: Any, detail: ErrorDetails) -> Finding:
    loc, context = detail["loc"], detail.get("ctx", {})
    path = _written(document, loc)
    match detail["type"]:
        case "missing":
            return error(*_place(document, (*path, loc[-1])), "it is missing", f"add `{loc[-1]}`")
        case "extra_forbidden":
            return unknown(*_place(document, path), "field", str(loc[-1]), _fields(loc[:-1]), "remove it")
        case "union_tag_not_found":
            return error(*_place(document, (*path, "type")), "it is missing", "add a type, such as `message`")
        case "union_tag_invalid":
            place = _place(document, (*path, "type"))
            return unknown(*place, "node type", context["tag"], TYPES, "see /api/node-types")
        case "literal_error":
            allowed = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            given = str(detail["input"])[:100]
            return error(*_place(document, path), f"it cannot be `{given}`", suggestion(given, allowed))
    message = detail["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if message.startswith("cannot read") and (mend := _operators(detail["input"])):
        return error(*_place(document, path), message, mend)
    problem, _, mend = message.partition("; ")
    return error(*_place(document, path), problem, mend or _MENDS.get(detail["type"], "correct it"))


def _operators(source: Any) -> str:
    """The mend for an expression that has another language's operators, if it has any."""
    signs = dict.fromkeys(_SIGNS.findall(source)) if isinstance(source, str) else {}
    swaps = [f"`{_OPERATORS[sign]}` for `{sign}`" for sign in signs if sign in _OPERATORS]
    return f"write {', '.join(swaps)}" if swaps else ""


def _written(value: Any, loc: Path) -> Path:
    """The parts of a location that are in the document. Pydantic adds others, such as a union's tags."""
    path: list[str | int] = []
    tagged = None
    for part in loc:
        if isinstance(value, dict) and value is not tagged and part in TYPES and part == value.get("type"):
            tagged = value
        elif (isinstance(value, dict) and part in value) or (isinstance(value, list) and part in range(len(value))):
            path.append(part)
            value = value[part]  # type: ignore[index]
    return tuple(path)


def _place(document: Any, path: Path) -> tuple[str | None, str]:
    """The node and the field, with names in place of indexes wherever the document gives them."""
    node = None
    if len(path) > 1 and isinstance(path[1], int) and isinstance(item := document[path[0]][path[1]], dict):
        section = str(path[0])
        if isinstance(name := item.get(_OWNERS.get(section, "name")), str):
            if section in _OWNERS:
                node, path = name[:100], path if section == "edges" else path[2:]
            else:
                path = (section, name[:100], *path[2:])
    return node, ".".join(map(str, path))


def _fields(loc: Path) -> list[str]:
    """The fields of the model at a location."""
    models: list[type[BaseModel]] = [Workflow]
    for part in loc:
        if part in TYPES and len(models) > 1:
            models = [TYPES[str(part)]]
        elif fields := [f for model in models for name, f in model.model_fields.items() if part == (f.alias or name)]:
            models = list(_models(fields[0].annotation))
    return [field.alias or name for model in models for name, field in model.model_fields.items()]


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models(argument)
