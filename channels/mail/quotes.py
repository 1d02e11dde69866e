"""The new words in a reply, without the history that mail programs put around them."""

import re

from selectolax.lexbor import LexborHTMLParser

HTML_CHARS = 1_000_000
HTML_TAGS = 10_000

_COMPARISON = re.compile(r">[=\d]")
_DIVIDER = re.compile(
    r"[-_—]{2,80}\s?(original( message)?|replied message|(回复的)?原始?邮件|原始郵件)\s?[-_—]{2,80}", re.IGNORECASE
)
_FROM = re.compile(r"[|* ]{0,3}(from|发件人|寄件者)\s?[:：|]", re.IGNORECASE)
_HEADER = re.compile(r"(?i)[|* ]{0,3}(sent|date|to|subject|发送时间|发送日期|日期|收件人|收件者|主题|主旨)\s?[:：|]")
_WROTE = re.compile(r"(?:> ?)?(on |at |在|\S.{0,80}[于於] ?\d{4}).{0,300}(wrote|写道|寫道)\s?[:：]", re.IGNORECASE)
_SIGNED = re.compile(r"@|\d{4}.{0,30}\d:\d\d")
_BLOCKS = "br, p, div, tr, li, blockquote, hr, h1, h2, h3, h4, h5, h6"


def unquoted(text: str) -> str:
    """Answers between quoted lines stay. If nothing else would be left, so does the history."""
    lines, kept = text.splitlines(), []
    bare = [line.strip() for line in lines]
    skip, quoting = 0, False
    for number, line in enumerate(bare):
        if skip:
            skip -= 1
        elif _DIVIDER.fullmatch(line) or _starts_headers(bare[number : number + 5]):
            break
        elif length := _attribution(bare[number : number + 2]):
            following = next(filter(None, bare[number + length : number + length + 5]), "")
            if not following.startswith(">"):
                break  # The history is not marked, so it is all the rest.
            skip, quoting = length - 1, True
        # ">500 元" is the customer's own, unless it comes in a quotation.
        elif not (quoting := line.startswith(">") and (quoting or not _COMPARISON.match(line))):
            kept.append(lines[number].rstrip())
    while kept and not kept[-1].strip("-_— "):
        kept.pop()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip() or text.strip()


def _starts_headers(lines: list[str]) -> bool:
    """A sender's address tells it from "From: Kunming, To: Dali, Date: 3 May"."""
    return (
        bool(_FROM.match(lines[0]))
        and sum(bool(_HEADER.match(it)) for it in lines) >= 2
        and (any("@" in it for it in lines) or any(it.lower().startswith(("sent", "发送时间")) for it in lines))
    )


def _attribution(lines: list[str]) -> int:
    """How many lines "On Monday, … wrote:" takes up here. It has a date or an address, and may be wrapped."""
    if _WROTE.fullmatch(lines[-1]) and len(lines) > 1:
        lines = lines[:1]
    joined = (" ".join(lines[:length]) for length in (1, 2))
    return next((n for n, it in enumerate(joined, 1) if _WROTE.fullmatch(it) and _SIGNED.search(it)), 0)


def html_text(html: str, most_tags: int = HTML_TAGS) -> str:
    """Each quotation becomes one quoted line, as it would be in a plain mail."""
    *tags, rest = re.sub(r"\s+", " ", re.sub(r"base64,[\w+/=]{100,}", "", html)[:HTML_CHARS]).split("<", most_tags)
    # Parsing takes the square of the depth, so past the limit only the words are kept.
    tree = LexborHTMLParser("<".join([*tags, re.sub(r"<[^<>]*+>", " ", rest).replace("<", "&lt;")]))
    tree.strip_tags(["script", "style", "title"])
    for node in tree.css(_BLOCKS):
        node.insert_before("\n")
        if node.tag != "br":
            node.insert_after("\n")
    for node in tree.css("td, th"):
        node.insert_after(" ")
    for node in tree.css("blockquote:not(blockquote *)"):
        node.replace_with("> " + " ".join(node.text().split()))
    lines = (line.strip() for line in (tree.body.text() if tree.body else "").splitlines())
    return "\n".join(filter(None, lines))
