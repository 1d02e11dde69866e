"""A tenant's expressions: Python's syntax over plain JSON, with exact arithmetic.

The language has no loops, powers or repetition, and every value that an operation reads is charged
to a budget of steps. That bounds time and memory without a clock.
"""

import ast
import inspect
import operator
from collections.abc import Callable, Iterator, Mapping
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from typing import Any, Self

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from domain.functions import FUNCTIONS, MAX_TEXT, ExpressionError, number, shown
from domain.values import as_number, as_numbers, contains, equal, order, plain_number

__all__ = ["Expression", "ExpressionError", "evaluate", "is_path", "names"]

MAX_LENGTH = 1000
MAX_DEPTH = 50
MAX_STEPS = 50_000
_CHARS_PER_STEP = 10

_EXACT = Context(prec=28, Emax=27, Emin=-12)
_LITERALS = {"true": True, "false": False, "null": None}
_ARITHMETIC: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    # Decimal's own // and % round towards zero, which Python's do not.
    ast.FloorDiv: lambda a, b: a // b - (a % b * b < 0),
    ast.Mod: lambda a, b: a % b + b * (a % b * b < 0),
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: equal,
    ast.Is: equal,
    ast.NotEq: lambda a, b: not equal(a, b),
    ast.IsNot: lambda a, b: not equal(a, b),
    ast.Lt: lambda a, b: order(a, b) == -1,
    ast.LtE: lambda a, b: order(a, b) in (-1, 0),
    ast.Gt: lambda a, b: order(a, b) == 1,
    ast.GtE: lambda a, b: order(a, b) in (0, 1),
    ast.In: lambda a, b: contains(b, a),
    ast.NotIn: lambda a, b: not contains(b, a),
}


class Expression(str):
    """An expression known to be well formed. As a pydantic field, it is checked on load."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        checked = core_schema.no_info_after_validator_function(cls._checked, core_schema.str_schema())
        return core_schema.no_info_before_validator_function(_literal_source, checked)

    @classmethod
    def _checked(cls, source: str) -> Self:
        _parse(source)
        return cls(source)


def evaluate(source: str, values: Mapping[str, Any]) -> Any:
    """The expression's value as plain JSON. A missing name or key is None."""
    run = _Run(values)
    try:
        with localcontext(_EXACT):
            return _plain(run.charged(_parse(source)))
    except ArithmeticError:
        raise ExpressionError("a number or date is out of range") from None


def names(source: str) -> set[str]:
    """The dotted names that the expression reads, up to two parts."""
    return set(_names(_parse(source)))


def is_path(source: str) -> bool:
    """Whether the expression only names a value, as `vars.tours[0].name` does."""
    node = _parse(source)
    while isinstance(node, ast.Subscript):
        node = node.value
    return isinstance(node, ast.Name)


def _literal_source(value: Any) -> Any:
    return str(value).lower() if isinstance(value, int | float) else value


@lru_cache(maxsize=1024)
def _parse(source: str) -> ast.expr:
    if len(source) > MAX_LENGTH:
        raise ExpressionError(f"an expression can have at most {MAX_LENGTH} characters")
    line = " ".join(source.splitlines()).strip()
    try:
        tree = ast.parse(line, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ExpressionError(f"cannot read {line[:80]!r}: {getattr(error, 'msg', error)}") from None
    return _rebuilt(tree, line, 0)


def _rebuilt(node: ast.expr, line: str, depth: int) -> ast.expr:
    """A copy made only of what the language has, with exact numbers, and `a.b` as `a["b"]`."""
    if depth > MAX_DEPTH:
        raise ExpressionError(f"an expression can nest at most {MAX_DEPTH} deep")

    def part(child: ast.expr) -> ast.expr:
        return _rebuilt(child, line, depth + 1)

    match node:
        case ast.Constant(value=None | bool() | str()):
            return node
        case ast.Constant(value=int() | float() as value):
            # Read from the source, since a float has lost digits already.
            digits = str(value if isinstance(value, int) else ast.get_source_segment(line, node))
            exact: Any = Decimal(digits, Context(traps=[]))
            if exact.is_nan() or not _EXACT.Emin <= exact.adjusted() <= _EXACT.Emax:
                raise ExpressionError(f"the number {digits[:40]} is out of range")
            return ast.Constant(exact)
        case ast.Name(id=name):
            return ast.Constant(_LITERALS[name]) if name in _LITERALS else node
        case ast.Attribute(value=owner, attr=key):
            return ast.Subscript(part(owner), ast.Constant(key))
        case ast.Subscript(value=owner, slice=index):
            return ast.Subscript(part(owner), part(index))
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return ast.List([part(item) for item in items])
        case ast.Dict(keys=keys, values=items) if all(map(_is_text, keys)):
            return ast.Dict(keys, [part(item) for item in items])
        case ast.UnaryOp(op=ast.Not() | ast.USub() | ast.UAdd() as sign, operand=operand):
            return ast.UnaryOp(sign, part(operand))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
            return ast.BinOp(part(left), op, part(right))
        case ast.BoolOp(op=connective, values=items):
            return ast.BoolOp(connective, [part(item) for item in items])
        case ast.Compare(left=left, ops=ops, comparators=items):
            return ast.Compare(part(left), ops, [part(item) for item in items])
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            return ast.IfExp(part(test), part(body), part(otherwise))
        case ast.Call(func=ast.Name(id=name) as function, args=items, keywords=[]):
            _check_call(name, len(items))
            return ast.Call(function, [part(item) for item in items], [])
    raise ExpressionError(f"`{ast.get_source_segment(line, node)}` is not supported in an expression")


def _is_text(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _check_call(name: str, count: int) -> None:
    if name not in FUNCTIONS:
        raise ExpressionError(f"there is no function `{name}`; use one of {', '.join(FUNCTIONS)}")
    try:
        inspect.signature(FUNCTIONS[name]).bind(*range(count))
    except TypeError as error:
        raise ExpressionError(f"{name}(): {error}") from None


def _names(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=str(key))):
            yield f"{name}.{key}"
        case ast.Name(id=name):
            yield name
        case _:
            for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
                yield from _names(child)


class _Run:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values
        self._steps = 0

    def charged(self, node: ast.expr) -> Any:
        """The node's value, paid for by its size, for an operation that may read all of it."""
        value = self._value(node)
        self._charge(value, 0)
        return value

    def _charge(self, value: Any, depth: int) -> None:
        self._steps += 1 + (len(value) // _CHARS_PER_STEP if isinstance(value, str) else 0)
        if self._steps > MAX_STEPS or depth > MAX_DEPTH:
            raise ExpressionError("the expression works on too much data")
        if isinstance(value, list | tuple | Mapping):
            for item in (*value, *value.values()) if isinstance(value, Mapping) else value:
                self._charge(item, depth + 1)

    def _value(self, node: Any) -> Any:
        match node:
            case ast.Name():
                return self._values.get(node.id)
            case ast.Subscript():
                return _item(self._value(node.value), self._value(node.slice))
            case ast.List():
                return [self._value(item) for item in node.elts]
            case ast.Dict():
                return dict(zip(map(self._value, node.keys), map(self._value, node.values), strict=True))
            case ast.UnaryOp(op=ast.Not()):
                return not self._value(node.operand)
            case ast.UnaryOp():
                return number(self._value(node.operand)) * (-1 if isinstance(node.op, ast.USub) else 1)
            case ast.BinOp():
                return _calculate(type(node.op), self.charged(node.left), self.charged(node.right))
            case ast.BoolOp():
                for item in node.values:
                    if bool(value := self._value(item)) == isinstance(node.op, ast.Or):
                        break
                return value
            case ast.Compare():
                return self._compare(node)
            case ast.IfExp():
                return self._value(node.body if self._value(node.test) else node.orelse)
            case ast.Call(func=ast.Name(id=name)):
                return FUNCTIONS[name](*map(self.charged, node.args))
        return node.value

    def _compare(self, node: ast.Compare) -> bool:
        left = self.charged(node.left)
        for op, operand in zip(node.ops, node.comparators, strict=True):
            right = self.charged(operand)
            if not _COMPARISONS[type(op)](left, right):
                return False
            left = right
        return True


def _item(owner: Any, key: Any) -> Any:
    if isinstance(owner, Mapping) and isinstance(key, str):
        return owner.get(key)
    if (index := as_number(key)) is None:
        return None
    if isinstance(owner, list | tuple):
        return owner[int(index)] if -len(owner) <= index < len(owner) and index == int(index) else None
    return owner.get(str(plain_number(index))) if isinstance(owner, Mapping) else None


def _calculate(op: type, left: Any, right: Any) -> Any:
    if op is ast.Add and not as_numbers(left, right):
        if isinstance(left, list | tuple) and isinstance(right, list | tuple):
            return [*left, *right]
        if not (isinstance(left, str) and isinstance(right, str)):
            raise ExpressionError(f"cannot add {shown(left)} and {shown(right)}; use str() or coalesce()")
        return left + right
    a, b = number(left), number(right)
    if not b and op in (ast.Div, ast.FloorDiv, ast.Mod):
        raise ExpressionError("cannot divide by zero")
    return _ARITHMETIC[op](a, b)


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return plain_number(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, str) and len(value) > MAX_TEXT:
        raise ExpressionError(f"the result has more than {MAX_TEXT} characters")
    return value
