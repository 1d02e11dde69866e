"""How providers differ, as data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from domain.errors import Invalid
from domain.models import ModelSpec, Provider


@dataclass(frozen=True)
class Profile:
    """The defaults make the most portable request."""

    url: str | None = None
    # A pattern for the end of "host:port" in the provider's URLs.
    hosts: str | None = None
    # What to add to a request, by whether the model should think.
    thinking: Mapping[bool, Mapping[str, Any]] = field(default_factory=dict)
    token_limit_field: str = "max_tokens"
    json_mode: bool = False
    json_mode_while_thinking: bool = True
    # While thinking with tools, each earlier assistant message must carry `reasoning_content`.
    wants_reasoning_back: bool = False


_THINKING_TYPE = {True: {"thinking": {"type": "enabled"}}, False: {"thinking": {"type": "disabled"}}}

PROFILES: Mapping[Provider, Profile] = {
    "compatible": Profile(),
    "openai": Profile(
        "https://api.openai.com/v1", r"\.api\.openai\.com", token_limit_field="max_completion_tokens", json_mode=True
    ),
    "deepseek": Profile(
        "https://api.deepseek.com/v1", r"\.deepseek\.com", _THINKING_TYPE, json_mode=True, wants_reasoning_back=True
    ),
    "qwen": Profile(
        "https://dashscope.aliyuncs.com/compatible-mode/v1",
        r"\.dashscope(-\w+)?\.aliyuncs\.com",
        {True: {"enable_thinking": True}, False: {"enable_thinking": False}},
        json_mode=True,
        json_mode_while_thinking=False,
    ),
    # Only some Doubao models take JSON mode, and Hunyuan's support is undocumented.
    "doubao": Profile("https://ark.cn-beijing.volces.com/api/v3", r"\.ark\.[\w-]+\.volces\.com", _THINKING_TYPE),
    "hunyuan": Profile("https://tokenhub.tencentmaas.com/v1", r"\.(tencentmaas\.com|hunyuan\.cloud\.tencent\.com)"),
    "glm": Profile("https://open.bigmodel.cn/api/paas/v4", r"\.(bigmodel\.cn|z\.ai)", _THINKING_TYPE, json_mode=True),
    "ollama": Profile("http://127.0.0.1:11434/v1", r":11434", {False: {"reasoning_effort": "none"}}, json_mode=True),
}

# These hold for every endpoint, because a relay passes on its upstream's errors. They are searched for in
# "<code> <type> <message>"; GLM's bare numbers count only as the code.
FILTER_ERROR = re.compile(
    r"^1301 |Content Exists Risk|data_?inspection_?failed|SensitiveContentDetected|content_(filter|policy_violation)",
    re.IGNORECASE,
)
NO_BALANCE_ERROR = re.compile(r"^1113 |insufficient[_ ](quota|balance)|Arrearage|AccountOverdue", re.IGNORECASE)
FILTERED_FINISHES = ("content_filter", "sensitive")
CUT_OFF_FINISHES = ("length", "insufficient_system_resource", "network_error")


def endpoint_of(spec: ModelSpec) -> str:
    """The base URL that the model is reached at."""
    url = spec.base_url or PROFILES[spec.provider or "compatible"].url
    if url is None:
        presets = ", ".join(name for name, profile in PROFILES.items() if profile.url)
        raise Invalid(f"The model {spec.model!r} needs a base_url, or a provider with a preset: {presets}.")
    try:
        parts = urlsplit(url)
        usable = parts.hostname and parts.port != 0 and not (parts.query or parts.fragment)
    except ValueError:
        usable = False
    if not usable:
        raise Invalid(f"The base_url of the model {spec.model!r} needs a valid host and port, and no query.")
    return url.rstrip("/").removesuffix("/chat/completions")


def profile_of(spec: ModelSpec) -> Profile:
    if spec.provider:
        return PROFILES[spec.provider]
    address = "." + urlsplit(endpoint_of(spec)).netloc.lower().removesuffix(":443")
    known = (profile for profile in PROFILES.values() if profile.hosts and re.search(f"{profile.hosts}$", address))
    return next(known, PROFILES["compatible"])
