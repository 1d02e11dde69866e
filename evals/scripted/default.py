"""What the model does when nothing is scripted: route by keyword, and answer only from what it was given."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import orjson

from domain.review import DIMENSIONS
from domain.text import Language, language_of
from evals.scripted.steps import Call, Say, text_of

NO_ANSWER = "NO_ANSWER"
_DIGEST_LENGTH = 200
_FIT_TO_SEND = 16

# The first match wins. Refunds come first because a request for one usually names its order.
_ROUTES = {
    "refund": re.compile(r"退款|退货|退钱|退换|换货|\b(?:refund|return|money back)", re.IGNORECASE | re.ASCII),
    "order": re.compile(
        r"订单|单号|物流|快递|发货|运单|包裹|\b(?:[a-z]{1,4}-?\d{4,}|order|ship|deliver|track|parcel|package)",
        re.IGNORECASE | re.ASCII,
    ),
}
_LISTED = re.compile(r"^- ([a-z][\w-]*)[:：]", re.MULTILINE | re.ASCII)
_WORDING: dict[Language, dict[str, str]] = {
    "zh": {"found": "结果如下：{}。", "and": "，", "nothing": "没有查到相关记录。", "noted": "好的，我知道了。"},
    "en": {"found": "Here it is - {}.", "and": "; ", "nothing": "I found no such record.", "noted": "All right."},
}


def default_step(call: Call) -> Say:
    tools = call.body.get("tools")
    if "file" in call.body:
        return Say(_heard(call.body["file"]))
    if call.scene == "understand":
        return Say(orjson.dumps({"route": _among_offered(_route(call.user), call.system)}).decode())
    if call.scene == "judge":
        return Say(orjson.dumps(dict.fromkeys(DIMENSIONS, _FIT_TO_SEND)).decode())
    if call.scene == "summary":
        return Say(_summary(call.user))
    if call.scene == "generate":
        return Say(orjson.dumps(_workflow(_decoded(call.user))).decode())
    results = _tool_results(call)
    if call.scene is None and not tools and not results:
        return Say(_route(call.user))
    wording = _WORDING[language_of(call.user, "zh")]
    if results := results or _facts(call.system):
        sentences = [_sentence(result, wording) for result in results]
        return Say(" ".join(sentence for sentence in sentences if sentence != NO_ANSWER) or NO_ANSWER)
    if tools:
        return Say(tool_calls=[_tool_call(tools[0]["function"], call.user)])
    return Say(wording["noted"])


def _heard(recording: bytes) -> str:
    """It has no ears. A recording that is really text says that text, and any other is silence."""
    try:
        text = recording.decode()
    except UnicodeDecodeError:
        return ""
    return text if text.strip().isprintable() else ""


def _route(text: str) -> str:
    return next((route for route, words in _ROUTES.items() if words.search(text)), "knowledge")


def _among_offered(route: str, prompt: str) -> str:
    """A workflow names its own workers. Lacking the one that the keywords mean, the first that the prompt lists."""
    offered = _LISTED.findall(prompt.partition("\n- human")[0])
    return route if route in offered or not offered else str(offered[0])


def _summary(conversation: str) -> str:
    """Its start, with no number or link cut in half. A ticket's conversation comes as JSON."""
    if isinstance(lines := _decoded(conversation), list):
        conversation = " ".join(line["text"] for line in lines if line["from"] == "customer")
    text = " ".join(conversation.split())
    return text if len(text) <= _DIGEST_LENGTH else re.sub(r"[!-~]{1,60}$", "", text[:_DIGEST_LENGTH]).rstrip()


def _workflow(material: Any) -> Any:
    """The pack that it was shown, and after that no changes."""
    return material.get("reference", {}) if isinstance(material, dict) and "workflow" not in material else {}


def _tool_results(call: Call) -> list[Any]:
    trailing = list(takewhile(lambda message: message["role"] == "tool", reversed(call.body["messages"])))
    return [_decoded(text_of(message)) for message in reversed(trailing)]


def _facts(system: str) -> list[Any]:
    _, opened, rest = f"\n{system}".rpartition("\n<facts>\n")
    facts = _decoded(rest.partition("\n</facts>")[0]) if opened else None
    return [fact["result"] for fact in facts] if isinstance(facts, list) else []


def _decoded(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return text


def _sentence(result: Any, wording: dict[str, str]) -> str:
    match result:
        case str():
            return result
        case {"sources": [first, *_]}:
            return f"{first['text']} [{first.get('n', 1)}]"
        case {"sources": []}:
            return NO_ANSWER
    values = wording["and"].join(_values(result))
    return wording["found"].format(values) if values else wording["nothing"]


def _values(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _values(item)
    elif value not in (None, "") and not isinstance(value, bool):
        yield str(value)


def _tool_call(function: dict[str, Any], text: str) -> tuple[str, dict[str, str]]:
    schema = function.get("parameters", {})
    strings = [name for name in schema.get("required", ()) if schema["properties"][name].get("type") == "string"]
    return function["name"], dict.fromkeys(strings, text)
