"""Templates that tenants can edit: a subset of Jinja whose time and output are bounded."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from minijinja import Environment, TemplateError

from domain import limits
from domain.errors import Invalid

FUEL = 20_000
FILTERS = ("default", "first", "join", "last", "length", "lower", "trim", "upper")
STATEMENTS = ("if", "elif", "else", "endif", "for", "endfor")

_STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TAG = re.compile(rf"\{{([{{%])[-+]?((?:{_STRING}|[^'\"])*?)[-+]?[}}%]\}}", re.DOTALL)
_FILTER = re.compile(r"\|\s*(\w+)\s*(?:\((?:\"\"|\d+)?\))?")
# Fuel counts steps, not bytes. Without arithmetic, calls and assignment no step can build a large value.
_PLAIN = re.compile(r"(?:[\w\s.,<>=!\[\]]|\"\")*")


def environment(templates: Mapping[str, str]) -> Environment:
    return Environment(
        templates={name: "\n".join(map(_keeping_its_break, text.split("\n"))) for name, text in templates.items()},
        fuel=FUEL,
        debug=False,
        pycompat=False,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_escape_callback=lambda _name: False,
        finalizer=lambda value: "" if value is None else value,
    )


def _keeping_its_break(line: str) -> str:
    """`trim_blocks` is for lines of statements alone. After words, it would run the next line into them."""
    if not line.endswith("%}") or line.endswith(("-%}", "+%}")):
        return line
    words = _TAG.sub(lambda tag: "" if tag[1] == "%" else "words", line)
    return f"{line[:-2]}+%}}" if words.strip() and not words.endswith("%}") else line


class TemplateFailed(ValueError):
    pass


@lru_cache(maxsize=4096)
def _compiled(source: str) -> Environment:
    return environment({"template": source})


def render(source: str, values: Mapping[str, Any]) -> str:
    """Render a checked template from a workflow. A missing or null value prints as nothing."""
    try:
        text = _compiled(str(source)).render_template("template", **values).strip()
    except TemplateError as error:
        raise TemplateFailed(f"the template failed: {error.message}") from None
    if len(text) > limits.MESSAGE_CHARS:
        raise TemplateFailed(f"the template's output is longer than {limits.MESSAGE_CHARS:,} characters")
    return text


def tried(source: str, values: Mapping[str, Any]) -> str:
    """Render a checked edit once, for its author to see."""
    try:
        return environment({"template": source}).render_template("template", **values).strip()
    except TemplateError as error:
        raise Invalid(f"the template failed with these values: {error.message}") from None


def literal(text: str) -> str:
    """A template that prints this text."""
    return re.sub(r"\{(?=[{%#])", '{{ "{" }}', text)


def check(source: str, variables: Collection[str]) -> None:
    """Refuse a template that is broken, uses an unknown variable or steps outside the subset."""
    try:
        used = environment({}).undeclared_variables_in_str(source)
        environment({}).add_template("template", source)
    except TemplateError as error:
        raise Invalid(f"the template is not valid: {error.message}") from None
    for kind, body in _TAG.findall(source):
        _check_tag(kind, re.sub(_STRING, '""', body))
    if unknown := sorted(set(used) - set(variables)):
        raise Invalid(f"the template uses `{unknown[0]}`; its variables are: {', '.join(variables) or 'none'}")


def _check_tag(kind: str, body: str) -> None:
    if kind == "%" and body.split()[0] not in STATEMENTS:
        raise Invalid(f"`{body.split()[0]}` is not allowed in a template; use only {', '.join(STATEMENTS)}")
    filters = _FILTER.findall(body)
    if refused := [name for name in filters if name not in FILTERS]:
        raise Invalid(f"the filter `{refused[0]}` is not allowed; use only {', '.join(FILTERS)}")
    if filters.count("join") > (kind == "{") or not _PLAIN.fullmatch(_FILTER.sub("", body)):
        raise Invalid(f"`{body.strip()}` is not allowed: a template can print, compare and loop, but not compute")
