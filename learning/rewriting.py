"""Three rewrites of a weak node's wording, best first."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

from domain.text import Language
from domain.wording import Text
from graphs.snapshot import Published
from learning.context import Context
from learning.health import WINDOW
from learning.kinds.wording import SegmentWording, Wording
from learning.places import AIM, wording_of
from learning.vetting import is_faithful, quotable
from learning.weakness import Weak
from llm.gateway import ModelFailure
from storage import segments, visits
from storage.database import Row

REWRITES = 3
ANSWERS_SHOWN = 20


async def rewrites(context: Context, published: Published, weak: Weak, earlier: Sequence[Row]) -> list[Wording]:
    """`earlier` are the node's past patches. Raises ModelFailure when no model has a usable rewrite."""
    workflow, node, segment = published.workflow, weak.counts.node, weak.counts.segment
    current = {
        field: _for_audience(Text.model_validate(text), segment)
        for field, text in wording_of(workflow.document(), node).items()
        if not (segment and field == AIM)
    }
    tried = [
        {"wording": option.get("wording"), "status": patch["status"], "reason": patch["reason"]}
        for patch in earlier
        if patch["status"] in ("rejected", "lost", "rolled_back")
        for option in (patch["options"] if patch["status"] == "rejected" else [patch["options"][patch["chosen"]]])
    ]
    condition = (await segments.load(context.db)).get(segment or "")
    material = {
        "workflow": workflow.model_dump(include={"name", "description", "persona"}),
        "node": {"id": node, "type": next(each.type for each in workflow.nodes if each.id == node)},
        "segment": condition and {"name": segment, "when": condition.model_dump(mode="json", exclude_none=True)},
        "wording": _dumped(current),
        "symptoms": weak.symptoms,
        "counts": weak.counts.shown(),
        "answers": quotable(
            await visits.answers_to(context.db, published.id, node, context.now - WINDOW, ANSWERS_SHOWN)
        ),
        "tried": tried,
    }

    def parse(answer: dict[str, Any]) -> list[Row]:
        usable: list[Row] = []
        for rewrite in answer["rewrites"] if isinstance(answer.get("rewrites"), list) else ():
            with suppress(ValueError):
                wording = _dumped(_faithful(rewrite, current))
                if wording and wording not in (*usable, *(each["wording"] for each in tried)):
                    usable.append(wording)
        if not usable:
            raise ValueError("no rewrite is usable")
        return usable[:REWRITES]

    found = await context.ask("learn.rewrite", material, parse, rules=(await context.tenant()).guidance)
    kind, audience = (SegmentWording, {"segment": segment}) if segment else (Wording, {})
    return [
        kind.model_validate({"workflow": workflow.slug, "node": node, "wording": wording, **audience})
        for wording in await _best_first(context, material, found)
    ]


async def _best_first(context: Context, material: Row, candidates: list[Row]) -> list[Row]:
    """A second request, so that the choice is not made by the order of writing."""

    def parse(answer: dict[str, Any]) -> int:
        return range(1, len(candidates) + 1).index(answer.get("best", 0))

    if len(candidates) > 1:
        with suppress(ModelFailure):
            numbered = [{"number": number, "wording": each} for number, each in enumerate(candidates, 1)]
            best = await context.ask("learn.choose", material | {"candidates": numbered}, parse)
            return [candidates[best], *candidates[:best], *candidates[best + 1 :]]
    return candidates


def _faithful(rewrite: Any, current: dict[str, Text]) -> dict[str, Text]:
    """The fields that it changes. Each must have the languages that it has now."""
    if not isinstance(rewrite, dict) or not rewrite.keys() <= current.keys():
        raise ValueError("it has other fields")
    changed = {field: text for field in rewrite if (text := Text.model_validate(rewrite[field])) != current[field]}
    for field, new in changed.items():
        old = current[field]
        is_alike = _shape(new) == _shape(old) and not new.segments
        if not (is_alike and all(is_faithful(new.source(each), old.source(each)) for each in get_args(Language))):
            raise ValueError("it says something else")
    return changed


def _shape(text: Text) -> tuple[bool, ...]:
    return text.zh is None, text.en is None, text.zh == text.en


def _for_audience(text: Text, segment: str | None) -> Text:
    return text.segments.get(segment or "", text).model_copy(update={"segments": {}})


def _dumped(wording: dict[str, Text]) -> Row:
    return {field: text.model_dump(mode="json", exclude_defaults=True) for field, text in wording.items()}
