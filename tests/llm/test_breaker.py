import asyncio

import pytest

from evals.scripted import Fail, Say, ScriptedModel
from llm.breaker import COOLDOWN, THRESHOLD
from llm.gateway import ModelFailure


@pytest.fixture
def ask(gateway):
    async def ask(request):
        try:
            return (await gateway.ask(request, lambda usage: None)).text
        except ModelFailure as failure:
            return failure.cause

    return ask


async def trip(ask, request, *models):
    for model in models:
        model.always(None, Fail(401))
    for _ in range(THRESHOLD):
        await ask(request)
    for model in models:
        model.calls.clear()


async def test_only_outages_in_a_row_open_the_breaker(gateway, ask, model, request_to):
    request = request_to(model)
    for step in [*[Fail(401)] * (THRESHOLD - 1), "好"] * 2:
        model.script("reply", step)
        await ask(request)
        assert gateway.healthy(request.chain)


async def test_time_outs_open_the_breaker(gateway, ask, model, request_to):
    model.always(None, Say("late", delay=60))
    request = request_to(model, spec={"deadline": 0.02})
    assert [await ask(request) for _ in range(THRESHOLD)] == ["slow"] * THRESHOLD
    assert not gateway.healthy(request.chain)


async def test_an_open_model_is_skipped_until_one_request_probes_it(gateway, ask, model, spare, clock, request_to):
    request = request_to(model, spare)
    await trip(ask, request, model)
    assert await ask(request) == "from the spare"
    assert not model.calls

    clock.now += COOLDOWN
    assert [await ask(request), await ask(request)] == ["from the spare"] * 2
    assert len(model.calls) == 1

    clock.now += COOLDOWN
    model.always(None, "back")
    assert await asyncio.gather(ask(request), ask(request)) == ["back", "from the spare"]
    assert gateway.healthy(request.chain)


async def test_a_chain_that_is_all_open_is_probed_once_for_all_who_wait(ask, model, spare, request_to):
    request = request_to(model, spare)
    await trip(ask, request, model, spare)
    assert await asyncio.gather(*(ask(request) for _ in range(20))) == ["down"] * 20
    assert (len(model.calls), len(spare.calls)) == (1, 1)

    spare.always(None, "back")
    assert await asyncio.gather(*(ask(request) for _ in range(20))) == ["back"] * 20
    assert len(model.calls) == 2


async def test_the_first_request_after_an_outage_succeeds(gateway, ask, request_to):
    async with ScriptedModel() as model:
        model.always(None, "好")
        request = request_to(model)
        assert await ask(request) == "好"
    assert await asyncio.gather(*(ask(request) for _ in range(THRESHOLD))) == ["down"] * THRESHOLD
    assert not gateway.healthy(request.chain)
    async with model:
        assert await ask(request) == "好"
    assert gateway.healthy(request.chain)


async def test_a_cancelled_probe_hands_over_to_a_waiting_request(gateway, ask, model, request_to):
    request, arrived = request_to(model), asyncio.Event()
    await trip(ask, request, model)
    model.script("reply", lambda call: arrived.set() or Say("never", delay=60))
    model.always(None, "back")
    probe, gives_up, *waiting = (asyncio.create_task(ask(request)) for _ in range(4))
    await arrived.wait()
    gives_up.cancel()
    probe.cancel()
    assert await asyncio.gather(*waiting) == ["back", "back"]
    assert probe.cancelled()
    assert gateway.healthy(request.chain)


async def test_many_requests_are_in_flight_at_once_and_cancelling_them_is_no_outage(gateway, ask, model, request_to):
    request, all_arrived = request_to(model), asyncio.Event()
    model.always(None, lambda call: (len(model.calls) == 150 and all_arrived.set()) or Say("never", delay=60))
    tasks = [asyncio.create_task(ask(request)) for _ in range(150)]
    await asyncio.wait_for(all_arrived.wait(), 15)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert gateway.healthy(request.chain)
