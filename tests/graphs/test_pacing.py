"""Who waits for whom. The lulls and the clock are the test's own."""

import asyncio
from contextlib import AsyncExitStack
from uuid import uuid4

import pytest

from domain.errors import Overloaded
from graphs.pacing import ALONE_SECONDS, BUSY, WAITING_PER_TENANT, Pacer

LOUD, LOUDER, QUIET = uuid4(), uuid4(), uuid4()


class Process:
    def __init__(self):
        self.now, self.begun, self.tasks = 1, [], []
        self._lulls = asyncio.Semaphore(0)
        self.pacer = Pacer(self._lulls.acquire, lambda: self.now)

    async def ask(self, tenant, times=1):
        async def begin():
            await self.pacer.wait(tenant)
            self.begun.append(tenant)

        self.tasks += [asyncio.create_task(begin()) for _ in range(times)]
        await self.lulls(0)

    async def lulls(self, count):
        for _ in range(count):
            self._lulls.release()
        for _ in range(5):
            await asyncio.sleep(0)


@pytest.fixture
async def process():
    it = Process()
    async with AsyncExitStack() as under_way:
        for tenant in (LOUD, LOUDER) * BUSY:
            await under_way.enter_async_context(it.pacer.counted(tenant))
        yield it
    await it.lulls(len(it.tasks))
    await asyncio.gather(*it.tasks, return_exceptions=True)


async def test_a_lone_tenant_never_waits(process):
    await process.ask(LOUD, 500)
    assert len(process.begun) == 500


async def test_a_flood_moves_one_piece_in_each_lull_while_a_quiet_tenant_walks_past(process):
    await process.ask(QUIET)
    await process.ask(LOUD, 50)
    await process.ask(QUIET)
    await process.lulls(2)
    assert process.begun == [QUIET, QUIET, LOUD, LOUD]


async def test_busy_tenants_take_turns_however_much_each_has_waiting(process):
    await process.ask(QUIET)
    await process.ask(LOUDER, 50)
    await process.ask(LOUD, 2)
    await process.lulls(5)
    assert process.begun[1:] == [LOUDER, LOUD, LOUDER, LOUD, LOUDER]


async def test_the_flood_has_the_process_again_once_the_other_tenant_has_gone(process):
    await process.ask(QUIET)
    await process.ask(LOUD, 50)
    process.tasks[5].cancel()
    process.now += ALONE_SECONDS
    await process.lulls(1)
    assert process.begun.count(LOUD) == 49


async def test_a_full_queue_refuses_requests_but_never_an_accepted_turn(process):
    await process.ask(QUIET)
    await process.ask(LOUD, WAITING_PER_TENANT + 1)
    with pytest.raises(Overloaded):
        await process.pacer.wait(LOUD, may_refuse=True)
    await process.pacer.wait(QUIET, may_refuse=True)
    await process.lulls(WAITING_PER_TENANT + 1)
    assert process.begun.count(LOUD) == WAITING_PER_TENANT + 1
