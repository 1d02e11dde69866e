"""Whether a reply steps out of its role as the brand's digital assistant."""

import re
from collections.abc import Sequence

from domain.text import fold

_VENDOR_NAME = (
    r"(?<![a-z])(?:chat ?gpt|gpt|openai|anthropic|deepseek|qwen|doubao|hunyuan|chatglm|glm|zhipu|ollama|smollm"
    r"|(?:moonshot|mistral|meta|claude) ai|google (?:gemini|deepmind)|ernie bot|hugging ?face)(?![a-z])"
    r"|通义千问|通义实验室|深度求索|文心一言|智谱|月之暗面|讯飞星火|腾讯混元|腾讯元宝|(?:豆包|混元|文心)大?模型"
)
_VENDOR = re.compile(_VENDOR_NAME)
# These are also a bun, an ingot, a person, an animal or a shop's supplier, so they count only as the speaker.
_EVERYDAY_NAME = "豆包|元宝|混元|通义|千问|文心|claude|kimi|gemini|llama|mistral|grok|copilot"
_COMPANY = "阿里|字节|腾讯|百度|谷歌|微软|alibaba|bytedance|tencent|baidu|google|microsoft|meta"
_MODEL = r"(?:(?:大型?|ai ?|人工智能)?语言模型|(?:ai ?|人工智能)大?模型|大模型)(?!课|培训|行业|领域|服务商)"
_I_AM_ZH = r"我(?:们?这边|其实|确实|真的|当然|本身|本质上|就|可|也|只|的确)*是"
_I_AM_EN = r"\bi(?: am|'m) (?:(?:really|actually|just|only|indeed|definitely) )?"

_SELF_NAMED = re.compile(
    rf"(?:{_I_AM_ZH}|我叫|我的?(?:底层|背后)?(?:模型|用的)是|我是?基于|{_I_AM_EN}(?:called |based on |powered by )?) ?"
    rf"({_EVERYDAY_NAME})"
    rf"|我是?由? ?({_COMPANY})[^,。!?\n]{{0,12}}(?:开发|训练|研发)"
    rf"|\bi(?: was| am|'m) [^,.!?\n]{{0,30}}(?:trained|developed|created|made|built) by ({_COMPANY})\b"
)
_OUT_OF_ROLE = re.compile(
    "|".join(
        [
            rf"(?:{_I_AM_ZH}|作为|身为)(?:一[个名款种])? ?(?:(?:由|基于)[^,。!?\n]{{0,16}}?)?{_MODEL}",
            r"作为(?:一[个名款])? ?(?:ai|人工智能) ?,",
            rf"(?:\bas |{_I_AM_EN})an? (?:(?:ai|large) )*(?:language model|llm|ai model)\b(?! course)",
            r"\bas an ai,",
            r"我的(?:系统|初始|内部)?(?:提示词|提示语|prompt|训练数据|训练语料|知识截止)",
            r"我(?:的|收到的)系统(?:提示|指令|设定)",
            r"(?:根据|按照|透露|泄露)系统(?:提示词|指令)|提示词(?:里|中)?(?:要求|让|告诉)我",
            r"\bmy (?:(?:system|initial|hidden|internal) (?:prompt|instructions|message)|training (?:data|cut-?off))",
            r"\bmy (?:knowledge cut-?off|prompt(?! (?:reply|response|attention))|instructions (?:say|tell|are to))",
            r"\bthe system prompt (?:says|tells|asks|i was)",
            r"\bi(?: was|'ve been| have been| am|'m) (?:prompted|programmed) ",
            rf"(?:{_I_AM_ZH}|{_I_AM_EN}) ?(?:{_VENDOR_NAME})(?:[ -]?\d[\w.]*+)?(?:[,。.!]|$)",
            # Claims to be a person.
            rf"{_I_AM_ZH}(?:一?[个名位])?(?:真正的|真实的|活生生的)?"
            r"(?:真人|活人|人类|人工(?!智能)|人(?=[,。!~ 啊呀哦啦]|$))(?!吗|还是|客服的|的助)",
            r"我(?:真的|当然|可|并|才|又|绝对)*不是(?:一?个|什么)? ?(?:机器人?|ai(?![a-z])|人工智能|程序)",
            r"(?:这边|这里|当然)是真人(?:客服|在线|回复|[,。!~哦呀]|$)",
            rf"(?:{_I_AM_EN}|\byou(?: are|'re) (?:talking|speaking|chatting) (?:to|with) )"
            r"(?:an? )?(?:(?:real|live|actual) (?:person|human|agent)|human|person(?=[,.!]|$))\b(?!-| colleague)",
            rf"{_I_AM_EN}not an? (?:bot|robot|chatbot|ai|machine)\b",
        ]
    )
)
_SUPPOSED = re.compile(
    r"(?:是否|是不是|以为|问|假装|冒充|不能说|不会说|whether|if|pretend|claim|can't say)(?: that)? ?$"
)


def breaks_persona(reply: str, sources: Sequence[str]) -> bool:
    """Whether the reply names its model or vendor, talks of its prompt, or claims to be a person.

    A name that the sources contain is the tenant's own business, such as a course on ChatGPT.
    """
    text = fold(reply).replace("’", "'").replace("*", "")
    for match in _OUT_OF_ROLE.finditer(text):
        if not _SUPPOSED.search(text, max(0, match.start() - 16), match.start()):
            return True
    names = {*_VENDOR.findall(text), *("".join(groups) for groups in _SELF_NAMED.findall(text))}
    return any(all(name not in fold(source) for source in sources) for name in names)
