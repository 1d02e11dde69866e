"""What can be evolved, and the examples on which each is tried."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from domain.skills import EXCERPT_CHARS, Skill, fitting
from domain.text import Language, fold
from domain.workflow import Worker
from graphs.snapshot import Snapshot
from learning.change import Change
from learning.kinds.prompt import PromptChange
from learning.kinds.skill import SkillChange
from learning.privacy import Talk
from prompts.catalogue import defaults
from storage.database import Row

FEWEST, MOST = 24, 36
PROMPT_CHARS = 2_000


@dataclass(frozen=True, slots=True)
class Example:
    row: Row
    worker: Worker
    style: str | None
    talk: Talk


@dataclass(frozen=True, slots=True)
class Subject:
    text: str
    max_chars: int
    changed_to: Callable[[str], Change]
    examples: Sequence[Example]

    @property
    def target(self) -> str:
        return self.changed_to(self.text).target

    def split(self) -> tuple[list[Example], list[Example], list[Example]]:
        """Those to reflect on, those to choose among candidates by, and those that the search never sees."""
        shuffled = Random(0).sample(self.examples, len(self.examples))
        return shuffled[2::3], shuffled[1::3], shuffled[0::3]


def subjects_in(tenant: Snapshot, ring: Sequence[Row]) -> list[Subject]:
    """The prompt `reply` is not among them: it holds the rules of conduct, which no score should trade away."""
    prompts: dict[tuple[str, Language], list[Example]] = {}
    skills: dict[str, list[Example]] = {}
    for example in _examples(tenant, ring):
        row, key = example.row, f"worker.{example.worker.name}"
        if key in defaults() and not example.worker.prompt:
            prompts.setdefault((key, row["brief"]["language"]), []).append(example)
        # Only the best fit's text is given to a draft.
        for name in fitting(tenant.skills, row["question"], row["stage"], row["segments"])[:1]:
            skills.setdefault(name, []).append(example)
    found = []
    for (key, language), examples in prompts.items():
        text = tenant.prompts.edits.get((key, language), getattr(defaults()[key], language))
        found.append(Subject(text, max(PROMPT_CHARS, len(text)), partial(_prompt, key, language), examples[:MOST]))
    for name, examples in skills.items() if tenant.settings.learning.skill_writing != "disabled" else ():
        skill = tenant.skills[name]
        found.append(
            Subject(skill.text, max(EXCERPT_CHARS, len(skill.text)), partial(_skill, name, skill), examples[:MOST])
        )
    return [subject for subject in found if len(subject.examples) >= FEWEST]


def _examples(tenant: Snapshot, ring: Sequence[Row]) -> Iterator[Example]:
    """One for a contact and one for a question, so that what is held out is not like what is trained on."""
    workflows, contacts, questions = {each.id: each.workflow for each in tenant.assistants}, set(), {""}
    for row in ring:
        talk, question = Talk.replayed(row), "".join(filter(str.isalnum, fold(row["question"])))
        if talk.gives_orders or talk.who in contacts or question in questions or row["workflow_id"] not in workflows:
            continue
        workflow = workflows[row["workflow_id"]]
        if worker := next((each for each in workflow.workers if each.duty == row["brief"]["material"]["duty"]), None):
            contacts.add(talk.who)
            questions.add(question)
            yield Example(row, worker, workflow.persona.style, talk)


def _prompt(key: str, language: Language, text: str) -> Change:
    return PromptChange(key=key, language=language, text=text)


def _skill(name: str, skill: Skill, text: str) -> Change:
    return SkillChange(name=name, skill=Skill.model_validate(skill.model_dump() | {"text": text}))
