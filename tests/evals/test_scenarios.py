"""Scenarios run through the real turn runner, and leave the tenant as it was."""

from uuid import UUID

import pytest
from pydantic import ValidationError

from domain.documents import read_document
from domain.scenarios import Scenario, SetUp
from evals.scenarios import open_stage, play
from graphs.check import checked
from prompts.documents import built_in_workflow
from tests.flows import document, say
from tests.harness import ok
from tests.manual import blocks

BUYING = """
name: Buys a tour
assistant: travel
start: 2027-03-01T10:00
steps:
  - say: 下个月出发，两大一小
    expect: {goals: {travellers: 3, budget: null}, says: "{brand}", node: collect, language: zh}
  - wait: 29m
    expect: {silent: true}
  - wait: 1m
    expect: {says: 还在考虑}
  - say: 预算五千
    expect: {outcomes: {offer: done}, stage: propose, acts: []}
  - say: 就订这个
  - say: 确认
    expect: {acts: [ordered]}
"""
PAYING = """
  - say: 我的订单到哪了
    expect: {route: order, outcomes: {lookup_order: done}, acts: []}
  - order: pay
    expect: {acts: [paid], says: 旅途愉快, stage: serve}
  - say: 转人工
    expect: {handoff: true, route: human, decided_by: rule}
  - say: 在吗
    expect: {silent: true}
  - hand_back: true
    expect: {handoff: false}
  - say: 出差住宿标准是多少？
    expect: {says: 500, tools: search_knowledge}
"""


def scenario(text):
    return Scenario.model_validate(read_document(text.encode()))


async def played(shop, it, workflow=None):
    services = shop.server.engine.services
    return await play(services, await services.snapshot(UUID(shop.id)), it, workflow)


def rows_of(shop):
    tables = shop.server.sql(
        "SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id' AND table_schema = 'public'"
    )
    select = " UNION ALL ".join(f"SELECT '{t}', t::text FROM {t} t WHERE tenant_id = '{shop.id}'" for (t,) in tables)
    return set(shop.server.sql(select))


async def test_a_scenario_orders_and_pays_and_leaves_nothing_but_its_model_usage(either_shop):
    await either_shop.travel()
    before = rows_of(either_shop)
    result = await played(either_shop, scenario(BUYING + PAYING))
    assert result.failures == []
    assert {table for table, _ in rows_of(either_shop) ^ before} == (
        {"model_usage", "tally_marks"} if result.usage else set()
    )


async def test_an_unpaid_order_is_chased_and_expires_on_the_scenarios_own_clock(shop):
    await shop.travel()
    waiting = "  - {wait: 2d, expect: {says: 还没有付款, acts: [cancelled], node: idle}}"
    assert (await played(shop, scenario(BUYING + waiting))).failures == []


async def test_each_unmet_expectation_is_named_with_its_step(shop):
    wrong = """
    name: Wrong
    steps:
      - say: 出差住宿标准是多少？
        expect: {route: order, says: 600, never_says: 500, says_any: [甲, 乙], no_tools: search_knowledge, language: en,
                 tools: lookup_order, acts: [ordered], goals: {date: soon}, outcomes: {search_knowledge: failed}}
      - order: ship
    """
    result = await played(shop, scenario(wrong))
    assert not result.passed
    assert len(result.failures) == 11
    assert result.failures[0] == "step 1: route is 'knowledge', not 'order'"
    assert result.failures[-1] == "step 2: there is no order to ship"


async def test_an_unpublished_workflow_is_played_with_the_scenarios_own_data(shop):
    nodes = [
        say("hello", "{{ contact.name }} {{ contact.tags | first }} {{ vars.campaign }}"),
        {"id": "give", "type": "coupon", "code": "c"},
        {"id": "hold", "type": "wait", "event": ["signed"]},
        say("thanks", "签好了"),
    ]
    draft = checked(document(nodes, variables=[{"name": "campaign", "input": True}]))
    own = """
    name: Draft
    setup:
      contact: {name: 小王, tags: [vip]}
      variables: {campaign: spring}
      coupons: [{code: c, name: 新人券, amount_off: "5"}]
      knowledge: [{title: 几点开门, text: 九点开门。}]
      orders: [{order_no: B-2048, status: shipped, tracking_no: YT2048}]
    steps:
      - {say: 几点开门, expect: {says: [小王 vip spring, 九点开门, 新人券]}}
      - {say: 我的订单到哪了, expect: {says: YT2048}}
      - {say: 出差住宿标准是多少？, expect: {never_says: 500}}
      - {event: {name: signed}, expect: {says: 签好了}}
    """
    before = rows_of(shop)
    assert (await played(shop, scenario(own), draft)).failures == []
    assert rows_of(shop) == before
    assert "九点" not in (await (await shop.thread(assistant="support")).say("几点开门")).reply


async def test_a_real_customer_buys_the_last_place_while_a_scenario_holds_it(shop):
    thread = await shop.travel()
    variant = {"code": "v", "date": "2027-04-03", "prices": {"adult": "4999"}, "stock": 3}
    ok(await shop.http.post("/api/products", json=[{"sku": "last", "name": "最后三位", "variants": [variant]}]))
    services, texts = shop.server.engine.services, ("4月3日出发，三个人，预算五千", "就订最后三位", "确认")
    tenant, start = await services.snapshot(UUID(shop.id)), shop.server.now.replace(tzinfo=None)
    async with open_stage(services, tenant, built_in_workflow("travel"), SetUp(), start) as stage:
        assert "¥14997。订单保留" in [await stage.say(text) for text in texts][-1].reply
        assert "¥14997。订单保留" in [await thread.say(text) for text in texts][-1].reply
    assert len(ok(await shop.http.get("/api/orders", params={"thread_id": thread.id}))["items"]) == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("steps: [{say: hi, wait: 1h}]", "exactly one of"),
        ("steps: [{say: hi, expect: {sayz: x}}]", "sayz"),
        ("setup: {settings: {timezone: Mars}}\nsteps: [{say: hi}]", "time zone"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_cause(body, cause):
    with pytest.raises(ValidationError, match=cause):
        scenario(f"name: x\n{body}")


async def test_the_manuals_example_passes(shop):
    await shop.travel()
    assert (await played(shop, scenario(blocks("docs/scenarios.md", "yaml")[0]))).failures == []
