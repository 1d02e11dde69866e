import asyncio
from collections import Counter
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from evals.scripted import Fail
from tests.harness import ok

SHANGHAI = ZoneInfo("Asia/Shanghai")
NEVER_QUIET = {"quiet_from": "00:00", "quiet_until": "00:00"}
REACHABLE = {"name": "王芳", "phone": "13800138000", "email": "w@example.com", "profile": {"wecom_id": "wm1"}}
SURVEY = {
    "id": "csat",
    "type": "survey",
    "save_as": "answers",
    "questions": [
        {"name": "service", "ask": "服务怎么样？"},
        {"name": "speed", "ask": "速度呢？", "highest": 10},
        {"name": "advice", "ask": "有什么建议？", "kind": "open"},
    ],
}


def sms(text="{{ message }}", id="text", **fields):
    return {"id": id, "type": "sms_message", "text": text, **fields}


async def prepare(shop, nodes, contact=REACHABLE, **outreach):
    ok(await shop.http.patch("/api/settings", json={"outreach": NEVER_QUIET | outreach}))
    ok(await shop.http.post("/api/contacts", json={"id": "a", **contact}))
    await shop.publish(nodes)


async def chat(shop, *texts, contact="a", **metadata):
    thread = await shop.thread(contact, assistant="flow", **metadata)
    return thread, [(await thread.say(text)).reply for text in texts]


async def exit_of(shop, text="你好", **metadata):
    thread, _ = await chat(shop, text, **metadata)
    return [entry["result"] for entry in await thread.log() if entry["node"] == "text"][-1]


async def listed(shop, path, **params):
    return ok(await shop.http.get(path, params=params))["items"][::-1]


def local(row):
    return datetime.fromisoformat(row["due_at"]).astimezone(SHANGHAI)


async def test_each_channel_gets_one_row_with_its_address_and_a_subject_stays_on_one_line(shop):
    email = {"id": "mail", "type": "email_message", "subject": "致 {{ message }}", "text": "邮件"}
    await prepare(shop, [{"id": "qw", "type": "qw_message", "text": "企微"}, sms("短信"), email])
    await chat(shop, "甲\r\nBcc: x\u2028y", "你好")
    rows = await listed(shop, "/api/outbox")
    assert [(row["channel"], row["address"], row["subject"], row["text"], row["status"]) for row in rows] == [
        ("wecom", "wm1", None, "企微", "queued"),
        ("sms", "13800138000", None, "短信", "queued"),
        ("email", "w@example.com", "致 甲 Bcc: x y", "邮件", "queued"),
    ]
    assert local(rows[2]).date() == local(rows[0]).date() + timedelta(days=1)


async def test_a_turn_that_is_run_again_queues_nothing_more(shop):
    await prepare(shop, [sms()])
    thread, _ = await chat(shop, "甲")
    shop.server.sql("DELETE FROM instances WHERE thread_id = %s", thread.id)
    await thread.say("乙")
    assert [row["text"] for row in await listed(shop, "/api/outbox")] == ["甲"]


async def test_a_contact_with_no_address_is_unreachable(shop):
    await prepare(shop, [sms()], {"email": "w@example.com"})
    assert await exit_of(shop) == "unreachable"
    assert await listed(shop, "/api/outbox") == []


async def test_a_sandbox_queues_nothing(shop):
    await prepare(shop, [sms()])
    assert await exit_of(shop, sandbox=True) == "queued"
    assert await listed(shop, "/api/outbox") == []


async def test_marketing_waits_out_quiet_hours_and_service_does_not(shop):
    now = shop.server.now.astimezone(SHANGHAI)
    quiet = {"quiet_from": f"{now - timedelta(hours=1):%H:%M}", "quiet_until": f"{now + timedelta(hours=3):%H:%M}"}
    await prepare(shop, [sms("促销"), sms("出发提醒", "notice", purpose="service")], **quiet)
    await chat(shop, "你好")
    offer, notice = await listed(shop, "/api/outbox")
    assert f"{local(offer):%H:%M}" == quiet["quiet_until"]
    assert local(notice) - now < timedelta(minutes=1)


async def test_threads_that_send_at_once_share_the_daily_cap(shop):
    await prepare(shop, [sms()])
    await asyncio.gather(*(chat(shop, text) for text in "甲乙丙丁戊己"))
    assert list(Counter(local(row).date() for row in await listed(shop, "/api/outbox")).values()) == [2, 2, 2]


async def test_opting_out_cancels_and_stops_marketing_but_not_service(shop):
    await prepare(shop, [sms(), sms("通知{{ message }}", "notice", purpose="service")])
    await chat(shop, "甲")
    assert ok(await shop.http.post("/api/contacts/a/opt-out"))["opted_out"]
    assert await exit_of(shop, "乙") == "skipped"
    ok(await shop.http.post("/api/contacts/a/opt-in"))
    assert await exit_of(shop, "甲") == "queued"
    rows = await listed(shop, "/api/outbox", contact_id="a")
    assert [row["text"] for row in rows if row["status"] == "queued"] == ["通知甲", "通知乙", "甲"]


async def test_the_tenant_wide_stop_skips_marketing(shop):
    await prepare(shop, [sms()], stopped=True)
    assert await exit_of(shop) == "skipped"


async def test_only_the_last_five_messages_count_as_repeats(shop):
    await prepare(shop, [sms(text, f"n{at}") for at, text in enumerate("ABCDEAFA")])
    await chat(shop, "你好")
    assert "".join(row["text"] for row in await listed(shop, "/api/outbox")) == "ABCDEFA"


async def test_what_was_just_said_in_chat_is_a_repeat(shop):
    await prepare(shop, [sms()])
    reply = (await (await shop.thread("a")).say("你好")).reply
    await shop.publish([sms(reply)])
    assert await exit_of(shop) == "skipped"


async def test_a_survey_takes_scores_a_correction_a_skip_and_words(shop):
    await shop.publish([SURVEY])
    thread, replies = await chat(shop, "你好", "非常满意", "不对，是4分", "跳过", "发货再快一点")
    assert "服务怎么样？（请打 1～5 分" in replies[0]
    assert replies[1].startswith("速度呢？（请打 1～10 分")
    assert "改为 4 分" in replies[2]
    assert replies[3:] == ["有什么建议？", "感谢您的反馈！"]
    assert (await thread.instance())["variables"]["answers"] == {"service": 4, "speed": None, "advice": "发货再快一点"}
    await chat(shop, "你好", "五分", "8", contact="b")
    answers = await listed(shop, "/api/surveys/answers", contact_id="a", assistant_id="flow")
    assert [(answer["question"], answer["score"]) for answer in answers] == [("service", 4), ("advice", None)]
    averages = await listed(shop, "/api/surveys/averages")
    assert [(a["question"], a["answers"], a["average"]) for a in averages] == [("speed", 1, 8), ("service", 2, 4.5)]


async def test_a_side_question_is_answered_and_is_not_stored_as_an_answer(shop):
    await shop.publish([SURVEY])
    texts = (
        "你好",
        "订单A-1024到哪了？",
        "7分",
        "5分，订单A-1024到哪了？",
        "9",
        "订单A-1024到哪了？",
        "帮我查一下订单A-1024",
    )
    _, replies = await chat(shop, *texts, contact="demo")
    asked = ["服务怎么样", "服务怎么样", "服务怎么样", "速度呢", "有什么建议", "有什么建议", "有什么建议"]
    assert all(question in reply for question, reply in zip(asked, replies, strict=True))
    assert ["SF1024001" in reply for reply in replies] == ["A-1024" in text for text in texts]
    assert [answer["score"] for answer in await listed(shop, "/api/surveys/answers")] == [5, 9]


async def test_a_greeting_or_a_side_task_is_no_answer_to_an_open_question(shop):
    await shop.publish(
        [SURVEY | {"questions": SURVEY["questions"][2:]}],
        intents=[{"name": "join", "description": "想加入会员", "phrases": ["入会"]}],
        side_tasks=[{"name": "enrol", "intents": ["join"], "action": {"type": "tag", "add": ["member"]}}],
    )
    await chat(shop, "你好", "你好", "我要入会", "包装再好一点")
    assert [answer["text"] for answer in await listed(shop, "/api/surveys/answers")] == ["包装再好一点"]


async def amap(request):
    if request.query["key"] != "secret":
        return web.json_response({"status": "0", "infocode": "10001"})
    live = {"city": "上海市", "weather": "小雨", "temperature": "12"}
    bodies = {
        None: {"geocodes": [{"adcode": "310000"}]},
        "base": {"lives": [live]},
        "all": {"forecasts": [{"casts": [{"daytemp": "15", "nighttemp": "8"}]}]},
    }
    return web.json_response({"status": "1", **bodies[request.query.get("extensions")]})


async def test_a_note_with_no_model_has_the_name_the_weather_and_the_holiday(shop):
    app = web.Application()
    app.router.add_get("/v3/{path:.+}", amap)
    today = shop.server.now.astimezone(SHANGHAI).date()
    await shop.server.advance(days=(date(today.year + 1, 1, 1) - today).days)
    await prepare(shop, [{"id": "note", "type": "care"}], {"name": "王芳", "profile": {"city": "上海"}})
    async with TestServer(app) as provider:
        settings = {"provider": "amap", "key": "secret", "base_url": str(provider.make_url("/"))}
        ok(await shop.http.put("/api/weather", json=settings))
        _, (reply,) = await chat(shop, "你好")
    assert all(part in reply for part in ("王芳", "元旦", "上海市今天小雨，8～15℃"))


@pytest.mark.parametrize(
    ("settings", "step", "expected"),
    [
        ({}, "王芳，最近猫咪还好吗？", "最近猫咪还好吗"),
        ({}, Fail(400), "王芳，近来可好"),
        ({"personalisation": False}, "不该用到", "王芳，近来可好"),
        ({"latency_mode": "fast"}, "不该用到", "王芳，近来可好"),
    ],
)
async def test_a_model_writes_the_note_only_while_it_may_and_can(model_shop, model, settings, step, expected):
    note = {"id": "note", "type": "care", "text": "{{ contact.name }}，近来可好{{ weather.text }}"}
    await prepare(model_shop, [note], {"name": "王芳", "profile": {"pet": "橘猫", "note": "难缠"}})
    shown = {"personalisation": True, "memory": {"shown_fields": ["pet"]}}
    ok(await model_shop.http.patch("/api/settings", json=shown | settings))
    model.always("reply", lambda call: step if "橘猫" in call.user else None)
    _, (reply,) = await chat(model_shop, "你好")
    assert expected in reply
    assert not any("难缠" in call.user for call in model.calls if "底稿" in call.system)
    assert not any("橘猫" in call.system for call in model.calls if "底稿" in call.system)
    assert any("底稿" in call.system for call in model.calls) == (not settings)
