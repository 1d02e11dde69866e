"""Sellers' transcripts: who spoke, and plain chat text as the rows of a table."""

import re

from tools.importing.sheets import tidy

LINES = 500

# The seller is tried first, so that 客户经理 and "customer service" are not taken for the customer.
_ROLES = {
    "seller": r"销售(?:顾问|经理|员)?|客户经理|客服|顾问|导购|商家|卖家|员工|销冠|^我方?$"
    r"|\b(?:customer (?:service|support)|seller|sales(?:person)?|agent|rep|staff|assistant|me)\b",
    "customer": r"客户|顾客|买家|用户|访客|对方|\b(?:customer|buyer|client|user|visitor|guest)\b",
}
_TIME = r"[\[(]?(?:\d{4}[-/.]\d\d?[-/.]\d\d?[ T]?)?\d\d?:\d\d(?::\d\d)?[])]?"
_SPOKEN = re.compile(
    rf"(?:{_TIME} *)?(?P<speaker>[^:：，。,!?！？]{{1,40}}?) *(?:{_TIME} *)?(?:：|:(?!//|(?<=\d:)\d))(?P<text>.*)"
)


def speaker_of(label: str) -> tuple[str, str]:
    """The role, and the name that stands beside it."""
    for role, words in _ROLES.items():
        name, found = re.subn(words, "", label, flags=re.IGNORECASE)
        if found:
            return role, name.strip(" -_()（）[]【】")
    raise ValueError("the speaker is not marked as 销售 or 客户, or as seller or customer")


def rows_of(text: str) -> list[list[str]]:
    """Conversation, speaker and text, for each line. One with no speaker goes on from the last."""
    rows, conversation, speaker = [], 1, ""
    for line in map(tidy, text.split("\n")):
        if not line.strip("-=*_ "):
            conversation, speaker = conversation + bool(speaker), ""
            rows.append(["", "", ""])
            continue
        if spoken := _SPOKEN.fullmatch(line):
            speaker, line = spoken["speaker"], spoken["text"].strip()
        rows.append([str(conversation), speaker, line])
    return rows
