"""For every catalogue entry that goes to a model, something that sends it there.

A feature that adds such an entry adds a function here. It gets a shop whose entries are all edited, and the scripted
model, and names the keys that the model then sees.
"""

from evals.scripted import Say
from graphs.perception import perceive
from graphs.remembering import remember_due
from graphs.summaries import summarise_tickets
from prompts.documents import built_in_workflow
from tests.evals.test_scenarios import played, scenario
from tests.flows import say
from tests.generating import finished, generate_chain, generated, revised, tea
from tests.harness import ok
from tests.learning.desk import BETTER, Desk, rewriting
from tests.learning.skilled import SKILL, approved, import_chats, remember
from tests.outside import api
from tests.turns import turn_of

# The first part of a key that customers or staff read. Any other key is taken to be for a model.
FOR_PEOPLE = {
    *("answer", "appointment", "care", "cart", "chat", "coupon", "event", "flow", "gift", "haggle", "media", "notice"),
    *("order", "pay", "perk", "reason", "recommend", "repurchase", "survey", "todo", "widget"),
}
TRIGGERS = {}
ASKED = "出差住宿标准是多少？"


def sends(*keys):
    def listed(trigger):
        TRIGGERS[trigger] = set(keys)
        return trigger

    return listed


@sends("understand", "understand.correction", "reply", "reply.correction", "reply.facts", "reply.guidance")
async def an_answer_after_unusable_ones(shop, model):
    ok(await shop.http.post("/api/compliance/rules", json={"name": "r", "guidance": "-"}))
    model.script("understand", "?")
    model.script("reply", "")
    await (await shop.thread(assistant="support")).say(ASKED)


@sends("worker.knowledge", "worker.order", "worker.refund")
async def each_worker(shop, model):
    for text in (ASKED, "订单 A-1024 到哪了", "我要退款"):
        await (await shop.thread(assistant="support")).say(text)


@sends(
    *("tool.search_knowledge", "tool.lookup_order", "tool.create_ticket", "tool.search_catalogue", "tool.get_weather"),
    *("tool.refused", "tool.invalid"),
)
async def every_tool_and_bad_calls(shop, model):
    tools = ["search_knowledge", "lookup_order", "create_ticket", "search_catalogue", "get_weather"]
    workers = [{"name": "knowledge", "duty": "-", "tools": tools}]
    ok(await shop.http.post("/api/workflows", json=built_in_workflow("support").document() | {"workers": workers}))
    model.script("reply", Say(tool_calls=[("nothing", {}), ("get_weather", {})]))
    await (await shop.thread(assistant="support")).say(ASKED)


@sends("judge", "judge.correction", "reply.redraft", "review.feedback")
async def a_draft_that_fails_review(shop, model):
    await shop.configure(latency_mode="quality")
    model.script("reply", "每晚 987 元。", "每晚 500 元。")
    model.script("judge", "?")
    await (await shop.thread(assistant="support")).say(ASKED)


@sends("understand.flow", "reply.flow")
async def a_node_with_an_aim(shop, model):
    await shop.publish([{"id": "talk", "type": "ai_chat", "prompt": "-"}])
    await (await shop.thread()).say(ASKED)


@sends("process.tag", "process.profile", "process.task", "process.fields", "outside.choose_api")
async def nodes_that_ask_for_data(shop, model):
    ok(await shop.http.put("/api/apis/crm", json=api(f"{model.url}/never")))
    model.always("process", {"tags": [], "city": "杭州", "api": None})
    city = [{"name": "city", "type": "text"}]
    await shop.publish(
        [
            {"id": "tag", "type": "tag", "choices": {"vip": "-"}},
            {"id": "profile", "type": "user_profile", "fields": city},
            {"id": "task", "type": "ai_process", "prompt": "-", "outputs": city},
            {"id": "call", "type": "smart_api", "apis": ["crm"]},
        ]
    )
    await (await shop.thread()).say("我在杭州")


@sends("compose", "compose.care", "review.reword")
async def outreach(shop, model):
    await shop.configure(outreach={"quiet_from": "00:00", "quiet_until": "00:00", "daily_cap": 10})
    offer = "春季新品已经上架，满 200 元包邮，欢迎来店里"
    first, second = ({"id": id, "type": "wait", "duration": "30m"} for id in ("first", "second"))
    await shop.publish(
        [{"id": "care", "type": "care"}, first, say("one", f"{offer}看看"), second, say("two", f"{offer}逛逛")]
    )
    await shop.start()
    await shop.server.advance(hours=2)


@sends("summary")
async def a_hand_off(shop, model):
    await (await shop.thread(assistant="support")).say("转人工")
    await summarise_tickets(shop.server.engine.services)


@sends("summary.memory", "summary.memory.correction", "reply.memory")
async def a_pause_and_a_return(shop, model):
    thread = await shop.thread(assistant="support")
    await thread.say(ASKED)
    answers = iter(["{"])
    # Threads of earlier tests come due as well.
    model.always(
        "summary", lambda call: next(answers, {"summary": "客户问了住宿标准。"}) if "§" in call.system else None
    )
    await shop.server.advance(minutes=10)
    await remember_due(shop.server.engine.services)
    await thread.say(ASKED)


@sends("vision", "vision.question")
async def a_picture(shop, model):
    await perceive(await turn_of(shop), "image", "image/png", b"\x89PNG\r\n\x1a\n")


@sends(
    *("generate", "generate.write", "generate.correction", "generate.complete", "generate.repair", "generate.revise"),
    *("generate.node_prompt", "generate.worker_prompt"),
)
async def a_workflow_that_is_written_and_revised(shop, model):
    model.script(
        "generate", "?", tea(chat={"prompt": None}, bye={"type": "farewell"}), {}, {"nodes": tea()["nodes"][-1:]}
    )
    async with generate_chain(shop.server, model, "first", "second"):
        await generated(shop)
    await revised(shop)


@sends("generate.adapt")
async def an_industry_that_has_no_pack(shop, _model):
    installed = ok(await shop.http.post("/api/bootstrap", json={"industry": "tea shop", "brand": "Blue Kettle"}))
    await finished(shop, {"id": installed["generation_id"]})


@sends("learn.rewrite", "learn.choose", "learn.nodes")
async def a_weak_node_and_missed_cases(shop, model):
    desk = await Desk.opened(shop)
    await desk.visited(30, then="handoff")
    model.always("reply", "NO_ANSWER")
    for n in range(10):
        await (await desk.thread(f"c{n}", "support")).say("专票能开吗？")
    model.script("learn", *[rewriting(BETTER, "哪天合适？")] * 2, {"nodes": []})
    await desk.run("evolution")


@sends("simulate.customer")
async def a_simulated_customer(shop, model):
    model.script("learn", {"status": "continue", "say": ASKED}, {"status": "reached"})
    await played(shop, scenario("name: s\nsteps: [{simulate: {persona: a, goal: b}}]"))


@sends("learn.skills", "learn.reflect", "reply.skills")
async def a_skill_that_is_learned_and_evolved(shop, model):
    desk = await Desk.opened(shop)
    await desk.configure(latency_mode="balanced")
    await import_chats(desk)
    model.always("learn", {"skills": [], "text": SKILL["text"]})
    await desk.run("cycle")
    await approved(desk, cues=[])
    await remember(desk, 24)
    await desk.run("gepa")
