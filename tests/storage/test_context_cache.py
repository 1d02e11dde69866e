import asyncio
from uuid import uuid4

import pytest

from domain.errors import Invalid
from graphs.admission import Rates
from storage.context_cache import KEPT_SECONDS, ContextCache
from storage.redis import COOLDOWN_SECONDS, Breaker, open_redis


class Source:
    def __init__(self, value):
        self.value, self.loads = value, 0

    async def __call__(self):
        self.loads += 1
        return self.value


@pytest.mark.parametrize("value", [{"name": "小王", "tags": [1.5, None]}, None, []])
async def test_what_one_process_loads_another_finds_until_the_version_changes(redis, value):
    async with open_redis(redis.url) as client:
        one, other, load = ContextCache(client), ContextCache(client), Source(value)
        assert [await cache.get("t:c:1", load) for cache in (one, other, one)] == [value] * 3
        assert load.loads == 1
        await other.get("t:c:2", load)
        assert load.loads == 2
        assert 0 < await client.ttl("lobster:context:t:c:1") <= KEPT_SECONDS


async def test_a_dead_redis_fails_neither_the_cache_nor_the_rate_limit(redis):
    async with open_redis(redis.url) as client:
        one, other, tenant, load = Rates(client), Rates(client), uuid4(), Source("kept")
        assert [await rates.allow(tenant, 3) for rates in (one, one, other, other)] == [True, True, True, False]
        redis.stop()
        assert [await one.allow(tenant, 3) for _ in range(2)] == [True, False]
        cache = ContextCache(client)
        assert ([await cache.get("t:c:1", load) for _ in range(2)], load.loads) == (["kept"] * 2, 1)


async def test_a_failed_redis_is_asked_once_in_each_cool_down_and_used_again_when_it_returns(redis):
    now, asked = 0, 0

    async def ping():
        nonlocal asked
        asked += 1
        return await client.ping()

    async with open_redis(redis.url) as client:
        breaker = Breaker("pings", lambda: now)
        assert await breaker.attempt(ping)
        redis.stop()
        assert ([await breaker.attempt(ping) for _ in range(5)], asked) == ([None] * 5, 2)
        now += COOLDOWN_SECONDS
        await asyncio.gather(*(breaker.attempt(ping) for _ in range(5)))
        assert asked == 3
        redis.start()
        now += COOLDOWN_SECONDS
        assert [await breaker.attempt(ping) for _ in range(3)] == [True] * 3


async def test_a_malformed_url_is_named_without_its_password():
    with pytest.raises(Invalid, match="LOBSTER_REDIS_URL") as raised:
        async with open_redis("rediz://:hunter2@127.0.0.1"):
            pass
    assert "hunter2" not in str(raised.value)
