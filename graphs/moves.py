"""Moving live instances to a newer version of their workflow, and previewing that."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import Any, Self
from uuid import UUID

from domain.flatten import flatten
from domain.flow import Flow
from domain.nodes.base import Node
from domain.workflow import Workflow
from storage import moves, threads, timers, workflows
from storage.database import Row, Scope

SHOWN_THREADS = 100
AT_ONCE = 100

_WORDING = {"text", "ask", "prompt", "question", "done_when", "until", "stage", "jumps"}
_HARMLESS = _WORDING | {"max_rounds", "timeout", "duration", "at", "purpose"}


@dataclass(frozen=True, slots=True)
class Layout:
    """The places where an instance can stand in one version."""

    nodes: dict[str, Node]
    tasks: dict[str, Node]
    defaults: Row

    @classmethod
    def of(cls, workflow: Workflow) -> Self:
        flat = flatten(workflow)
        return cls(
            {node.id: node for node in flat.nodes},
            {task.name: task.action for task in flat.side_tasks},
            {variable.name: variable.default for variable in flat.variables},
        )


def obstacle(old: Layout, new: Layout, place: Row) -> str | None:
    """Why an instance that stands at this `node` and `side_task` cannot move."""
    for key, before, after in (("node", old.nodes, new.nodes), ("side_task", old.tasks, new.tasks)):
        if (name := place[key]) is None:
            continue
        subject = f"the {key.replace('_', ' ')} `{name}`"
        if name not in after:
            return f"{subject} is gone"
        if before[name].type != after[name].type:
            return f"{subject} has the type {after[name].type}, and had {before[name].type}"
        old_shape, new_shape = (
            _shape(side[name].model_dump(mode="json", exclude={"name"})) for side in (before, after)
        )
        if changed := [field for field in new_shape if new_shape[field] != old_shape[field]]:
            return f"{subject} is under way, and its `{changed[0]}` has changed"
    return None


def _shape(value: Any) -> Any:
    """A node without what can change while an instance waits in it."""
    if isinstance(value, dict):
        return {field: _shape(item) for field, item in value.items() if field not in _HARMLESS}
    return [_shape(item) for item in value] if isinstance(value, list) else value


def carried(flow: Flow, old: Layout, new: Layout) -> Flow:
    """A movable instance's progress, as the new version needs it."""
    was, now = old.nodes | old.tasks, new.nodes | new.tasks
    memos = {name: memo for name, memo in flow["memos"].items() if type(was.get(name)) is type(now.get(name))}
    timer, cursor = flow["timer"], flow["cursor"]
    if timer and timer["times_out"] and cursor and "timeout" not in new.nodes[cursor["node"]].setbacks():
        timer = None
    return {**flow, "variables": new.defaults | flow["variables"], "memos": memos, "timer": timer}


class Move:
    """Of one workflow's instances to `target`, which is, or would be published as, `version`."""

    def __init__(self, workflow_id: UUID, version: int, target: Workflow) -> None:
        self._id, self._version, self._new = workflow_id, version, Layout.of(target)
        self._layouts: dict[int, Layout] = {}

    async def preview(self, db: Scope) -> Row:
        movable, blocked = await self._sorted(db)
        return {"version": self._version, "movable": len(movable), "blocked": blocked}

    async def make(self, db: Scope) -> Row:
        """A few threads to a transaction, so that no conversation waits for the rest."""
        moved, movable = 0, (await self._sorted(db))[0]
        for start in range(0, len(movable), AT_ONCE):
            moved += await db.atomically(partial(self._move, movable[start : start + AT_ONCE]))
        return {"moved": moved} | await self.preview(db)

    async def _sorted(self, db: Scope) -> tuple[list[UUID], list[Row]]:
        by_reason: dict[str | None, list[UUID]] = defaultdict(list)
        for place in await moves.places(db, self._id, self._version):
            by_reason[obstacle(await self._layout(db, place["version"]), self._new, place)] += place["thread_ids"]
        return by_reason.pop(None, []), [
            {"reason": reason, "count": len(ids), "thread_ids": ids[:SHOWN_THREADS]}
            for reason, ids in by_reason.items()
        ]

    async def _move(self, thread_ids: list[UUID], tx: Scope) -> int:
        flows, is_blocked = dict[UUID, Flow](), dict[tuple[Any, ...], bool]()
        for row in await moves.hold(tx, thread_ids, self._id, self._version):
            old, place = await self._layout(tx, row["version"]), (row["version"], row["node"], row["side_task"])
            if place not in is_blocked:
                is_blocked[place] = bool(obstacle(old, self._new, row))
            if not is_blocked[place]:
                flow = flows[row["thread_id"]] = carried(row["flow"], old, self._new)
                if flow["timer"] != row["flow"]["timer"]:
                    await tx.write(timers.replaced(row["thread_id"], self._id, row["contact_id"], None))
        if flows:
            await tx.write(moves.moved(flows, self._id, self._version), threads.interrupted(*flows))
        return len(flows)

    async def _layout(self, db: Scope, version: int) -> Layout:
        if version not in self._layouts:
            self._layouts[version] = Layout.of(await workflows.workflow(db, self._id, version))
        return self._layouts[version]
