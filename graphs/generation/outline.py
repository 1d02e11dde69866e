"""The document's format in a few lines for a model, read from the same models that check it."""

import re
from collections.abc import Collection
from datetime import time, timedelta
from decimal import Decimal
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import orjson
from pydantic import BaseModel, JsonValue

from domain.conditions import Condition
from domain.expressions import Expression
from domain.nodes import TYPES, AnyNode
from domain.nodes.base import GoalName, MultiRound, Node, VariableName, Waiting
from domain.wording import TemplateSource, Text
from domain.workflow import Workflow

# The prompt explains each of these once. A class stands for its subclasses, and the first match wins.
_WORDS: dict[type, str] = {
    Text: "text",
    Condition: "condition",
    Expression: "expression",
    TemplateSource: "template",
    GoalName: "goal",
    VariableName: "variable",
    timedelta: "duration",
    time: "time",
    bool: "boolean",
    int: "integer",
    Decimal: "number",
    str: "string",
}
_NOT_FOR_AUTHORS = {"slug", "document", "layout"}


def outline(node_types: Collection[str]) -> str:
    """One line for each kind of object. `?` marks an optional field."""
    lines, parts = [], list[type[BaseModel]]([Workflow, Node])
    for name in node_types:
        model = TYPES[name]
        traits = {"exits": _exits(model), "setbacks": _setbacks(model), "action": model.IS_ACTION}
        shown = " ".join(f"{trait}={_json(value)}" for trait, value in traits.items() if value)
        about = " ".join((model.__doc__ or "").split())
        lines.append(f"type={name}: {about} {_fields(model, parts, Node.model_fields)} {shown}".strip())
    # The list grows as parts name other parts.
    return "\n".join([*(f"{part.__name__} {_fields(part, parts)}" for part in parts), *lines])


def _exits(model: type[Node]) -> Collection[str]:
    try:
        return list(_sample(model).exits())
    except AttributeError:  # They depend on its fields, as its description says.
        return ()


def _setbacks(model: type[Node]) -> Collection[str]:
    return [way for way in _sample(model).setbacks() if way != "failed"]


def _sample(model: type[Node]) -> Node:
    return model.model_construct(**({"timeout": timedelta(hours=1)} if issubclass(model, Waiting) else {}))  # type: ignore[arg-type]


def _fields(model: type[BaseModel], parts: list[type[BaseModel]], inherited: Collection[str] = ()) -> str:
    hints, written = get_type_hints(model, include_extras=True), []
    for name, field in model.model_fields.items():
        if name in inherited or name in _NOT_FOR_AUTHORS:
            continue
        entry = f"{field.alias or name}{'' if field.is_required() else '?'}: {_type(hints[name], parts)}"
        if type(field.default) in (int, str) or field.default is True:
            entry += f" = {_json(field.default)}"
        # Every node that waits has these two, and the prompt explains them.
        is_common = issubclass(model, Node) and name in MultiRound.model_fields and name not in Node.model_fields
        written.append(f"{entry} ({field.description.rstrip('.')})" if field.description and not is_common else entry)
    return f"{{{'; '.join(written)}}}"


def _type(hint: Any, parts: list[type[BaseModel]]) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is AnyNode:
        return Node.__name__
    if hint in (JsonValue, Any):
        return "any"
    if origin is Annotated:
        markers = [word for extra in arguments[1:] if (word := _word(getattr(extra, "func", None)))]
        is_name = any(re.match(r"\^\[a-z\]", getattr(extra, "pattern", None) or "") for extra in arguments[1:])
        return markers[0] if markers else "name" if is_name else _type(arguments[0], parts)
    if origin in (Union, UnionType):
        return "|".join(dict.fromkeys(_type(each, parts) for each in arguments if each is not NoneType))
    if origin is Literal:
        return "|".join(map(_json, arguments))
    if origin in (tuple, list):
        return f"[{_type(arguments[0], parts)}]"
    if origin is dict:
        return f"{{{_type(arguments[0], parts)}: {_type(arguments[1], parts)}}}"
    if word := _word(hint):
        return word
    if hint not in parts:
        parts.append(hint)
    return str(hint.__name__)


def _word(kind: Any) -> str | None:
    word = next((word for each, word in _WORDS.items() if isinstance(kind, type) and issubclass(kind, each)), None)
    return f"goal<{'|'.join(kind.TYPES)}>" if word == "goal" and kind.TYPES else word


def _json(value: Any) -> str:
    return orjson.dumps(value).decode()
