"""Whatever passes the check runs, and whatever runs away is stopped."""

import asyncio
import logging
from random import Random

import pytest

from domain import limits
from graphs.check import examine, parse
from graphs.check.findings import errors
from graphs.check.paths import wait_exits
from graphs.compiler import build
from graphs.plan import Plan
from tests.flows import document

DECLARED = {
    "goals": [{"name": "date", "type": "date", "ask": "哪天？"}, {"name": "size", "type": "party", "ask": "几位？"}],
    "variables": [{"name": "items", "default": [1, 2, 3]}, {"name": "item"}],
    "intents": [{"name": "buy", "description": "Buys.", "phrases": ["想买"]}],
}
TEXTS = [
    "好的",
    "{{ goals.date }}见",
    "{% for n in vars.items %}{{ n }}{% endfor %}",
    "{{ vars.item }}",
    "{{ vars.item.a.b }}",
]
CONDITIONS = [
    "true",
    "vars.item > 1",
    "1 / 0",
    "intent == 'buy'",
    {"field": "goals.size", "op": "between", "value": [2, 4]},
    {"not": {"field": "message", "op": "regex", "value": "好|是"}},
]
MESSAGES = ["你好", "明天，三个人", "不对，是两个人", "我想买", "运费多少？", "算了", "跳过", "好的", "🦞"]
TIMEOUT = [{}, {"timeout": "2h"}]
ROUNDS = [{}, {"max_rounds": 1}]
WORDING = [{"text": text} for text in TEXTS]
# For each type, the groups of fields from which one choice each is made.
CHOICES = {
    "end": [[{}, *WORDING]],
    "judgment": [],
    "intent_route": [[{"intents": ["buy"]}]],
    "wait": [
        [
            {"duration": "5h"},
            {"at": "22:00"},
            {"date": "goals.date", "at": "09:00"},
            {"reply": True, "timeout": "1d"},
            {"reply": True, "duration": "3h"},
            {"event": "paid", "timeout": "9h"},
        ]
    ],
    "loop": [[{"over": over, "save_as": "item"} for over in ("vars.items", "[]", "message")]],
    "ab_split": [[{"arms": {"a": 1, "b": 3}}]],
    "sub_workflow": [[{"workflow": "child"}]],
    "sop_execute": [
        [{"touches": [{"day": day, "text": f"第{day}天"} for day in days]} for days in ([0], [0, 1], [1, 1, 2])],
        [{}, {"stop_on_reply": False}],
    ],
    "approval": [[{"question": "可以吗"}], TIMEOUT],
    "message": [WORDING],
    "ai_chat": [[{"prompt": "聊聊"}], [{}, *WORDING], [{}, *({"until": each} for each in CONDITIONS)], TIMEOUT, ROUNDS],
    "collect_info": [[{"goals": ["date"]}, {"goals": ["size", "date"]}], TIMEOUT, ROUNDS],
    "knowledge_answer": [[{}, {"query": "运费"}]],
}


def generated(random, types):
    """Every node is reachable. The other edges go anywhere, by any exit and under any condition."""
    nodes = []
    for n in range(random.randint(2, 9)):
        nodes.append({"id": f"n{n}", "type": (kind := random.choice(types))})
        for group in CHOICES[kind]:
            nodes[-1] |= random.choice(group)
    models, edges = parse(document(nodes, [], **DECLARED))[0].nodes, []

    def connect(sources, target):
        source = random.choice([node for node in sources if node.type != "end"])
        exits = wait_exits(source) if source.type == "wait" else source.exits()
        way = random.choice([*exits, *source.setbacks()]) if random.random() < 0.35 else None
        is_taken = any((edge["from"], edge["exit"], edge["when"]) == (source.id, way, None) for edge in edges)
        when = random.choice(CONDITIONS) if is_taken or random.random() < 0.2 else None
        edges.append({"from": source.id, "to": target.id, "exit": way, "when": when})

    for n in range(1, len(models)):
        connect(models[n - 1 : n] if models[n - 1].type != "end" else models[:n], models[n])
    for _ in models:
        connect(models, random.choice(models[1:]))
    for split in (node for node in models if node.type == "ab_split"):
        while not any((edge["from"], edge["exit"]) == (split.id, None) for edge in edges):
            connect([split], random.choice(models[1:]))
    task = {"name": "note", "intents": ["buy"], "goals": ["date"], "action": {"type": "message", "text": "记下了"}}
    tasks = [task | {"then": random.choice(models).id}] * random.randint(0, 1)
    return document(nodes, edges, side_tasks=tasks, **DECLARED)


async def published(shop, random, slug, types):
    """The first generated workflow that is not refused. Only a loop that never waits may be."""
    while (response := await shop.http.post("/api/workflows", json=generated(random, types) | {"slug": slug})).is_error:
        assert all("without waiting" in line for line in response.json()["detail"].splitlines()), response.text


def test_every_generated_workflow_that_passes_the_check_compiles_to_its_own_nodes():
    workflows = (parse(generated(Random(seed), list(CHOICES)))[0] for seed in range(200))
    passed = [workflow for workflow in workflows if not errors(examine(workflow))]
    assert len(passed) > 30
    for workflow in passed:
        assert {node.id for node in workflow.nodes} <= build(Plan(workflow)).nodes.keys()


@pytest.mark.parametrize("seed", range(20))
async def test_every_turn_on_a_generated_workflow_ends_with_a_reply_or_a_hand_off(shop, seed, caplog):
    random = Random(seed)
    await published(shop, random, "child", [kind for kind in CHOICES if kind != "sub_workflow"])
    await published(shop, random, "flow", list(CHOICES))
    thread = await shop.thread()
    for _ in range(6):
        values = await thread.say(random.choice(MESSAGES))
        assert values.reply or values.handoff
        if values.handoff:
            await thread.staff("handback")
        await shop.server.advance(hours=random.choice([0, 0, 3, 26]))
    assert await thread.log()
    # A crash also ends in a hand-off, and is logged.
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []


def nested_loops():
    loops = [{"id": f"l{n}", "type": "loop", "over": "vars.items", "save_as": "item"} for n in range(3)]
    ways = [("start", None, "l0"), ("l0", "each", "l1"), ("l1", "each", "l2"), ("l2", "each", "l2")]
    ways += [("l2", "done", "l1"), ("l1", "done", "l0")]
    return loops, [{"from": source, "exit": way, "to": to} for source, way, to in ways]


RUNAWAYS = {
    "loop": nested_loops(),
    "template": ([{"id": "say", "type": "message", "text": "{% for n in vars.items %}" * 6 + "{% endfor %}" * 6}],),
    "expression": (
        [{"id": "grow", "type": "code", "set": [{"name": "items", "value": "[vars.items, vars.items]"}] * 50}],
    ),
}
HUNDRED = [{"name": "items", "default": list(range(100))}]


async def beside_another_thread(shop, text):
    thread, other = await shop.thread(), await shop.thread(assistant="support")
    values, answer = await asyncio.wait_for(asyncio.gather(thread.say(text), other.say("运费多少")), 60)
    assert ("包邮" in answer.reply, answer.handoff) == (True, None)
    return thread, values


@pytest.mark.parametrize("kind", RUNAWAYS)
async def test_a_runaway_is_stopped_and_handed_to_a_person_while_another_thread_is_answered(shop, kind):
    await shop.publish(*RUNAWAYS[kind], variables=HUNDRED)
    thread, values = await beside_another_thread(shop, "你好")
    assert values.handoff and values.reply
    log = await thread.log()
    assert len(log) == limits.NODES_A_TURN if kind == "loop" else log[-1]["result"] == "failed"


async def test_a_regex_that_would_backtrack_for_ever_simply_does_not_match(shop):
    nodes = [{"id": name, "type": "end", "text": name} for name in ("matched", "missed")]
    when = {"field": "message", "op": "regex", "value": "^(a+)+$"}
    await shop.publish(nodes, [{"from": "start", "to": "matched", "when": when}, {"from": "start", "to": "missed"}])
    _, values = await beside_another_thread(shop, "a" * 7000 + "!")
    assert "missed" in values.reply
