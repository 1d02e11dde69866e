"""Scenarios and evaluations through the API. The scripted customer proves wiring, and nothing about a real model."""

import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.evaluations import score
from domain.masking import masked
from evals.scenarios.evaluations import work_off
from evals.scripted import Fail
from storage import evaluations
from tests.evals.test_scenarios import BUYING, PAYING, rows_of
from tests.flows import document, say
from tests.harness import DEMO_KEY, Tenant, eventually, ok
from tests.outside import api, site

SIMULATED = {"name": "s", "steps": [{"simulate": {"persona": "急性子", "goal": "问清运费", "max_turns": 2}}]}
ASKING = {"status": "continue", "say": "运费多少"}


def expecting(words, name=None):
    return {"name": name or words, "assistant": "flow", "steps": [{"say": "你好", "expect": {"says": words}}]}


async def post(shop, path, body=None):
    return ok(await shop.http.post(f"/api/{path}", json=body))


async def get(shop, path):
    return ok(await shop.http.get(f"/api/{path}"))


async def evaluated(shop, assistant="flow", **body):
    started = await post(shop, "evaluations", {"assistant": assistant, **body})
    await work_off(shop.server.engine.services)
    return await get(shop, f"evaluations/{started['id']}")


async def attempts(shop, evaluation, n=0):
    path = f"evaluations/{evaluation['id']}/scenarios/{evaluation['scenarios'][n]['scenario_id']}"
    return (await get(shop, path))["attempts"]


async def test_scenarios_are_made_edited_exported_imported_and_deleted(shop):
    await shop.publish([say("hello")])
    one, _ = [await post(shop, "scenarios", expecting(words)) for words in ("no", "0010")]
    path = f"/api/scenarios/{one['id']}"
    assert (await shop.http.post("/api/scenarios", json=expecting("no"))).status_code == 409
    assert (await shop.http.put(path, json=expecting("0010"))).status_code == 409
    assert ok(await shop.http.put(path, json=expecting("21:00")))["name"] == "21:00"
    exported = (await shop.http.get("/api/scenarios/export")).content
    ok(await shop.http.delete(path))
    ok(await shop.http.post("/api/scenarios/import", content=exported))
    stored = [row["scenario"]["steps"][0]["expect"] for row in (await get(shop, "scenarios?assistant=flow"))["items"]]
    assert stored == [{"says": ["21:00"]}, {"says": ["0010"]}]
    for file, cause in [
        ([expecting("new"), expecting("x") | {"assistant": "flwo"}], "flwo"),
        ([expecting("new"), expecting("new")], "own name"),
        ([expecting(f"n{n}") for n in range(499)], "can keep 500"),
        ("text", "expected a scenario"),
    ]:
        refusal = await shop.http.post("/api/scenarios/import", json=file)
        assert (refusal.status_code, cause in refusal.text) == (422, True), refusal.text
    assert len((await get(shop, "scenarios"))["items"]) == 2


async def test_a_version_is_compared_with_the_draft_and_history_outlives_both(shop):
    await shop.publish([say("hello", "甲乙")])
    ok(await shop.http.put("/api/workflow-drafts/flow", json=document([say("hello", "乙丙")])))
    made = await post(shop, "scenarios/import", [expecting(words) for words in "甲乙丙"])
    done = await evaluated(shop, versions=["current", "draft"], repeats=2)
    assert (done["status"], done["versions"], done["played"]) == ("done", [1, "draft"], 12)
    assert [each["change"] for each in done["scenarios"]] == ["broken", "same", "fixed"]
    assert done["scores"][1] == {"passed": 2, "failed": 1, "skipped": 0, "pass_k": pytest.approx([2 / 3] * 2)}
    ok(await shop.http.delete(f"/api/scenarios/{made['items'][0]['id']}"))
    ok(await shop.http.delete("/api/workflow-drafts/flow"))
    last = (await attempts(shop, done))[-1]
    assert (last["version"], last["failures"]) == ("draft", ["step 1: the reply does not say '甲'"])
    assert "乙丙" in last["steps"][0]["turns"][0]["replies"][0]
    assert [(each["broken"], each["fixed"]) for each in (await get(shop, "evaluations"))["items"]] == [(1, 1)]
    assert "the draft" in (await shop.http.get(f"/api/evaluations/{done['id']}/report")).text


async def test_a_server_plays_the_demos_own_scenarios_in_the_background(server, model):
    demo = Tenant(server, DEMO_KEY)
    path = f"evaluations/{(await post(demo, 'evaluations', {'assistant': 'support'}))['id']}"

    async def finished():
        return (evaluation := await get(demo, path))["status"] == "done" and evaluation

    assert (await eventually(finished))["scores"] == [{"passed": 4, "failed": 0, "skipped": 0, "pass_k": [1]}]


async def test_a_play_whose_process_died_is_played_once_and_a_cancelled_one_never(shop):
    await shop.publish([say("hello")])
    await post(shop, "scenarios", expecting("hello"))
    services = shop.server.engine.services
    started = await post(shop, "evaluations", {"assistant": "flow"})
    lost = await evaluations.take(services.db)
    cancelled = await post(shop, "evaluations", {"assistant": "flow"})
    await post(shop, f"evaluations/{cancelled['id']}/cancel")
    shop.server.sql("UPDATE plays SET leased_until = now()")
    await work_off(services)
    await evaluations.finish(services.db.scope(lost["tenant_id"]), lost, {"status": "failed"})
    assert (await get(shop, f"evaluations/{started['id']}"))["scenarios"][0]["attempts"] == [["passed"]]
    assert [(e["status"], e["played"]) for e in (await get(shop, "evaluations"))["items"]] == [
        ("cancelled", 0),
        ("done", 1),
    ]


async def test_an_evaluation_sends_calls_and_charges_nothing(shop):
    await shop.travel()
    async with site({"n": 1}) as crm:
        ok(await shop.http.put("/api/apis/crm", json=api(crm.url, writes=True, sample={"n": 5})))
        call, text = (
            {"id": "call", "type": "external_api", "api": "crm"},
            {"id": "sms", "type": "sms_message", "text": "短信"},
        )
        await shop.publish([call, text, say("hello")])
        reaching = {"name": "r", "assistant": "flow", "setup": {"contact": {"phone": "13800138000"}}}
        await post(shop, "scenarios", reaching | {"steps": [{"begin": True, "expect": {"says": "hello"}}]})
        ok(await shop.http.post("/api/scenarios/import", content=(BUYING + PAYING).encode()))
        before = rows_of(shop)
        for assistant in ("flow", "travel"):
            assert (await attempts(shop, await evaluated(shop, assistant)))[0]["failures"] == []
        await shop.server.advance(days=3)
        assert ({table for table, _ in rows_of(shop) ^ before}, crm.seen) == ({"audit", "evaluations", "plays"}, [])
        ok(await shop.http.post("/api/contacts", json={"id": "real", "phone": "13800138000"}))
        await shop.start("real")
        sent = {row["channel"] for row in (await get(shop, "outbox"))["items"]}
        assert (len(crm.seen), sent) == (1, {"sms", "thread"})


async def test_with_no_model_a_simulated_customer_is_skipped_and_the_result_says_so(shop):
    await post(shop, "scenarios", SIMULATED)
    done = await evaluated(shop, "support")
    assert done["scores"] == [{"passed": 0, "failed": 0, "skipped": 1, "pass_k": []}]
    assert "needs a model" in (await attempts(shop, done))[0]["skipped"]


async def test_a_model_that_cannot_play_a_customer_skips_the_scenario_and_one_that_is_down_fails_it(model_shop, model):
    await post(model_shop, "scenarios", SIMULATED)
    model.script("learn", Fail(400))
    down, unable = await attempts(model_shop, await evaluated(model_shop, "support", repeats=2))
    assert (down["status"], "cannot play a customer" in unable["skipped"]) == ("failed", True)


async def test_a_misspelt_name_does_not_pass_for_something_that_did_not_happen(shop):
    await shop.travel()
    for assistant, expect, meant in (
        ("support", {"no_tools": ["lookup_ordr"]}, "lookup_order"),
        ("travel", {"goals": {"travelers": None}}, "travellers"),
    ):
        steps = [{"say": "你好", "expect": expect}]
        made = await post(shop, "scenarios", {"name": "typo", "assistant": assistant, "steps": steps})
        (played,) = await attempts(shop, await evaluated(shop, assistant, scenario_ids=[made["id"]]))
        assert f"it has `{meant}`" in played["failures"][0]


async def test_a_simulated_customer_reaches_its_goal_runs_out_of_turns_or_fails(model_shop, model):
    await post(model_shop, "scenarios", SIMULATED)
    model.script("learn", *[ASKING, {"status": "reached", "say": ""}] * 2, *[ASKING] * 3, ASKING, Fail(400))
    done = await evaluated(model_shop, "support", repeats=4)
    assert done["scores"][0]["pass_k"] == pytest.approx([1 / 2, 1 / 6, 0, 0])
    _, _, endless, broken = await attempts(model_shop, done)
    assert (len(endless["steps"][0]["turns"]), endless["failures"]) == (2, ["step 1: reached is False, not True"])
    assert (len(broken["steps"][0]["turns"]), "plays the customer" in broken["failures"][0]) == (1, True)
    shown = json.loads(model.calls_in("learn")[1].user)
    assert (shown["persona"], "99" in shown["conversation"][1]["text"]) == ("急性子", True)


async def test_a_real_thread_becomes_a_scenario_that_passes_and_names_nobody(shop):
    ok(await shop.http.post("/api/contacts", json={"id": "demo", "name": "欧阳娜"}))
    thread = await shop.travel()
    await thread.say("欧阳娜一家下个月出发，两大一小")
    await shop.server.advance(minutes=40)
    for text in ("订单 A-1024 到哪了", "预算五千", "就订这个", "确认"):
        await thread.say(text)
    await thread.say("转人工，电话 139 1234 5678，邮箱 na@corp.cn，住建国路88号")
    made = await post(shop, f"scenarios/from-thread/{thread.id}")
    written = json.dumps(made["scenario"], ensure_ascii=False)
    assert [detail for detail in ("欧阳", "1024", "5678", "corp", "建国路", thread.id) if detail in written] == []
    steps = made["scenario"]["steps"]
    assert [step["wait"] for step in steps if "wait" in step] == ["30m", "10m"]
    assert (steps[-2]["expect"]["acts"], steps[-1]["expect"]["handoff"]) == (["ordered"], True)
    assert (await attempts(shop, await evaluated(shop, "travel")))[0]["failures"] == []
    assert (await shop.http.post(f"/api/scenarios/from-thread/{(await shop.thread()).id}")).status_code == 409


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("电话１３９１２３４５６７８，邮箱a.b@x.cn", "电话13800138000，邮箱customer@example.com"),
        ("Ann is planning 2027-04-03, budget 5000", "Anon is planning 2027-04-03, budget 5000"),
        ("身份证11010119900307123X", "身份证***"),
    ],
)
def test_masking_keeps_what_a_workflow_reads(text, expected):
    assert masked(text, {"Ann": "Anon"}) == expected


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.sampled_from(["passed", "failed"]), min_size=1, max_size=7))
def test_pass_k_is_the_share_of_all_choices_of_k_attempts_that_pass(statuses):
    choices = [list(combinations(statuses, k)) for k in range(1, len(statuses) + 1)]
    counted = [sum("failed" not in choice for choice in each) / len(each) for each in choices]
    assert score([statuses, ["skipped"]])["pass_k"] == pytest.approx(counted)
