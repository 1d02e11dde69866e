"""Lists in pages, newest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from storage.database import Database, Replanned, Row
from storage.scopes import narrowed


@dataclass(frozen=True, slots=True)
class Paging:
    limit: int
    cursor: int | None

    @property
    def before(self) -> int:
        return 2**63 - 1 if self.cursor is None else self.cursor


async def page(db: Database, select: str, paging: Paging, **params: Any) -> Row:
    """One page of a SELECT that has a `seq` column, within the caller's data scope."""
    sql = f"SELECT * FROM ({narrowed(db, select)}) listed WHERE seq < %(before)s ORDER BY seq DESC LIMIT %(limit)s"
    rows = await db.all(Replanned(sql), before=paging.before, limit=paging.limit + 1, **params)
    items = rows[: paging.limit]
    places = [item.pop("seq") for item in items]
    return {"items": items, "next": str(places[-1]) if len(rows) > paging.limit else None}


def page_of(items: Sequence[Any], paging: Paging) -> Row:
    """One page of a list that is held in memory, in its own order."""
    start = paging.cursor or 0
    end = start + paging.limit
    return {"items": items[start:end], "next": str(end) if end < len(items) else None}
