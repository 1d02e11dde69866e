"""How often the early draft is used, and what it wastes: `python -m evals.early_draft DATA_FOLDER`.

Each question goes to a new thread of a real server. The scripted router answers what the question's label calls for,
so this measures the rules' guess against the labels, and not against any real model.
"""

import asyncio
import random
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

import httpx
import orjson
import typer

from domain.tokens import tokens_in
from evals.retrieval import Row, read_rows
from evals.rig import Lobster, model_at, new_keys
from evals.scripted import Call, Say, ScriptedModel
from evals.scripted.default import default_step
from prompts.documents import built_in_workflow

ROUTING_SECONDS = 0.5
AT_ONCE = 16

# Model-labelled, from the workers' duties. Every other label is a question for `knowledge`.
_LABELS = {
    "order": "track_order ORDER_STATUS ORDER_QUERY DELAY_IN_PARCEL DELAY_IN_DELIVERY",
    "refund": "get_refund cancel_order CANCEL_ORDER REFUNDS_RETURNS_REPLACEMENTS RETURN_EXCHANGE REFUND_OF_ADDED_CASH "
    "REFUND_OF_WRONG_AMOUNT",
    "human": "contact_human_agent contact_customer_service complaint CHAT_WITH_AGENT CHAT_WITH_AN_AGENT",
}
_ROUTES = {label: route for route, labels in _LABELS.items() for label in labels.split()}


class Desk(NamedTuple):
    """A tenant's entries, and its questions with their routes."""

    entries: list[Row]
    questions: dict[str, str]


@dataclass
class Watch:
    """What the model was asked about one question."""

    route: str
    routed_at: float | None = None
    drafts: list[tuple[float, int]] = field(default_factory=list)
    tokens: int = 0

    def tally(self) -> Counter[str]:
        if self.routed_at is None:
            return Counter()  # A hard rule or fixed wording answered, with no model.
        early = [tokens for at, tokens in self.drafts if at < self.routed_at]
        is_used = bool(early) and len(self.drafts) == 1 and self.route != "human"
        wasted = 0 if is_used else sum(early)
        return Counter(routed=1, started=bool(early), used=is_used, wasted=wasted, tokens=self.tokens)


def desks_in(folder: Path, sample: int) -> dict[str, list[Desk]]:
    """A set of utterances has no entries, so search cannot help its guesses."""
    sets: dict[str, list[Desk]] = {}
    for path in sorted([*folder.glob("*.queries.jsonl"), *folder.glob("bitext*.utterances.jsonl")]):
        name, rows = path.name.partition(".")[0], read_rows(path)
        documents = read_rows(docs) if (docs := folder / f"{name}.docs.jsonl").exists() else []
        by_tenant: dict[str | None, dict[str, str]] = defaultdict(dict)
        for row in random.Random(0).sample(rows, min(sample, len(rows))):
            text, label = row.get("query") or row["text"], row.get("doc_id") or row.get("label")
            by_tenant[row.get("tenant")][text.strip()] = _ROUTES.get(label or "", "knowledge")
        sets[name] = [
            Desk([{"title": d["title"], "text": d["text"]} for d in documents if d.get("tenant") == tenant], questions)
            for tenant, questions in by_tenant.items()
        ]
    return sets


async def measure(lobster: Lobster, model: ScriptedModel, desk: Desk, assistant: str) -> Counter[str]:
    watches = {text: Watch(route) for text, route in desk.questions.items()}

    def answer(call: Call) -> Say | None:
        if call.scene not in ("understand", "reply") or (watch := watches.get(call.user)) is None:
            return None
        is_routing = call.scene == "understand"
        said = Say(f'{{"route": "{watch.route}"}}', delay=ROUTING_SECONDS) if is_routing else default_step(call)
        tokens = tokens_in(orjson.dumps([call.body["messages"], call.body.get("tools"), said.text]).decode())
        watch.tokens += tokens
        if is_routing:
            watch.routed_at = time.monotonic() + ROUTING_SECONDS
        elif call.body.get("tools") and call.body["messages"][-1]["role"] == "user":  # Not a later step or a redraft.
            watch.drafts.append((time.monotonic(), tokens))
        return said

    async def ask(admin: httpx.AsyncClient, text: str) -> None:
        run = {"assistant_id": assistant, "input": {"messages": [{"role": "user", "content": text}]}}
        async with room:
            (await admin.post("/runs/wait", json=run)).raise_for_status()

    model.always(None, answer)
    room = asyncio.Semaphore(AT_ONCE)
    async with lobster.http(await lobster.new_tenant()) as admin:
        (await admin.post("/api/workflows", json=built_in_workflow("travel").document())).raise_for_status()
        if desk.entries:
            (await admin.post("/api/knowledge/entries", json=desk.entries)).raise_for_status()
        (await admin.post("/api/knowledge/search", json={"query": "warm"})).raise_for_status()
        await asyncio.gather(*(ask(admin, text) for text in watches))
    return sum((watch.tally() for watch in watches.values()), Counter[str]())


def _print_row(name: str, cells: Sequence[object]) -> None:
    print(f"{name:<24}" + "".join(f"{cell!s:>16}" for cell in cells), flush=True)


def _print_tally(name: str, tally: Counter[str]) -> None:
    def share(part: str, whole: str) -> str:
        return f"{tally[part] / tally[whole]:.1%}" if tally[whole] else "-"

    shares = share("used", "routed"), share("used", "started"), share("wasted", "tokens")
    _print_row(name, (tally["routed"], *shares, tally["wasted"] // max(tally["routed"], 1)))


async def _report(sets: dict[str, list[Desk]], assistant: str) -> None:
    _print_row("set", ("routed turns", "used the draft", "guesses held", "tokens wasted", "wasted a turn"))
    total = Counter[str]()
    with TemporaryDirectory() as folder:
        async with (
            ScriptedModel(record=False) as model,
            Lobster(Path(folder), new_keys() | model_at(model.url)) as lobster,
        ):
            for name, desks in sets.items():
                tally = sum([await measure(lobster, model, desk, assistant) for desk in desks], Counter[str]())
                _print_tally(name, tally)
                total += tally
    _print_tally("all", total)


def main(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="Holds the labelled sets.")],
    sample: Annotated[int, typer.Option(min=1, help="Questions from each set, at most.")] = 400,
    assistant: Annotated[str, typer.Option(help="`support`, or `travel` for a workflow with nodes.")] = "support",
) -> None:
    """Print, for each set, how often a turn's draft had started before the router answered, and the waste."""
    if not (sets := desks_in(folder, sample)):
        raise typer.BadParameter(f"{folder} has no *.queries.jsonl file")
    asyncio.run(_report(sets, assistant))


if __name__ == "__main__":
    typer.run(main)
