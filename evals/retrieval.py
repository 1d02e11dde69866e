"""Measures lexical search on labelled questions: `python -m evals.retrieval DATA_FOLDER`.

A set is NAME.docs.jsonl (id, title, text) with NAME.queries.jsonl (query, and doc_id, null when no entry answers it).
Rows with a `tenant` are searched within that tenant. A set whose queries carry `answers` is one of passages, not a FAQ.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, NamedTuple

import orjson
import typer

from tools.lexical import LexicalIndex
from tools.questions import Document

Row = dict[str, Any]


class Outcomes(NamedTuple):
    """For each measure, whether each question that it counts was a success."""

    first: list[bool]  # in-scope questions
    top_three: list[bool]
    right: list[bool]  # confident answers, those to out-of-scope questions included
    answered: list[bool]  # in-scope questions that got a confident answer
    declined: list[bool]  # out-of-scope questions that got no hit at all


def measure(documents: Sequence[Row], queries: Sequence[Row]) -> Outcomes:
    entries: dict[str | None, list[Row]] = defaultdict(list)
    for document in documents:
        entries[document.get("tenant")].append(document)
    indexes = {
        tenant: LexicalIndex([Document(row["title"], row["text"]) for row in entries[tenant]])
        for tenant in {query.get("tenant") for query in queries}
    }
    first, top_three, right, answered, declined = outcomes = Outcomes([], [], [], [], [])
    for query in queries:
        tenant, wanted = query.get("tenant"), query["doc_id"]
        ranking = indexes[tenant].search(query["query"], 3)
        found = [entries[tenant][position]["id"] for position, _ in ranking.hits]
        if ranking.confident:
            right.append(found[0] == wanted)
        if wanted is None:
            declined.append(not found)
        else:
            first.append(wanted in found[:1])
            top_three.append(wanted in found)
            answered.append(ranking.confident)
    return outcomes


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _read(path: Path) -> list[Row]:
    return [orjson.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def _print_row(name: str, cells: Sequence[str | float | None]) -> None:
    shown = (f"{cell:.1%}" if isinstance(cell, float) else cell or "-" for cell in cells)
    print(f"{name:<24}" + "".join(f"{cell:>11}" for cell in shown))


def main(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="Holds the labelled sets.")],
) -> None:
    """Print the recall of lexical search on each set, and how often its confident answers are right."""
    names = sorted(path.name.removesuffix(".docs.jsonl") for path in folder.glob("*.docs.jsonl"))
    if not names:
        raise typer.BadParameter(f"{folder} has no *.docs.jsonl file")
    if missing := [name for name in names if not (folder / f"{name}.queries.jsonl").is_file()]:
        raise typer.BadParameter(f"{folder} has no {missing[0]}.queries.jsonl")
    _print_row("set", ("recall@1", "recall@3", "precision", "answered", "declined"))
    faqs = []
    for name in names:
        queries = _read(folder / f"{name}.queries.jsonl")
        outcomes = measure(_read(folder / f"{name}.docs.jsonl"), queries)
        _print_row(name, [_mean(column) for column in outcomes])
        if not any("answers" in query for query in queries):
            faqs.append(outcomes)
    columns = list(zip(*faqs, strict=True))
    _print_row(f"mean of {len(faqs)} FAQ sets", [_mean([_mean(one) for one in column]) for column in columns])
    _print_row("FAQ questions pooled", [_mean(list(chain(*column))) for column in columns])


if __name__ == "__main__":
    typer.run(main)
