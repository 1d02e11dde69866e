"""One suite, written with the official SDK, that passes against both Lobster and LangGraph's own development server."""

import asyncio
from uuid import uuid4

import pytest
from langgraph_sdk.errors import ConflictError, NotFoundError

from evals.scripted import Say
from tests.dev_server import dev_server
from tests.harness import DEMO_KEY, Tenant, asked, eventually, said

ORDER, FAQ = "订单 A-1024 到哪了？", "出差住宿标准是多少？"
STEPS = ["supervisor", "side_tasks", "order", "review"]


@pytest.fixture(scope="module", params=["lobster", "langgraph dev"])
async def client(request, server, shared_model, tmp_path_factory):
    if request.param == "lobster":
        yield Tenant(server, DEMO_KEY).sdk
    else:
        async with dev_server(tmp_path_factory.mktemp("dev"), shared_model) as it:
            yield it


@pytest.fixture
async def thread(client, model):
    return (await client.threads.create(metadata={"contact_id": "demo"}))["thread_id"]


def texts(values):
    return [message["content"] for message in values["messages"]]


def data_of(parts, event):
    return [part.data for part in parts if part.event == event]


async def streamed(client, thread, text=ORDER, **options):
    return [part async for part in client.runs.stream(thread, "support", input=said(text), **options)]


async def test_a_conversation_is_routed_and_handed_off(client, thread):
    results = [await client.runs.wait(thread, "support", input=said(text)) for text in (ORDER, FAQ, "我要投诉", "在吗")]
    assert [values["session"]["route"] for values in results] == ["order", "knowledge", "human", "human"]
    assert "SF1024001" in texts(results[0])[-1]
    assert [message["type"] for message in results[-1]["messages"]] == [*["human", "ai"] * 3, "human"]
    assert texts((await client.threads.get(thread))["values"]) == texts(results[-1])


async def test_a_workflow_goes_from_its_goals_to_an_order(client, model):
    thread = (await client.threads.create(metadata={"contact_id": uuid4().hex}))["thread_id"]
    for text in ("下个月出发，两个人", "预算五千", "就订这个", "确认"):
        values = await client.runs.wait(thread, "travel", input=said(text))
    assert values["session"]["outcomes"][-1]["data"]["order_no"] in texts(values)[-1]


async def test_an_assistant_shows_its_graph_and_schemas(client):
    assistant = (await client.assistants.search(graph_id="support", metadata={"created_by": "system"}))[0]
    assistant_id = assistant["assistant_id"]
    assert (await client.assistants.get(assistant_id))["graph_id"] == "support"
    assert {node["id"] for node in (await client.assistants.get_graph(assistant_id))["nodes"]} >= {*STEPS, "handoff"}
    assert "messages" in (await client.assistants.get_schemas(assistant_id))["input_schema"]["properties"]
    assert set(await client.assistants.get_subgraphs(assistant_id)) == {"order", "refund", "knowledge"}


async def test_an_assistant_is_created_versioned_used_and_deleted(client, thread):
    mark = uuid4().hex
    made = await client.assistants.create("support", name="Night desk", metadata={"mark": mark})
    assistant_id = made["assistant_id"]
    assert (made["version"], made["name"], made["graph_id"]) == (1, "Night desk", "support")
    assert (await client.assistants.update(assistant_id, name="Day desk"))["version"] == 2
    assert [each["name"] for each in await client.assistants.get_versions(assistant_id)] == ["Day desk", "Night desk"]
    assert (await client.assistants.set_latest(assistant_id, 1))["name"] == "Night desk"
    assert await client.assistants.count(metadata={"mark": mark}) == 1
    assert "SF1024001" in texts(await client.runs.wait(thread, assistant_id, input=said(ORDER)))[-1]
    await client.assistants.delete(assistant_id)
    with pytest.raises(NotFoundError):
        await client.assistants.get(assistant_id)


async def test_threads_are_created_updated_searched_and_deleted(client):
    mark, chosen = uuid4().hex, str(uuid4())
    assert (await client.threads.create(thread_id=chosen, metadata={"mark": mark}))["status"] == "idle"
    other = (await client.threads.create(metadata={"mark": mark}))["thread_id"]
    with pytest.raises(ConflictError):
        await client.threads.create(thread_id=chosen)
    assert (await client.threads.create(thread_id=chosen, if_exists="do_nothing"))["metadata"]["mark"] == mark
    assert (await client.threads.update(chosen, metadata={"vip": True}))["metadata"].items() >= {("mark", mark)}
    assert await client.threads.update(chosen, metadata={"vip": False}, return_minimal=True) is None
    found = await client.threads.search(
        metadata={"mark": mark}, sort_order="asc", sort_by="created_at", select=["thread_id"]
    )
    assert found == [{"thread_id": chosen}, {"thread_id": other}]
    assert await client.threads.count(metadata={"mark": mark, "vip": False}) == 1
    await client.threads.delete(chosen)
    assert (await client.threads.prune([other]))["pruned_count"] == 1
    for gone in (chosen, other):
        with pytest.raises(NotFoundError):
            await client.threads.get(gone)


async def test_values_and_updates_stream_step_by_step(client, thread):
    parts = await streamed(client, thread, stream_mode=["values", "updates"])
    assert parts[0].event == "metadata"
    assert [next(iter(update)) for update in data_of(parts, "updates")] == STEPS
    first, *_, last = data_of(parts, "values")
    assert (texts(first), texts(last)) == ([ORDER], texts((await client.threads.get_state(thread))["values"]))
    assert (await client.runs.get(thread, parts[0].data["run_id"]))["status"] == "success"


async def test_subgraph_events_are_named_after_their_worker(client, thread):
    parts = await streamed(client, thread, stream_mode="updates", stream_subgraphs=True)
    inner = [part for part in parts if part.event.startswith("updates|order:")]
    assert [next(iter(part.data)) for part in inner] == ["lookup", "draft"]
    assert len({part.event for part in inner}) == 1
    assert [next(iter(update)) for update in data_of(parts, "updates")] == STEPS


async def test_tasks_checkpoints_debug_and_events_follow_the_nodes(client, thread):
    parts = await streamed(client, thread, stream_mode=["tasks", "checkpoints", "debug", "events", "custom"])
    assert [task["name"] for task in data_of(parts, "tasks") if "result" in task] == STEPS
    debug = data_of(parts, "debug")
    assert [each["payload"]["name"] for each in debug if each["type"] == "task"] == STEPS
    state = await client.threads.get_state(thread)
    for checkpoint in (data_of(parts, "checkpoints")[-1], debug[-1]["payload"]):
        assert (checkpoint["next"], texts(checkpoint["values"])) == ([], texts(state["values"]))
        assert checkpoint["config"]["configurable"]["checkpoint_id"] == state["checkpoint"]["checkpoint_id"]
    ends = [each["name"] for each in data_of(parts, "events") if each["event"] == "on_chain_end"]
    assert [name for name in ends if name in STEPS][-1] == "review"


async def test_a_background_run_is_listed_joined_and_deleted(client, thread):
    located = []
    run = await client.runs.create(
        thread, "support", input=said(ORDER), metadata={"a": 1}, on_run_created=located.append
    )
    assert run["status"] in ("pending", "running", "success")
    assert located == [{"run_id": run["run_id"], "thread_id": thread}]
    assert "SF1024001" in texts(await client.runs.join(thread, run["run_id"]))[-1]
    (listed,) = await client.runs.list(thread, status="success")
    assert (listed["run_id"], listed["metadata"]["a"], listed["multitask_strategy"]) == (run["run_id"], 1, "enqueue")
    await client.runs.delete(thread, run["run_id"])
    assert await client.runs.list(thread) == []


async def test_a_stream_is_resumed_after_its_last_event(client, thread, model):
    model.script("reply", Say("订单 A-1024 已发货。", delay=1))
    options = {"stream_mode": "updates", "stream_resumable": True, "on_disconnect": "continue"}
    stream = client.runs.stream(thread, "support", input=said(ORDER), **options)
    opening, first = await anext(stream), await anext(stream)
    await stream.aclose()
    rest = [part async for part in client.runs.join_stream(thread, opening.data["run_id"], last_event_id=first.id)]
    assert [next(iter(update)) for update in data_of([first, *rest], "updates")] == STEPS


async def test_runs_need_no_thread_and_come_in_batches(client, model):
    assert "500" in texts(await client.runs.wait(None, "support", input=said(FAQ)))[-1]
    assert "500" in texts((await streamed(client, None, FAQ))[-1].data)[-1]
    batch = [{"assistant_id": "support", "input": said(text), "on_completion": "keep"} for text in (FAQ, "你好")]
    made = await client.runs.create_batch(batch)
    assert [texts(await client.runs.join(run["thread_id"], run["run_id"]))[0] for run in made] == [FAQ, "你好"]


async def test_a_run_can_be_put_off_or_cancelled_meanwhile(client, thread):
    never = await client.runs.create(thread, "support", input=said("你好"), after_seconds=600)
    assert (await client.runs.get(thread, never["run_id"]))["status"] == "pending"
    await client.runs.cancel(thread, never["run_id"])
    soon = await client.runs.create(thread, "support", input=said(FAQ), after_seconds=1)
    assert texts(await client.runs.join(thread, soon["run_id"]))[0] == FAQ
    assert (await client.runs.get(thread, never["run_id"]))["status"] == "interrupted"


@pytest.mark.parametrize(
    ("strategy", "kept", "status"),
    [("enqueue", [ORDER, FAQ], "success"), ("interrupt", [ORDER, FAQ], "interrupted"), ("rollback", [FAQ], None)],
)
async def test_a_second_run_follows_its_strategy(client, thread, model, strategy, kept, status):
    model.script("understand", Say('{"route": "order"}', delay=1.5))
    async with asked(model, "understand"):
        first = await client.runs.create(thread, "support", input=said(ORDER))
    with pytest.raises(ConflictError):
        await client.runs.create(thread, "support", input=said("你好"), multitask_strategy="reject")
    values = await client.runs.wait(thread, "support", input=said(FAQ), multitask_strategy=strategy)
    assert [message["content"] for message in values["messages"] if message["type"] == "human"] == kept
    assert {run["run_id"]: run["status"] for run in await client.runs.list(thread)}.get(first["run_id"]) == status


@pytest.mark.parametrize("breakpoint", [{"interrupt_before": ["order"]}, {"interrupt_after": ["side_tasks"]}])
async def test_a_breakpoint_pauses_and_a_run_with_no_input_goes_on(client, thread, model, breakpoint):
    parts = await streamed(client, thread, stream_mode="updates", **breakpoint)
    assert [next(iter(update)) for update in data_of(parts, "updates")] == [*STEPS[:2], "__interrupt__"]
    state = await client.threads.get_state(thread)
    assert (state["next"], state["tasks"][0]["name"], texts(state["values"])) == (["order"], "order", [ORDER])
    assert (await client.threads.get(thread))["status"] == "interrupted"
    assert "SF1024001" in texts(await client.runs.wait(thread, "support"))[-1]
    assert len(model.calls_in("understand")) == 1
    assert ((await client.threads.get_state(thread))["next"], (await client.threads.get(thread))["status"]) == (
        [],
        "idle",
    )


async def test_history_is_paged_and_a_run_forks_from_a_checkpoint(client, thread):
    await client.runs.wait(thread, "support", input=said("你好"))
    earlier = await client.threads.get_state(thread)
    await client.runs.wait(thread, "support", input=said(ORDER))
    newest = (await client.threads.get_history(thread))[0]
    assert len(newest["values"]["messages"]) == 4
    older = await client.threads.get_history(thread, before={"configurable": newest["checkpoint"]}, limit=100)
    assert earlier["checkpoint"]["checkpoint_id"] in [state["checkpoint"]["checkpoint_id"] for state in older]
    assert (await client.threads.get_state(thread, checkpoint=earlier["checkpoint"]))["values"] == earlier["values"]
    forked = await client.runs.wait(thread, "support", input=said(FAQ), checkpoint=earlier["checkpoint"])
    assert texts(forked)[::2] == ["你好", FAQ]
    assert texts((await client.threads.get_history(thread))[0]["values"]) == texts(forked)


async def test_state_is_updated_and_a_copy_goes_its_own_way(client, thread):
    await client.runs.wait(thread, "support", input=said("你好"))
    note = {"type": "ai", "content": "周末也有人值班。", "id": "note"}
    updated = await client.threads.update_state(thread, {"messages": [note]}, as_node="handoff")
    state = await client.threads.get_state(thread)
    assert state["checkpoint"]["checkpoint_id"] == updated["checkpoint"]["checkpoint_id"]
    assert (state["values"]["messages"][-1], state["metadata"]["source"]) == (note, "update")
    copy = (await client.threads.copy(thread))["thread_id"]
    values = await client.runs.wait(copy, "support", input=said("转人工"))
    assert texts(values)[:4] == [*texts(state["values"]), "转人工"]
    assert (await client.threads.get_state(thread))["values"] == state["values"]


async def test_a_thread_stream_follows_whoever_runs_on_it(client, thread):
    parts = []

    async def follow():
        async for part in await client.threads.join_stream(thread):
            parts.append(part)

    async def is_done():
        return [data for data in data_of(parts, "metadata") if data.get("status") == "run_done"]

    following = asyncio.create_task(follow())
    await asyncio.sleep(0.5)
    run = await client.runs.create(thread, "support", input=said(FAQ), after_seconds=1)
    (done,) = await eventually(is_done)
    following.cancel()
    assert done["run_id"] == run["run_id"]
    assert "500" in texts(data_of(parts, "values")[-1])[-1]


async def test_the_store_keeps_items(client):
    space = [uuid4().hex, "notes"]
    await client.store.put_item(space, "a", {"colour": "red"})
    await client.store.put_item(space, "b", {"colour": "blue"})
    assert (await client.store.get_item(space, "a"))["value"] == {"colour": "red"}
    assert [item["key"] for item in (await client.store.search_items(space, filter={"colour": "blue"}))["items"]] == [
        "b"
    ]
    assert (await client.store.list_namespaces(prefix=space[:1]))["namespaces"] == [space]
    await client.store.delete_item(space, "a")
    assert len((await client.store.search_items(space))["items"]) == 1


async def test_crons_are_created_searched_changed_and_deleted(client, thread):
    cron = await client.crons.create_for_thread(thread, "support", schedule="0 9 1 1 *", input=said("你好"))
    (found,) = await client.crons.search(thread_id=thread)
    assert (found["cron_id"], found["schedule"], found["enabled"]) == (cron["cron_id"], "0 9 1 1 *", True)
    assert (await client.crons.update(cron["cron_id"], enabled=False))["enabled"] is False
    await client.crons.delete(cron["cron_id"])
    assert await client.crons.count(thread_id=thread) == 0


async def test_what_does_not_exist_is_not_found(client, thread):
    missing = str(uuid4())
    for asking in (
        client.threads.get_state(missing),
        client.runs.get(thread, missing),
        client.runs.create(missing, "support", input=said("你好")),
        client.runs.create(thread, missing, input=said("你好")),
    ):
        with pytest.raises(NotFoundError):
            await asking
