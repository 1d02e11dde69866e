"""Notices to staff, against local doubles of WeCom and of a webhook's far side."""

import json
from datetime import timedelta

from aiohttp import web
from standardwebhooks import Webhook

from graphs.dispatch import dispatch_tickets
from graphs.notices import send_due
from tests.harness import ok
from tests.outside import site
from tests.staff import hire, items

SECRET = "whsec_" + "bm90aWNl" * 4


async def tick(shop, **later):
    shop.server.now += timedelta(**later)
    await dispatch_tickets(shop.server.engine.services)
    await send_due(shop.server.engine.services)


async def target(shop, **body):
    ok(await shop.http.put("/api/notice-targets/desk", json=body))


class Wecom:
    """It wants the right key, secret and token, and at most 2,048 bytes."""

    def __init__(self):
        self.token, self.sent = "first", []

    async def __call__(self, request):
        if request.path == "/cgi-bin/gettoken":
            is_right = (request.query["corpid"], request.query["corpsecret"]) == ("corp", "s3cret")
            return web.json_response(
                {"access_token": self.token, "expires_in": 7200} if is_right else {"errcode": 40001}
            )
        name, wanted, code = {
            "/cgi-bin/webhook/send": ("key", "robot-key", 93000),
            "/cgi-bin/message/send": ("access_token", self.token, 42001),
        }[request.path]
        body = await request.json()
        if request.query[name] == wanted:
            code = 45002 if len(body[body["msgtype"]]["content"].encode()) > 2048 else 0
        self.sent += [] if code else [body]
        return web.json_response({"errcode": code})


async def test_a_webhook_is_signed_and_retried_under_one_id_until_it_is_taken(shop):
    statuses, verified = [500, 200, 200], []

    async def far_side(request):
        verified.append(Webhook(SECRET).verify(await request.read(), dict(request.headers)))
        return web.Response(status=statuses.pop(0))

    async with site(far_side) as hook:
        await target(shop, type="webhook", url=hook.url, secret=SECRET)
        ticket_id = (await (await shop.thread(assistant="support")).say("转人工")).handoff["ticket_id"]
        await (await shop.thread("other", "support")).staff("takeover")
        await tick(shop)
        await tick(shop)
        assert "500" in (await items(shop, "notices", status="queued"))[0]["problem"]
        await tick(shop, seconds=3)
        await tick(shop, minutes=5)
    assert [(each["type"], each["ticket"]["id"]) for each in verified] == [("ticket.opened", ticket_id)] * 2
    assert len({request.headers["webhook-id"] for request in hook.seen}) == 1
    assert [notice["status"] for notice in await items(shop, "notices")] == ["sent"]
    assert SECRET not in json.dumps(await items(shop, "notice-targets"))


async def test_a_group_robot_mentions_the_assignee_and_a_customers_text_stays_text(shop):
    await hire(shop, "ann", wecom_id="ann")
    ok(await shop.http.post("/api/contacts", json={"id": "demo", "name": '<a href="x">王</a><@all>'}))
    async with site(wecom := Wecom()) as api:
        await target(shop, type="wecom_robot", key="wrong", base_url=api.url)
        assert "93000" in (await shop.http.post("/api/notice-targets/desk/test")).json()["detail"]
        await target(shop, type="wecom_robot", key="robot-key", base_url=api.url)
        await (await shop.thread(assistant="support")).say("我要退款" + "😀" * 600)
        await tick(shop)
    ((text, mentioned),) = [(body["text"]["content"], body["text"]["mentioned_list"]) for body in wecom.sent]
    assert ("<" in text, "Ann" in text, mentioned) == (False, True, ["ann"])


async def test_an_app_message_goes_to_the_assignee_and_when_overdue_to_managers_too(shop):
    await hire(shop, "ann", wecom_id="ann")
    await hire(shop, "mia", "manager", wecom_id="mia")
    async with site(wecom := Wecom()) as api:
        await target(shop, type="wecom_app", corp_id="corp", agent_id=7, secret="s3cret", base_url=api.url)
        await (await shop.thread(assistant="support")).say("转人工")
        await tick(shop)
        wecom.token = "second"
        await tick(shop, minutes=10)
        await tick(shop, hours=10)
    assert [(body["touser"], "超时" in body["text"]["content"]) for body in wecom.sent] == [
        ("ann", False),
        ("ann|mia", True),
    ]


async def test_a_notice_of_a_ticket_that_has_closed_is_dropped(shop):
    async with site(503) as hook:
        await target(shop, type="webhook", url=hook.url, secret=SECRET)
        thread = await shop.thread(assistant="support")
        await thread.say("转人工")
        await tick(shop)
        await thread.staff("handback")
        await tick(shop, minutes=1)
    assert (len(hook.seen), [notice["status"] for notice in await items(shop, "notices")]) == (1, ["dropped"])
