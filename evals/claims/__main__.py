"""`python -m evals.claims`: the claim check on its model-labelled sets."""

from collections import defaultdict
from typing import get_args

import typer

from evals.claims import SOUND, Case, SetName, cases


def main() -> None:
    """Print the false replies that were stopped, and the false alarms. Only tuning cases are ever shown."""
    for name in get_args(SetName):
        groups = defaultdict[str, list[Case]](list)
        for case in cases(name):
            groups[case.group].append(case)
        sound = groups.pop(SOUND)
        rows = {f"{group}, stopped": members for group, members in groups.items()}
        rows["all false replies, stopped"] = [case for members in groups.values() for case in members]
        rows["sound replies, false alarms"] = sound
        for label, members in rows.items():
            stopped = sum(case.is_stopped for case in members)
            typer.echo(f"{name:<10}{label:<30}{stopped:>4} / {len(members):<4}{stopped / len(members):>7.1%}")
    for case in cases("tuning"):
        if not case.is_judged_right:
            typer.echo(f"misjudged ({case.group}): {case.evidence.message} -> {case.reply}")


if __name__ == "__main__":
    typer.run(main)
