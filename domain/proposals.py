"""What a conversation may add to knowledge, once a person has approved it."""

import re
import unicodedata
from hashlib import sha256
from typing import Literal, NamedTuple

from domain import limits
from domain.knowledge import TITLE_CHARS
from domain.order_numbers import order_numbers
from domain.text import fold, storable

Kind = Literal["unanswered", "staff", "judged"]
Status = Literal["pending", "approved", "rejected"]

PENDING = 1_000
DECIDED = 10_000
BLANK = "***"
CITATION = re.compile(r" ?[\[【]\^?(\d{1,2}(?:[,，、] ?\d{1,2})*)[]】]")

_DETAILS = re.compile(
    "|".join(
        (
            r"[a-z0-9._%+-]{1,64} ?@ ?[a-z0-9-]+(?:\.[a-z0-9-]+)+",
            # A link with a query or a long token is usually one customer's own.
            r"https?://[!-~]*?(?:\?|[a-z0-9]{16}|\d{5})[!-~]*",
            # Phones, cards, identity and tracking numbers, however they are spaced. A date stays.
            r"(?<![a-z0-9])(?!\d{4}-\d\d?-\d\d?(?!\d))[+(]{0,2}[a-z]{0,4}\d(?:[ .()-]{0,2}\d){6,}x?",
            r"[〇零一幺二三四五六七八九]{7,}",
            r"(?P<label>(?:尾号|[后末][四4]位|验证码|密码|微信号?|qq号?|vx|wechat(?: id)?|last (?:four|4)"
            r"(?: digits)?|end(?:s|ing) (?:in|with)|password|passcode|\bpin)"
            r"(?: ?(?:[是为:]|is\b|are\b) ?| ?(?=[a-z_-]{0,20}\d)))"
            r"(?!(?:not|wrong|incorrect|invalid|required)\b)[a-z0-9_-]{4,}",
            r"(?P<named>我叫|我姓|(?:姓名|名字|收[件货]人|联系人)[是为叫:] ?)[\u4e00-\u9fff]{1,3}",
            r"(?P<called>\b(?:my name is|i am|i'm|this is|mrs?\.?|ms\.?|dear) )(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+){0,2})",
            r"[\u4e00-\u9fff](?<![位好的是])(?=先生|女士|小姐)",
            r"[\u4e00-\u9fff]{2,15}(?:路|街|大道|巷|弄|小区|村) ?\d+ ?[号栋幢弄]"
            r"(?: ?\d+ ?(?:号楼?|[栋幢楼室层]|单元)?)*",
            r"\b\d+ (?-i:(?:[A-Z][a-z]+ ){1,3})(?:street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd)\b",
        )
    ),
    re.IGNORECASE,
)
_WIDE = re.compile("[０-９Ａ-Ｚａ-ｚ＠．－＋：]")
_COURTESY = re.compile(
    r"请问|[你您]好|麻烦|谢谢|想?问一?下|你们|[吗呢啊呀吧嘛的]|\b(?:hi|hello|hey|please|pls|thanks|thank you|the|an?)\b"
)


class Proposal(NamedTuple):
    key: str
    """The same for the same question, however politely it is put."""
    question: str
    answer: str | None


def proposal(question: str, answer: str | None) -> Proposal | None:
    """None when there is nothing that another customer might ask, or it is too long for an entry."""
    if len(question) > TITLE_CHARS or len(answer or "") > limits.KNOWLEDGE_ENTRY_CHARS:
        return None
    numbers = order_numbers(question)
    question = " ".join(impersonal(question, numbers).split())
    answer = impersonal(CITATION.sub("", answer or ""), numbers).strip() or None
    gist = re.sub(r"[\W_]", "", _COURTESY.sub("", fold(question)))
    return Proposal(sha256(gist.encode()).hexdigest()[:32], question, answer) if re.search(r"\D\D", gist) else None


def impersonal(text: str, numbers: list[str]) -> str:
    """The text without what identifies a customer. `numbers` are order numbers that are known from elsewhere."""
    text = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), storable(text))
    text = _DETAILS.sub(lambda found: (found[found.lastgroup] if found.lastgroup else "") + BLANK, text)
    # The longest first, or the tail of A1234 would outlive A123.
    numbers = sorted({*numbers, *order_numbers(text, most=None)}, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, numbers)), BLANK, text, flags=re.IGNORECASE) if numbers else text
