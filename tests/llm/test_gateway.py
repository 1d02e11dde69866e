import asyncio
import base64
import json
import ssl
import subprocess
import sys
import traceback
from dataclasses import replace
from decimal import Decimal

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from langchain_core.runnables import RunnableLambda
from langchain_core.tracers.run_collector import RunCollectorCallbackHandler

from domain.errors import Invalid
from domain.models import ModelSpec, Usage
from evals.scripted import Fail, Raw, Say
from llm.gateway import ModelFailure
from llm.parsing import json_object

TOOLS = [{"type": "function", "function": {"name": "lookup_order", "parameters": {"type": "object"}}}]


def ignore(usage):
    pass


def completion(message, **fields):
    return Raw(json.dumps({"choices": [{"message": message}], **fields}).encode())


def follow_up(request, answer):
    results = [{"role": "tool", "tool_call_id": call.id, "content": "已发货"} for call in answer.tool_calls]
    return replace(request, messages=[*request.messages, answer.message, *results])


async def failure_from(gateway, request, meter=ignore):
    with pytest.raises(ModelFailure) as raised:
        await gateway.ask(request, meter)
    return raised.value


async def test_an_unknown_endpoint_gets_the_portable_request_and_the_scene(gateway, model, request_to):
    model.script("understand", "ok")
    request = request_to(model, scene="understand", json=True, spec={"api_key": "sk-own\n"})
    assert (await gateway.ask(request, ignore)).text == "ok"
    [call] = model.calls
    assert call.body == {"model": "first", "messages": request.messages, "max_tokens": 400}
    assert call.headers["authorization"] == "Bearer sk-own"


async def test_nothing_from_the_environment_reaches_a_model_without_a_key(gateway, model, request_to, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: ambient")
    await gateway.ask(request_to(model), ignore)
    assert "authorization" not in model.calls[0].headers
    assert "ambient" not in str(dict(model.calls[0].headers))


async def test_reported_usage_is_priced_exactly_and_missing_usage_is_estimated(gateway, model, request_to):
    hello = {"content": "hello there"}
    model.script("reply", completion(hello, usage={"prompt_tokens": 1000, "completion_tokens": 10}))
    model.script("reply", completion(hello), completion(hello, usage={"prompt_tokens": -1, "completion_tokens": "x"}))
    request, used = request_to(model, spec={"input_price": "0.1", "output_price": "3"}), []
    for _ in range(3):
        await gateway.ask(request, used.append)
    assert used[0] == Usage("reply", "first", 1000, 10, Decimal("0.00013"))
    assert used[1] == used[2]
    assert 20 < used[1].input_tokens < 80
    assert used[1].output_tokens == 3


@pytest.mark.parametrize(
    "text",
    [
        '<think>也许 {"intent":"order"}</think>{"intent":"refund"}',
        '也许 {"intent":"order"}</think>{"intent":"refund"}',
        '{"intent":"refund"}<think>也许 {"intent":"order"}',
    ],
)
async def test_brackets_in_reasoning_are_not_the_answer(gateway, model, request_to, text):
    model.script("reply", text)
    answer = await gateway.ask(request_to(model), ignore)
    assert answer.text == answer.message["content"] == '{"intent":"refund"}'


UNUSABLE = [
    "",
    "<think>只有推理</think>",
    "<think>没有结束",
    Say(reasoning="只有推理"),
    Say("说到一半", finish_reason="length"),
    Say(tool_calls=[("never_offered", {})]),
    Raw(b"<html>Sign in</html>"),
    Raw(b"\xff\xfe"),
    Raw(b"[" * 100_000),
    Raw(b'{"choices": []}'),
    Raw(b'{"choices": [{"message": null, "finish_reason": {}}]}'),
    completion({"content": 7}),
]


@pytest.mark.parametrize("step", UNUSABLE, ids=range(len(UNUSABLE)))
async def test_an_unusable_answer_is_metered_and_retried_once_with_the_correction(gateway, model, request_to, step):
    model.script("reply", step, step)
    request, used = request_to(model, correction="Try again."), []
    assert (await failure_from(gateway, request, used.append)).cause == "nonsense"
    assert [call.system for call in model.calls] == ["Answer in JSON.", "Answer in JSON.\n\nTry again."]
    assert request.messages[0]["content"] == "Answer in JSON."
    assert len(used) == 2


async def test_an_answer_that_does_not_parse_twice_moves_down_the_chain(gateway, model, spare, request_to):
    model.script("reply", "no idea", "still none")
    spare.script("reply", {"route": "order"})
    used = []
    parsed = await gateway.ask_for(request_to(model, spare), used.append, lambda answer: json_object(answer.text))
    assert parsed == {"route": "order"}
    assert [usage.model for usage in used] == ["first", "first", "other"]


@pytest.mark.parametrize(
    ("step", "cause", "attempts", "outage"),
    [
        (Fail(500), "down", 2, True),
        (Raw(b"<html>Bad gateway</html>", 502), "down", 2, True),
        (Fail(429, code="1302"), "down", 2, True),
        (Fail(429, headers={"Retry-After": "60"}), "down", 1, True),
        (Fail(429, code=1113), "down", 1, True),
        (Fail(429, code="insufficient_quota"), "down", 1, True),
        (Fail(402), "down", 1, True),
        (Fail(401), "down", 1, True),
        (Fail(307, headers={"Location": "/v1/chat/completions"}), "down", 1, True),
        (Fail(400, "The prompt has 1301 tokens too many."), "down", 1, False),
        (Fail(400, "Content Exists Risk"), "refused", 1, False),
        (Fail(400, code="data_inspection_failed"), "refused", 1, False),
        (Fail(400, code="InputTextSensitiveContentDetected"), "refused", 1, False),
        (Fail(400, code="1301"), "refused", 1, False),
        (Fail(200, code="DataInspectionFailed"), "refused", 1, False),
        (Say("一半", finish_reason="content_filter"), "refused", 1, False),
        (Say(""), "nonsense", 2, False),
    ],
)
async def test_each_error_has_its_cause_retry_and_effect_on_the_breaker(
    gateway, model, request_to, step, cause, attempts, outage
):
    model.always(None, step)
    request = request_to(model)
    failures = await asyncio.gather(*(failure_from(gateway, request) for _ in range(3)))
    assert {failure.cause for failure in failures} == {cause}
    assert len(model.calls) == 3 * attempts
    assert gateway.healthy(request.chain) is not outage


async def test_a_transient_error_is_retried_without_the_correction(gateway, model, request_to):
    model.script("reply", Fail(503), "好")
    assert (await gateway.ask(request_to(model, correction="Try again."), ignore)).text == "好"
    assert model.calls[0].body == model.calls[1].body


async def test_a_slow_model_is_not_retried_and_the_next_has_its_own_deadline(gateway, model, spare, request_to):
    model.always(None, Say("late", delay=60))
    assert (await gateway.ask(request_to(model, spare, spec={"deadline": 0.1}), ignore)).text == "from the spare"
    assert len(model.calls) <= 1
    assert (await failure_from(gateway, request_to(model, spec={"deadline": 0.05}))).cause == "slow"


@pytest.mark.parametrize(
    "response",
    [
        b"",
        b"not HTTP at all\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{",
        b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 2\r\n\r\n{}",
    ],
)
async def test_a_broken_connection_is_an_outage(gateway, model, request_to, response):
    async def answer(reader, writer):
        await reader.readuntil(b"}]")
        writer.write(response)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        spec = ModelSpec(model="broken", base_url=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1")
        assert (await failure_from(gateway, request_to(model, chain=(spec,)))).cause == "down"


async def test_connections_dropped_while_idle_cost_one_retry_and_no_request_under_way(gateway, model, request_to):
    known, dropped, together = set(), set(), asyncio.Barrier(5)
    waiting, release = asyncio.Event(), asyncio.Event()

    async def answer(request):
        await request.read()
        if request.transport in dropped:
            request.transport.abort()
        elif len(known) < together.parties:
            known.add(request.transport)
            await together.wait()
        elif request.headers["X-Lobster-Scene"] == "judge":
            waiting.set()
            await release.wait()
        return web.json_response({"choices": [{"message": {"content": "here"}}]})

    async with RawTestServer(answer) as server:
        request = request_to(model, chain=(ModelSpec(model="idle", base_url=str(server.make_url("/v1"))),))
        await asyncio.gather(*(gateway.ask(request, ignore) for _ in range(together.parties)))
        slow = asyncio.create_task(gateway.ask(replace(request, scene="judge"), ignore))
        await waiting.wait()
        dropped |= known
        assert (await gateway.ask(request, ignore)).text == "here"
        release.set()
        assert (await slow).text == "here"


@pytest.mark.parametrize(("login", "sent"), [("u:p%40", "u:p@"), (":p", ":p"), ("u:密码", "u:密码")])
async def test_a_login_in_the_base_url_takes_the_keys_place(gateway, model, request_to, login, sent):
    spec = ModelSpec(model="first", base_url=model.url.replace("//", f"//{login}@"), api_key="sk-1")
    await gateway.ask(request_to(model, chain=(spec,)), ignore)
    assert model.calls[0].headers["Authorization"] == f"Basic {base64.b64encode(sent.encode()).decode()}"


async def test_a_certificate_that_is_not_trusted_is_named(gateway, model, request_to):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    async with await asyncio.start_server(ignore, "127.0.0.1", 0, ssl=context) as server:
        spec = ModelSpec(model="own", base_url=f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1")
        assert "certificate is not trusted" in str(await failure_from(gateway, request_to(model, chain=(spec,))))


async def test_a_500_then_a_filter_leave_later_turns_working(gateway, model, request_to):
    model.script("reply", Fail(500), Fail(500))
    model.always(None, lambda call: Fail(400, "Content Exists Risk") if "禁词" in str(call.body) else "好")
    marked = request_to(model, messages=[{"role": "user", "content": "禁词"}])
    assert [(await failure_from(gateway, marked)).cause for _ in range(5)] == ["down", *["refused"] * 4]
    assert len(model.calls) == 2 + 4
    assert (await gateway.ask(request_to(model), ignore)).text == "好"


async def test_a_refusal_tries_the_next_model_and_outranks_its_failure(gateway, model, spare, request_to):
    model.always(None, Fail(400, "Content Exists Risk"))
    assert (await gateway.ask(request_to(model, spare), ignore)).text == "from the spare"
    spare.always(None, Fail(401))
    assert (await failure_from(gateway, request_to(model, spare))).cause == "refused"


async def test_failures_and_logs_hold_no_key_and_no_text(gateway, model, request_to, caplog):
    key, private = "sk-a1b2c3", "我的地址"
    request = request_to(model, spec={"api_key": key})
    model.script("reply", Fail(401, f"Bad key {key} for {private}", code=key), private, private)
    failures = [await failure_from(gateway, request)]
    with pytest.raises(ModelFailure) as raised:
        await gateway.ask_for(request, ignore, lambda answer: int(answer.text))
    told = caplog.text + "".join(line for f in [*failures, raised.value] for line in traceback.format_exception(f))
    assert "HTTP 401" in told
    assert key not in told
    assert private not in told


async def test_reasoning_goes_back_to_the_provider_and_not_into_the_text(gateway, model, request_to):
    model.require_reasoning = True
    model.script("reply", Say(tool_calls=[("lookup_order", {"order_no": "A-1"})], reasoning="先查订单"))
    request = request_to(model, tools=TOOLS)
    answer = await gateway.ask(request, ignore)
    assert (answer.text, answer.tool_calls[0].arguments) == ("", {"order_no": "A-1"})
    stored = replace(answer, message=json.loads(json.dumps(answer.message)))
    assert (await gateway.ask(follow_up(request, stored), ignore)).text == "已发货"
    assert model.calls[1].body["messages"][2]["reasoning_content"] == "先查订单"


async def test_a_thinking_deepseek_can_take_over_another_models_tool_call(gateway, model, spare, request_to):
    spare.script("reply", Say(tool_calls=[("lookup_order", {})]))
    answer = await gateway.ask(request_to(spare, tools=TOOLS), ignore)
    model.require_reasoning = True
    request = request_to(model, tools=TOOLS, spec={"provider": "deepseek", "thinking": True})
    assert (await gateway.ask(follow_up(request, answer), ignore)).text == "已发货"


async def test_broken_tool_calls_can_still_be_sent_back(gateway, model, request_to):
    arguments = ['{"order_no": "A-', "[1]", "", {"n": 1}, '{"a\\u0000": "b\\ud800"}', '{"n": 1' + "0" * 30 + "}"]
    ids = [None, "same", "same", 7, "x\x00", ""]
    calls = [{"id": i, "function": {"name": "a.b\x00", "arguments": a}} for i, a in zip(ids, arguments, strict=True)]
    model.script("reply", completion({"content": "稍\x00等\ud83d", "tool_calls": calls}))
    request = request_to(model, tools=TOOLS)
    answer = await gateway.ask(request, ignore)
    assert answer.text == "稍等"
    assert [call.arguments for call in answer.tool_calls] == [None, None, {}, {"n": 1}, {"a": "b"}, None]
    assert {call.name for call in answer.tool_calls} == {"a.b"}
    assert "已发货" in (await gateway.ask(follow_up(request, answer), ignore)).text


async def test_a_lone_surrogate_in_a_prompt_is_dropped(gateway, model, request_to):
    await gateway.ask(request_to(model, messages=[{"role": "user", "content": "你\ud800好"}]), ignore)
    assert model.calls[0].user == "你好"


@pytest.mark.parametrize("fields", [{}, {"base_url": "http://[::1/v1"}, {"provider": "ollama", "api_key": "密钥"}])
async def test_a_spec_that_cannot_work_is_invalid_at_start_and_skipped_later(gateway, spare, request_to, fields):
    broken, request = ModelSpec(model="broken", **fields), request_to(spare)
    with pytest.raises(Invalid, match="'broken'"):
        gateway.warm([broken])
    assert (await gateway.ask(replace(request, chain=(broken, *request.chain)), ignore)).text == "from the spare"


async def test_an_empty_chain_is_down(gateway, model, request_to):
    assert (await failure_from(gateway, request_to(model, chain=()))).cause == "down"
    assert not gateway.healthy(())


async def test_a_trace_sees_the_same_calls_tagged_nostream(gateway, model, request_to, monkeypatch):
    steps = [Raw(b"junk"), Say(tool_calls=[("lookup_order", "{broken")], reasoning="先查"), "好", Fail(401)]
    request, runs = request_to(model, tools=TOOLS, spec={"api_key": "sk-own"}), RunCollectorCallbackHandler()

    async def turn(_):
        model.script("reply", *steps)
        answer = await gateway.ask(request, ignore)
        return (await gateway.ask(follow_up(request, answer), ignore)).text, await failure_from(gateway, request)

    await turn(None)
    # Turning real tracing on would upload; a collector hears what LangSmith's tracer would.
    monkeypatch.setattr("llm.gateway.tracing_is_enabled", lambda: True)
    text, failure = await RunnableLambda(turn).ainvoke(None, {"callbacks": [runs]})
    traced = runs.traced_runs[0].child_runs
    assert (text, failure.cause) == ("好", "down")
    assert model.calls[0].body == model.calls[4].body
    assert [(run.name, run.tags, run.error is None) for run in traced] == [
        ("reply", ["nostream"], succeeded) for succeeded in (True, True, True, False)
    ]
    assert "你好" in str(traced[2].inputs)
    assert traced[2].outputs["generations"][0][0]["text"] == "好"
    assert "sk-own" not in str([(run.extra, run.serialized) for run in traced])


async def test_a_proxy_named_in_the_environment_carries_requests_to_hosts_that_are_not_exempt(
    gateway, model, spare, request_to, monkeypatch
):
    model.always("reply", "direct")
    spare.always("reply", "through the proxy")
    monkeypatch.setenv("http_proxy", spare.url.removesuffix("/v1"))
    for exempt, expected in (("127.0.0.1", "direct"), ("example.org", "through the proxy")):
        monkeypatch.setenv("no_proxy", exempt)
        await gateway.close()
        assert (await gateway.ask(request_to(model), ignore)).text == expected


def test_only_tracing_imports_the_heavy_client_library():
    code = "import sys, llm.gateway as g; g.Gateway().warm([g.ModelSpec(model='m', provider='openai')])"
    code += "; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
