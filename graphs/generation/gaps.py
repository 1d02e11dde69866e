"""Filling what a model left out: parts from the industry's pack, and prompts from the brand."""

import re
from collections.abc import Callable, Iterator

from domain.changes import SECTIONS, Document
from graphs.check import examine, parse
from graphs.generation.patches import LISTS, parts, patched
from prompts import templates
from prompts.catalogue import defaults

Plan = Callable[..., str]
"""Renders a catalogue entry for the brand."""

_MISSING = re.compile(r"there is no (?:[a-z ]+ )?(\w+) `(\w+)`")
_SECTION_OF = {kind: section for section, (kind, _) in SECTIONS.items()}


def filled(document: Document, pack: Document) -> tuple[Document, list[str]]:
    """The document, and the names of what it has gained."""
    whole = ["name", "workers", *(() if document.get("nodes") else ("nodes", "side_tasks", "stages"))]
    gained = [key for key in whole if pack.get(key) and not document.get(key)]
    document = document | {key: pack[key] for key in gained}
    if "nodes" in gained:
        document["edges"] = patched(pack, document)["edges"]
    if not document.get("default_worker") and (workers := [each["name"] for each in parts(document, "workers")]):
        document["default_worker"] = pack["default_worker"] if pack["default_worker"] in workers else workers[0]
    while found := dict.fromkeys(_borrowable(document, pack)):
        for section, name in found:
            document = _with_part(document, pack, section, name)
            gained.append(f"{section}.{name}")
    return document, gained


def _borrowable(document: Document, pack: Document) -> Iterator[tuple[str, str]]:
    """What the document refers to and lacks, and the pack has."""
    workflow, _ = parse(document)
    for finding in examine(workflow) if workflow else ():
        if missing := _MISSING.match(finding.problem):
            section, name = _SECTION_OF.get(missing[1], f"{missing[1]}s"), missing[2]
            if name in _names(pack, section) and name not in _names(document, section):
                yield section, name


def _names(document: Document, section: str) -> list[str]:
    if section in LISTS:
        return [part[LISTS[section]] for part in parts(document, section)]
    return list(document.get("stages", ())) if section == "stages" else []


def _with_part(document: Document, pack: Document, section: str, name: str) -> Document:
    if section == "stages":
        return document | {"stages": [*dict.fromkeys([*document.get("stages", pack["stages"][:1]), name])]}
    (part,) = (part for part in pack[section] if part[LISTS[section]] == name)
    is_drawn = section != "nodes" or any(edge["from"] == name for edge in parts(document, "edges"))
    onward = [] if is_drawn else [edge for edge in parts(pack, "edges") if edge["from"] == name]
    return document | {section: [*parts(document, section), part], "edges": [*parts(document, "edges"), *onward]}


def planned(document: Document, plan: Plan, start: Document) -> Document:
    """Every `ai_chat` has instructions, and so has every worker that was not there at the `start`."""

    def node(part: Document) -> Document:
        if part.get("type") != "ai_chat" or part.get("prompt"):
            return part
        aim = plan("generate.node_prompt", step=part.get("name") or part["id"], done_when=part.get("done_when"))
        return part | {"prompt": templates.literal(aim)}

    def worker(part: Document) -> Document:
        has_own = (
            part.get("prompt") or f"worker.{part['name']}" in defaults() or part["name"] in _names(start, "workers")
        )
        return part if has_own else part | {"prompt": plan("generate.worker_prompt")}

    nodes, workers = parts(document, "nodes"), parts(document, "workers")
    return document | {"nodes": [*map(node, nodes)], "workers": [*map(worker, workers)]}
