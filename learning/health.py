"""How the nodes of a workflow have done lately, in the wording that they have now."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from domain.errors import NotFound
from domain.flatten import flatten
from domain.planted import texts_in
from graphs.snapshot import Published
from learning.context import Context
from learning.places import wording_of
from learning.weakness import Counts, Symptom, Weak, weak_ones
from storage import visits, workflows

WINDOW = timedelta(days=30) + visits.HORIZON
VERSIONS_BACK = 20

_SELLING = ("order_success", "appointment")
_ASKING = ("ai_chat", "collect_info", "survey")


async def counts_of(context: Context, published: Published) -> list[Counts]:
    if not (versions := await _unchanged_since(context, published)):
        return []
    rows = await visits.counted(context.db, published.id, versions, context.now - WINDOW, context.now)
    return [Counts.of(row) for row in rows]


def weak_in(published: Published, counts: list[Counts], wanted: Collection[Symptom]) -> list[Weak]:
    """A workflow that sells nothing has no conversion to raise, and a node that asks nothing no answer to wait for."""
    flat, document = flatten(published.workflow), published.workflow.document()
    types = {node.id: node.type for node in flat.nodes}
    sells = any(node.type in _SELLING for node in (*flat.nodes, *(task.action for task in flat.side_tasks)))

    def applies(node: str) -> set[Symptom]:
        asks = types[node] in _ASKING or any({"?", "？"} & {*text} for text in texts_in(wording_of(document, node)))
        symptoms = set(wanted) if asks else set(wanted) - {"reply_rate", "dwell"}
        return symptoms if sells and types[node] != "end" else symptoms - {"conversion"}

    return list(weak_ones(counts, applies))


async def _unchanged_since(context: Context, published: Published) -> dict[str, int]:
    """For each node that has wording, the version since which that has been the same."""
    document = published.workflow.document()
    current = {node.id: wording for node in published.workflow.nodes if (wording := wording_of(document, node.id))}
    since = dict.fromkeys(current, published.version)
    for version in range(published.version - 1, 0, -1)[:VERSIONS_BACK]:
        if not (unchanged := [node for node in current if since[node] == version + 1]):
            break
        earlier = (await workflows.version(context.db, published.id, version))["document"]
        for node in unchanged:
            with suppress(NotFound):
                since[node] -= wording_of(earlier, node) == current[node]
    return since
