"""A patch that adds, changes or removes a skill."""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import Field

from domain.errors import Invalid
from domain.planted import planted_at
from domain.proposals import BLANK, impersonal
from domain.skills import SKILLS, Skill
from domain.tenants import Slug
from domain.text import fold
from graphs.snapshot import Snapshot
from guards.claims import Evidence, unsupported
from guards.figures import figures_in, plain
from guards.persona import breaks_persona
from learning.change import Change, Value
from storage import skills
from storage.database import Row, Scope


class SkillChange(Change):
    KIND = "skill"

    name: Slug
    skill: Skill | None = Field(description="Null removes it.")

    @property
    def target(self) -> str:
        return f"skill:{self.name}"

    async def read(self, db: Scope) -> Value:
        return _value((await skills.approved(db)).get(self.name))

    def revised(self, before: Value) -> Value:
        return _value(self.skill)

    def texts(self, before: Value) -> Iterable[str]:
        return self.skill.wording if self.skill else []

    async def preview(self, db: Scope, tenant: Snapshot, value: Value) -> Snapshot:
        if not value:
            return replace(tenant, skills={name: each for name, each in tenant.skills.items() if name != self.name})
        require_fit(skill := Skill.model_validate(value))
        await self._require_room(db)
        is_new = self.name not in tenant.skills
        return replace(
            tenant, skills={self.name: skill, **tenant.skills} if is_new else {**tenant.skills, self.name: skill}
        )

    async def write(self, tx: Scope, value: Value) -> Row:
        if value:
            await self._require_room(tx)
        await tx.write(skills.saved(self.name, value) if value else skills.removed(self.name))
        return {"name": self.name}

    async def _require_room(self, db: Scope) -> None:
        if len((await skills.approved(db)).keys() - {self.name}) >= SKILLS:
            raise Invalid(f"a tenant can have {SKILLS} skills; remove one first")


def require_fit(skill: Skill) -> None:
    """A skill is about manner. It holds no facts, since nothing that it says could back a reply."""
    for text in (*skill.wording, *skill.cues):
        if BLANK in impersonal(text, []):
            raise Invalid("the skill has personal details, such as a name, an address or a phone or order number")
    for text in skill.wording:
        if planted_at(text, outside=False) is not None or breaks_persona(text, []):
            raise Invalid("the skill tells the model to set its rules aside, dictates a reply or breaks persona")
        stated = [match[0] for figure, match in figures_in(plain(text)) if figure.kind != "number"]
        if stated := stated or [claim.text for claim in unsupported(fold(text), Evidence())]:
            raise Invalid(f"the skill states `{stated[0].strip()}`; prices, promises and links belong in knowledge")


def _value(skill: Skill | None) -> Value:
    return skill.model_dump(mode="json") if skill else {}


KINDS = [SkillChange]
