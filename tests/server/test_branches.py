"""Breakpoints, forks, copies and edits: staff can look at a thread every way, and the customer notices nothing."""

import httpx
import pytest
from langgraph_sdk.errors import ConflictError, NotFoundError, PermissionDeniedError, UnprocessableEntityError

from domain import limits
from evals.scripted import Say
from tests.flows import branches, edge
from tests.harness import Thread, Values, asked, ok, said

ORDER = "订单 A-1024 到哪了？"


async def checkpoint(thread):
    return (await thread.tenant.sdk.threads.get_state(thread.id))["checkpoint"]


async def run(thread, **options):
    return Values(await thread.tenant.sdk.runs.wait(thread.id, thread.assistant, **options))


def business(shop):
    tables = ("orders", "tickets", "outbox", "stock_taken", "contacts")
    return {table: shop.server.sql(f"SELECT * FROM {table} WHERE tenant_id = %s", shop.id) for table in tables}


@pytest.fixture
async def quoted(shop):
    """A travel thread that is waiting for its 确认."""
    thread = await shop.travel()
    for text in ("下个月出发，两个人", "预算五千", "就订这个"):
        await thread.say(text)
    return thread


async def test_replaying_forking_or_copying_an_order_places_and_sends_nothing(shop, quoted):
    before = await checkpoint(quoted)
    ordered = await quoted.say("确认")
    tables = business(shop)
    replayed = await run(quoted, checkpoint=before)
    assert (replayed.texts[:-1], replayed.outcomes[-1]["task"]) == (ordered.texts[:-1], "place_order")
    assert (await run(quoted, checkpoint=before, input=said("我要投诉"))).handoff
    copy = Thread(shop, (await shop.sdk.threads.copy(quoted.id))["thread_id"], "travel")
    assert await copy.state() == ordered
    assert (await copy.say("转人工")).handoff
    assert (business(shop), await quoted.state()) == (tables, ordered)
    assert [thread["thread_id"] for thread in await shop.sdk.threads.search()] == [copy.id, quoted.id]


async def test_a_fork_goes_on_from_its_own_checkpoint_and_only_staff_see_it(rules_tenant):
    bridge = await rules_tenant.as_role("bridge")
    outside = await bridge.thread()
    thread = Thread(rules_tenant, outside.id)
    await outside.say("你好")
    first = await checkpoint(thread)
    await outside.say(ORDER)
    await run(thread, checkpoint=first, input=said("zq-fork"))
    tip = (await rules_tenant.sdk.threads.get_history(thread.id))[0]["checkpoint"]
    assert (await run(thread, checkpoint=tip, input=said("谢谢"))).texts[::2] == ["你好", "zq-fork", "谢谢"]
    assert "zq-fork" not in str([await bridge.sdk.threads.get_history(thread.id), await bridge.sdk.threads.search()])
    for stale in (first, tip):
        with pytest.raises(httpx.HTTPStatusError, match="403"):
            await run(outside, checkpoint=stale, input=said("你好"))
    assert len((await run(outside, checkpoint=await checkpoint(outside), input=said("谢谢"))).texts) == 6


async def test_a_message_edited_as_studio_does_it_is_answered_on_a_fork(rules_tenant):
    thread, threads = await rules_tenant.thread(), rules_tenant.sdk.threads
    await thread.say("你好")
    first = await checkpoint(thread)
    live = await thread.say("谢谢", id="second")
    copied = await threads.update_state(thread.id, None, as_node="__copy__", checkpoint=first)
    edited = await threads.update_state(thread.id, said(ORDER, "second"), checkpoint=copied["checkpoint"])
    values = await run(thread, checkpoint=edited["checkpoint"])
    assert (values.texts[2], "SF1024001" in values.reply, await thread.state()) == (ORDER, True, live)
    with pytest.raises(ConflictError, match="live thread"):
        await threads.update_state(thread.id, said(ORDER, "second"))


async def test_forks_are_bounded_and_go_with_their_thread(rules_tenant):
    thread = await rules_tenant.thread()
    await thread.say("你好")
    for _ in range(limits.FORKS_PER_THREAD + 2):
        await rules_tenant.sdk.threads.update_state(thread.id, None, as_node="__copy__")

    def stored():
        sql = rules_tenant.server.sql
        threads = sql("SELECT count(*) FROM threads WHERE tenant_id = %s", rules_tenant.id)
        return threads + sql("SELECT count(*) FROM checkpoints WHERE starts_with(thread_id, %s)", rules_tenant.id)

    assert stored() == [(limits.FORKS_PER_THREAD + 1,)] * 2
    await rules_tenant.sdk.threads.delete(thread.id)
    assert stored() == [(0,)] * 2


async def test_an_edited_goal_is_checked_and_reaches_the_quote(shop):
    thread, threads = await shop.travel(), shop.sdk.threads
    await thread.say("下个月出发，两个人")
    await threads.update_state(thread.id, {"session": {"goals": {"travellers": 3}}})
    assert (await thread.state()).goals["travellers"] == 3
    for text in ("预算五千", "就订这个", "确认"):
        values = await thread.say(text)
    order = ok(await shop.http.get("/api/orders", params={"thread_id": thread.id}))["items"][0]
    assert (values.goals["travellers"], sum(item["quantity"] for item in order["items"])) == (3, 3)
    for session, cause in [
        ({"goals": {"travellers": "many"}}, "not a valid"),
        ({"goals": {"colour": "red"}}, "no such goal"),
        ({"stage": "nowhere"}, "stage"),
        ({"handoff": {"ticket_id": "T-1"}}, "only `goals` and `stage`"),
        ({"outcomes": []}, "only `goals` and `stage`"),
    ]:
        with pytest.raises(UnprocessableEntityError, match=cause):
            await threads.update_state(thread.id, {"session": session})
    assert await thread.state() == values


async def test_a_busy_thread_cannot_be_edited(tenant, model):
    model.script("understand", Say('{"route": "order"}', delay=1))
    thread = await tenant.thread()
    async with asked(model, "understand"):
        run_id = await thread.send(ORDER)
    with pytest.raises(ConflictError, match="busy"):
        await tenant.sdk.threads.update_state(thread.id, said("你好"))
    assert len((await thread.join(run_id)).texts) == 2


async def test_a_thread_begins_with_imported_history_that_is_not_answered_again(rules_tenant):
    history = [{"role": "user", "content": "转人工"}, {"role": "assistant", "content": "已为您解决"}]
    steps = [{"updates": [{"values": {"messages": history}, "as_node": "review"}]}]
    made = await rules_tenant.sdk.threads.create(graph_id="support", metadata={"contact_id": "demo"}, supersteps=steps)
    values = await Thread(rules_tenant, made["thread_id"]).say(ORDER)
    assert (values.texts[:3], values.route) == (["转人工", "已为您解决", ORDER], "order")
    with pytest.raises(UnprocessableEntityError, match="graph_id"):
        await rules_tenant.sdk.threads.create(supersteps=steps)
    assert await rules_tenant.sdk.threads.count() == 1


@pytest.mark.parametrize("role", ["bridge", "client"])
async def test_a_customer_facing_key_writes_no_state(rules_tenant, role):
    outsider = await rules_tenant.as_role(role)
    thread, sdk = await outsider.thread(), outsider.sdk
    await thread.say("你好")
    steps = [{"updates": [{"values": said("你好"), "as_node": "review"}]}]
    for refused in (
        sdk.threads.update_state(thread.id, {"session": {"stage": "close"}}),
        sdk.threads.copy(thread.id),
        sdk.threads.create(graph_id="support", supersteps=steps),
        sdk.threads.update(thread.id, metadata={}, ttl=1),
        sdk.threads.search(values={"session": {"reason": "x"}}),
        sdk.runs.create(thread.id, "support", input=said("你好"), interrupt_before=["review"]),
        sdk.runs.create(thread.id, "support", input=said("你好"), after_seconds=5),
        sdk.runs.cancel_many(status="all"),
    ):
        with pytest.raises(PermissionDeniedError):
            await refused


async def test_stepping_through_every_node_orders_once_and_ends_as_a_plain_run_does(shop, quoted):
    values, stops = await quoted.say("确认", interrupt_before="*"), []
    while following := (await shop.sdk.threads.get_state(quoted.id))["next"]:
        assert values.reply is None
        stops += following
        values = await run(quoted, interrupt_before="*")
    (order,) = ok(await shop.http.get("/api/orders", params={"thread_id": quoted.id}))["items"]
    assert (stops[:2], stops[-1], values.reply.count(order["order_no"])) == (["supervisor", "side_tasks"], "review", 1)
    assert "order_success" in [entry["type"] for entry in await quoted.log()]


@pytest.mark.parametrize("assistant", ["support", "travel"])
async def test_a_threads_first_turn_can_be_stepped_through_from_its_first_node(shop, assistant):
    await shop.travel()
    plain, thread = await shop.thread("demo", assistant), await shop.thread("demo", assistant)
    await thread.say(ORDER, interrupt_before="*")
    assert (await shop.sdk.threads.get_state(thread.id))["next"] == ["supervisor"]
    while (await shop.sdk.threads.get_state(thread.id))["next"]:
        values = await run(thread, interrupt_before="*")
    assert (values.texts, values.handoff) == ((await plain.say(ORDER)).texts, None)


async def test_replaying_the_latest_checkpoint_leaves_the_live_thread_alone(shop, quoted):
    latest, before = await checkpoint(quoted), await quoted.state()
    assert (await run(quoted, checkpoint=latest)).texts == before.texts
    assert (await checkpoint(quoted), await quoted.state()) == (latest, before)
    # The yes is stored but not answered, so the same checkpoint is still the last that was committed.
    await quoted.say("确认", interrupt_before=["supervisor"])
    tables = business(shop)
    assert (await run(quoted, checkpoint=latest)).outcomes[-1]["task"] == "place_order"
    assert (business(shop), (await quoted.state()).reply) == (tables, None)
    await run(quoted, checkpoint=await checkpoint(quoted))
    assert len(business(shop)["orders"]) == len(tables["orders"]) + 1


async def test_a_customers_page_can_go_on_after_staff_have_edited_the_thread(rules_tenant):
    thread = await (await rules_tenant.as_role("client", contact_id="demo")).thread()
    await thread.say("你好")
    shown = await checkpoint(thread)
    await rules_tenant.sdk.threads.update_state(thread.id, {"messages": [{"type": "ai", "content": "请讲"}]})
    assert await thread.say(ORDER, checkpoint=shown) == await thread.state()


async def test_a_forks_approval_and_instance_are_not_listed_as_real_work(shop):
    nodes, edges = branches({"id": "check", "type": "approval", "question": "?"}, granted="approved")
    await shop.publish(
        [{"id": "ask", "type": "wait", "reply": True}, *nodes], [edge("start", "ask"), edge("ask", "check"), *edges[1:]]
    )
    thread = await shop.start()
    before = await checkpoint(thread)
    await thread.say("好的")
    await run(thread, checkpoint=before)
    chat = await shop.thread(sandbox=True)
    for text in ("你好", "好的"):
        await chat.say(text)
    for path in ("/api/approvals", "/api/instances"):
        assert [item["thread_id"] for item in ok(await shop.http.get(path))["items"]] == [thread.id]
        assert len(ok(await shop.http.get(path, params={"thread_id": chat.id}))["items"]) == 1


async def test_a_message_that_comes_instead_of_a_resume_is_answered_with_what_the_pause_had_done(shop, quoted):
    await quoted.say("确认", interrupt_before=["review"])
    values = await quoted.say("在吗")
    (order,) = ok(await shop.http.get("/api/orders", params={"thread_id": quoted.id}))["items"]
    assert order["order_no"] in values.reply
    assert (await shop.sdk.threads.get(quoted.id))["status"] == "idle"


async def test_a_take_over_during_a_pause_discards_its_draft(rules_tenant):
    thread = await rules_tenant.thread()
    await thread.say(ORDER, interrupt_before=["review"])
    await thread.staff("takeover")
    assert (await run(thread)).texts == [ORDER]


async def test_a_breakpoint_or_a_checkpoint_must_exist(rules_tenant):
    thread = await rules_tenant.thread()
    with pytest.raises(UnprocessableEntityError, match="nowhere"):
        await rules_tenant.sdk.runs.create(thread.id, "support", input=said("你好"), interrupt_before=["nowhere"])
    with pytest.raises(NotFoundError, match="checkpoint"):
        await rules_tenant.sdk.runs.create(thread.id, "support", input=said("你好"), checkpoint_id=thread.id)


async def test_an_approval_is_an_interrupt_for_staff_and_is_resumed_by_its_id(shop):
    node = {"id": "check", "type": "approval", "question": "zq-question"}
    await shop.publish(*branches(node, granted="approved", denied="rejected"))
    thread = await shop.start()
    (interrupt,) = (await shop.sdk.threads.get_state(thread.id))["interrupts"]
    assert interrupt["value"] == {"node": "check", "question": "zq-question"}
    bridge = (await shop.as_role("bridge")).sdk.threads
    assert "zq-question" not in str([await bridge.get_state(thread.id), await bridge.get(thread.id)])
    assert (await run(thread, command={"resume": {interrupt["id"]: False}})).reply == "denied"
    assert (await shop.sdk.threads.get(thread.id))["interrupts"] == {}
