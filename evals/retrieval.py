"""Measures knowledge search on labelled questions: `python -m evals.retrieval DATA_FOLDER`.

A set is NAME.docs.jsonl (id, title, text) with NAME.queries.jsonl (query, and doc_id, null when no entry answers it).
Rows with a `tenant` are searched within that tenant. A set whose queries carry `answers` is one of passages, not a FAQ.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, NamedTuple

import numpy as np
import orjson
import typer

from domain.models import ModelSpec
from domain.times import system_clock
from llm.embeddings import BATCH, Embedder
from llm.exchange import ModelFailure
from tools.entries import Entries, Part, Stored
from tools.grams import Array, digest
from tools.knowledge import Knowledge
from tools.meaning import PIECE_CHARS, Neighbours, pieces, unit
from tools.vector_stores import MemoryStore

Row = dict[str, Any]

_UNSET: Row = {"similar": [], "approved": False, "ends": None, "attachment": None, "source": None}


class Outcomes(NamedTuple):
    """For each measure, whether each question that it counts was a success."""

    first: list[bool]  # in-scope questions
    top_three: list[bool]
    right: list[bool]  # confident answers, those to out-of-scope questions included
    answered: list[bool]  # in-scope questions that got a confident answer
    declined: list[bool]  # out-of-scope questions that got no hit at all


async def _knowledge(documents: Sequence[Row], embedder: Embedder | None) -> Knowledge:
    """What a server searches, without its database and its deadline for vectors."""
    part = Part([Stored(n, orjson.dumps(_UNSET | row)) for n, row in enumerate(documents)])
    entries = Entries([part], part.stamps)
    if embedder is None:
        return Knowledge(entries, system_clock)

    async def embed(texts: list[str]) -> Array:
        return unit(await embedder.embed(texts, lambda _used: None))

    async def near(query: str, _asker: object) -> Neighbours:
        return await store.nearest((await embed([query.strip()[:PIECE_CHARS]]))[0])

    store, texts = MemoryStore(), list(dict.fromkeys(chain(*map(pieces, entries))))
    for start in range(0, len(texts), BATCH):
        batch = texts[start : start + BATCH]
        await store.add(np.array(list(map(digest, batch))), await embed(batch))
    return Knowledge(entries, system_clock, near)


async def measure(documents: Sequence[Row], queries: Sequence[Row], embedder: Embedder | None = None) -> Outcomes:
    entries: dict[str | None, list[Row]] = defaultdict(list)
    for document in documents:
        entries[document.get("tenant")].append(document)
    tenants = {tenant: await _knowledge(entries[tenant], embedder) for tenant in {q.get("tenant") for q in queries}}
    first, top_three, right, answered, declined = outcomes = Outcomes([], [], [], [], [])
    for query in queries:
        result, wanted = await tenants[query.get("tenant")].find(query["query"], 3), query["doc_id"]
        found = [hit["id"] for hit in result.hits]
        if result.confident:
            right.append(found[0] == wanted)
        if wanted is None:
            declined.append(not found)
        else:
            first.append(wanted in found[:1])
            top_three.append(wanted in found)
            answered.append(result.confident)
    return outcomes


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def read_rows(path: Path) -> list[Row]:
    return [orjson.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def _print_row(name: str, cells: Sequence[str | float | None]) -> None:
    shown = (f"{cell:.1%}" if isinstance(cell, float) else cell or "-" for cell in cells)
    print(f"{name:<24}" + "".join(f"{cell:>11}" for cell in shown))


async def _report(folder: Path, names: Sequence[str], embedder: Embedder | None) -> None:
    _print_row("set", ("recall@1", "recall@3", "precision", "answered", "declined"))
    faqs = []
    try:
        for name in names:
            queries = read_rows(folder / f"{name}.queries.jsonl")
            outcomes = await measure(read_rows(folder / f"{name}.docs.jsonl"), queries, embedder)
            _print_row(name, [_mean(column) for column in outcomes])
            if not any("answers" in query for query in queries):
                faqs.append(outcomes)
    except ModelFailure as failure:
        raise typer.BadParameter(f"the embedding model failed: {failure}") from None
    finally:
        if embedder:
            await embedder.close()
    columns = list(zip(*faqs, strict=True))
    _print_row(f"mean of {len(faqs)} FAQ sets", [_mean([_mean(one) for one in column]) for column in columns])
    _print_row("FAQ questions pooled", [_mean(list(chain(*column))) for column in columns])


def main(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="Holds the labelled sets.")],
    model: Annotated[str | None, typer.Option(help="An embedding model. With none, search is lexical.")] = None,
    base_url: Annotated[str | None, typer.Option(help="Its OpenAI-compatible endpoint.")] = None,
    api_key: Annotated[str, typer.Option(envvar="OPENAI_API_KEY", show_default=False)] = "",
) -> None:
    """Print the recall of search on each set, and how often its confident answers are right."""
    names = sorted(path.name.removesuffix(".docs.jsonl") for path in folder.glob("*.docs.jsonl"))
    if not names:
        raise typer.BadParameter(f"{folder} has no *.docs.jsonl file")
    if missing := [name for name in names if not (folder / f"{name}.queries.jsonl").is_file()]:
        raise typer.BadParameter(f"{folder} has no {missing[0]}.queries.jsonl")
    if bool(model) != bool(base_url):
        raise typer.BadParameter("--model and --base-url go together")
    spec = model and ModelSpec.model_validate({"model": model, "base_url": base_url, "api_key": api_key})
    asyncio.run(_report(folder, names, Embedder(spec) if spec else None))


if __name__ == "__main__":
    typer.run(main)
