"""Every name that a template, an expression or a condition reads must be defined."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from minijinja import TemplateError

from domain import expressions
from domain.conditions import Condition
from domain.contacts import Contact
from domain.errors import Invalid
from domain.flow import VALUE_NAMES
from domain.nodes.base import GoalName, VariableName
from domain.values import as_moment, as_number
from domain.wording import TemplateSource
from domain.workflow import Goal, Workflow
from graphs.check.findings import Finding, error, unknown
from graphs.check.marks import Mark, marks
from prompts import templates

# By the first part of a dotted name: what the second part is, and how to define one.
_KINDS = {
    "goals": ("goal", "add it under `goals`"),
    "parties": ("party goal", "add a goal of the type `party`"),
    "vars": ("variable", "add it under `variables`, or have a node set it"),
    "contact": ("contact field", "read it from `contact.profile`"),
}


def undefined(workflow: Workflow, flat: Workflow, *, whole: bool) -> Iterator[Finding]:
    """`flat` has the children's nodes too. Unless it is `whole`, a missing child may define more."""
    goals = {goal.name: goal.type for goal in flat.goals}
    declared = [variable.name for variable in flat.variables]
    assigned = [mark.value for mark in marks(flat) if isinstance(mark.value, VariableName)]
    known: dict[str, Collection[str]] = {"contact": Contact.__annotations__}
    if whole:
        parties = [name for name, kind in goals.items() if kind == "party"]
        known |= {"goals": goals, "parties": parties, "vars": dict.fromkeys([*declared, *assigned])}
    for mark in marks(workflow):
        try:
            read = _read(mark)
        except Invalid as refusal:
            problem, _, mend = str(refusal).partition("; ")
            yield error(mark.node, mark.field, problem, mend or "correct the template")
        else:
            yield from (finding for name in sorted(read) if (finding := _look_up(name, mark, known)))


def mistyped(workflow: Workflow, flat: Workflow) -> Iterator[Finding]:
    goals = {goal.name: goal for goal in flat.goals}
    for node, field, name, _ in marks(workflow):
        if isinstance(name, GoalName) and name.TYPES and name in goals and not _suits(goals[name], name.TYPES):
            wanted = " or ".join(name.TYPES)
            others = ", ".join([f"`{goal.name}`" for goal in flat.goals if goal.type in name.TYPES][:3])
            mend = f"name a goal of the type {wanted}" + (f", such as {others}" if others else "")
            yield error(node, field, f"the goal `{name}` has the type {goals[name].type}", mend)


def _suits(goal: Goal, types: Collection[str]) -> bool:
    """A choice among dates serves as a date, and one among numbers as a number."""
    read = as_moment if "date" in types else as_number
    return goal.type in types or (goal.type == "choice" and all(read(label) is not None for label in goal.choices))


def _read(mark: Mark) -> Collection[str]:
    match mark.value:
        case TemplateSource():
            return _template_names(str(mark.value))
        case expressions.Expression():
            return expressions.names(mark.value)
        case Condition():
            return mark.value.names()
        case GoalName():
            return [f"goals.{mark.value}"]
    return ()


@lru_cache(maxsize=2048)
def _template_names(source: str) -> frozenset[str]:
    if "{" not in source:
        return frozenset()
    environment = templates.environment({})
    try:
        used = frozenset(environment.undeclared_variables_in_str(source, nested=True))
    except TemplateError:
        used = frozenset()  # The next line says what is wrong.
    templates.check(source, {name.partition(".")[0] for name in used})
    return used


def _look_up(name: str, mark: Mark, known: Mapping[str, Collection[str]]) -> Finding | None:
    root, key = f"{name}.".split(".")[:2]
    roots = (*VALUE_NAMES, *(mark.template_names if isinstance(mark.value, TemplateSource) else ()))
    if root not in roots:
        if owner := next((owner for owner, keys in known.items() if root in keys), None):
            return error(mark.node, mark.field, f"there is no name `{root}`", f"did you mean `{owner}.{root}`?")
        return unknown(mark.node, mark.field, "name", root, roots, "put text in quotes")
    if key and root in known and key not in known[root]:
        kind, mend = _KINDS[root]
        return unknown(mark.node, mark.field, kind, key, known[root], mend)
    return None
