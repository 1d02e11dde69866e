"""Laying a model's answer over a document. What it does not name stays, so a small change is a short answer."""

from collections.abc import Iterator
from typing import Any

from domain.changes import SECTIONS, Document
from domain.documents import plain
from domain.errors import Invalid
from graphs.check.findings import Finding, error
from llm.parsing import longest_object

LISTS = {section: key for section, (_, key) in SECTIONS.items()}
SETTINGS = ("name", "description", "persona", "default_worker", "stages")
_KNOWN = {*LISTS, *SETTINGS, "edges", "remove", "note"}


def answer_in(text: str) -> Document:
    """Raises ValueError. JSON that breaks off is never mended: half a sentence would reach customers."""
    answer = longest_object(text)
    if len(answer) == 1 and _KNOWN.isdisjoint(answer) and isinstance(inner := next(iter(answer.values())), dict):
        answer = inner
    if answer and _KNOWN.isdisjoint(answer):
        raise ValueError("its JSON holds no part of a workflow")
    try:
        return dict(plain(answer))
    except Invalid as fault:
        raise ValueError(str(fault)) from None


def patched(document: Document, answer: Document) -> Document:
    """A part replaces the one of its name. Edges replace those that leave the same node by the same exit."""
    result = without(document, answer) | {key: answer[key] for key in SETTINGS if answer.get(key) is not None}
    if isinstance(document.get("persona"), dict) and isinstance(answer.get("persona"), dict):
        result["persona"] = document["persona"] | answer["persona"]
    for section, key in LISTS.items():
        result[section] = [*{part[key]: part for part in (*parts(result, section), *parts(answer, section))}.values()]
    ways = [_way(edge) for edge in parts(answer, "edges")]
    result["edges"] = [*(edge for edge in parts(result, "edges") if _way(edge) not in ways), *parts(answer, "edges")]
    return result


def without(document: Document, answer: Document) -> Document:
    """Edges into a removed node stay, so that the check asks where they should lead now."""
    named = answer["remove"] if isinstance(answer.get("remove"), dict) else {}
    gone = {section: names for section, names in named.items() if isinstance(names, list)}
    cut = [(edge["from"], edge["to"]) for edge in parts(gone, "edges")]
    return {
        **document,
        **{
            section: [part for part in parts(document, section) if part[key] not in gone.get(section, ())]
            for section, key in LISTS.items()
        },
        "edges": [
            edge
            for edge in parts(document, "edges")
            if edge["from"] not in gone.get("nodes", ()) and (edge["from"], edge["to"]) not in cut
        ],
    }


def parts(document: Document, section: str) -> list[Document]:
    """Those that have a name, or for edges both ends."""
    given = document.get(section)
    return [part for part in given if _is_part(section, part)] if isinstance(given, list) else []


def left_out(answer: Document) -> Iterator[Finding]:
    """What `patched` could not take, which must not be lost in silence."""
    for section in (*LISTS, "edges"):
        given, keys = answer.get(section) or [], " and ".join(f"`{key}`" for key in _keys(section))
        if not isinstance(given, list) or len(parts(answer, section)) < len(given):
            yield error(None, section, "some of it was left out", f"send it as a list of objects, each with {keys}")
        names = [part[LISTS[section]] for part in parts(answer, section)] if section in LISTS else []
        if len(set(names)) < len(names):
            yield error(None, section, f"two have the same {keys}, and only the last was kept", "rename the other")


def _keys(section: str) -> tuple[str, ...]:
    return (LISTS[section],) if section in LISTS else ("from", "to")


def _is_part(section: str, part: Any) -> bool:
    return isinstance(part, dict) and all(isinstance(part.get(key), str) for key in _keys(section))


def _way(edge: Document) -> tuple[str, Any]:
    return edge["from"], edge.get("exit")
