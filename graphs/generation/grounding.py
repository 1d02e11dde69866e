"""Prices, links and policies that a model has made up.

A workflow's own words are sent as written and back later claims, so nothing downstream would catch them.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

import yaml

from domain.changes import Document
from domain.state import Act
from graphs.check.findings import Finding, error
from graphs.generation.patches import LISTS, parts
from guards.claims import Evidence, unsupported
from guards.figures import FigureKind, pattern, plain

# What customers say, what staff read, and what only steers the flow.
_NEVER_SAID = {
    *("intents", "keywords", "cues", "choices", "reason", "question", "done_when", "id", "name", "brand"),
    *("when", "until", "matching", "timeout", "duration", "after", "at", "pay_within", "valid_for"),
}
_PRINTED = re.compile(r"\{\{-?\s*(.*?)\s*-?\}\}", re.DOTALL)
_STATEMENT = re.compile(r"\{%.*?%\}", re.DOTALL)
_LITERAL = re.compile(r"""^\d[\d.]*$|(?<=['"])[^'"]+(?=['"])""")
_MEND = "leave it out, since the business did not give it; the catalogue and knowledge base supply such facts"


class Wording(NamedTuple):
    node: str | None
    field: str
    text: str


def invented(document: Document, given: Sequence[str], exempt: Collection[str]) -> Iterator[Finding]:
    """`given` is all that the operator wrote. A text that is `exempt` was not written by a model."""
    evidence, constants = Evidence(given, done=frozenset(get_args(Act))), _constants(document)
    allowed = {policy for source in given for policy in _policies(source)}
    for node, field, source in wordings(document):
        if source in exempt:
            continue
        text = _as_printed(source, constants)
        claims = {claim.text: claim.kind for claim in unsupported(text, evidence) if claim.kind in get_args(FigureKind)}
        if ".media." in f".{field}" and "{{" not in source and not any(source in each for each in given):
            claims = {source: "link"}
        for words, kind in claims.items():
            yield error(node, field, f"it states the {kind} `{words}`", _MEND)
        for policy, words in _policies(text).items():
            if policy not in allowed:
                yield error(node, field, f"it states a policy on {policy[0]}, `{words}`", _MEND)


def wordings(document: Document) -> Iterator[Wording]:
    """Every text that can reach a customer, itself or through a model."""
    yield from _texts(document.get("persona"), None, ("persona",))
    for section, key in LISTS.items():
        for part in parts(document, section) if section not in _NEVER_SAID else ():
            is_node = section in ("nodes", "side_tasks")
            yield from _texts(part, part[key] if is_node else None, () if is_node else (section, part[key]))


def _texts(value: Any, node: str | None, path: tuple[Any, ...]) -> Iterator[Wording]:
    if isinstance(value, str):
        yield Wording(node, ".".join(map(str, path)), value)
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        if key not in _NEVER_SAID or path[-1:] == ("segments",):
            yield from _texts(item, node, (*path, key))


def _constants(document: Document) -> dict[str, str]:
    """Variables that the document itself gives a value, so that `¥{{ vars.price }}` is read as the price it is."""
    values = [(each["name"], each.get("default")) for each in parts(document, "variables")]
    for node in (*parts(document, "nodes"), *(task.get("action") for task in parts(document, "side_tasks"))):
        match node:
            case {"variable": name, "value": value} | {"variable": name, "text": value}:
                values.append((name, value))
            case {"set": dict(assigned)}:
                values += assigned.items()
            case {"set": list(assigned)}:
                values += [(each.get("name"), each.get("value")) for each in assigned if isinstance(each, dict)]
    return {f"vars.{name}": str(value) for name, value in values if re.fullmatch(r"\d[\d.]*", str(value)) and value}


def _as_printed(source: str, constants: dict[str, str]) -> str:
    def printed(tag: re.Match[str]) -> str:
        return constants.get(tag[1]) or " ".join(_LITERAL.findall(tag[1])) or "_"

    return _PRINTED.sub(printed, _STATEMENT.sub(" ", source))


def _policies(text: str) -> dict[tuple[str, bool], str]:
    """By topic and whether it is denied, the words that state it."""
    table, found = _table(), {}
    for sentence in pattern("sentence").findall(plain(text)):
        for topic, wording in table["topics"].items():
            for match in re.finditer(wording, sentence):
                before = sentence[: match.start()]
                if not re.search(table["unasserted"], before):
                    found[topic, bool(re.search(table["denied"], before))] = match[0]
    return found


@cache
def _table() -> Any:
    return yaml.load(Path(__file__).with_name("policies.yaml").read_bytes(), yaml.CSafeLoader)
