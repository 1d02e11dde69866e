"""Documents as a run of headings, lines and tables. Word and Markdown files are read by way of HTML."""

import io
import math
import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from domain import imports
from domain.errors import Invalid, TooLarge
from tools.importing.sheets import Sheet, tidy

HEADING_SIZE = 1.15  # times that of most of a PDF's text

_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"dt": 9, "summary": 9}
_UNSEEN = "script, style, noscript, template, svg, nav, iframe, select, [hidden]"
_INLINE = frozenset(
    "-text -comment a abbr b bdi big cite code del em font i img ins kbd label mark q s small span".split()  # noqa: SIM905
    + "strong sub sup time u wbr br".split()  # noqa: SIM905
)
_LINE_END = "\0"
_STARTS_AFRESH = re.compile(r"[\d一二三四五六七八九十]+[.、)）]|[-•·(（第]|(?:问题?|答案?|Q|A)\d*[:：]")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    level: int = 0
    """Of a heading."""
    page: int | None = None


Block = Line | Sheet


def from_text(text: str) -> list[Block]:
    return [Line(tidy(line)) for line in text.splitlines()]


def from_markdown(text: str) -> list[Block]:
    from markdown_it import MarkdownIt

    body = re.sub(r"\A---[ \t]*\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+?---[ \t]*\n", "", text)
    return from_html(MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).render(body))


def from_docx(data: bytes) -> list[Block]:
    import mammoth

    # Mammoth would otherwise put every picture into the HTML.
    html = mammoth.convert_to_html(io.BytesIO(data), convert_image=lambda _: [], style_map="p.Title => h1:fresh")
    return from_html(html.value)


def from_html(html: str) -> list[Block]:
    tree = LexborHTMLParser(html)
    # What is struck through, such as an old price, would read as current once it is plain text.
    for node in reversed(tree.css(f"{_UNSEEN}, del, s, strike")):
        node.decompose()
    return list(_blocks(tree.body)) if tree.body else []


def _blocks(parent: LexborNode) -> Iterator[Block]:
    for inline, nodes in groupby(parent.iter(include_text=True), _is_inline):
        if inline:
            yield from from_text(_tidied("".join(map(_spelled, nodes))))
            continue
        for node in nodes:
            if node.tag in _LEVELS:
                yield Line(" ".join(_tidied(_spelled(node)).split()), _LEVELS[node.tag])
            elif node.tag == "pre":
                yield from from_text(node.text())
            elif node.tag == "table" and not node.css_first("td table, h1, h2, h3"):  # Those only lay a page out.
                yield from (Line(tidy(caption.text())) for caption in node.css("caption"))
                yield _table(node)
            else:
                yield from _blocks(node)


def _is_inline(node: LexborNode) -> bool:
    return node.tag in _INLINE and not (node.is_element_node and node.css_first("p, div, table, h1, h2, h3"))


def _spelled(node: LexborNode) -> str:
    if node.is_text_node:
        return node.text()
    text = "".join(map(_spelled, node.iter(include_text=True)))
    if node.tag == "a" and (link := node.attributes.get("href") or "").startswith("http") and link != text.strip():
        return f"{text} ({link})"
    return text + _LINE_END if node.tag == "br" or node.tag not in _INLINE else text


def _tidied(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split(_LINE_END))))


def _table(table: LexborNode) -> Sheet:
    rows = table.css("tr")
    grid: list[dict[int, str]] = [{} for _ in rows]
    spans = []
    for at, row in enumerate(rows):
        column = 0
        for cell in (node for node in row.iter() if node.tag in ("td", "th")):
            while column in grid[at]:
                column += 1
            height, width = (_span(cell, name) for name in ("rowspan", "colspan"))
            for covered in grid[at : at + height]:
                covered.update(dict.fromkeys(range(column, column + width), ""))
            grid[at][column] = tidy(_tidied(_spelled(cell)))
            spans.append((column, at, at + height - 1))
    return Sheet(None, [[row.get(n, "") for n in range(max(row, default=-1) + 1)] for row in grid]).fill(spans)


def _span(cell: LexborNode, name: str) -> int:
    return int(value) if re.fullmatch("[1-9][0-9]{0,2}", value := cell.attributes.get(name) or "") else 1


def from_pdf(data: bytes) -> tuple[list[Block], list[int]]:
    """The lines, and the pages that have no text."""
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise Invalid("the PDF has a password; save a copy without one") from None
        raise
    if len(pdf) > imports.PAGES:
        raise TooLarge(f"the PDF has more than {imports.PAGES:,} pages; split it")
    pages, sizes = {}, {}
    for n, page in enumerate(pdf, 1):
        letters = page.get_textpage()
        pages[n], sizes[n] = tidy(letters.get_text_bounded()), dict(_type_sizes(letters))
    # A scanner often stamps a page number on a picture.
    blank = [n for n, text in pages.items() if not re.search(r"[^\W\d第页]", text)]
    if len(blank) == len(pages):
        raise Invalid("the PDF has no text: it looks like a scan; run OCR on it, or import the original document")
    written = Counter[int]()
    for line, size in (each for page in sizes.values() for each in page.items()):
        written[size] += len(line)
    body = max(written, key=written.__getitem__, default=0)
    large = sorted((size for size in written if size >= HEADING_SIZE * body), reverse=True)
    lines: list[Block] = []
    for n in sorted(pages.keys() - blank):
        levels = {line: min(large.index(size) + 1, 6) for line, size in sizes[n].items() if size in large}
        lines += (Line(line, levels.get(line, 0), n) for line in _unwrapped(pages[n], levels))
    return lines, blank


def _type_sizes(letters: Any) -> Iterator[tuple[str, int]]:
    """Each line of a page, and the size of its type in half points. Only that marks a heading in a PDF."""
    from pypdfium2 import raw

    def size(at: int) -> int:
        index, scale = raw.FPDFText_GetCharIndexFromTextIndex(letters, at), raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(letters, index, scale)
        return round(2 * float(raw.FPDFText_GetFontSize(letters, index)) * math.hypot(scale.c, scale.d))

    for line in re.finditer(r"\S(?:.*\S)?", letters.get_text_range()):
        yield tidy(line[0]), min(size(line.start()), size(line.end() - 1))


def _unwrapped(page: str, headings: Container[str]) -> list[str]:
    """A line that fills the page's width and ends no sentence goes on in the next."""
    lines = [tidy(line) for line in page.replace("\x02", "").replace("\ufffe", "").splitlines()]
    full = max(0.85 * max(len(line.encode()) for line in lines), 60)
    joined, open_ended, is_heading = [""], False, False
    for line in lines:
        if open_ended and not _STARTS_AFRESH.match(line) and (line in headings) == is_heading:
            joined[-1] += f" {line}" if joined[-1][-1].isascii() and line[:1].isascii() else line
        else:
            joined.append(line)
        open_ended = len(line.encode()) >= full and line[-1] not in "。！？.!?:："
        is_heading = line in headings
    return joined
