"""The `limit` and `cursor` of every list."""

from typing import Annotated

from fastapi import Depends, Query

from domain import limits
from storage.pages import Paging


async def _paging(
    limit: Annotated[int, Query(ge=1, le=limits.PAGE_SIZE)] = 100,
    cursor: Annotated[int | None, Query(ge=0, lt=2**63, description="The `next` of the page before.")] = None,
) -> Paging:
    return Paging(limit, cursor)


Page = Annotated[Paging, Depends(_paging)]
