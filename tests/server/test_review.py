"""Managing sensitive words and compliance rules."""

from uuid import uuid4

import pytest

from domain.words import PATTERNS_A_LIST
from tests.harness import Tenant, ok

WORDS, RULES = "/api/sensitive-words", "/api/compliance/rules"


async def checked(tenant, text):
    return ok(await tenant.http.post("/api/compliance/check", json={"text": text}))


async def test_a_word_is_added_changed_listed_and_removed_and_each_step_applies_at_once(rules_tenant):
    http, thread = rules_tenant.http, await rules_tenant.thread()
    word = ok(await http.post(WORDS, json={"word": "发票", "severity": 2}))
    assert "凭***报销" in (await thread.say("出差住宿标准")).reply
    again = ok(await http.post(WORDS, json={"word": "发票", "severity": 2, "replacement": "票据"}))
    assert (again["id"], ok(await http.get(WORDS))["items"]) == (word["id"], [again])
    assert "凭票据报销" in (await thread.say("出差住宿标准")).reply
    ok(await http.delete(f"{WORDS}/{word['id']}"))
    assert "凭发票报销" in (await thread.say("出差住宿标准")).reply
    assert (await http.delete(f"{WORDS}/{word['id']}")).status_code == 404


async def test_a_rule_is_replaced_by_its_name_and_names_itself_in_a_hit(rules_tenant):
    rule = {"name": "不承诺收益", "words": [{"word": r"年化\d+%", "severity": 3, "is_regex": True}]}
    first = ok(await rules_tenant.http.post(RULES, json={"name": rule["name"], "guidance": "不谈收益"}))
    saved = ok(await rules_tenant.http.post(RULES, json=rule))
    assert (saved["id"], ok(await rules_tenant.http.get(RULES))["items"]) == (first["id"], [saved])
    (hit,) = (await checked(rules_tenant, "年化 ８% 起"))["hits"]
    assert (hit["rule"], hit["found"]) == ("不承诺收益", "年化 ８%")
    ok(await rules_tenant.http.delete(f"{RULES}/{saved['id']}"))
    assert (await checked(rules_tenant, "年化 8% 起"))["hits"] == []


async def test_the_platforms_list_binds_all_and_an_industrys_only_its_own_and_no_tenant_can_soften_them(rules_server):
    platform, industry, text = rules_server.platform, uuid4().hex, "zqall zqtrade"
    made = ok(await platform.post("/api/tenants", json={"slug": industry, "name": "甲", "industry": industry}))
    inside, outside = Tenant(rules_server, made["api_key"]), await rules_server.tenant()
    shared = ok(await platform.post(WORDS, json={"word": "zqall", "severity": 3}))
    ok(await platform.post(WORDS, params={"industry": industry}, json={"word": "zqtrade", "severity": 2}))
    assert {hit["list"] for hit in (await checked(inside, text))["hits"]} == {"platform", "industry"}
    assert {hit["list"] for hit in (await checked(outside, text))["hits"]} == {"platform"}

    ok(await inside.http.post(WORDS, json={"word": "zqall", "severity": 1}))
    assert (await inside.http.delete(f"{WORDS}/{shared['id']}")).status_code == 404
    assert (await inside.http.get(WORDS, params={"industry": industry})).status_code == 403
    assert (await checked(inside, text))["severity"] == 3
    ok(await platform.delete(f"{WORDS}/{shared['id']}"))
    assert (await checked(outside, text))["hits"] == []


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ({"word": "x", "severity": 4}, "severity"),
        ({"word": "\u200b", "severity": 1}, "no visible character"),
        ({"word": "(a", "severity": 1, "is_regex": True}, "not an RE2 pattern"),
        ({"word": r"(a)\1", "severity": 1, "is_regex": True}, "not an RE2 pattern"),
        ({"word": r"\pL{5}", "severity": 1, "is_regex": True}, "too large"),
        ({"word": "a*", "severity": 3, "is_regex": True}, "every reply"),
    ],
)
async def test_a_bad_word_is_refused_with_its_cause(rules_tenant, word, cause):
    response = await rules_tenant.http.post(WORDS, json=word)
    assert (response.status_code, cause in response.text) == (422, True), response.text


async def test_a_batch_past_the_limit_changes_nothing(rules_tenant):
    patterns = [{"word": f"违禁{n}号.+", "severity": 2, "is_regex": True} for n in range(PATTERNS_A_LIST + 1)]
    refusal = await rules_tenant.http.post(f"{WORDS}/batch", json=patterns)
    assert (refusal.status_code, "at most 500 patterns" in refusal.text) == (422, True)
    assert ok(await rules_tenant.http.get(WORDS))["items"] == []
    assert ok(await rules_tenant.http.post(f"{WORDS}/batch", json=patterns[1:])) == {"saved": PATTERNS_A_LIST}
    assert (await checked(rules_tenant, "这是违禁500号商品"))["text"] == "这是***"


async def test_changing_one_review_setting_keeps_the_others(rules_tenant):
    ok(await rules_tenant.http.patch("/api/settings", json={"review": {"repeat_hours": 5}}))
    review = ok(await rules_tenant.http.patch("/api/settings", json={"review": {"judged_percent": 0}}))["review"]
    assert (review["repeat_hours"], review["judged_percent"]) == (5, 0)
