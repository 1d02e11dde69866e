from typing import get_args

import pytest

from domain.errors import Invalid
from domain.models import ModelSpec, Provider
from llm.profiles import PROFILES, endpoint_of, profile_of

JSON_MODE = {"response_format": {"type": "json_object"}}
LIMIT = {"max_tokens": 4096}


@pytest.mark.parametrize("provider", [name for name in get_args(Provider) if name != "compatible"])
def test_each_preset_is_recognised_from_its_own_url(provider):
    url = endpoint_of(ModelSpec(model="m", provider=provider))
    assert profile_of(ModelSpec(model="m", base_url=url)) is PROFILES[provider]


@pytest.mark.parametrize(
    ("url", "provider"),
    [
        ("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "qwen"),
        ("https://API.z.ai:443/api/paas/v4", "glm"),
        ("https://api.hunyuan.cloud.tencent.com/v1", "hunyuan"),
        ("https://quiz.ai/v1", "compatible"),
        ("https://api.deepseek.com.example.org/api.deepseek.com", "compatible"),
    ],
)
def test_the_provider_is_recognised_by_host_alone(url, provider):
    assert profile_of(ModelSpec(model="m", base_url=url)) is PROFILES[provider]


@pytest.mark.parametrize("tail", ["", "/", "/chat/completions"])
def test_a_base_url_overrides_the_preset_however_it_ends(tail):
    assert endpoint_of(ModelSpec(model="m", provider="glm", base_url=f"http://relay/v1{tail}")) == "http://relay/v1"


@pytest.mark.parametrize(
    "fields", [{}, {"provider": "compatible"}, {"base_url": "http://relay:port/v1"}, {"base_url": "http://relay?a=b"}]
)
def test_a_model_without_a_usable_endpoint_is_invalid(fields):
    with pytest.raises(Invalid, match="base_url"):
        endpoint_of(ModelSpec(model="m", **fields))


@pytest.mark.parametrize(
    ("provider", "thinking", "extras"),
    [
        ("openai", False, {"max_completion_tokens": 4096, **JSON_MODE}),
        ("deepseek", False, {"thinking": {"type": "disabled"}, **LIMIT, **JSON_MODE}),
        ("deepseek", True, {"thinking": {"type": "enabled"}, **JSON_MODE}),
        ("qwen", False, {"enable_thinking": False, **LIMIT, **JSON_MODE}),
        ("qwen", True, {"enable_thinking": True}),
        ("doubao", False, {"thinking": {"type": "disabled"}, **LIMIT}),
        ("hunyuan", False, LIMIT),
    ],
)
async def test_each_provider_is_sent_its_own_dialect(gateway, model, request_to, provider, thinking, extras):
    request = request_to(model, json=True, spec={"provider": provider, "thinking": thinking})
    await gateway.ask(request, lambda usage: None)
    assert model.calls[0].body == {"model": "first", "messages": request.messages, **extras}


async def test_json_mode_is_left_out_when_the_prompt_never_says_json(gateway, model, request_to):
    request = request_to(model, json=True, spec={"provider": "qwen"}, messages=[{"role": "user", "content": "你好"}])
    await gateway.ask(request, lambda usage: None)
    assert "response_format" not in model.calls[0].body
