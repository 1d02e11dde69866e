"""Taking a model's machinery out of its draft, and telling when nothing fit to send is left."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

ECHO = 40  # bytes of the prompt in a row that make an echo: 14 Chinese characters, or about 9 English words
LOOP_TAIL = 400  # a model that starts to loop does not stop, so the end of a line is enough to show it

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
            rf"</? ?{_BAR}[\w▁|｜ ]{{1,40}}>|</(?:{_BLOCK_TAGS})>|\A<s>|</s>(?=\s*+\Z)|\[/INST\]|\[TOOL_CALLS\]",
            r"<start_of_turn>(?:model)?|<end_of_turn>",
        ]
    ),
    re.DOTALL | re.IGNORECASE,
)
_JSON_START = re.compile(r'(?:\[\s{0,20})?\{\s{0,20}"')
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
_CALL_KEY = re.compile(r'"(?:arguments|parameters|args|tool_calls?|function_call|tool|tool_name|action_input)"\s*:')
_EMPTY_FENCE = re.compile(r"```\w*+\s*+\0[\0\s]*+(?:```|\Z)|\0")  # NUL marks where something was taken out
_OWN_LABEL = re.compile(
    r"(?im)^ *+\**+(?:assistant|final answer|助手|客服回复)\**+[:：]\**+ *|^assistant\n"
    r"|\A\s*+(?:ai|客服|回复|回答|reply|answer|agent)[:：]\s*"
)
# "User: admin" may be a line of a form. After a whole sentence, or before our own label, it is a turn.
_OTHER_TURN = re.compile(
    r"(?im)^(?:human|observation):|(?<=[。！？.!?])\n++(?:user|用户)[:：]"
    r"|^(?:user|system|用户)[:：](?=.*+\n++(?:assistant|ai|客服|助手)[:：])"
)
_ANSWER_TURN = re.compile(r"(?im)^(?:assistant|ai|final answer|客服|助手)[:：]")
_SENTENCE = re.compile(r"(?:[^。！？.!?\n]|[.!?](?=\S))*+[。！？.!?\n]*+ ?")
_NOT_WORD = re.compile(r"[\W_]+")
_LETTERS = re.compile(r"[^\W_]+")
_QUOTED = re.compile(r'“[^“”]*”|「[^「」]*」|"[^"\n]*"')

_RAW_JSON = re.compile(r"""(?:```\w*+\s*+)?[\[\s]*+(?:\{\s*+["'][^"'\n]*+["']\s*+:|(?<=\[)"[^"]*+"\s*+[],])""")
# The second line is UTF-8 read as Latin-1 or as Windows-1252.
_MOJIBAKE = re.compile(
    r"[\ufffd\x00-\x08\ue000-\uf8ff]|锟斤拷|烫烫烫|\\u[0-9a-f]{4}"
    r"|[â-é][\x80-\xbf\u0152-\u02dc\u2013-\u2122]{2}|Ã[\x80-\xbf]"
)
_LAYOUT = re.compile(r"[-|:=_*#─━.…。,，!！?？~～\s]+")
_LOOP = re.compile(r"(\D{2,6}?)\1{7}|(\D{7,40}?)\2{3}")


def clean(draft: str, prompt: str) -> str:
    """The draft without tool-call syntax, template tokens, role labels or echoes of the prompt's instructions."""
    text = _EMPTY_FENCE.sub("", "\0".join(_outside_calls(_MACHINERY.sub("\0", draft))))
    text = _OWN_LABEL.sub("", _own_turn(text))
    return re.sub(r"\n{3,}", "\n\n", "".join(_outside_echoes(text, prompt))).strip()


def is_nonsense(text: str) -> bool:
    """Whether the text is unreadable: empty, raw JSON, a loop, mojibake or a soup of symbols."""
    text = text.strip()
    content = _LAYOUT.sub("", text)
    letters = _NOT_WORD.sub("", content)
    pictures = sum(unicodedata.category(char) in ("So", "Sk", "Mn", "Cf") for char in _LETTERS.sub("", content))
    symbols = len(content) - len(letters) - pictures
    if not (letters or pictures) or symbols > max(8, 2 * len(letters)) or _RAW_JSON.match(text):
        return True
    garbled = _MOJIBAKE.findall(text)
    return len(garbled) >= 3 or sum(map(len, garbled)) * 4 >= len(content) or _loops(text)


def _loops(text: str) -> bool:
    # Lists and tables repeat their cells honestly, so a line is compared whole and only prose is searched within.
    lines = [line for line in text.splitlines() if _LETTERS.search(line)]
    if len(lines) >= 5 and max(Counter(lines).values()) >= 0.8 * len(lines):
        return True
    for line in lines:
        words = _NOT_WORD.sub("", line)
        if line.count("|") < 2 and len(set(pairwise(words))) * 2 < len(words) and _LOOP.search(words[-LOOP_TAIL:]):
            return True
    return False


def _own_turn(text: str) -> str:
    """The first thing that the assistant says, if the model went on to make up a conversation."""
    first, *others = _OTHER_TURN.split(text)
    answers = (answer for turn in others for answer in _ANSWER_TURN.split(turn)[1:])
    return first if first.strip() else next(answers, "")


def _outside_calls(text: str) -> Iterator[str]:
    """The text in pieces, without the JSON values that are function calls."""
    position = kept = 0
    while start := _JSON_START.search(text, position):
        depth, end = 0, len(text)
        for token in _JSON_TOKEN.finditer(text, start.start()):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth == 0:
                end = token.end()
                break
        if _CALL_KEY.search(text, start.start(), end):
            yield text[kept : start.start()]
            kept = end
        position = end
    yield text[kept:]


def _key(text: str) -> bytes:
    return _NOT_WORD.sub("", text).casefold().encode()


@lru_cache(maxsize=256)
def _instructions(prompt: str) -> bytes:
    # What a prompt puts in quotation marks is wording for the model to use.
    return b"|".join(map(_key, _QUOTED.split(prompt)))


def _outside_echoes(text: str, prompt: str) -> Iterator[str]:
    """The sentences of the text, without long runs of those that come from the prompt."""
    instructions = _instructions(prompt)

    def copied(sentence: str) -> bool:
        key = _key(sentence)
        starts = range(0, max(1, len(key) - 2 * ECHO + 1), ECHO // 4)
        return any(key[start : start + 2 * ECHO] in instructions for start in starts)

    for is_copy, sentences in groupby(_SENTENCE.findall(text), copied):
        run = "".join(sentences)
        if not is_copy or len(_key(run)) < ECHO:
            yield run
