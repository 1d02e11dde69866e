"""What differs between two workflow documents, part by part."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import orjson

Document = dict[str, Any]

# Each list of parts: what one is called, and the field that identifies it.
SECTIONS = {
    "workers": ("worker", "name"),
    "goals": ("goal", "name"),
    "variables": ("variable", "name"),
    "intents": ("intent", "name"),
    "side_tasks": ("side_task", "name"),
    "nodes": ("node", "id"),
}


@dataclass(frozen=True, slots=True)
class FieldChange:
    """None stands for a field that is not set."""

    field: str
    before: Any
    after: Any


@dataclass(frozen=True, slots=True)
class Change:
    kind: str
    name: str | None
    change: Literal["added", "removed", "changed", "reordered"]
    fields: list[FieldChange]


def changes(before: Document, after: Document) -> Iterator[Change]:
    """Both are valid documents without their defaults."""
    old, new = ({key: doc[key] for key in doc if key not in (*SECTIONS, "edges", "layout")} for doc in (before, after))
    if fields := list(_fields(old, new)):
        yield Change("workflow", after["slug"], "changed", fields)
    for section, (kind, key) in SECTIONS.items():
        old, new = ({part[key]: part for part in doc.get(section, ())} for doc in (before, after))
        yield from _parts(kind, old, new)
        if section != "nodes":  # Edges, and not the list, put nodes in order.
            yield from _order(kind, None, old, new)
    old, new = _edges(before), _edges(after)
    for source in old | new:
        yield from _parts("edge", old[source], new[source])
        yield from _order("edge", source, old[source], new[source])


def _edges(document: Document) -> dict[str, Document]:
    """By the node that they leave, and then by a name such as `ask:timeout → nudge`."""
    edges: dict[str, Document] = defaultdict(dict)
    seen = Counter[str]()
    for edge in document.get("edges", ()):
        name = f"{edge['from']}{':' + edge['exit'] if 'exit' in edge else ''} → {edge['to']}"
        seen[name] += 1
        edges[edge["from"]][name if seen[name] == 1 else f"{name} ({seen[name]})"] = edge
    return edges


def _parts(kind: str, old: Document, new: Document) -> Iterator[Change]:
    for name in old | new:
        if fields := list(_fields(old.get(name, {}), new.get(name, {}))):
            yield Change(kind, name, "added" if name not in old else "changed" if name in new else "removed", fields)


def _order(kind: str, name: str | None, old: Document, new: Document) -> Iterator[Change]:
    if _shared(old, new) != _shared(new, old):
        yield Change(kind, name, "reordered", [FieldChange("order", list(old), list(new))])


def _shared(one: Document, other: Document) -> list[str]:
    return [key for key in one if key in other]


def _fields(old: Document, new: Document, prefix: str = "") -> Iterator[FieldChange]:
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict) and _shared(before, after) == _shared(after, before):
            yield from _fields(before, after, f"{prefix}{key}.")
        elif orjson.dumps(before) != orjson.dumps(after):  # To Python, 1 is true and keys have no order.
            yield FieldChange(prefix + key, before, after)
