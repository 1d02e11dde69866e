"""The catalogue of products."""

import asyncio
from typing import Annotated

from fastapi import Body

from domain import limits
from domain.catalogue import Product
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import catalogue, knowledge
from storage.database import Row
from tools.catalogue import outdated

routes = router("/api/products", tag="catalogue")


@routes.post("")
async def save_products(
    body: Annotated[list[Product], Body(max_length=limits.ROWS_PER_REQUEST)], member: Manager
) -> Row:
    """Add products, or replace those whose skus exist. `outdated` lists the knowledge that mentions an old price."""
    dropped = await catalogue.save(member.db, body)
    entries = await knowledge.everything(member.db) if any(dropped.values()) else []
    return {"saved": len(body), "outdated": await asyncio.to_thread(outdated, entries, dropped)}


@routes.get("")
async def list_products(paging: Page, member: Staff, q: str | None = None) -> Row:
    """`q` is looked for in the sku and the name."""
    return await catalogue.listed(member.db, paging, q)


@routes.delete("/{product_id}", status_code=204)
async def remove_product(product_id: str, member: Manager) -> None:
    await catalogue.remove(member.db, product_id)
