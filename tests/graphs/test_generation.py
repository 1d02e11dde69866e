"""Generating and revising workflows. The model is scripted, so these prove the method and not a model's writing."""

import asyncio
import json
import signal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from domain.generation import MIN_NODES
from domain.nodes import TYPES
from evals.scripted import Fail, Say
from graphs.check import checked
from graphs.generation import jobs
from graphs.generation.grounding import invented
from graphs.generation.outline import outline
from graphs.generation.writer import REPAIRS
from prompts import packs
from storage import generations
from tests.flows import edge, say
from tests.generating import REQUEST, finished, generate_chain, generated, revised, started, tea
from tests.harness import Server, asked, eventually, model_settings, ok
from tests.outside import api

DRAFT = "/api/workflow-drafts/tea"
WHOLE = json.dumps(tea())
GOODBYE = {"nodes": [{"id": "bye", "type": "end", "text": "Goodbye."}]}


def material(call):
    return json.loads(call.user)


def node(document, id):
    return next(each for each in document["nodes"] if each["id"] == id)


async def draft(shop):
    return ok(await shop.http.get(DRAFT))["document"]


async def assert_sound(shop, job):
    """A valid draft of enough nodes, or a failure that says why and leaves nothing."""
    stored = await shop.http.get(f"/api/workflow-drafts/{job['slug']}")
    assert (await shop.http.get(f"/api/workflows/{job['slug']}")).status_code == 404
    if job["status"] == "done":
        assert ok(stored)["valid"]
        assert len(checked(ok(stored)["document"]).nodes) >= MIN_NODES
    else:
        assert (job["status"], job["document"], stored.status_code) == ("failed", None, 404)
        assert job["error"]
        assert "inside Lobster" not in job["error"]


async def test_a_request_becomes_a_draft_that_can_be_published_and_talked_to(model_shop, model):
    model.script("generate", tea())
    job = await started(model_shop, language="en")
    assert job["status"] == "generating"
    job = await finished(model_shop, job)
    await assert_sound(model_shop, job)
    assert (job["status"], job["source"], job["decision"]) == ("done", "model", "accepted")
    (call,) = model.calls_in("generate")
    assert (material(call)["brief"]["request"], REQUEST in call.system) == (REQUEST, False)
    (line,) = ok(await model_shop.http.get("/api/usage", params={"thread_id": job["id"]}))["lines"]
    assert (line["scene"], line["input_tokens"] + line["output_tokens"]) == ("generate", job["tokens"])

    ok(await model_shop.http.post(f"{DRAFT}/publish"))
    model.always("understand", {"route": "host"})
    assert (await (await model_shop.thread(assistant="tea")).say("hello")).reply.startswith("Welcome to Blue Kettle.")


THREE = tea() | {
    "nodes": [node(tea(), id) for id in ("start", "hello", "bye")],
    "edges": [edge("start", "hello"), edge("hello", "bye")],
}
FAULTS = {
    "truncated": (WHOLE[:-200], "no complete JSON object"),
    "truncated after a small object": (f'Such as {{"name": "x"}}: {WHOLE[:900]}', "no complete JSON object"),
    "cut off by the provider": (Say(WHOLE[:900], finish_reason="length"), "cut off"),
    "only prose": ("I am sorry, I cannot.", "no complete JSON object"),
    "other JSON": ({"name": "Tea"}, "no part of a workflow"),
    "an invented type": (tea(chat={"type": "upsell"}), "no node type `upsell`"),
    "a dangling edge": (
        tea() | {"edges": [*tea()["edges"], edge("chat", "nowhere", "cancelled")]},
        "no node `nowhere`",
    ),
    "three nodes": (THREE, "only 3 nodes"),
    "a node with no id": (tea() | {"nodes": [*tea()["nodes"], {"type": "end"}]}, "left out"),
    "a price": (tea(hello={"text": "A tasting is ¥99."}), "price `¥99`"),
    "a link": (tea(hello={"text": "See https://tea.example/menu"}), "link"),
    "a policy": (tea(chat={"prompt": "Mention our free shipping."}), "free delivery"),
    "an API": (tea() | {"workers": [{"name": "host", "duty": "-", "tools": ["api:crm"]}]}, "no tool `api:crm`"),
    "the weather": (tea() | {"workers": [{"name": "host", "duty": "-", "tools": ["get_weather"]}]}, "no weather"),
    "a coupon": (tea(file={"type": "coupon", "code": "TEA", "reason": None}), "no coupon `TEA`"),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_fault_that_is_never_mended_fails_the_job_with_its_cause(model_shop, model, fault):
    answer, cause = FAULTS[fault]
    if isinstance(answer, dict) and "nodes" in answer:
        answer = answer | {"nodes": [{k: v for k, v in each.items() if v} for each in answer["nodes"]]}
    model.always("generate", answer)
    job = await generated(model_shop)
    await assert_sound(model_shop, job)
    assert cause in job["error"]
    assert len(model.calls_in("generate")) <= 1 + REPAIRS

    model.always("generate", tea())
    job = await finished(model_shop, ok(await model_shop.http.post(f"/api/generations/{job['id']}/retry")))
    assert (job["status"], job["error"]) == ("done", None)


@pytest.mark.parametrize(
    "answers",
    [
        [f'Here is {{{{ brand }}}}\'s, as in {{"a": 1}}:\n```json\n{WHOLE}\n```\nEnjoy!'],
        [{"workflow": tea()}],
        [WHOLE[:-200], WHOLE],
        [THREE, tea()],
    ],
)
async def test_wrapped_answers_are_read_and_poor_ones_asked_for_again(model_shop, model, answers):
    model.script("generate", *answers)
    job = await generated(model_shop)
    await assert_sound(model_shop, job)
    assert {each["id"] for each in job["document"]["nodes"]} == {each["id"] for each in tea()["nodes"]}


async def test_findings_are_fed_back_and_a_short_answer_mends_them(model_shop, model):
    model.script("generate", tea(bye={"type": "farewell"}), GOODBYE)
    job = await generated(model_shop)
    assert "no node type `farewell`" in material(model.calls_in("generate")[1])["findings"][0]
    assert [(step["task"], step["errors"]) for step in job["steps"]] == [("write", 1), ("repair", 0)]
    assert node(await draft(model_shop), "bye")["text"] == "Goodbye."


async def test_the_first_model_that_answers_writes_and_each_later_one_completes(model_shop, model):
    model.script("generate", Fail(401), tea(), GOODBYE, {"description": "Tastings."})
    async with generate_chain(model_shop.server, model, "down", "writer", "second", "third"):
        job = await generated(model_shop)
    steps = [(step["model"], step["task"], bool(step["error"])) for step in job["steps"]]
    assert steps == [
        ("down", "write", True),
        ("writer", "write", False),
        *((m, "complete", False) for m in ("second", "third")),
    ]
    assert node(material(model.calls_in("generate")[3])["workflow"], "bye")["text"] == "Goodbye."
    assert (await draft(model_shop))["description"] == "Tastings."


async def test_a_later_model_cannot_spoil_a_workflow_that_had_passed(model_shop, model):
    model.script("generate", tea())
    model.always("generate", {"nodes": [{"id": "bye", "type": "farewell"}]})
    async with generate_chain(model_shop.server, model, "writer", "spoiler"):
        job = await generated(model_shop)
    await assert_sound(model_shop, job)
    assert "farewell" in job["notes"][0]


async def test_the_pack_fills_what_a_three_node_answer_points_at(model_shop, model):
    pack = packs.workflow_document("general", "x")
    (onward,) = (each["to"] for each in pack["edges"] if each["from"] == "welcome" and "when" not in each)
    answer = {
        "nodes": [say("hello", "Tea?"), say("more", "Good tea.")],
        "edges": [edge("start", "hello"), edge("hello", "more"), edge("more", onward)],
    }
    model.script("generate", answer)
    job = await generated(model_shop, industry="tea ceremony")
    await assert_sound(model_shop, job)
    assert (job["status"], job["pack"]) == ("done", "general")
    assert {"workers", "nodes.start", f"nodes.{onward}"} <= set(job["from_pack"])
    assert material(model.calls_in("generate")[0])["brief"]["industry"] == "tea ceremony"


async def test_missing_prompts_are_planned_from_the_brand_and_its_words_stay_text(model_shop, model):
    model.script("generate", tea(chat={"prompt": None}) | {"persona": {"brand": "Another"}})
    job = await generated(model_shop, role="tea master", offer="Oolong {{ oops }} {% x", language="en")
    assert job["document"]["persona"]["brand"] == "Blue Kettle"
    for prompt in (node(job["document"], "chat")["prompt"], job["document"]["workers"][0]["prompt"]):
        assert "tea master at Blue Kettle" in prompt
        assert "Oolong" in prompt


async def test_what_the_tenant_gave_or_has_can_be_used_and_no_secret_is_sent(model_shop, model):
    spec = api({"url": f"{model.url}/private", "headers": {"x-key": "very-secret"}})
    ok(await model_shop.http.put("/api/apis/crm", json=spec))
    workers = [{"name": "host", "duty": "-", "tools": ["api:crm"]}]
    model.script("generate", tea(hello={"text": "品茶 99 元，茶叶包邮：tea.example.com/menu"}) | {"workers": workers})
    job = await generated(model_shop, request="Tastings cost ¥99, shipping is free, see https://tea.example.com/menu")
    assert job["status"] == "done", job["error"]
    (call,) = model.calls_in("generate")
    assert "api:crm" in material(call)["available"]["tools"]
    assert not any(word in str(call.body) for word in ("very-secret", "/private", "type=gift"))


@pytest.mark.parametrize("industry", [*packs.SLUGS, "pottery"])
async def test_with_no_model_the_result_is_the_pack_and_says_so(shop, industry):
    job = await generated(shop, industry=industry)
    await assert_sound(shop, job)
    assert (job["status"], job["source"], job["pack"]) == ("done", "pack", packs.slug_for(industry) or "general")
    assert "No model is set up" in job["notes"][0]


async def test_a_model_that_only_repeats_the_pack_is_not_credited(model_shop):
    assert (await generated(model_shop, industry="travel"))["source"] == "pack"


async def test_a_spent_budget_stops_the_next_call(model_shop, model):
    ok(await model_shop.server.platform.put(f"/api/tenants/{model_shop.id}/limits", json={"tokens_per_month": 10}))
    model.always("generate", THREE)
    for _ in range(2):
        assert "tokens are spent" in (await generated(model_shop))["error"]
    assert len(model.calls_in("generate")) == 1


async def test_a_generation_never_replaces_a_draft_by_itself(model_shop, model):
    model.always("generate", Say(WHOLE, delay=0.3))
    async with asked(model, "generate"):
        running = asyncio.create_task(generated(model_shop))
    ok(await model_shop.http.put(DRAFT, json={"name": "Mine"}))
    late, next_one = await running, await generated(model_shop)
    assert [(job["status"], job["decision"]) for job in (late, next_one)] == [("done", None)] * 2
    assert (await model_shop.http.post(f"/api/generations/{late['id']}/accept")).status_code == 409
    assert (await draft(model_shop))["name"] == "Mine"
    ok(await model_shop.http.post(f"/api/generations/{next_one['id']}/accept"))
    assert (await draft(model_shop))["name"] == "Tea tastings"


@pytest.fixture
async def drafted(model_shop):
    ok(await model_shop.http.put(DRAFT, json=tea(hello={"text": "A tasting is ¥99."})))
    return model_shop


async def test_a_revision_is_a_diff_that_changes_nothing_until_it_is_accepted(drafted, model):
    before = await draft(drafted)
    model.always("generate", GOODBYE)
    discarded, job = await revised(drafted), await revised(drafted)
    fields = [{"field": "text", "before": None, "after": "Goodbye."}]
    assert job["changes"] == [{"kind": "node", "name": "bye", "change": "changed", "fields": fields}]
    ok(await drafted.http.post(f"/api/generations/{discarded['id']}/discard"))
    assert (await drafted.http.post(f"/api/generations/{discarded['id']}/accept")).status_code == 409
    assert await draft(drafted) == before
    for _ in range(2):
        assert ok(await drafted.http.post(f"/api/generations/{job['id']}/accept"))["decision"] == "accepted"
    assert node(await draft(drafted), "bye")["text"] == "Goodbye."


async def test_an_edit_made_meanwhile_is_kept_and_a_retry_builds_on_it(drafted, model):
    model.always("generate", GOODBYE)
    path = f"/api/generations/{(await revised(drafted))['id']}"
    ok(await drafted.http.put(DRAFT, json=tea(hello={"text": "Mine."})))
    assert (await drafted.http.post(f"{path}/accept")).status_code == 409
    await finished(drafted, ok(await drafted.http.post(f"{path}/retry")))
    ok(await drafted.http.post(f"{path}/accept"))
    assert [node(await draft(drafted), id)["text"] for id in ("hello", "bye")] == ["Mine.", "Goodbye."]


async def test_a_published_workflow_is_revised_into_a_draft_and_a_node_can_be_removed(drafted, model):
    ok(await drafted.http.post(f"{DRAFT}/publish"))
    model.script("generate", {"remove": {"nodes": ["chat"]}}, {"edges": [edge("file", "bye")]})
    job = await revised(drafted, "Drop the chat.")
    ok(await drafted.http.post(f"/api/generations/{job['id']}/accept"))
    assert ok(await drafted.http.get("/api/workflows/tea/diff"))["changes"] == job["changes"]
    assert [(each["name"], each["change"]) for each in job["changes"]] == [
        *(("chat", "removed"), ("file → chat", "removed"), ("file → bye", "added"), ("chat → bye", "removed"))
    ]
    assert ok(await drafted.http.post(f"{DRAFT}/publish"))["version"] == 2


async def test_a_revision_that_cannot_be_made_says_why(drafted, shop, model):
    model.script("generate", {"note": "There is no coupon to give."})
    assert (await revised(drafted))["error"] == "the model changed nothing: There is no coupon to give."
    assert "needs a model" in (await revised(shop, slug="support"))["error"]
    assert (await shop.http.post(f"{DRAFT}/revisions", json={"request": "x"})).status_code == 404


async def test_a_job_runs_once_however_many_look_for_it_and_the_queue_is_bounded(model_shop, model):
    model.always("generate", Say(WHOLE, delay=0.05))
    for number in range(generations.UNDER_WAY):
        await started(model_shop, slug=f"tea{number}")
    assert (await model_shop.http.post("/api/generations", json={"request": "x"})).status_code == 429
    await asyncio.gather(*(jobs.work_off(model_shop.server.engine.services) for _ in range(4)))
    assert {job["status"] for job in ok(await model_shop.http.get("/api/generations"))["items"]} == {"done"}
    assert len(model.calls_in("generate")) == generations.UNDER_WAY


async def test_a_job_that_is_discarded_under_way_leaves_no_draft(model_shop, model):
    model.script("generate", Say(WHOLE, delay=0.3))
    job = await started(model_shop)
    async with asked(model, "generate"):
        running = asyncio.create_task(finished(model_shop, job))
    ok(await model_shop.http.post(f"/api/generations/{job['id']}/discard"))
    assert "discarded" in (await running)["error"]
    assert (await model_shop.http.get(DRAFT)).status_code == 404


async def test_a_process_that_stops_hands_its_job_on_and_one_that_keeps_dying_fails_it(model_shop, model):
    model.script("generate", Say(WHOLE, delay=30), WHOLE)
    job = await started(model_shop)
    async with asked(model, "generate"):
        running = asyncio.create_task(jobs.work_off(model_shop.server.engine.services))
    running.cancel()
    await asyncio.wait([running])
    assert (await finished(model_shop, job))["status"] == "done"

    job = await started(model_shop)
    model_shop.server.sql("UPDATE generations SET tries = %s WHERE id = %s", jobs.TRIES, job["id"])
    assert "stopped 3 times" in (await finished(model_shop, job))["error"]


async def test_a_job_survives_the_killing_of_its_server(tmp_path, database, model):
    model.script("generate", Say(WHOLE, delay=60), WHOLE)
    async with Server(tmp_path, database, **model_settings(model)) as server:
        tenant = await server.tenant()
        async with asked(model, "generate"):
            job = await started(tenant)
        await server.stop(signal.SIGKILL)
        server.sql("UPDATE generations SET leased_until = now()")  # In place of waiting for the lease.
        await server.start()

        async def is_done():
            return ok(await tenant.http.get(f"/api/generations/{job['id']}"))["status"] == "done"

        await eventually(is_done)
        assert ok(await tenant.http.get(DRAFT))["valid"]


JUNK = st.sampled_from([None, True, 0, -1, 1.5, "", "start", "{{", "\0", [], [None], [[]], {}, {"a": {}}, [{"id": []}]])


@st.composite
def mangled(draw):
    answer = tea() | {"remove": {"nodes": []}, "persona": {"style": "Warm."}, "stages": ["discover"], "side_tasks": []}
    for _ in range(draw(st.integers(0, 3))):
        parent, key = answer, draw(st.sampled_from(sorted(answer)))
        while isinstance(child := parent[key], dict | list) and child and draw(st.integers(0, 3)):
            parent, key = child, draw(st.sampled_from(sorted(child) if isinstance(child, dict) else range(len(child))))
        if draw(st.booleans()):
            del parent[key]
        else:
            parent[key] = json.loads(json.dumps(draw(JUNK)))
    text = json.dumps(answer)
    cut = draw(st.integers(0, len(text)))
    return draw(
        st.sampled_from([text, text, text, f"Sure {{:\n{text}", f"```json\n{text}\n``` }}", text[:cut], text[cut:]])
    )


async def test_any_mangled_answers_end_as_a_valid_draft_or_a_stated_failure(model_shop, model):
    cases = []

    @settings(max_examples=40, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
    @given(mangled(), mangled())
    def collect(first, later):
        cases.append((first, later))

    collect()
    endings = set()
    for number, (first, later) in enumerate(cases):
        model.script("generate", first)
        model.always("generate", later)
        job = await generated(model_shop, slug=f"tea{number}")
        await assert_sound(model_shop, job)
        endings.add(job["status"])
    assert endings == {"done", "failed"}


@pytest.mark.parametrize(
    ("text", "given", "is_invented"),
    [
        ("全场八折", "", True),
        ("全场八折", "We give 20% off.", False),
        ("Only ¥{{ vars.price }}.", "", True),
        ("Only {{ 59 }} 元", "", True),
        ("Your total is ¥{{ vars.order.total }}.", "", False),
        ("致电 400-123-4567", "", True),
        ("七天无理由退货", "", True),
        ("We ship within 3 days.", "", True),
        ("The first lesson is free.", "", True),
        ("我们包邮", "我们不包邮", True),
        ("All sales are final.", "", True),
        ("Don't miss our free shipping!", "", True),
        ("不要犹豫，全场包邮", "", True),
        ("我们包邮", "不要太啰嗦，我们包邮", False),
        ("We offer free shipping.", "We do not offer free shipping.", True),
        ("Results are not guaranteed. 不能保证效果。", "", False),
        ("Never promise free shipping.", "", False),
        ("不要承诺包过。", "", False),
        ("Feel free to ask. 一共 3 位对吗？", "", False),
    ],
)
def test_only_what_the_operator_gave_can_be_stated(text, given, is_invented):
    document = {"variables": [{"name": "price", "default": 99}], "nodes": [say("one", text)]}
    assert bool([*invented(document, [given], ())]) is is_invented


def test_the_outline_has_every_field_of_every_node_type():
    lines = {line.partition(":")[0]: line for line in outline(TYPES).splitlines()}
    for name, model in TYPES.items():
        own = {field.alias or key for key, field in model.model_fields.items()} - {
            *TYPES["start"].model_fields,
            "document",
        }
        assert all(f"{field}:" in lines[f"type={name}"].replace("?", "") for field in own)
