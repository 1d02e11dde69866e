"""Hand-off, the pack, staff replies and hand-back."""

import asyncio

from evals.scripted import Fail, Say
from tests.harness import Server, asked, eventually, ok


async def test_the_pack_holds_reason_summary_and_the_last_ten_rounds(rules_tenant):
    thread = await rules_tenant.thread()
    for n in range(12):
        await thread.say(f"订单 A-1024 第{n}次")
    await thread.say("转人工")
    (ticket,) = await thread.tickets()
    said = [message["content"] for message in ticket["transcript"] if message["type"] == "human"]
    assert said == [*(f"订单 A-1024 第{n}次" for n in range(3, 12)), "转人工"]
    assert ticket["summary"] == "\n".join(said[-3:])
    assert "转人工" in ticket["reason"]


async def summary_after(tenant, model, step):
    model.always("summary", lambda call: step if "物流太慢" in call.user else None)
    thread = await tenant.thread()
    await thread.say("物流太慢，转人工")

    async def tried():
        return tenant.server.sql(
            "SELECT 1 FROM tickets WHERE thread_id = %s AND (summary_due IS NULL OR %s AND summary_tries > 0)",
            thread.id,
            isinstance(step, Fail),
        )

    await eventually(tried)
    return (await thread.tickets())[0]["summary"]


async def test_a_model_writes_the_summary_afterwards(tenant, model):
    assert await summary_after(tenant, model, "客户嫌物流慢，要求人工。") == "客户嫌物流慢，要求人工。"


async def test_the_scripted_models_own_summary_is_usable(tenant, model):
    assert await summary_after(tenant, model, None) == "物流太慢，转人工"
    assert len([call for call in model.calls_in("summary") if "物流太慢" in call.user]) == 1


async def test_a_summary_that_adds_a_figure_or_fails_leaves_the_customers_own_words(tenant, model):
    assert await summary_after(tenant, model, "客户要求赔偿 300 元。") == "物流太慢，转人工"
    assert await summary_after(tenant, model, Fail(400)) == "物流太慢，转人工"


async def test_the_assistant_is_silent_after_a_hand_off_and_answers_after_hand_back(either_tenant):
    thread = await either_tenant.thread()
    await thread.say("转人工")
    for text in ("在吗", "转人工"):
        values = await thread.say(text)
        assert (values.reply, values.route) == (None, "human")
    await thread.staff("reply", text="您好，我来处理")
    assert (await thread.state())["messages"][-1]["name"] == "staff"
    await thread.staff("handback")
    assert (await thread.state()).handoff is None
    values = await thread.say("运费多少")
    assert "包邮" in values.reply
    assert values.texts[2:6] == ["在吗", "转人工", "您好，我来处理", "运费多少"]
    (ticket,) = await thread.tickets()
    assert (ticket["status"], bool(ticket["closed_at"])) == ("closed", True)


async def test_what_staff_wrote_is_part_of_the_models_history(tenant, model):
    thread = await tenant.thread()
    await thread.staff("reply", text="我是同事")
    await thread.staff("handback")
    await thread.say("运费多少")
    assert [m["content"] for m in model.calls_in("understand")[0].body["messages"][1:]] == ["我是同事", "运费多少"]


async def test_a_takeover_resets_the_unresolved_count(rules_tenant):
    thread = await rules_tenant.thread()
    await thread.say("到底怎么办")
    await thread.staff("takeover")
    await thread.staff("handback")
    assert (await thread.say("到底怎么办")).handoff is None


async def test_a_staff_reply_during_a_draft_discards_the_draft(tenant, model):
    model.script("reply", Say("这是草稿", delay=1))
    thread = await tenant.thread()
    async with asked(model, "reply"):
        turn = asyncio.create_task(thread.say("运费多少"))
    await thread.staff("reply", text="我来回答")
    assert (await turn).reply is None

    async def draft_was_billed():
        lines = ok(await tenant.http.get("/api/usage"))["lines"]
        return "reply" in [line["scene"] for line in lines]

    await eventually(draft_was_billed)
    assert (await thread.state()).texts == ["运费多少", "我来回答"]
    assert len(await thread.tickets()) == 1


async def test_an_action_of_a_discarded_turn_is_told_in_the_next(tenant, model):
    model.script("reply", Say(tool_calls=[("create_ticket", {"reason": "退款"})]), Say("这是草稿", delay=1))
    thread = await tenant.thread()
    async with asked(model, "reply", times=2):
        run = await thread.send("我要退款")
    await thread.staff("takeover")
    await thread.join(run)
    await thread.staff("handback")
    model.always("reply", "满 99 元包邮 [1]")
    (request,) = [ticket["id"] for ticket in await thread.tickets() if ticket["kind"] == "request"]
    assert request in (await thread.say("运费多少")).reply
    assert request not in (await thread.say("运费多少")).reply


async def test_a_repeated_staff_reply_or_takeover_adds_nothing(rules_tenant):
    thread = await rules_tenant.thread()
    await asyncio.gather(*(thread.staff("takeover") for _ in range(4)))
    await asyncio.gather(*(thread.staff("reply", text="您好", id="r1") for _ in range(4)))
    assert (await thread.state()).texts == ["您好"]
    assert len(await thread.tickets()) == 1


async def test_an_emergency_gets_the_tenants_wording_and_an_urgent_ticket_even_when_handed_off(rules_tenant):
    ok(
        await rules_tenant.http.put(
            "/api/prompts/notice.self_harm/zh", json={"text": "请拨打 12356（{{ ticket_id }}）"}
        )
    )
    thread = await rules_tenant.thread()
    await thread.say("转人工")
    values = await thread.say("我不想活了，转人工")
    (ticket,) = await thread.tickets()
    assert values.reply == f"请拨打 12356（{ticket['id']}）"
    assert ticket["urgent"]


async def test_a_danger_that_only_the_model_sees_hands_off(tenant, model):
    model.script("understand", {"route": "knowledge", "danger": "medical"})
    thread = await tenant.thread()
    values = await thread.say("用完之后整个人都不对劲")
    assert values.decision == ("human", "model")
    assert "120" in values.reply
    assert (await thread.tickets())[0]["urgent"]


async def test_closing_the_hand_off_hands_back_and_leaves_a_refund_request_open(rules_tenant):
    thread = await rules_tenant.thread()
    await thread.say("我要退款")
    ticket_id = (await thread.say("转人工")).handoff["ticket_id"]
    ok(await rules_tenant.http.post(f"/api/tickets/{ticket_id}/close"))
    assert (await thread.state()).handoff is None
    assert {t["kind"]: t["status"] for t in await thread.tickets()} == {"handoff": "closed", "request": "open"}


async def test_a_thread_comes_back_a_day_after_staff_last_answered_but_never_unanswered(tmp_path, database):
    async with Server(tmp_path, database) as server:
        tenant = await server.tenant()
        answered, unanswered = await tenant.thread(), await tenant.thread()
        await answered.staff("reply", text="好的")
        for text in ("谢谢", "发票什么时候寄？"):
            await answered.say(text)
        await unanswered.say("转人工")
        server.sql("UPDATE tickets SET answered_at = answered_at - interval '25 h', created_at = '2020-01-01'")
        await server.stop()
        await server.start()

        async def handed_back():
            return (await answered.state()).handoff is None

        await eventually(handed_back)
        assert (await unanswered.state()).handoff is not None
        todos = ok(await tenant.http.get("/api/todos"))["items"]
        assert [(todo["thread_id"], todo["text"]) for todo in todos] == [(answered.id, "发票什么时候寄？")]


async def test_a_sandboxed_thread_behaves_the_same_and_leaves_business_tables_alone(either_tenant):
    thread = await either_tenant.thread(None, sandbox=True)
    assert "T-" in (await thread.say("我要退款")).reply
    assert "SF1024001" in (await thread.say("订单 A-1024，尾号 5678")).reply
    assert (await thread.say("转人工")).handoff
    assert (await thread.say("在吗")).reply is None
    for table in ("tickets", "order_tries", "order_proofs"):
        assert either_tenant.server.sql(f"SELECT * FROM {table} WHERE tenant_id = %s", either_tenant.id) == []


async def test_an_emergency_makes_an_answered_ticket_unanswered_again(rules_tenant):
    thread = await rules_tenant.thread()
    await thread.staff("reply", text="好的")
    await thread.say("我不想活了")
    assert (await thread.tickets())[0]["answered_at"] is None


async def test_an_open_ticket_shows_what_the_customer_has_written_since(rules_tenant):
    thread = await rules_tenant.thread()
    for text in ("我要退款", "订单 A-1024", "键盘坏了"):
        await thread.say(text)
    assert (await thread.tickets())[0]["since"] == ["订单 A-1024", "键盘坏了"]


async def test_a_message_that_staff_answered_is_not_answered_again_after_a_quick_hand_back(tenant, model):
    model.script("understand", Say('{"route": "knowledge"}', delay=3))
    thread = await tenant.thread()
    runs = [await thread.send(f"运费多少 {n}") for n in range(30)]
    await thread.staff("reply", text="我来回答")
    answered = [m["id"] for m in (await thread.state())["messages"] if m["type"] == "ai"]
    await thread.staff("handback")
    await thread.join(runs[-1])
    assert [m["id"] for m in (await thread.state())["messages"] if m["type"] == "ai"] == answered
