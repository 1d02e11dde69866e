"""The commands protocol, through the Python SDK and on the wire."""

import asyncio
import json
from contextlib import asynccontextmanager
from uuid import uuid4

import pytest

from evals.scripted import Say
from tests.flows import document, edge, say
from tests.harness import Thread, asked, ok, said

POLICY = "出差住宿标准是多少"
CHANNELS = ["values", "updates", "messages", "tools", "lifecycle", "input", "checkpoints", "tasks", "custom"]
APPROVAL = document(
    [say("wait", "请稍等"), {"id": "check", "type": "approval", "question": "可以吗"}, say("yes", "已通过")],
    [edge("start", "wait"), edge("wait", "check"), edge("check", "yes", "approved")],
)


def send(tenant, thread_id, method, **params):
    return tenant.http.post(f"/threads/{thread_id}/commands", json={"id": 7, "method": method, "params": params})


async def start(thread, text, id=None, **params):
    sent = send(thread.tenant, thread.id, "run.start", assistant_id=thread.assistant, input=said(text, id), **params)
    return ok(await sent)


@asynccontextmanager
async def subscribed(thread, channels=CHANNELS, **filters):
    """Gives a function that reads to the end of the next turn."""
    body = {"channels": channels, **filters}
    async with thread.tenant.http.stream("POST", f"/threads/{thread.id}/stream/events", json=body) as response:
        assert response.status_code == 200
        lines = response.aiter_lines()

        async def turn():
            events = []
            async with asyncio.timeout(30):
                async for line in lines:
                    if line.startswith("data:"):
                        events.append(json.loads(line[5:]))
                        if events[-1]["type"] == "error" or ending(events[-1]):
                            break
            return events

        yield turn


def ending(event):
    is_root = event["method"] == "lifecycle" and not event["params"]["namespace"]
    return is_root and event["params"]["data"]["event"] != "running" and event["params"]["data"]["event"]


def data(events, method):
    return [event["params"]["data"] for event in events if event["method"] == method]


def spoken(events):
    return [each["content"]["text"] for each in data(events, "messages") if each["event"] == "content-block-finish"]


@pytest.mark.filterwarnings("ignore:.*threads.stream.*:DeprecationWarning")
@pytest.mark.parametrize("role", ["admin", "bridge", "client"])
async def test_the_python_sdk_holds_a_conversation_with_a_new_stream_for_each_turn(tenant, role):
    sdk, thread_id = (await tenant.as_role(role)).sdk, None
    for turn, text in enumerate(["你好", POLICY, "你好"], 1):
        async with asyncio.timeout(30), sdk.threads.stream(thread_id, assistant_id="support") as stream:
            await stream.run.start(input=said(text))
            replies = [message async for message in stream.messages]
            messages, thread_id = (await stream.output)["messages"], stream.thread_id
        assert len(messages) == 2 * turn
        assert [await reply.text for reply in replies] == [messages[-1]["content"]]


async def test_a_stream_opened_after_the_run_replays_the_events_that_a_live_one_had(tenant):
    thread = await tenant.thread()
    async with subscribed(thread) as turn:
        answer = await start(thread, POLICY)
        live = await turn()
    async with subscribed(thread) as turn:
        replayed = await turn()

    def essence(events):
        return {(e["event_id"], e["seq"], json.dumps(e["params"]["data"], sort_keys=True)) for e in events}

    assert essence(replayed) <= essence(live)
    assert essence(e for e in live if e["method"] != "values") <= essence(replayed)
    assert data(replayed, "values") == [await thread.state()]
    numbers = [answer["meta"]["applied_through_seq"], *(event["seq"] for event in live)]
    assert numbers == sorted(set(numbers))


async def test_since_resumes_after_any_event_and_across_turns(tenant):
    thread = await tenant.thread()
    for text in ("你好", POLICY):
        await thread.say(text)
    async with subscribed(thread, since=0) as turn:
        numbers = [event["seq"] for event in await turn() + await turn()]
    for place in range(0, len(numbers) - 1, 3):
        async with subscribed(thread, since=numbers[place]) as turn:
            rest = []
            while numbers[-1] not in rest:
                rest += [event["seq"] for event in await turn()]
        assert rest == numbers[place + 1 :]


async def test_namespaces_and_depth_choose_a_workers_steps_or_leave_them_out(tenant):
    thread = await tenant.thread()
    route = (await thread.say(POLICY)).route
    async with subscribed(thread, ["updates", "lifecycle"], namespaces=[[]], depth=0) as turn:
        root = await turn()
    async with subscribed(thread, ["updates", "lifecycle"], namespaces=[[]], depth=1) as turn:
        inner = [event for event in await turn() if event["params"]["namespace"]]
    assert route in [update["node"] for update in data(root, "updates")]
    assert not any(event["params"]["namespace"] for event in root)
    assert [each["event"] for each in data(inner, "lifecycle")] == ["started", "completed"]
    assert {event["params"]["namespace"][0].split(":")[0] for event in inner} == {route}


@pytest.mark.parametrize("role", ["bridge", "client"])
async def test_a_customer_sees_no_draft_reason_or_bookkeeping_on_any_channel(tenant, model, role):
    ok(await tenant.http.post("/api/sensitive-words", json={"word": "稳赚不赔", "severity": 3}))
    model.script("understand", {"route": "knowledge", "reason": "zq-reason"})
    model.always("reply", Say("zq-draft 稳赚不赔", reasoning="zq-thought"))
    thread = await (await tenant.as_role(role)).thread()
    async with subscribed(thread) as turn:
        await start(thread, "你们的住宿怎么算")
        live = await turn()
    async with subscribed(thread) as turn:
        shown = json.dumps([live, await turn(), ok(await send(thread.tenant, thread.id, "state.get"))])
    assert model.calls_in("reply")
    assert spoken(live) == [(await thread.state()).reply]
    assert [word for word in ("zq-", '"memory"', '"round"', '"flow"') if word in shown] == []


async def test_only_staff_see_and_answer_an_approval_and_only_once(rules_tenant):
    ok(await rules_tenant.http.post("/api/workflows", json=APPROVAL))
    customer = await (await rules_tenant.as_role("client")).thread(assistant="flow")
    staff = Thread(rules_tenant, customer.id, "flow")
    async with subscribed(customer) as customers_turn, subscribed(staff) as staffs_turn:
        await start(customer, "你好")
        seen, events = await customers_turn(), await staffs_turn()
        assert (ending(seen[-1]), ending(events[-1])) == ("completed", "interrupted")
        assert "可以吗" not in json.dumps(seen, ensure_ascii=False)
        (request,) = data(events, "input.requested")
        answer = {"interrupt_id": request["interrupt_id"], "namespace": [], "response": True}
        assert (await send(customer.tenant, customer.id, "input.respond", **answer)).status_code == 403
        both = await asyncio.gather(*(send(rules_tenant, staff.id, "input.respond", **answer) for _ in range(2)))
        assert sorted(response.status_code for response in both) == [200, 409]
        assert spoken(await customers_turn()) == ["已通过"]


async def test_a_repeated_message_gives_the_first_run_and_its_events(tenant):
    thread = await tenant.thread()
    first = await start(thread, POLICY, "m1")
    await thread.say("你好")
    assert (await start(thread, POLICY, "m1"))["result"] == first["result"]
    async with subscribed(thread) as turn:
        assert "500" in spoken(await turn())[0]
    assert len((await thread.state()).texts) == 4


@pytest.mark.parametrize("strategy", ["interrupt", "rollback"])
async def test_a_replaced_run_ends_on_the_stream_with_no_reply(tenant, model, strategy):
    model.script("understand", Say('{"route": "knowledge"}', delay=1))
    thread = await tenant.thread()
    async with subscribed(thread) as turn:
        async with asked(model, "understand"):
            await start(thread, "营业时间是几点")
        await start(thread, POLICY, multitaskStrategy=strategy)
        assert spoken(await turn()) == []
        assert spoken(await turn()) == [(await thread.state()).reply]


@pytest.mark.parametrize(
    ("method", "params", "code", "cause"),
    [
        ("run.stop", {}, "unknown_command", "run.start"),
        ("state.fork", {}, "not_supported", "runs/stream"),
        ("run.start", {"input": said("你好")}, "invalid_argument", "assistant_id"),
        ("run.start", {"assistant_id": "support", "input": {"session": {}}}, "invalid_argument", "session"),
        ("input.respond", {"interrupt_id": "x", "response": True}, "invalid_argument", "interrupt_id"),
        ("input.respond", {"goto": "review"}, "invalid_argument", "goto"),
    ],
)
async def test_a_bad_command_is_told_why_and_stores_nothing(rules_tenant, method, params, code, cause):
    thread = await rules_tenant.thread()
    answer = ok(await send(rules_tenant, thread.id, method, **params))
    assert (answer["type"], answer["id"], answer["error"]) == ("error", 7, code)
    assert cause in answer["message"]
    assert await rules_tenant.sdk.runs.list(thread.id) == []


async def test_a_run_from_an_earlier_checkpoint_is_refused_since_its_events_would_never_come(rules_tenant):
    thread = await rules_tenant.thread()
    await thread.say("你好")
    checkpoint = ok(await send(rules_tenant, thread.id, "state.get"))["result"]["checkpoint"]
    await thread.say(POLICY)
    answer = await start(thread, "你好", config={"configurable": {"checkpoint_id": checkpoint["id"]}})
    assert "forking is not supported" in answer["message"]
    assert ok(await send(rules_tenant, thread.id, "agent.getTree"))["result"]["tree"]["status"] == "completed"


async def test_a_client_key_can_neither_write_to_nor_follow_anothers_thread(rules_tenant):
    thread, other = await rules_tenant.thread(), await rules_tenant.as_role("client")
    sent = await send(other, thread.id, "run.start", assistant_id="support", input=said("你好"))
    assert sent.status_code == 404
    for thread_id in (thread.id, uuid4()):
        response = await other.http.post(f"/threads/{thread_id}/stream/events", json={"channels": ["values"]})
        assert response.status_code == 404


@pytest.mark.parametrize("change", ["the key is revoked", "the thread's id is used again"])
async def test_an_open_stream_ends_when_its_key_may_no_longer_see_the_thread(rules_tenant, change):
    thread = await (await rules_tenant.as_role("client")).thread()
    async with subscribed(thread) as turn:
        if change == "the key is revoked":
            (key,) = [k for k in ok(await rules_tenant.http.get("/api/keys"))["items"] if k["role"] == "client"]
            ok(await rules_tenant.http.delete(f"/api/keys/{key['id']}"))
        else:
            await rules_tenant.sdk.threads.delete(thread.id)
        await start(Thread(rules_tenant, thread.id), "你好")
        assert [event["type"] for event in await turn()] == ["error"]
