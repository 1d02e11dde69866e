"""A tenant's JMESPath over an answer. The language can double its data at each step, so every step is paid for."""

from typing import Annotated, Any

import jmespath
import orjson
from jmespath.functions import Functions
from jmespath.visitor import Options, TreeInterpreter
from pydantic import AfterValidator, StringConstraints

from domain.documents import plain
from domain.errors import Invalid

RESULT_BYTES = 32_000
SEPARATOR_CHARS = 20

_BUDGET_BYTES = 20_000_000
_STEP_BYTES = 400


def extract(path: str, answer: Any) -> Any:
    """Raises ValueError, naming the cause and none of the data."""
    try:
        result = _Metered().visit(jmespath.compile(path).parsed, answer)
    except (ValueError, TypeError, ArithmeticError, RecursionError):
        raise ValueError(f"`{path}` does not fit the answer") from None
    except Invalid as error:
        raise ValueError(str(error)) from None
    return bounded(result)


def bounded(result: Any) -> Any:
    """The result as storable JSON, if it is small enough to keep in a conversation."""
    try:
        if len(orjson.dumps(result := plain(result))) > RESULT_BYTES:
            raise ValueError(f"the result is larger than {RESULT_BYTES:,} bytes; extract less")
    except (Invalid, TypeError) as error:
        raise ValueError(f"the result cannot be stored: {error}") from None
    return result


class _Functions(Functions):
    def call_function(self, function_name: str, resolved_args: Any) -> Any:
        # The one function whose result is the product of its arguments' sizes, and not at most their sum.
        if function_name == "join" and resolved_args and len(str(resolved_args[0])) > SEPARATOR_CHARS:
            raise Invalid(f"join's separator can have at most {SEPARATOR_CHARS} characters")
        return super().call_function(function_name, resolved_args)


class _Metered(TreeInterpreter):
    def __init__(self) -> None:
        super().__init__(Options(custom_functions=_Functions()))
        self._spent = 0

    def visit(self, node: Any, *args: Any, **kwargs: Any) -> Any:
        result = super().visit(node, *args, **kwargs)
        self._spent += _STEP_BYTES + len(orjson.dumps(result, default=lambda _expression: None))
        if self._spent > _BUDGET_BYTES:
            raise Invalid("the extraction works on too much data")
        return result


def _checked(path: str) -> str:
    try:
        jmespath.compile(path)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"this is not JMESPath: {str(error).splitlines()[0]}") from None
    return path


JmesPath = Annotated[str, StringConstraints(min_length=1, max_length=500), AfterValidator(_checked)]
