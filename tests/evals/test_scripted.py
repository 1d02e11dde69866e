import json

import openai
import pytest

from evals.scripted import Fail, Raw, Say, ScriptedModel

PARAMETERS = {
    "type": "object",
    "properties": {"query": {"type": "string"}, "limit": {"type": "integer"}, "note": {"type": "string"}},
    "required": ["query", "limit"],
}
TOOLS = [{"type": "function", "function": {"name": "search", "parameters": PARAMETERS}}]
CALL = {"id": "c1", "type": "function", "function": {"name": "search", "arguments": "{}"}}
CALLING = {"role": "assistant", "content": None, "tool_calls": [CALL]}
RESULT = {"role": "tool", "tool_call_id": "c1", "content": "每晚 300 元。"}


def user(text):
    return {"role": "user", "content": text}


def facts(*results):
    line = json.dumps([{"tool": "some_tool", "result": result} for result in results])
    return {"role": "system", "content": f"Facts look like\n<facts>\n[]\n</facts>\nNow:\n<facts>\n{line}\n</facts>"}


@pytest.fixture
async def model():
    async with ScriptedModel() as model:
        yield model


@pytest.fixture
async def client(model):
    async with openai.AsyncOpenAI(base_url=model.url, api_key="unused", max_retries=0) as client:
        yield client


@pytest.fixture
def ask(client):
    async def ask(scene, *messages, **fields):
        headers = {"X-Lobster-Scene": scene} if scene else {}
        answer = await client.chat.completions.create(model="m", messages=messages, extra_headers=headers, **fields)
        assert answer.usage.prompt_tokens > 0
        return answer.choices[0].message

    return ask


async def test_queued_steps_come_first_then_the_standing_one_until_a_reset(model, ask):
    model.script("reply", "one", {"two": 2}, lambda call: call.user, lambda call: None)
    model.always("reply", "standing")
    model.always(None, "anywhere")
    with pytest.raises(AssertionError, match="never used"):
        model.assert_used_up()
    answers = [(await ask("reply", user("three words here"))).content for _ in range(5)]
    assert answers == ["one", '{"two": 2}', "three words here", "All right.", "standing"]
    assert (await ask("summary", user("hi"))).content == "anywhere"
    assert (len(model.calls), len(model.calls_in("summary"))) == (6, 1)
    model.assert_used_up()
    model.reset()
    assert (await ask("summary", user("a  long\nstory"))).content == "a long story"


async def test_failures_and_raw_bytes_arrive_as_scripted(model, client, ask):
    model.script(None, Fail(429, "Slow down", "1302"), Raw(b"<html>"))
    with pytest.raises(openai.RateLimitError, match="Slow down") as raised:
        await ask(None, user("hi"))
    assert raised.value.code == "1302"
    assert (await client.chat.completions.with_raw_response.create(model="m", messages=[user("hi")])).text == "<html>"


@pytest.mark.parametrize(
    ("messages", "fields", "reason"),
    [
        ([], {}, "not empty"),
        ([{"role": "developer", "content": "hi"}], {}, "role"),
        ([user("hi"), RESULT], {}, "must follow"),
        ([user("hi"), CALLING, RESULT, RESULT], {}, "must follow"),
        ([user("hi"), CALLING], {}, "followed by its result"),
        ([user("hi"), CALLING, user("hi"), RESULT], {}, "followed by its result"),
        ([user("hi"), {**CALLING, "tool_calls": [CALL, CALL]}, RESULT], {}, "unique"),
        ([user("hi"), {**CALLING, "tool_calls": [{**CALL, "id": ""}]}], {}, "needs an id"),
        ([user("hi"), {"role": "assistant"}], {}, "needs content"),
        ([user("hi")], {"tools": []}, "tools must not be empty"),
        ([user("hi")], {"response_format": {"type": "json_object"}}, "the word"),
    ],
)
async def test_it_refuses_what_real_providers_refuse(ask, messages, fields, reason):
    with pytest.raises(openai.BadRequestError, match=reason):
        await ask("reply", *messages, **fields)


async def test_in_thinking_mode_its_reasoning_must_come_back(model, ask):
    model.require_reasoning = True
    reasoning = (await ask("reply", user("hi"), tools=TOOLS)).reasoning_content
    with pytest.raises(openai.BadRequestError, match="reasoning_content"):
        await ask("reply", user("hi"), CALLING, RESULT)
    assert (await ask("reply", user("hi"), {**CALLING, "reasoning_content": reasoning}, RESULT)).content


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ("帮我看看B-2048", "order"),
        ("Has it shipped?", "order"),
        ("订单 B-2048 我要退货", "refund"),
        ("年假有几天", "knowledge"),
        ("Is a border crossing covered?", "knowledge"),
    ],
)
async def test_by_default_it_routes_the_last_user_message_by_keyword(ask, text, route):
    history = [user("退款"), {"role": "assistant", "content": "好"}, user(text)]
    assert json.loads((await ask("understand", *history)).content) == {"route": route}
    assert (await ask(None, *history)).content == route


@pytest.mark.parametrize(
    ("results", "answer"),
    [
        ([{"sources": [{"n": 1, "title": "年假", "text": "五天。"}, {"n": 2, "text": "别的"}]}], "五天。 [1]"),
        ([{"sources": []}], "NO_ANSWER"),
        ([{"orders": [{"order_no": "B-2", "status": "已发货", "carrier": None}]}], "结果如下：B-2，已发货。"),
        ([{"orders": []}], "没有查到相关记录。"),
        ([{"sources": []}, {"ticket_id": 17, "created": True}], "结果如下：17。"),
    ],
)
async def test_by_default_it_answers_from_the_last_block_of_facts(ask, results, answer):
    assert (await ask("reply", facts(*results), user("请问"), tools=TOOLS)).content == answer


async def test_without_facts_it_calls_the_first_tool_and_answers_from_the_result(ask):
    [call] = (await ask("reply", facts(), user("住宿"), tools=TOOLS)).tool_calls
    assert (call.function.name, json.loads(call.function.arguments)) == ("search", {"query": "住宿"})
    assert (await ask(None, user("住宿"), CALLING, RESULT, tools=TOOLS)).content == "每晚 300 元。"


async def test_a_stream_adds_up_to_the_same_answer_and_ends_with_usage(model, client):
    model.script(None, Say("<think>想一想</think>好的", [("search", {"query": "a"})]))
    options = {"include_usage": True}
    async with client.chat.completions.stream(model="m", messages=[user("hi")], stream_options=options) as stream:
        final = await stream.get_final_completion()
    [choice] = final.choices
    assert (choice.message.content, choice.finish_reason) == ("<think>想一想</think>好的", "tool_calls")
    assert choice.message.tool_calls[0].function.arguments == '{"query": "a"}'
    assert final.usage.completion_tokens > 0


async def test_recording_can_be_off(model, ask):
    model.record = False
    await ask("reply", user("hi"))
    assert model.calls == []
