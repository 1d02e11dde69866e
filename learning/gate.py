"""What a patch must pass: the word lists, its kind's own check, and the tenant's scenarios."""

import orjson

from domain.errors import Invalid
from domain.words import REPLACED
from evals.scenarios import attempt, first_failure
from graphs.snapshot import Snapshot
from learning.change import Change, Value, WorkflowChange
from learning.context import Context


def is_same(one: Value | None, other: Value | None) -> bool:
    return orjson.dumps(one) == orjson.dumps(other)  # To Python, keys have no order.


async def checked(context: Context, change: Change, before: Value) -> Snapshot:
    """The configuration with the change in it. Raises Invalid, naming what is wrong."""
    tenant, after = await context.tenant(), change.revised(before)
    if is_same(before, after):
        raise Invalid("the patch changes nothing")
    for text in change.texts(before):
        if hit := next((hit for hit in tenant.screen.check(text).hits if hit.severity >= REPLACED), None):
            raise Invalid(f"the wording has `{hit.found}`, which the {hit.list} list forbids")
    return await change.preview(context.db, tenant, after)


async def admit(context: Context, change: Change, before: Value) -> None:
    """Before any customer gets the change."""
    tenant = await checked(context, change, before)
    workflow = tenant.assistant(change.workflow).workflow if isinstance(change, WorkflowChange) else None
    if (failed := await first_failure(context.services, tenant, workflow)) is None:
        return
    scenario, cause = failed
    # It holds the patch back all the same: when a model is down, say, both fail and the patch is untested.
    if (await attempt(context.services, await context.tenant(), scenario)).failures:
        raise Invalid(
            f"the scenario `{scenario.name}` of `{scenario.assistant}` fails with or without the patch: {cause}; "
            "correct the workflow or the scenario, and try again"
        )
    raise Invalid(f"with the patch, the scenario `{scenario.name}` fails: {cause}")
