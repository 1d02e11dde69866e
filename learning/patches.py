"""The one review queue. Whatever would change production wording or flow goes through it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from pydantic import ValidationError

from domain.documents import findings
from domain.errors import Conflict, Invalid, NotFound
from domain.learning import OPEN, PatchStatus
from learning import gate
from learning.change import Change, Value
from learning.context import Context
from learning.kinds import all_kinds
from storage import experiments, patches
from storage.database import Row, Scope
from storage.tenants import CONFIG_CHANGED

STALE = "what the patch changes has been edited since it was proposed"
_HIDDEN = ("tenant_id", "seq", "before", "after")


def parsed(kind: str, fields: Any) -> Change:
    if kind not in all_kinds():
        raise Invalid(f"there is no kind `{kind}`; there are: {', '.join(all_kinds())}")
    try:
        return all_kinds()[kind].model_validate(fields)
    except ValidationError as error:
        raise Invalid("; ".join(findings(error.errors()))) from None


def change_in(patch: Row, option: int | None = None) -> Change:
    if (option := patch["chosen"] if option is None else option) >= len(patch["options"]):
        raise Invalid(f"option: this patch's options are numbered from 0 to {len(patch['options']) - 1}")
    return parsed(patch["kind"], patch["options"][option])


def shown(patch: Row) -> Row:
    """Each option has its diff, and `diff` is that of the chosen one."""
    before = patch["before"]
    diffs = [_diff(before, parsed(patch["kind"], change).revised(before)) for change in patch["options"]]
    return {name: value for name, value in patch.items() if name not in _HIDDEN} | {
        "diff": diffs[patch["chosen"]],
        "options": [{"change": change, "diff": diff} for change, diff in zip(patch["options"], diffs, strict=True)],
    }


async def propose(
    context: Context,
    options: Sequence[Change],
    *,
    source: str,
    evidence: Row,
    basis: Value | None = None,
    apply: bool | None = None,
) -> Row:
    """Queue alternatives for one target, best first. Those that fail a check are left out.

    Raises Invalid if all do, and Conflict if the target has an open patch, or is no longer the `basis` that they were
    written from. `apply` publishes the first at once, if it passes the scenarios. Unset, it is the tenant's setting.
    """
    first, sound, refusals = options[0], [], []
    await retire_stale(context, first.target)
    before = await first.read(context.db)
    if basis is not None and not gate.is_same(basis, before):
        raise Conflict(STALE)
    for change in options:
        try:
            await gate.checked(context, change, before)
            sound.append(change.model_dump(mode="json", exclude_defaults=True))
        except Invalid as error:
            refusals.append(error)
    if not sound:
        raise refusals[0]
    patch = await patches.add(
        context.db,
        kind=first.KIND,
        target=first.target,
        source=source,
        options=sound,
        before=before,
        evidence=evidence,
        at=context.now,
    )
    return await offer(context, patch["id"], apply)


async def offer(context: Context, patch_id: UUID, apply: bool | None = None) -> Row:
    """Publish a pending patch if the tenant has chosen that. One that fails waits for a person, with its `problem`."""
    if (await context.tenant()).settings.learning.auto_apply if apply is None else apply:
        with suppress(Invalid, Conflict):
            return await approve(context, patch_id)
    return await patches.get(context.db, patch_id)


async def approve(context: Context, patch_id: UUID, option: int | None = None) -> Row:
    """Publish it. That also ends its A/B test."""
    patch = await admitted(context, patch_id, option)
    change, before = change_in(patch), patch["before"]

    async def publish(tx: Scope) -> Row:
        await hold(tx, patch, before, STALE)
        published = await change.write(tx, change.revised(before))
        after = await change.read(tx)
        return await _close(context, tx, patch, "published", chosen=patch["chosen"], after=after, published=published)

    return await context.db.atomically(publish)


async def admitted(context: Context, patch_id: UUID, option: int | None) -> Row:
    """An open patch whose option, now its `chosen`, is fit for customers."""
    patch = _having(await patches.get(context.db, patch_id), OPEN)
    change = change_in(patch, option)
    if await _retire_if_stale(context, patch):
        raise Conflict(STALE)
    try:
        await gate.admit(context, change, patch["before"])
    except Invalid as error:
        await patches.change(context.db, patch, problem=str(error))
        raise
    return patch if option is None else patch | {"chosen": option}


async def reject(context: Context, patch_id: UUID, reason: str) -> Row:
    return await close(context, _having(await patches.get(context.db, patch_id), OPEN), "rejected", reason)


async def roll_back(context: Context, patch_id: UUID, reason: str | None = None) -> Row:
    """Put back what it replaced. Edits to anything else stay."""
    patch = _having(await patches.get(context.db, patch_id), ["published"])
    change = change_in(patch)

    async def restore(tx: Scope) -> Row:
        await hold(tx, patch, patch["after"], "what the patch changed has been edited since it was published")
        published = await change.write(tx, patch["before"])
        return await _close(context, tx, patch, "rolled_back", reason=reason, published=published)

    return await context.db.atomically(restore)


async def close(context: Context, patch: Row, status: PatchStatus, reason: str) -> Row:
    async def work(tx: Scope) -> Row:
        await tx.write(CONFIG_CHANGED)
        return await _close(context, tx, patch, status, reason=reason)

    return await context.db.atomically(work)


async def retire_stale(context: Context, target: str | None = None) -> None:
    """Close the open patches that a person's edit has overtaken, so that they hold up no other."""
    for patch in await patches.open_ones(context.db, target):
        with suppress(Conflict):
            await _retire_if_stale(context, patch)


async def hold(tx: Scope, patch: Row, expected: Value, otherwise: str) -> None:
    """Make every other edit of the tenant's configuration wait, and refuse unless the target is as expected."""
    await tx.write(CONFIG_CHANGED)
    # First, or the second of two reviewers would be told that the other's decision was an edit.
    _having(await patches.get(tx, patch["id"]), [patch["status"]])
    if not await _is_still(tx, change_in(patch), expected):
        raise Conflict(otherwise)


async def _retire_if_stale(context: Context, patch: Row) -> bool:
    if await _is_still(context.db, change_in(patch), patch["before"]):
        return False
    # A patch that is being published is not stale. Its status has moved by the time that this gets the lock.
    await close(context, patch, "stale", STALE)
    return True


async def _is_still(db: Scope, change: Change, expected: Value) -> bool:
    try:
        return gate.is_same(await change.read(db), expected)
    except NotFound:
        return False


async def _close(context: Context, tx: Scope, patch: Row, status: PatchStatus, **columns: Any) -> Row:
    await tx.write(experiments.ended(patch["id"], "lost" if status == "lost" else "stopped", context.now))
    decision = {"status": status, "problem": None, "decided_by": context.actor, "decided_at": context.now}
    return await patches.change(tx, patch, **decision, **columns)


def _having(patch: Row, statuses: Sequence[PatchStatus]) -> Row:
    if patch["status"] not in statuses:
        raise Conflict(f"the patch must be {' or '.join(statuses)}, and this one is {patch['status']}")
    return patch


def _diff(before: Value, after: Value) -> list[Row]:
    fields = (field for field in before | after if before.get(field) != after.get(field))
    return [{"field": field, "before": before.get(field), "after": after.get(field)} for field in fields]
