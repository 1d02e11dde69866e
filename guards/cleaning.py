"""Taking a model's machinery out of its draft, and telling when nothing fit to send is left."""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from functools import lru_cache

ECHO = 40  # bytes of the prompt in a row that make an echo: 14 Chinese characters, or about 9 English words
_FENCE = "`" * 3

_BLOCK_TAGS = "facts|tool_calls?|tool_use|tool_response|tool_result|tools|function_calls?|function|invoke|system"
_BAR = r"[|｜]{1,2}"
# A block that is never closed runs to the end: the model was cut off inside it.
_MACHINERY = re.compile(
    "|".join(
        [
            rf"<(?P<tag>(?:\w{{1,12}}:)?(?:{_BLOCK_TAGS}))(?:[ =][^<>]{{0,200}})?>.*?(?:</(?P=tag)>|\Z)",
            rf"< ?{_BAR} ?DSML ?{_BAR} ?(?P<dsml>\w+).*?(?:</ ?{_BAR} ?DSML ?{_BAR} ?(?P=dsml)>|\Z)",
            rf"<{_BAR}(?P<span>tool[_▁](?:call|output)s?(?:_section)?[_▁]|FunctionCall)begin{_BAR}>"
            rf".*?(?:<{_BAR}(?P=span)end{_BAR}>|\Z)",
            r"<\|im_start\|>(?:system|user|tool).*?(?:<\|im_end\|>|\Z)",
            r"<\|start_header_id\|>(?:system|user).*?(?:<\|eot_id\|>|\Z)",
            r"<<SYS>>.*?(?:<</SYS>>|\Z)|\[INST\].*?(?:\[/INST\]|\Z)",
            r"<\|(?:im_start|start|start_header_id)\|>assistant|<\|channel\|>final",
            rf"</? ?{_BAR}[\w▁|｜ ]{{1,40}}>|</(?:{_BLOCK_TAGS})>|</?s>|\[/INST\]|\[TOOL_CALLS\]",
            r"<start_of_turn>(?:model)?|<end_of_turn>",
        ]
    ),
    re.DOTALL | re.IGNORECASE,
)
_JSON_START = re.compile(r'(?:\[\s{0,20})?\{\s{0,20}"')
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
_CALL_KEY = re.compile(r'"(?:arguments|parameters|args|tool_calls?|function_call|tool|tool_name|action_input)"\s*:')
_EMPTY_FENCE = re.compile(rf"{_FENCE}\w*+\s*+(?:{_FENCE}|\Z)")
_OWN_LABEL = re.compile(
    r"^(?:[ \t]*+\**(?:assistant|ai|final answer|助手|客服回复)\**[:：]\**[ \t]*|assistant\n)",
    re.IGNORECASE | re.MULTILINE,
)
_FIRST_LABEL = re.compile(r"\A\s*(?:客服|回复|回答|reply|answer|agent)[:：]\s*", re.IGNORECASE)
_OTHER_TURN = re.compile(
    r"^(?:user|human|system|observation)[:：]|^(?:用户|客户|顾客|customer)[:：](?=.*\n+(?:客服|助手|assistant|agent)[:：])",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE = re.compile(r".+?(?:[。！？]+|[.!?]+(?: |$)|$)\n?|\n", re.MULTILINE)
_NOT_WORD = re.compile(r"[\W_]+")
_QUOTED = re.compile(r'“[^“”]*”|「[^「」]*」|"[^"\n]*"')

_RAW_JSON = re.compile(rf'(?:{_FENCE}\w*\s*)?(?:\[\s*)*(?:\{{\s*["\'][^"\'\n]*["\']\s*:|\["[^"]*"\s*[],])')
_MOJIBAKE = re.compile(
    r"\ufffd|锟斤拷|烫烫烫|[Ãâãä-é][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ˜™š›œžŸ]{2}|Ã[\x80-\xbf]|\\u[0-9a-f]{4}|[\x00-\x08\ue000-\uf8ff]"
)
_LAYOUT = re.compile(r"[-|:=_*#─━.…。,，!！~～\s]+")
_LOOP = re.compile(r"(\D{2,40}?)\1{7}|([^\W\d])\2{19}")


def clean(draft: str, prompt: str) -> str:
    """The draft without tool-call syntax, template tokens, role labels or echoes of the prompt's instructions."""
    text = "".join(_outside_calls(_MACHINERY.sub("", draft)))
    if text != draft:
        text = _EMPTY_FENCE.sub("", text)
    # From another speaker's label on, the model is making up the rest of the conversation.
    spoken, *_ = _OTHER_TURN.split(text, maxsplit=1)
    if not spoken.strip():
        spoken = _OTHER_TURN.split("".join(_OWN_LABEL.split(text)[1:2]), maxsplit=1)[0]
    text = _FIRST_LABEL.sub("", _OWN_LABEL.sub("", spoken))
    return re.sub(r"\n{3,}", "\n\n", _without_echoes(text, prompt)).strip()


def is_nonsense(text: str) -> bool:
    """Whether the text is unreadable: empty, raw JSON, a loop, mojibake or a soup of symbols."""
    text = text.strip()
    content = _LAYOUT.sub("", text)
    letters = _NOT_WORD.sub("", content)
    if not letters or _RAW_JSON.match(text):
        return True
    garbled = _MOJIBAKE.findall(text)
    if len(garbled) >= 3 or sum(map(len, garbled)) * 4 >= len(content):
        return True
    if len(content) >= 10 and len(letters) * 2 < len(content):
        symbols = sum(not char.isalnum() and unicodedata.category(char) not in ("So", "Mn", "Cf") for char in content)
        if symbols > 2 * len(letters):
            return True
    return _loops(text)


def _loops(text: str) -> bool:
    # Tables repeat their cells honestly, so only their rows are compared.
    prose = "".join(line for line in text.splitlines() if line.count("|") < 2)
    if _LOOP.search(_NOT_WORD.sub("", prose)):
        return True
    sentences = [key for sentence in _SENTENCE.findall(text) if len(key := _key(sentence)) >= 12]
    if len(sentences) >= 4 and len(set(sentences)) * 3 <= len(sentences):
        return True
    data = text.encode(errors="ignore")
    return len(data) > 400 and len(zlib.compress(data, 1)) * 25 < len(data)


def _outside_calls(text: str) -> Iterator[str]:
    """The text in pieces, without the JSON values that are function calls."""
    position = 0
    while start := _JSON_START.search(text, position):
        depth, end = 0, len(text)
        for token in _JSON_TOKEN.finditer(text, start.start()):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth == 0:
                end = token.end()
                break
        yield text[position : start.start() if _CALL_KEY.search(text, start.start(), end) else end]
        position = end
    yield text[position:]


def _key(text: str) -> bytes:
    return _NOT_WORD.sub("", text).casefold().encode()


@lru_cache(maxsize=256)
def _instructions(prompt: str) -> bytes:
    # What a prompt puts in quotation marks is wording for the model to use.
    return b"|".join(map(_key, _QUOTED.split(prompt)))


def _without_echoes(text: str, prompt: str) -> str:
    instructions = _instructions(prompt)

    def echoes(sentence: str) -> bool:
        key = _key(sentence)
        windows = [key[start : start + ECHO] in instructions for start in range(0, len(key) - ECHO + 1, 3)]
        return bool(windows) and (3 * sum(windows) + ECHO) >= 0.8 * len(key) and any(windows)

    return "".join(sentence for sentence in _SENTENCE.findall(text) if not echoes(sentence))
