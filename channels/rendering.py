"""Markdown as plain text.

A CommonMark parser is the wrong tool: it leaves the stars in `**价格：**100元`, and takes those out of `30*40*50`.
"""

import re

from domain.text import storable

_URL = r"https?://[A-Za-z0-9][!#-'+-;=?-Z\\^_a-z~]*(?:(?:\*(?=[A-Za-z0-9&/])|\([!#-'*-~]*\))[!#-'+-;=?-Z\\^_a-z~]*)*"
_VERBATIM = re.compile(
    r"^ *```[^`\n]*\n(?P<block>(?:(?!```)[\s\S])*?)\n? *```$"
    r"|`(?P<code>[^`\n]+)`"
    r"|!?\[(?P<label>[^\[\]\n]*)\]\((?P<target>(?:[a-z]+:|/)(?:[^\s()]|\([^\s()]*\))+)(?: \"[^\"\n]*\")?\)"
    r"|<(?P<bracketed>https?://[^\s<>]+)>"
    r"|\\(?P<escaped>[*_#`\[\]])"
    rf"|(?P<url>{_URL})",
    re.MULTILINE,
)
_MARKS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^ {0,3}([-*_])(?: *\1){2,} *$\n?", ""),
        (r"^(?=.*\|)(?=.*--)[ |:-]+$\n?", ""),
        (r"^ *\| ?(.*?) ?\| *$", r"\1"),
        (r"^ {0,3}(?:> )+", ""),
        (r"^ {0,3}#{1,6} +", ""),
        (r"^( *)[-*+] +", r"\1• "),
        # Stars between digits, or before a comma, are a power or a masked name.
        (r"(?<!\*)(?!(?<=[A-Za-z0-9])\*+[A-Za-z0-9])(\*\*\*?)(?![\s*，。、；,])(.{1,500}?)(?<![\s*])\1(?!\*)", r"\2"),
        (r"(?<![\w*~])(\*|__?|~~)(?![\s*_~])(.{1,500}?)(?<![\s*_~])\1(?![\w*~])", r"\2"),
        (r"\n{3,}", "\n\n"),
    )
]
# These cannot be in the text, which has been made storable.
_HELD, _GAP = "\x00", "\ud800"


def plain(markdown: str) -> str:
    held: list[str] = []

    def hold(match: re.Match[str]) -> str:
        held.append(match[match.lastgroup or 0])
        if match.lastgroup not in ("target", "bracketed"):
            return _HELD
        label = match["label"] if match["label"] not in (None, held[-1]) else ""
        return f"{label}{_GAP}{_HELD}{_GAP}"

    text = _VERBATIM.sub(hold, storable(markdown))
    for pattern, replacement in _MARKS:
        text = pattern.sub(replacement, text)
    # A chat app would take whatever touches a link to be part of it.
    text = re.sub(f"(?<=\\S){_GAP}+(?=[^\\s{_GAP}])", " ", text).replace(_GAP, "")
    verbatim = iter(held)
    return re.sub(_HELD, lambda _: next(verbatim), text).strip()
