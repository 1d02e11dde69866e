import asyncio
from uuid import uuid4

import pytest

from storage.cache import VersionedCache
from storage.database import Write, connect


async def test_a_tenants_scope_refuses_sql_that_ignores_the_tenant(database):
    async with connect(database, prepare=False) as db:
        tenant_id = uuid4()
        with pytest.raises(ValueError, match="must filter"):
            await db.scope(tenant_id).all("SELECT 1")
        assert await db.scope(tenant_id).one("SELECT %(tenant)s AS id", tenant=uuid4()) == {"id": tenant_id}


async def test_writes_that_share_a_statement_keep_their_own_parameters(database):
    async with connect(database, prepare=False) as db:
        await db.all("CREATE TABLE t (n integer)")
        await db.write(*(Write("INSERT INTO t VALUES (%(n)s)", {"n": n}) for n in range(3)))
        assert await db.all("SELECT n FROM t ORDER BY n") == [{"n": 0}, {"n": 1}, {"n": 2}]


async def test_a_version_is_loaded_once_and_a_failed_load_is_tried_again():
    cache, results = VersionedCache(2), [OSError(), "first", "second"]

    async def load():
        if isinstance(result := results.pop(0), Exception):
            raise result
        return result

    with pytest.raises(OSError):
        await cache.get("k", 1, load)
    assert await asyncio.gather(cache.get("k", 1, load), cache.get("k", 1, load)) == ["first", "first"]
    assert [await cache.get("k", version, load) for version in (2, 1)] == ["second", "second"]
