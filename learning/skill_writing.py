"""Having a model turn strategies, the best replies and sellers' transcripts into skills."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from domain.errors import Conflict, Invalid
from domain.skills import Skill, has_phrase
from domain.text import fold
from learning import patches as queue
from learning.context import Context
from learning.kinds.skill import SkillChange
from learning.privacy import Talk, leak_in
from llm.gateway import ModelFailure
from storage import patches, replay, segments, skills, transcripts
from storage.database import Row
from storage.pages import Paging

NEW_REPLIES = 5
REPLIES_SHOWN = 20
TRANSCRIPTS_SHOWN = 10
A_RUN = 3
WAITING = 10
REST = timedelta(days=30)
# A phrase that only one customer has used may be that customer's own.
CUE_CUSTOMERS = 2


async def write_skills(context: Context, memo: Row, strategies: Sequence[Row], source: str) -> Row:
    """The model is asked only about material that it has not read. A failure leaves it unread."""
    db, mode = context.db, (await context.tenant()).settings.learning.skill_writing
    result: Row = {"patches": [], "refused": []}
    waiting = [patch for patch in await patches.open_ones(db) if patch["kind"] == SkillChange.KIND]
    if mode == "disabled" or len(waiting) >= WAITING or not await context.has_model():
        return result
    replies = [row for row in await replay.ring(db) if row["seq"] > memo.get("replay_read_to", 0)][:REPLIES_SHOWN]
    imported, keys = await transcripts.unread(db, TRANSCRIPTS_SHOWN), {each["key"] for each in strategies}
    if len(replies) < NEW_REPLIES and not imported and keys <= set(memo.get("strategies", ())):
        return result

    talks = [*map(Talk.replayed, replies), *map(Talk.imported, imported)]
    earlier = (await patches.listed(db, Paging(30, None), kind=SkillChange.KIND))["items"]
    material = {
        "strategies": strategies,
        "conversations": [talk.shown() for talk in talks if not talk.gives_orders],
        "skills": [{"name": name, "summary": each.summary} for name, each in (await skills.approved(db)).items()],
        "tried": [
            {"skill": patch["options"][0], "status": patch["status"], "reason": patch["reason"]}
            for patch in earlier
            if patch["status"] in ("pending", "rejected", "rolled_back")
        ],
        "stages": sorted({row["stage"] for row in replies} | _values(strategies, "stage")),
        "segments": list(await segments.load(db)),
    }
    evidence = {"strategies": strategies, "replies": len(replies), "transcripts": len(imported)}
    try:
        written = await context.ask("learn.skills", material, _listed, rules=(await context.tenant()).guidance)
    except ModelFailure as failure:
        if failure.cause != "refused":
            raise
        # The same material would be refused every hour, and nothing behind it would ever be read.
        written, result["refused"] = [], [str(failure)]
    for fields in written:
        try:
            change = _vetted(fields, talks, material)
            with suppress(Conflict):  # It is waiting already.
                await _require_wanted(context, change)
                patch = await queue.propose(context, [change], source=source, evidence=evidence, apply=mode == "auto")
                result["patches"].append(str(patch["id"]))
        except Invalid as error:
            result["refused"].append(str(error))
    await db.write(transcripts.read([row["key"] for row in imported]))
    memo["strategies"] = sorted(keys.union(memo.get("strategies", ())))
    memo["replay_read_to"] = replies[0]["seq"] if replies else memo.get("replay_read_to", 0)
    return result


def _values(strategies: Sequence[Row], aspect: str) -> set[str]:
    return {each["value"] for each in strategies if each["aspect"] == aspect}


def _listed(answer: dict[str, Any]) -> list[Row]:
    if not isinstance(found := answer.get("skills"), list) or not all(isinstance(each, dict) for each in found):
        raise ValueError("`skills` is not a list of objects")
    return found[:A_RUN]


def _vetted(fields: Row, talks: Sequence[Talk], material: Row) -> SkillChange:
    change = queue.parsed(SkillChange.KIND, {"name": fields.pop("name", None), "skill": fields})
    assert isinstance(change, SkillChange) and change.skill
    skill: Skill = change.skill
    if not (set(skill.stages) <= set(material["stages"]) and set(skill.segments) <= set(material["segments"])):
        raise Invalid("the skill names a stage or segment that does not exist")
    said = [(talk.who, fold(line)) for talk in talks if not talk.gives_orders for line in talk.said]
    cues = [c for c in skill.cues if len({who for who, line in said if has_phrase(line, fold(c))}) >= CUE_CUSTOMERS]
    if skill.cues and not cues:
        raise Invalid(f"none of the skill's cues was said by {CUE_CUSTOMERS} customers")
    if leak := leak_in("\n".join([change.name.replace("_", " "), *skill.wording, *cues]), talks):
        raise Invalid(f"the skill has {leak}")
    return SkillChange(name=change.name, skill=Skill.model_validate(skill.model_dump() | {"cues": cues}))


async def _require_wanted(context: Context, change: SkillChange) -> None:
    """The cycle adds skills. It overwrites none, and brings back none that a person has lately taken away."""
    if await change.read(context.db):
        raise Invalid(f"there is a skill `{change.name}` already")
    for patch in await patches.latest(context.db, change.target, 1):
        if patch["decided_at"] and context.now - patch["decided_at"] < REST:
            raise Invalid(f"the skill `{change.name}` was turned down in the last {REST.days} days")
