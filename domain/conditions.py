"""Conditions on a workflow's edges and nodes."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Literal, Self

import re2
from pydantic import BaseModel, ConfigDict, Field, GetJsonSchemaHandler, JsonValue, model_validator
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from domain.expressions import Expression, ExpressionError, evaluate, is_path, names
from domain.text import storable
from domain.values import as_number, contains, equal, order

Operator = Literal["eq", "ne", "gt", "ge", "lt", "le", "contains", "in", "between", "not_null", "empty", "regex"]

MAX_PATTERN = 500


@lru_cache(maxsize=256)
def _pattern(source: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.max_mem = 1 << 20
    try:
        return re2.compile(source, options)
    except re2.error as error:
        raise ValueError(f"`{source}` is not an RE2 pattern: {error.args[0].decode(errors='replace')}") from None


def _matches(actual: Any, pattern: str) -> bool:
    readable = isinstance(actual, str) or as_number(actual) is not None
    return readable and _pattern(pattern).search(storable(str(actual))) is not None


def _differs(actual: Any, value: Any) -> bool:
    alike = type(actual) is type(value) or order(actual, value) is not None
    return alike and not equal(actual, value)


_TESTS: dict[Operator, Callable[[Any, Any], bool]] = {
    "eq": equal,
    "ne": _differs,
    "gt": lambda actual, value: order(actual, value) == 1,
    "ge": lambda actual, value: order(actual, value) in (0, 1),
    "lt": lambda actual, value: order(actual, value) == -1,
    "le": lambda actual, value: order(actual, value) in (-1, 0),
    "contains": contains,
    "in": lambda actual, value: contains(value, actual),
    "between": lambda actual, ends: order(actual, ends[0]) in (0, 1) and order(actual, ends[1]) in (-1, 0),
    "not_null": lambda actual, _: actual is not None,
    "empty": lambda actual, _: (actual.strip() if isinstance(actual, str) else actual) in (None, "", [], {}),
    "regex": _matches,
}


class Condition(BaseModel):
    """One of: a comparison (field, op, value), all, any, not, or an expression. A bare string is an expression."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True)

    field: str | None = Field(None, description="The value to test, such as `goals.budget`.")
    op: Operator | None = None
    value: JsonValue = Field(None, description="A list for `in`; the two ends, both included, for `between`.")
    all: tuple["Condition", ...] | None = Field(None, min_length=1, max_length=50)
    any: tuple["Condition", ...] | None = Field(None, min_length=1, max_length=50)
    not_: "Condition | None" = Field(None, alias="not")
    expression: Expression | None = None

    def holds(self, values: Mapping[str, Any]) -> bool:
        """A comparison with a missing or unlike value is false, and so is an expression that fails."""
        if self.all:
            return all(part.holds(values) for part in self.all)
        if self.any:
            return any(part.holds(values) for part in self.any)
        if self.not_:
            return not self.not_.holds(values)
        try:
            actual = evaluate(self.field or self.expression or "", values)
        except ExpressionError:
            return False
        return _TESTS[self.op](actual, self.value) if self.op else bool(actual)

    def names(self) -> set[str]:
        """The dotted names that the condition reads, up to two parts."""
        if source := self.field or self.expression:
            return names(source)
        return {name for part in self.all or self.any or [self.not_] if part for name in part.names()}

    @model_validator(mode="before")
    @classmethod
    def _bare_expression(cls, data: Any) -> Any:
        return {"expression": data} if isinstance(data, str | bool) else data

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: CoreSchema, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        described = handler(schema)
        handler.resolve_ref_schema(described)["type"] = ["object", "string", "boolean"]
        return described

    @model_validator(mode="after")
    def _is_one_form(self) -> Self:
        if sum(form is not None for form in (self.field, self.all, self.any, self.not_, self.expression)) != 1:
            raise ValueError("a condition takes exactly one of `field`, `all`, `any`, `not` and `expression`")
        if (self.field is None) != (self.op is None) or (self.op is None and self.value is not None):
            raise ValueError("`field` needs an `op`, and `op` and `value` need a `field`")
        if self.field is not None and not is_path(self.field):
            raise ValueError(f"`{self.field}` is not a name such as goals.budget; use `expression` to calculate")
        if self.op:
            _check_value(self.op, self.value)
        return self


def _check_value(op: Operator, value: JsonValue) -> None:
    if op in ("not_null", "empty"):
        if value is not None:
            raise ValueError(f"`{op}` takes no `value`")
    elif value is None:
        raise ValueError(f"`{op}` needs a `value`; to test for a missing one, use `empty` or `not_null`")
    elif op in ("gt", "ge", "lt", "le") and order(value, value) is None:
        raise ValueError(f"`{op}` needs a number, a date or text as its `value`")
    elif op == "in" and not isinstance(value, list):
        raise ValueError("`in` needs a list as its `value`")
    elif op == "between" and not (isinstance(value, list) and len(value) == 2 and order(*value) in (-1, 0)):
        raise ValueError("`between` needs [low, high] as its `value`")
    elif op == "regex":
        if not isinstance(value, str) or len(value) > MAX_PATTERN:
            raise ValueError(f"`regex` needs a pattern of at most {MAX_PATTERN} characters as its `value`")
        _pattern(value)
