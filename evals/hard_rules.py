"""How often the hard rules fire on public utterances: `python -m evals.hard_rules DATA_FOLDER`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from guards.hard_rules import HardRules

FALSE_ALARM_LIMIT = 0.005

Measure = Literal["recall", "false alarms"]


@dataclass(frozen=True)
class Sample:
    name: str
    measure: Measure
    texts: list[str]
    gated: bool = False


def _rows(folder: Path, name: str) -> list[dict[str, Any]]:
    path = folder / f"{name}.jsonl"
    if not path.is_file():
        raise typer.BadParameter(f"{path.name} is missing from {folder}")
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def samples(folder: Path) -> Iterator[Sample]:
    bitext = _rows(folder, "bitext_en.utterances")
    hint3 = _rows(folder, "hint3_handoff_en.utterances")
    clinc = _rows(folder, "clinc150_en.utterances")
    turns = [turn for dialogue in _rows(folder, "crosswoz_zh.dialogues") for turn in dialogue["turns"]]

    def texts(rows: list[dict[str, Any]], **wanted: str) -> list[str]:
        return [row["text"] for row in rows if wanted.items() <= row.items()]

    hand_offs = ("contact_human_agent", "complaint")
    for label in hand_offs:
        yield Sample(f"bitext {label}", "recall", texts(bitext, label=label))
    for origin in ("live", "authored"):
        yield Sample(f"hint3 human, {origin}", "recall", texts(hint3, label="human", origin=origin))
    yield Sample("CrossWOZ user turns", "false alarms", texts(turns, role="user"), gated=True)
    yield Sample("CLINC150", "false alarms", texts(clinc), gated=True)
    yield Sample("bitext other intents", "false alarms", [r["text"] for r in bitext if r["label"] not in hand_offs])
    # Many of these do ask to talk to staff, so their share of the row above is shown too.
    desk = "contact_customer_service"
    yield Sample(f"  of which {desk}", "false alarms", texts(bitext, label=desk))
    yield Sample("hint3 other", "false alarms", texts(hint3, label="other"))


def main(data_folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)]) -> None:
    """Print recall and false alarms. Exit with 1 if false alarms reach 0.5% on CrossWOZ or CLINC150."""
    rules = HardRules({})
    failed = False
    for sample in samples(data_folder):
        total = len(sample.texts)
        fired = sum(rules.check(text, handed_off=False, unresolved=0) is not None for text in sample.texts)
        rate = f"{fired / total:.2%}" if total else "no data"
        # An empty sample fails too: it proves nothing.
        over = sample.gated and fired >= FALSE_ALARM_LIMIT * total
        failed |= over
        typer.echo(f"{sample.name:<36}{sample.measure:<14}{fired:>5} / {total:<6}{rate:>8}{'  FAILED' if over else ''}")
    raise typer.Exit(int(failed))


if __name__ == "__main__":
    typer.run(main)
