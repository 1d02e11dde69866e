"""The store, for a tenant's own data. No turn reads it."""

from typing import Annotated, Any

import orjson
from fastapi import Query, Response
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from domain import limits
from domain.errors import Invalid
from server.auth import Manager
from server.protocol.shapes import Limit, Slice
from server.wire import Json, router
from storage import store

routes = router("/store", tag="store")


def _labels(labels: list[str]) -> list[str]:
    if len(labels) > limits.STORE_NAMESPACE_DEPTH:
        raise Invalid(f"the namespace has more than {limits.STORE_NAMESPACE_DEPTH} labels")
    if len("".join(labels).encode()) > limits.STORE_NAMESPACE_BYTES:
        raise Invalid(f"the namespace is larger than {limits.STORE_NAMESPACE_BYTES:,} bytes")
    # Reading an item joins its labels with dots, so `a.b` would be taken for `a` and `b`.
    if any(not label or "." in label for label in labels):
        raise Invalid("a namespace's label cannot be empty or contain a dot")
    return labels


def _at_most(size: int, name: str) -> AfterValidator:
    def check(value: Any) -> Any:
        if len(orjson.dumps(value)) > size:
            raise Invalid(f"{name} is larger than {size:,} bytes")
        return value

    return AfterValidator(check)


def _unsupported(reason: str) -> BeforeValidator:
    def refuse(value: Any) -> None:
        if value not in (None, ""):
            raise Invalid(reason)

    return BeforeValidator(refuse)


Labels = Annotated[list[str], AfterValidator(_labels)]
Key = Annotated[str, Field(min_length=1, max_length=limits.ID_CHARS)]


class Address(BaseModel):
    namespace: Labels = Field(min_length=1)
    key: Key


class NewItem(Address):
    value: Annotated[dict[str, Any], _at_most(limits.STORE_VALUE_BYTES, "value")]
    ttl: Annotated[None, _unsupported("`ttl` is not supported: an item stays until it is deleted")] = Field(
        None, description="Not supported."
    )


class ItemSearch(Slice):
    namespace_prefix: Labels = Field([])
    filter: Annotated[dict[str, Any] | None, _at_most(limits.STORE_FILTER_BYTES, "filter")] = None
    query: Annotated[None, _unsupported("semantic search with `query` is not supported: use `filter`")] = Field(
        None, description="Not supported."
    )


class NamespaceSearch(Slice):
    prefix: Labels | None = Field(None, description="`*` is any one label.")
    suffix: Labels | None = Field(None, description="`*` is any one label.")
    max_depth: int | None = Field(None, ge=1, lt=2**31)
    limit: Limit = 100


@routes.put("/items", status_code=204)
async def put_item(body: NewItem, member: Manager) -> None:
    await store.put(member.db, body.namespace, body.key, body.value)


@routes.get("/items")
async def get_item(
    namespace: Annotated[str, Query(description="The labels, joined with dots.")], key: Key, member: Manager
) -> Response:
    """A missing item is `null` and not a 404, as in LangGraph's own server."""
    return Json(await store.get(member.db, _labels(namespace.split(".")), key))


@routes.delete("/items", status_code=204)
async def delete_item(body: Address, member: Manager) -> None:
    await store.delete(member.db, body.namespace, body.key)


@routes.post("/items/search")
async def search_items(body: ItemSearch, member: Manager) -> Response:
    rows = await store.search(member.db, body.namespace_prefix, body.filter or {}, limit=body.limit, offset=body.offset)
    return Json({"items": [row | {"score": None} for row in rows]})


@routes.post("/namespaces")
async def list_namespaces(body: NamespaceSearch, member: Manager) -> Response:
    depth = body.max_depth or limits.STORE_NAMESPACE_DEPTH
    found = await store.namespaces(
        member.db, body.prefix or [], body.suffix or [], depth=depth, limit=body.limit, offset=body.offset
    )
    return Json({"namespaces": found})
