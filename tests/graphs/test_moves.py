from evals.scripted import Say
from graphs import moves
from tests.flows import document
from tests.harness import asked, ok

HEAR = {"id": "hear", "type": "wait", "reply": True}
MOVE = "/api/workflows/flow/move"


def say(text):
    return {"id": "say", "type": "message", "text": text}


async def waiting(shop, contact="demo"):
    thread = await shop.thread(contact)
    await thread.say("你好")
    return thread


async def test_an_instance_keeps_its_version_unless_it_is_moved(shop):
    await shop.publish([HEAR, say("旧版")])
    kept, moved = await waiting(shop, "a"), await waiting(shop, "b")
    await shop.publish([HEAR, say("{{ vars.edition }}")], variables=[{"name": "edition", "default": "新版"}])
    assert ok(await shop.http.get(MOVE)) == {"version": 2, "movable": 2, "blocked": []}
    assert "旧版" in (await kept.say("好的")).reply
    assert ok(await shop.http.post(MOVE)) == {"version": 2, "moved": 1, "movable": 0, "blocked": []}
    assert "新版" in (await moved.say("好的")).reply


async def test_instances_that_move_together_each_keep_their_own_progress(shop, monkeypatch):
    monkeypatch.setattr(moves, "AT_ONCE", 2)
    variables = [{"name": "who", "input": True}]
    await shop.publish([HEAR, say("旧版")], variables=variables)
    threads = [await shop.start(who, variables={"who": who}) for who in "甲乙丙"]
    await shop.publish([HEAR, say("新版{{ vars.who }}")], variables=variables)
    assert ok(await shop.http.post(MOVE))["moved"] == 3
    assert [(await thread.say("好的")).reply[-3:] for thread in threads] == ["新版甲", "新版乙", "新版丙"]


async def test_the_preview_names_those_that_cannot_move_and_they_stay(shop):
    await shop.publish([HEAR, say("旧版")])
    thread = await waiting(shop)
    ok(await shop.http.put("/api/workflow-drafts/flow", json=document([say("新版")])))
    gone = {"reason": "the node `hear` is gone", "count": 1, "thread_ids": [thread.id]}
    assert ok(await shop.http.get(MOVE, params={"to": "draft"})) == {"version": 2, "movable": 0, "blocked": [gone]}
    await shop.publish([{"id": "hear", "type": "judgment"}])
    result = ok(await shop.http.post(MOVE))
    assert (result["moved"], result["blocked"][0]["reason"]) == (
        0,
        "the node `hear` has the type judgment, and had wait",
    )
    assert "旧版" in (await thread.say("好的")).reply


async def test_an_instance_in_a_side_task_that_is_gone_cannot_move(shop):
    await shop.publish(
        [HEAR],
        goals=[{"name": "phone", "type": "phone", "ask": "电话是？"}],
        intents=[{"name": "call", "description": "Wants a call.", "phrases": ["回电"]}],
        side_tasks=[
            {"name": "note", "intents": ["call"], "goals": ["phone"], "action": {"type": "ticket", "reason": "x"}}
        ],
    )
    await (await shop.thread()).say("请回电")
    await shop.publish([HEAR])
    assert ok(await shop.http.get(MOVE))["blocked"][0]["reason"] == "the side task `note` is gone"


async def test_a_paused_instance_inside_a_child_moves_and_stays_paused(shop):
    for text in ("旧版", "新版"):
        await shop.publish([HEAR, say(text)], slug="child")
        await shop.publish([{"id": "sub", "type": "sub_workflow", "workflow": "child"}])
        if text == "旧版":
            await (thread := await waiting(shop)).control("pause")
    assert ok(await shop.http.post(MOVE))["moved"] == 1
    assert (await thread.instance())["status"] == "paused"
    await thread.control("resume")
    assert "新版" in (await thread.say("好的")).reply


async def test_a_timer_is_kept_unless_its_timeout_is_removed(shop):
    await shop.publish([HEAR | {"timeout": "1h"}])
    thread = await waiting(shop)
    for hear, wakes in ((HEAR | {"timeout": "2h"}, (await thread.instance())["wakes_at"]), (HEAR, None)):
        await shop.publish([hear])
        assert ok(await shop.http.post(MOVE))["moved"] == 1
        assert (await thread.instance())["wakes_at"] == wakes


async def test_a_turn_under_way_cannot_write_the_old_version_back(model_shop, model):
    shop = model_shop
    await shop.publish([HEAR, say("旧版")])
    thread = await waiting(shop)
    await shop.publish([HEAR, say("新版")])
    model.script("reply", Say("满 99 元包邮 [1]", delay=2))
    async with asked(model, "reply"):
        await thread.send("运费多少？")
    assert ok(await shop.http.post(MOVE))["moved"] == 1
    await shop.server.settle()
    assert (await thread.instance())["version"] == 2
    assert "旧版" not in "".join(await thread.replies())
    assert "新版" in (await thread.replies())[-1]
