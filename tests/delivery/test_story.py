"""Channels, payments and the inbox together, with the built-in travel workflow and no model."""

import re

from evals.doubles.wechat_pay import Wechat
from graphs.dispatch import dispatch_tickets
from prompts.documents import built_in_workflow
from tests.channels.kit import double_for
from tests.delivery.kit import settle
from tests.harness import ok
from tests.payments import counter
from tests.staff import hire, items

THIRD_DAY = "五一的团期还有位置，需要我再帮您看看吗？"


def travel_with_a_third_day():
    """As it comes, the workflow's last word is inside WeChat's 48 hours."""
    travel = built_in_workflow("travel").document()
    next(node for node in travel["nodes"] if node["id"] == "quiet_after_offer")["timeout"] = "2d"
    next(node for node in travel["nodes"] if node["id"] == "last_word")["text"] = THIRD_DAY
    return travel


async def test_from_a_tag_in_wecom_to_a_paid_trip_a_complaint_and_a_quiet_customer(shop, connect):
    server, lin = shop.server, await hire(shop, "lin", wecom_id="lin")
    ok(await shop.http.delete(f"/threads/{(await shop.travel()).id}"))
    ok(await shop.http.post("/api/workflows", json=travel_with_a_third_day()))
    ok(await shop.http.put("/api/bindings/travel", json={"tags": ["旅游"]}))
    wecom = await connect(shop, "wecom")
    async with double_for("wechat_kf") as wechat, Wechat(lambda: server.now).running() as bank:
        wechat.receiver = wecom.platform.receiver
        kf, heard = await connect(shop, "wechat_kf", platform=wechat), wechat.delivered["alice"]
        await counter.connect(shop, bank)

        # A salesperson's tag starts the workflow.
        await kf.say("你好")
        await wecom.hears(wecom.platform.staff_tags("alice", "旅游"))
        assert heard[-1].endswith("您打算哪天出发？")

        # She chooses a tour and orders it.
        assert "桂林" in "".join(await kf.say("5月1日出发，三个人，预算每人5000"))
        assert "11997" in "".join(await kf.say("就订第二个"))
        link = re.search(r"http\S+", "".join(await kf.say("确认")))[0]
        thread = await kf.thread()
        (order,) = await items(shop, "orders", contact_id=(await thread.instance())["contact_id"])
        sale = counter.Sale(shop, thread, order["order_no"], link)

        # A wrong amount counts for nothing, and the right one once.
        ok(await sale.begin(bank))
        trade, before = bank.pay(), len(heard)
        assert not bank.accepted(await bank.notify(trade, fen=1))
        await settle(server)
        assert (await sale.status(), heard[before:]) == ("unpaid", [])
        for _ in range(3):
            assert bank.accepted(await bank.notify(trade))
            await settle(server)
        money = await sale.money()
        assert (money["status"], money["received"]) == ("paid", "11997.00")
        assert sum("已收到" in text for text in heard[before:]) == 1

        # Her complaint reaches her salesperson, with what they need to know.
        (notice,) = await kf.say("我要投诉，你们的服务太差了")
        ticket_id = (await thread.state()).handoff["ticket_id"]
        await dispatch_tickets(server.engine.services)
        ticket = ok(await lin.http.get(f"/api/tickets/{ticket_id}"))
        assert (ticket_id in notice, "投诉" in ticket["reason"], "服务太差" in ticket["summary"]) == (True, True, True)
        assert [each["content"] for each in ticket["transcript"] if each["type"] == "ai"] == heard[:-1]
        assert ticket["assignee_id"] == lin.staff_id
        assert await kf.say("有人吗") == []
        ok(await lin.http.post(f"/api/threads/{thread.id}/reply", json={"text": "抱歉，我来为您处理。"}))
        await settle(server)
        assert heard[-1] == "抱歉，我来为您处理。"
        ok(await lin.http.post(f"/api/threads/{thread.id}/handback", json={}))
        assert "包邮" in "".join(await kf.say("运费多少"))
        assert set(await kf.statuses()) == {"sent"}

        # Another customer goes quiet. By the third day WeChat lets nothing through.
        await kf.say("你好", "bob")
        await wecom.hears(wecom.platform.staff_tags("bob", "旅游"))
        await kf.say("5月1日出发，两个人，预算每人5000", "bob")
        await settle(server, hours=2)
        assert "看得怎么样" in wechat.delivered["bob"][-1]
        calls, quiet = wechat.calls.count("kf/send_msg"), (await kf.threads())[-1]
        await settle(server, days=2)
        (todo,) = await items(lin, "todos")
        assert (todo["owner_id"], todo["thread_id"], todo["text"]) == (lin.staff_id, quiet.id, THIRD_DAY)
        assert wechat.calls.count("kf/send_msg") == calls
