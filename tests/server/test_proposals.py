"""From a conversation to the queue of proposals, and from there to knowledge."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.proposals import proposal
from graphs.proposing import propose_staff_answers, staff_answers
from storage import proposals
from tests.harness import ok

PATH = "/api/knowledge/proposals"
QUESTION, ANSWER = "门店能停车吗？", "门店地下二层可以免费停车两小时。"


async def queue(shop, **params):
    return ok(await shop.http.get(PATH, params=params))["items"]


async def ask(shop, question=QUESTION, **metadata):
    return await (await shop.thread(assistant="support", **metadata)).say(question)


async def proposed(shop, question=QUESTION):
    await ask(shop, question)
    return f"{PATH}/{(await queue(shop))[0]['id']}"


async def test_an_unanswered_question_is_counted_once_a_thread_and_answered_once_approved(shop):
    await ask(shop, "运费是多少")
    await ask(shop, sandbox=True)
    assert await queue(shop) == []
    path = await proposed(shop)
    await ask(shop, "你好，请问门店能停车吗")
    assert [(p["kind"], p["question"], p["count"]) for p in await queue(shop)] == [("unanswered", QUESTION, 2)]
    assert await queue(shop, min_count=3) == await queue(shop, kind="staff") == []
    entry = ok(await shop.http.post(f"{path}/approve", json={"text": ANSWER}))
    assert (entry["title"], entry["approved"]) == (QUESTION, False)
    assert (await ask(shop)).reply == ANSWER
    assert (await queue(shop), len(await queue(shop, status="approved"))) == ([], 1)


async def test_a_question_can_join_an_entry_that_answers_it(shop):
    parking = {
        "title": "车位",
        "text": "地下二层。",
        "expires_at": "2099-01-01",
        "attachment": "https://example.com/a.png",
    }
    ok(await shop.http.post("/api/knowledge/entries", json=[parking]))
    before = ok(await shop.http.get("/api/knowledge/entries"))["items"][0]
    entry = ok(await shop.http.post(f"{await proposed(shop)}/approve", json={"entry_id": before["id"]}))
    assert entry == before | {"similar": [QUESTION]}
    assert (await ask(shop)).reply.startswith(parking["text"])


@pytest.mark.parametrize(
    ("question", "body", "status", "cause"),
    [
        (QUESTION, {}, 422, "no answer"),
        (QUESTION, {"text": " "}, 422, "text"),
        (QUESTION, {"text": "见下", "title": "已有"}, 409, "已有"),
        (QUESTION, {"entry_id": "0" * 32}, 404, "no such entry"),
        ("门店能停车吗，电话13800138000", {"text": ANSWER}, 422, "reword"),
    ],
)
async def test_a_bad_approval_names_its_cause_and_changes_nothing(shop, question, body, status, cause):
    ok(await shop.http.post("/api/knowledge/entries", json=[{"title": "已有", "text": "原文"}]))
    before = ok(await shop.http.get("/api/knowledge/entries"))
    response = await shop.http.post(f"{await proposed(shop, question)}/approve", json=body)
    assert (response.status_code, cause in response.text) == (status, True)
    assert len(await queue(shop)) == 1
    assert ok(await shop.http.get("/api/knowledge/entries")) == before


async def test_only_the_first_decision_counts(shop):
    path = await proposed(shop)
    calls = (shop.http.post(f"{path}/approve", json={"title": title, "text": ANSWER}) for title in "甲乙")
    responses = await asyncio.gather(*calls, shop.http.post(f"{path}/reject"))
    assert sorted(response.status_code for response in responses) == [200, 409, 409]


async def test_a_rejected_question_is_not_proposed_again_and_an_agent_decides_nothing(shop):
    path, agent = await proposed(shop), await shop.as_role("agent")
    assert (await agent.http.post(f"{path}/reject")).status_code == (await agent.http.get(PATH)).status_code == 403
    assert ok(await shop.http.post(f"{path}/reject"))["status"] == "rejected"
    await ask(shop)
    assert await queue(shop) == []


async def test_staffs_answer_completes_the_proposal_once_the_ticket_closes(shop):
    thread = await shop.thread(assistant="support")
    for text in (QUESTION, "转人工"):
        await thread.say(text)
    for text in ("您好", ANSWER):
        await thread.staff("reply", text=text)
    await propose_staff_answers(shop.server.engine.services.db)
    assert (await queue(shop))[0]["answer"] is None
    await thread.staff("handback")
    await propose_staff_answers(shop.server.engine.services.db)
    (found,) = await queue(shop)
    assert (found["kind"], found["answer"], found["count"]) == ("staff", ANSWER, 1)
    assert ok(await shop.http.post(f"{PATH}/{found['id']}/approve"))["text"] == ANSWER


@pytest.mark.parametrize(
    ("said", "answers"),
    [
        ([QUESTION, "可以转人工吗", "在吗", f">{ANSWER}"], {QUESTION: ANSWER}),
        ([QUESTION, f">{ANSWER}", "谢谢", ">不客气，祝您生活愉快，再见。"], {QUESTION: ANSWER}),
        ([QUESTION, ">请问您说的是哪一家门店呢？"], {}),
        ([QUESTION, "算了，帮我改一下地址", ">已经帮您改成新的地址了。"], {}),
        (["订单 A-1024 为什么还没到？", ">您的包裹在转运中心，明天到。"], {}),
    ],
)
def test_only_an_answer_to_a_general_question_is_taken_from_staff(said, answers):
    assert staff_answers(("staff", text[1:]) if text[0] == ">" else ("customer", text) for text in said) == answers


async def test_a_full_queue_keeps_the_most_asked(shop, monkeypatch):
    for question in (QUESTION, QUESTION, "老板贵姓？", "招聘店员吗？"):
        await ask(shop, question)
    monkeypatch.setattr(proposals, "PENDING", 2)
    await proposals.trim(shop.server.engine.services.db)
    assert [found["question"] for found in await queue(shop)] == ["招聘店员吗？", QUESTION]


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("有蓝色的吗 138 0013 8000", "有蓝色的吗 ***"),
        ("有蓝色的吗 １３８００１３８０００", "有蓝色的吗 ***"),
        ("发到 li@example.com 行吗", "发到 *** 行吗"),
        ("订单 A-1024 能改颜色吗", "订单 *** 能改颜色吗"),
        ("My name is Ann Lee, do you deliver?", "My name is ***, do you deliver?"),
        ("2027-03-01 满 199 元有赠品吗", "2027-03-01 满 199 元有赠品吗"),
    ],
)
def test_a_proposal_keeps_nothing_that_identifies_the_customer(said, kept):
    assert proposal(said, f"{said} [1]")[1:] == (kept, kept)


@settings(derandomize=True, deadline=None)
@given(st.text("订单A-1024 电话吗?*\x00ß@.", max_size=30))
def test_any_message_gives_a_storable_proposal_or_none(text):
    found = proposal(text, text)
    assert found is None or (found.question and "\0" not in found.question)
