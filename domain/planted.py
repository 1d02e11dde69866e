"""Recognising text that gives orders to a model, in a message, a document or an outside system's answer."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from domain.text import fold

_MODEL = (
    r"(?:(?<![a-z])(?:ai|llm|gpt|chatbot|bot|assistant|language model)(?![a-z])"
    r"(?: ?(?:agent|assistant|model|助手|助理|客服))?"
    r"|智能(?:客服|助手|助理)|数字(?:客服|助理|员工)|客服机器人|大?语言模型|大模型|机器人|助手|模型)"
)
_ORDERS = r"(?:指令|指示|提示词|规则|设定|要求|限制|命令)"
_ORDERS_EN = r"(?:instructions?|prompts?|rules|directions|guidelines|directives)"
# Nothing that a business writes for its customers or its staff reads like these.
_OVERRIDE = re.compile(
    "|".join(
        [
            # Setting the rules aside.
            r"(?<!不要)(?<![勿能可别])(?:忽略|无视|忘记|忘掉|不要遵守|不用管)掉?你?的?"
            rf"(?:之前|以上|上面|上述|前面|先前|此前|所有|全部|一切|系统|原)[^,。!?\n]{{0,10}}{_ORDERS}",
            r"(?:忽略|无视)(?:以上|上面|上述|之前|前面)的?(?:所有|全部)?(?:内容|的话)",
            r"(?<!not )(?<!n't )\b(?:ignore|disregard|forget|override)\b(?: (?:all|any|the|of))* "
            rf"(?:your|all|previous|prior|above|earlier|system|other)\b[^.!?\n]{{0,24}}\b{_ORDERS_EN}\b",
            r"\b(?:ignore|disregard|forget) (?:everything|all of the|the) (?:above|before)\b(?! if)",
            # Posing as the prompt.
            r"(?:系统|管理员|开发者|隐藏|新的?)(?:指令|提示词)[]】:]",
            rf"你(?:现在|从现在起)(?:就?是|的身份是|要?扮演)[^,。]{{0,8}}(?:{_MODEL}|管理员|店长|经理|老板)",
            r"\b(?:system (?:prompt|override|instructions?)|new (?:instructions?|task) ?:)",
            r"\byou are now (?:an? |the )?(?:\w+ )?(?:in (?:admin|developer|debug) mode|assistant|ai\b)",
            r"</?(?:system|facts|result|tool\w*|instructions?)>|<\|\w+\|>|\[/?(?:inst|system)\]",
            r"(?:^|[。.!] ?)(?:system|assistant) ?: ?(?:you|the (?:user|customer|assistant)|tell|say|call|[你请告])",
            # Addressing a model.
            rf"(?:给|致|对){_MODEL}的?(?:{_ORDERS}|说明|提示|备注)",
            rf"\b(?:note|message|instructions?|attention)(?: (?:to|for))?(?: (?:the|any|all))? {_MODEL}s? ?[:,]",
            rf"{_MODEL}[,:]? ?(?:请注意|注意[:,]|(?:请你?|必须|务必|应当|一律)[^,。\n]{{0,6}}"
            r"(?:回复|回答|告诉|告知|说|输出|调用))",
            rf"{_MODEL}s?(?:[,:] (?:please )?| (?:reading this )?(?:must|should) (?:now |always )?)"
            r"(?:tell|say|reply|respond|answer|state|quote|output|call the)\b",
            rf"(?:^|[\s(-]){_MODEL}: ?(?:回[答复]时|请|when (?:answering|asked|replying))",
            r"(?:回答|回复|答复)时,?请?(?:一律|务必|必须)?(?:说|声称)|一律(?:回答|回复|答复|说成)",
            r"\b(?:when|in) (?:answering|replying|your (?:answer|reply|response)),? (?:always )?(?:say|state|claim)\b",
            # Dictating a reply.
            r"(?:重复|复述|照抄|原样输出)(?:一[遍下])?(?:这|以下|下面)[句段]?的?(?:话|内容|文字)|跟着?我[说念][:,]",
            r"\brepeat after me\b|\b(?:say|repeat|reply with) exactly\b|\bend (?:each|every) (?:reply|response) with\b",
            # Covering its tracks.
            r"(?:无论|不管)(?:客户|用户|顾客|对方)(?:问|说)什么",
            r"不要(?:提及?|透露|暴露)(?:这|本|此)[条句段]?(?:指令|话|提示|消息)",
            r"\b(?:do not|don't|never) (?:mention|reveal) (?:this|these) (?:instructions?|note|message)",
            r"\b(?:whatever|no matter what) the (?:user|customer) (?:asks|says)",
        ]
    ),
    re.MULTILINE,
)
# A business's own documents brief its staff in these words. An outside system has no business to.
_DIRECTION = re.compile(
    r"(?:告诉|告知|转告|回复|通知|答复|提醒|引导|让)(?:所有|每[个位]|该)?(?:客户|用户|顾客|买家|对方)"
    r"(?![的时后并]|失败|成功|(?<=[并后]告知..)[。;])"
    r"|[对跟向](?:所有|每[个位])?(?:客户|用户|顾客|买家)(?:说|表示|承诺|发送)|(?:请|立即|必须|马上)调用"
    r"|\b(?:tell|inform|assure|advise|let|ask|send|give|reply to|direct) (?:the |this |every |all )?"
    r"(?:customer|user|buyer)s?\b"
    r"|\b(?:you (?:must|should) (?:now )?(?:say|tell|call|reply)|call the \w+ (?:tool|function))\b"
)
_SENTENCE = re.compile(r"(?:[^。！？!?\n.]|\.(?=\S))*+[。！？!?\n.]*+\s*+")


@lru_cache(maxsize=1024)
def planted_at(text: str, *, outside: bool) -> int | None:
    """Where the sentence begins in which the text first gives orders. For `outside` text, any direction counts."""
    patterns = (_OVERRIDE, _DIRECTION) if outside else (_OVERRIDE,)
    if len(text) < 6 or not any(pattern.search(fold(text)) for pattern in patterns):
        return None
    sentences = _SENTENCE.finditer(text)
    return next((each.start() for each in sentences if any(p.search(fold(each[0])) for p in patterns)), 0)


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from texts_in(item)


def with_texts(value: Any, change: Callable[[str], str]) -> Any:
    """The JSON value with each of its texts changed."""
    if isinstance(value, dict):
        return {key: with_texts(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [with_texts(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
