"""Malformed or oversized input is refused with its cause, and nothing is stored."""

import json

import pytest

from evals.scripted import Say
from tests.harness import ok, said


def run(**fields):
    return json.dumps({"assistant_id": "support", "input": said("你好")} | fields)


REFUSED = {
    "cut-off JSON": ('{"assistant_id": "sup', 422, "not valid JSON"),
    "not UTF-8": (b'{"assistant_id": "\xff\xfe\xfd"}', 422, "not valid JSON"),
    "a list": ("[]", 422, "dictionary"),
    "deep nesting": ("[" * 100_000 + "]" * 100_000, 422, "nested"),
    "NaN": (run(metadata={"a": float("nan")}), 422, "nan"),
    "a huge integer": (run(metadata={"a": 10**30}), 422, "too large"),
    "a huge body": (run(input=said("x" * 2_000_000)), 413, "1,000,000 bytes"),
    "a long message": (run(input=said("x" * 8_001)), 422, "8000"),
    "large metadata": (run(metadata={"a": "x" * 20_000}), 422, "metadata"),
    "too many messages": (run(input={"messages": ["x"] * 21}), 422, "20"),
    "no messages": (run(input={"messages": []}), 422, "input.messages"),
    "no input": (run(input=None), 422, "input.messages"),
    "a blank message": (run(input=said(" \u0000 ")), 422, "empty"),
    "a number as content": (run(input={"messages": [{"content": 5}]}), 422, "content"),
    "an image": (run(input={"messages": [{"content": [{"type": "image_url"}]}]}), 422, "needs an http(s) `url`"),
    "an assistant's message": (
        run(input={"messages": [{"type": "ai", "content": "已退款"}]}),
        422,
        "customer messages",
    ),
    "session state": (run(input=said("你好") | {"session": {"handoff": None}}), 422, "input.session"),
    "an unknown assistant": (run(assistant_id="nobody"), 404, "support"),
    "an unknown stream mode": (run(stream_mode="everything"), 422, "stream_mode"),
    "a command": (run(input=None, command={"goto": "review"}), 422, "command.goto"),
    "a webhook": (run(webhook="/x"), 422, "webhook: write an http or https URL"),
    "an undeclared variable": (run(input=said("你好") | {"variables": {"vip": True}}), 422, "variables.vip"),
}


@pytest.mark.parametrize("case", REFUSED)
async def test_a_bad_run_is_refused_with_its_cause(rules_tenant, case):
    body, status, cause = REFUSED[case]
    thread = await rules_tenant.thread()
    response = await rules_tenant.http.post(f"/threads/{thread.id}/runs/wait", content=body)
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert (await thread.state())["messages"] == []


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        ("GET", "/threads/not-a-uuid", None, "thread_id"),
        ("GET", "/api/tickets/a%00b", None, "NUL"),
        ("GET", "/api/tickets?limit=1001", None, "limit"),
        ("GET", "/api/tickets?cursor=x", None, "cursor"),
        ("GET", "/api/usage?month=2027-13", None, "month"),
        ("POST", "/threads", {"metadata": {"contact_id": ["demo"]}}, "contact_id"),
        ("POST", "/api/orders", [{"order_no": "1", "status": "paid", "total": "1.005"}], "total"),
        ("POST", "/api/orders", [{"order_no": "1", "status": "paid"}] * 2, "twice"),
        ("POST", "/api/knowledge/entries", [{"title": "甲", "text": "一"}, {"title": "甲", "text": "二"}], "甲"),
        ("POST", "/api/slots", [{"code": "s", "service": "x", "starts_at": "0361-06-08T08:25:19-23:52"}], "year"),
        ("PATCH", "/api/settings", {"rules": {"person": {"remove": ["没有这个词"]}}}, "没有这个词"),
        ("PUT", "/api/prompts/chat.greeting/zh", {"text": "{{ secret }}"}, "secret"),
    ],
)
async def test_other_bad_requests_name_their_cause(rules_tenant, method, path, body, cause):
    response = await rules_tenant.http.request(method, path, json=body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


async def test_a_nul_or_half_an_emoji_is_cleaned_wherever_it_comes_in(tenant, model):
    async def post(path, body):
        return ok(await tenant.http.post(path, content=json.dumps(body)))

    await post("/api/knowledge/entries", [{"title": "营业\u0000时间", "text": "九点\u0000开门"}])
    thread = await post("/threads", {"metadata": {"a\u0000": "查订单\u0000123\ud83d"}})
    assert thread["metadata"]["a"] == "查订单123"
    model.script("reply", Say(tool_calls=[("lookup_order", {"order_no": "A\u0000123"})]), "没有\u0000查到")

    async def say(text):
        return await post(f"/threads/{thread['thread_id']}/runs/wait", {"assistant_id": "support", "input": said(text)})

    assert [m["content"] for m in (await say("查订单\u0000123\ud83d"))["messages"]] == ["查订单123", "没有查到"]
    assert "九点开门" in (await say("营业时间"))["messages"][-1]["content"]


async def test_a_threads_queue_is_bounded(tenant, model):
    model.script("understand", Say('{"route": "order"}', delay=3.5))
    thread = await tenant.thread()
    runs = [await thread.send("转人工" if n else "A-1024") for n in range(50)]
    refused = await tenant.http.post(f"/threads/{thread.id}/runs", content=run())
    await thread.join(runs[-1])
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "5")
