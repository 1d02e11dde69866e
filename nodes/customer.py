"""Nodes that record what is known of the customer."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from domain.contacts import COLUMNS, Contact, Details, retagged, segmented
from domain.errors import Invalid
from domain.goals import GoalSpec, coerce, read_goals
from domain.messages import after, customer_texts, last_rounds
from domain.nodes.customer import AiProcess, ProfileField, SetVariable, TagNode, UserProfile
from domain.state import Outcome
from nodes.visit import Leave, Next, NodeFailed, Runners, Visit
from storage import segments
from storage.database import Scope
from tools import contacts


async def tag(node: TagNode, visit: Visit) -> Next:
    run, values = visit.run, visit.values
    rules = [rule for rule in node.rules if rule.when.holds(values)]
    add = [*node.add, *(name for rule in rules for name in rule.add)]
    remove = [*node.remove, *(name for rule in rules for name in rule.remove)]
    if (chosen := await _choose_tags(node, visit)) is not None:
        add += chosen
        remove += [name for name in node.choices if node.remove_unchosen and name not in add]
    if add or remove:
        await _change_contact(
            visit,
            {"add": add, "remove": remove},
            lambda tx: contacts.retag(tx, run.contact_id, add, remove, run.now, by=run),
            lambda data: retagged(run.contact, **data),
        )
    return Leave()


async def _choose_tags(node: TagNode, visit: Visit) -> list[str] | None:
    def parse(answer: dict[str, Any]) -> list[str]:
        if not isinstance(chosen := answer.get("tags"), list):
            raise ValueError("`tags` must be a list")
        return [name for name in node.choices if name in map(str, chosen)]

    if not node.choices or not (texts := _material(node.material, visit)):
        return None
    choices = [{"tag": name, "meaning": meaning} for name, meaning in node.choices.items()]
    return await visit.run.process(visit.phrase("process.tag", choices=choices), "\n".join(texts), parse)


async def user_profile(node: UserProfile, visit: Visit) -> Next:
    today = visit.run.now.date()
    found = await _extract([field for field in node.fields if not field.value], node, visit)
    found |= {field.name: coerce(field, visit.evaluate(field.value), today) for field in node.fields if field.value}
    known = {name: value for name, value in found.items() if value is not None}
    given: dict[str, Any] = {"profile": {name: value for name, value in known.items() if name not in COLUMNS}}
    for column in known.keys() & COLUMNS:
        # A value that its column refuses counts as not found.
        with suppress(ValueError):
            given[column] = getattr(Details(**{column: known[column]}), column)
    if any(given.values()):
        await _change_contact(
            visit,
            given,
            lambda tx: contacts.describe(tx, visit.run.contact_id, Details(**given), "workflow"),
            lambda data: Details(**data).laid_over(visit.run.contact),
        )
    return Leave()


async def _extract(fields: Sequence[ProfileField], node: UserProfile, visit: Visit) -> dict[str, Any]:
    today = visit.run.now.date()

    def parse(answer: dict[str, Any]) -> dict[str, Any]:
        return {field.name: coerce(field, answer.get(field.name), today) for field in fields}

    if not fields or not (texts := _material(node.material, visit)):
        return {}
    instructions = visit.phrase("process.profile", fields=_described(fields, visit))
    if (found := await visit.run.process(instructions, "\n".join(texts), parse)) is None:
        found = {}
        for text in texts:
            found |= read_goals(text, fields, asked=None, known=found, today=today).values
    return found


async def set_variable(node: SetVariable, visit: Visit) -> Next:
    visit.set(node.variable, visit.render(node.text) if node.text else visit.evaluate(node.value or ""))
    return Leave()


async def ai_process(node: AiProcess, visit: Visit) -> Next:
    today = visit.run.now.date()
    optional = [output.name for output in node.outputs if output.optional]
    fields = _described(node.outputs, visit)
    instructions = visit.phrase("process.task", task=node.prompt, fields=fields, optional=optional)
    material = "\n".join(_material(node.material, visit)) or "-"  # Some providers refuse an empty message.
    outputs = await visit.run.process(instructions, material, lambda answer: node.read(answer, today))
    if outputs is None:
        if node.defaults is None:
            raise NodeFailed("no model gave a valid answer, and the node has no defaults")
        outputs, visit.detail["defaults"] = node.defaults, True
    for output in node.outputs:
        visit.set(output.name, outputs.get(output.name))
    return Leave()


def _material(template: str | None, visit: Visit) -> list[str]:
    if template:
        return [text] if (text := visit.render(template)) else []
    return customer_texts(last_rounds(after(visit.messages, visit.state["memory"].get("withheld_to"))))


def _described(fields: Sequence[GoalSpec], visit: Visit) -> str:
    shown = {"name", "type", "description", "minimum", "maximum"}
    described = [field.model_dump(mode="json", include=shown) | {"choices": list(field.choices)} for field in fields]
    return visit.phrase("process.fields", fields=described, today=visit.values["today"])


async def _change_contact(
    visit: Visit,
    change: dict[str, Any],
    store: Callable[[Scope], Awaitable[None]],
    apply: Callable[[dict[str, Any]], Contact],
) -> None:
    """The turn's contact follows the outcome and not the table, which a sandbox leaves as it was."""

    async def action(tx: Scope) -> Outcome:
        await store(tx)
        return {"task": visit.node.id, "status": "done", "data": change}

    try:
        changed = apply((await visit.once(action))["data"])
    except Invalid as error:
        raise NodeFailed(str(error)) from None
    visit.run.contact = segmented(changed, await segments.load(visit.run.db))


RUNNERS: Runners = {TagNode: tag, UserProfile: user_profile, SetVariable: set_variable, AiProcess: ai_process}
