"""The areas of the product, and how far into each a manager or an agent may go."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from domain.access import Role

Area = Literal[
    "inbox", "contacts", "orders", "catalogue", "knowledge", "imports", "workflows", "channels", "reports", "settings"
]
Level = Literal["none", "use", "manage"]
Adjustable = Literal["manager", "agent"]
Levels = dict[Area, Level]

_ORDER: tuple[Level, ...] = get_args(Level)
_DEFAULTS: dict[Role, Level] = {"agent": "use"}
# Managing any other area reaches contacts in bulk, which a data scope could not contain.
_IMPERSONAL = ("catalogue", "knowledge")
_ALSO: dict[Area, tuple[str, ...]] = {
    "inbox": ("threads", "runs", "commands", "approvals", "todos"),
    "contacts": ("audiences", "outreach"),
    "orders": ("payments", "appointments"),
    "catalogue": ("products", "coupons and gifts"),
    "workflows": ("assistants", "instances", "crons", "store", "prompts", "learning", "generation"),
    "channels": ("deliveries",),
    "reports": ("usage", "audit", "dashboard"),
}
_BY_NAME: dict[str, Area] = {name: area for area in get_args(Area) for name in (area, *_ALSO.get(area, ()))}


def area_of(names: Iterable[str]) -> Area:
    """By the first of a route's names that is known."""
    return next((_BY_NAME[name] for name in names if name in _BY_NAME), "settings")


def level_of(role: Role, area: Area, edits: Mapping[str, Levels], *, is_narrowed: bool = False) -> Level:
    level = edits.get(role, {}).get(area, _DEFAULTS.get(role, "manage"))
    return "use" if level == "manage" and is_narrowed and area not in _IMPERSONAL else level


def levels_of(role: Role, edits: Mapping[str, Levels], *, is_narrowed: bool = False) -> Levels:
    return {area: level_of(role, area, edits, is_narrowed=is_narrowed) for area in get_args(Area)}


def reaches(held: Level, needed: Level) -> bool:
    return _ORDER.index(held) >= _ORDER.index(needed)
