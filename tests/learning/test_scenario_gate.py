from uuid import UUID

from domain.scenarios import Scenario
from prompts import packs
from storage import scenarios
from tests.harness import ok
from tests.learning.desk import HELLO, nodes, wording

ASKS_THE_DATE = {"name": "Asks the date", "assistant": "flow", "steps": [{"say": "你好", "expect": {"says": "日期"}}]}


def scope_of(shop):
    return shop.server.engine.services.db.scope(UUID(shop.id))


async def test_a_patch_that_fails_a_scenario_is_not_published_and_one_that_passes_is(desk):
    await scenarios.add(scope_of(desk), Scenario.model_validate(ASKS_THE_DATE))
    patch = await desk.propose()
    assert "`Asks the date` fails: step 1" in await desk.refused(422, f"{patch}/approve")
    assert await desk.opening() == HELLO
    await desk.post(f"{patch}/reject", reason="少了日期")
    await desk.post(f"{await desk.propose(wording('哪个日期方便？'))}/approve")
    assert await desk.opening() == "哪个日期方便？"


async def test_a_packs_scenarios_become_the_tenants_under_its_workflows_slug(shop):
    await shop.travel()
    for slug in packs.SLUGS:
        own = ok(await shop.http.post("/api/bootstrap", json={"industry": slug, "brand": "蓝壶"}))["slug"]
        assert list((await scenarios.load(scope_of(shop), own)).values()) == packs.scenarios(slug, own)


async def test_a_scenario_that_fails_already_is_named_as_such_and_a_patch_that_mends_it_is_published(desk):
    await desk.publish(nodes("哪天来？"))
    await desk.post("scenarios", **ASKS_THE_DATE)
    other = await desk.propose(wording("回见。", "bye"))
    assert "`Asks the date` of `flow` fails with or without the patch" in await desk.refused(422, f"{other}/approve")
    await desk.post(f"{await desk.propose(wording('哪个日期方便？'))}/approve")
    assert (await desk.post(f"{other}/approve"))["status"] == "published"
