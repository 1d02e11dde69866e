"""Results as one HTML file, which has no script and loads nothing."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from minijinja import Environment

from domain.documents import write_yaml
from domain.evaluations import Groups, score_of, verdict

_ORDER = ("failed", "skipped", "passed")


def report(title: str, at: datetime, facts: Sequence[str], groups: Groups) -> str:
    sections = []
    for heading, scenarios in groups.items():
        shown = [
            {"status": verdict([each["status"] for each in attempts]), "attempts": attempts} for attempts in scenarios
        ]
        shown.sort(key=lambda scenario: _ORDER.index(str(scenario["status"])))
        sections.append({"heading": heading, "score": score_of(scenarios), "scenarios": shown})
    tokens = sum(record["tokens"] for scenarios in groups.values() for attempts in scenarios for record in attempts)
    # The name's ending is what turns escaping on.
    templates = {"report.html": Path(__file__).with_name("report.html").read_text("utf-8")}
    filters = {"yaml": write_yaml, "percent": lambda share: f"{share:.0%}"}
    return Environment(templates=templates, filters=filters, debug=False).render_template(
        "report.html",
        title=title,
        facts=[f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC", *facts, f"{tokens:,} tokens"],
        sections=sections,
    )
