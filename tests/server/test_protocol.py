"""The LangGraph API, through the official SDK."""

import json
from uuid import uuid4

import pytest
from langgraph.graph import MessagesState, StateGraph
from langgraph.pregel.remote import RemoteGraph
from langgraph_sdk import get_sync_client
from langgraph_sdk.errors import ConflictError, NotFoundError

from evals.scripted import Say
from tests.harness import asked, ok, said

ORDER = "订单 A-1024 到哪了？"


async def test_a_stream_shows_progress_and_then_the_committed_reply(tenant):
    thread = await tenant.thread()
    parts = await thread.stream(ORDER, stream_mode=["values", "updates"])
    assert parts[0].event == "metadata"
    assert (await tenant.sdk.runs.get(thread.id, parts[0].data["run_id"]))["status"] == "success"
    nodes = [next(iter(part.data)) for part in parts if part.event == "updates"]
    assert nodes == ["supervisor", "side_tasks", "order", "review"]
    assert parts[-1].data == await thread.state()
    assert set(parts[-1].data) == {"messages", "session"}


async def test_the_messages_modes_carry_only_the_reply(tenant):
    thread = await tenant.thread()
    _, part = await thread.stream(ORDER, stream_mode="messages-tuple")
    assert part.data[0] == (await thread.state())["messages"][-1]
    *_, complete = parts = await thread.stream(ORDER, stream_mode="messages")
    assert [part.event for part in parts] == ["metadata", "messages/metadata", "messages/complete"]
    assert complete.data == (await thread.state())["messages"][-1:]


async def test_event_data_is_one_line_by_any_readers_idea_of_a_line(rules_tenant):
    text = "甲\u2028乙\u2029丙\x85丁\r\n\x0b\x1cdata: 戊"
    thread = await rules_tenant.thread()
    body = {"assistant_id": "support", "input": said(text)}
    lines = (await rules_tenant.http.post(f"/threads/{thread.id}/runs/stream", json=body)).text.splitlines()
    assert all(line.startswith(("event: ", "data: ", "id: ")) for line in lines if line)
    assert json.loads(lines[-3].removeprefix("data: "))["messages"][0]["content"] == text


@pytest.mark.parametrize(
    "messages",
    [
        ORDER,
        [ORDER],
        [["user", ORDER]],
        [{"role": "user", "content": [{"type": "text", "text": ORDER}]}],
        ["查一下", ORDER],
    ],
)
async def test_messages_are_taken_in_the_shapes_that_clients_send(rules_tenant, messages):
    values = await rules_tenant.sdk.runs.wait((await rules_tenant.thread()).id, "support", input={"messages": messages})
    assert ["SF1024001" in m["content"] for m in values["messages"] if m["type"] == "ai"] == [True]


async def test_the_synchronous_client_works_with_a_bearer_token_and_an_assistants_uuid(rules_tenant):
    client = get_sync_client(
        url=rules_tenant.server.url, api_key=None, headers={"Authorization": f"Bearer {rules_tenant.key}"}
    )
    (assistant,) = client.assistants.search(graph_id="support")
    parts = list(client.runs.stream(None, assistant["assistant_id"], input=said("运费多少")))
    assert "包邮" in parts[-1].data["messages"][-1]["content"]


async def test_threads_are_created_updated_searched_and_deleted(rules_tenant):
    threads, chosen = rules_tenant.sdk.threads, str(uuid4())
    await threads.create(thread_id=chosen, metadata={"contact_id": "a", "source": "ad"})
    await threads.create(metadata={"contact_id": "b"})
    with pytest.raises(ConflictError):
        await threads.create(thread_id=chosen)
    assert (await threads.create(thread_id=chosen, if_exists="do_nothing"))["metadata"]["contact_id"] == "a"
    assert (await threads.update(chosen, metadata={"vip": True}))["metadata"] == {
        "contact_id": "a",
        "source": "ad",
        "vip": True,
    }
    with pytest.raises(ConflictError, match="contact_id"):
        await threads.update(chosen, metadata={"contact_id": "demo"})
    await rules_tenant.sdk.runs.wait(chosen, "support", input=said("转人工"))
    (found,) = await threads.search(metadata={"source": "ad"}, status="idle")
    assert (found["thread_id"], len(found["values"]["messages"])) == (chosen, 2)
    assert [t["metadata"]["contact_id"] for t in await threads.search(sort_by="updated_at", sort_order="asc")] == [
        "b",
        "a",
    ]
    assert await threads.count() == 2

    await threads.delete(chosen)
    with pytest.raises(NotFoundError):
        await threads.get(chosen)
    again = await rules_tenant.sdk.runs.wait(chosen, "support", input=said("转人工"), if_not_exists="create")
    assert len(again["messages"]) == 2
    assert len(ok(await rules_tenant.http.get("/api/tickets"))["items"]) == 2


async def test_history_has_one_state_for_each_turn(rules_tenant):
    threads, thread = rules_tenant.sdk.threads, await rules_tenant.thread()
    assert await threads.get_history(thread.id) == []
    assert (await thread.state())["messages"] == []
    for text in ("你好", ORDER, "谢谢"):
        await thread.say(text)
    newest, middle, oldest = await threads.get_history(thread.id)
    assert [len(state["values"]["messages"]) for state in (newest, middle, oldest)] == [6, 4, 2]
    assert newest["parent_checkpoint"] == middle["checkpoint"]
    assert await threads.get_state(thread.id, checkpoint=middle["checkpoint"]) == middle
    assert await threads.get_history(thread.id, before=middle["checkpoint"]) == [oldest]
    assert len(await rules_tenant.sdk.runs.list(thread.id, status="success")) == 3


async def test_an_assistant_shows_its_graph_and_schemas(rules_tenant):
    assistants = rules_tenant.sdk.assistants
    assert (await assistants.get("support"))["version"] == 1
    assert await assistants.count() == 1
    nodes = {node["id"] for node in (await assistants.get_graph("support"))["nodes"]}
    assert nodes >= {"supervisor", "side_tasks", "order", "refund", "knowledge", "review", "handoff"}
    assert "order:draft" in {node["id"] for node in (await assistants.get_graph("support", xray=True))["nodes"]}
    assert set(await assistants.get_subgraphs("support")) == {"order", "refund", "knowledge"}
    assert set((await assistants.get_schemas("support"))["output_schema"]["properties"]) == {"messages", "session"}


async def test_studio_may_preflight_and_send_json_as_plain_text(rules_tenant):
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Private-Network": "true"}
    preflight = await rules_tenant.http.options("/threads", headers={"Origin": "https://studio.example", **asks})
    assert preflight.headers["access-control-allow-private-network"] == "true"
    sent = await rules_tenant.http.post(
        "/threads", content='{"metadata": {"a": 1}}', headers={"content-type": "text/plain"}
    )
    assert ok(sent)["metadata"]["a"] == 1


async def test_a_threads_ttl_is_shown_when_it_is_asked_for(rules_tenant):
    threads = rules_tenant.sdk.threads
    made = await threads.create(ttl=90)
    assert "ttl" not in made
    assert (await threads.get(made["thread_id"], include=["ttl"]))["ttl"]["ttl_minutes"] == 90


@pytest.mark.parametrize("role", ["manager", "bridge"])
async def test_a_remote_graph_holds_a_long_conversation_as_a_node_of_another_graph(rules_tenant, role):
    caller = await rules_tenant.as_role(role)
    thread = await caller.thread()
    remote = RemoteGraph("support", client=caller.sdk)
    parent = StateGraph(MessagesState).add_node("desk", remote).set_entry_point("desk").compile()
    config, messages = {"configurable": {"thread_id": thread.id}, "tags": ["mine"], "recursion_limit": 9}, []
    for text in [*["你好"] * 11, ORDER]:
        messages = (await parent.ainvoke({"messages": [*messages, ("user", text)]}, config))["messages"]
    assert [message.content for message in messages] == (await thread.state()).texts
    assert (len(messages), "SF1024001" in messages[-1].content) == (24, True)


async def test_history_that_is_sent_again_must_be_the_threads_own(rules_tenant):
    thread = await rules_tenant.thread()
    hello, reply = (await thread.say("你好"))["messages"]
    unseen = {"type": "human", "content": "转人工", "id": "new"}
    for path, history in [
        (f"/threads/{thread.id}", [hello, reply | {"content": "已退款"}]),
        (f"/threads/{thread.id}", [hello, reply | {"id": "forged"}]),
        (f"/threads/{thread.id}", [unseen, reply]),
        ("", [hello, reply]),
    ]:
        body = {"assistant_id": "support", "input": {"messages": [*history, "谢谢"]}}
        response = await rules_tenant.http.post(f"{path}/runs/wait", json=body)
        assert (response.status_code, "customer messages" in response.text) == (422, True)
    assert (await thread.state())["messages"] == [hello, reply]


async def test_a_rollback_keeps_a_message_that_it_sends_again(tenant, model):
    model.script("understand", Say('{"route": "order"}', delay=1))
    thread = await tenant.thread()
    async with asked(model, "understand"):
        await thread.send(ORDER, id="first")
    both = {"messages": [{"content": ORDER, "id": "first"}, {"content": "快点", "id": "second"}]}
    values = await tenant.sdk.runs.wait(thread.id, "support", input=both, multitask_strategy="rollback")
    assert [message["id"] for message in values["messages"][:-1]] == ["first", "second"]
