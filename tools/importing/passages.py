"""Cutting a document into entries: by question, by heading, by page and by size."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from domain import limits
from domain.imports import Reading, Task
from domain.knowledge import TITLE_CHARS
from tools.importing import headers
from tools.importing.blocks import Block, Line
from tools.importing.sheets import Sheet
from tools.importing.tables import TableReader

PASSAGE_CHARS = 800

_NUMBER = r"(?:\d+[.、)）]\s*)?"
_QUESTION = re.compile(rf"{_NUMBER}(?:(?:问题?|Q|Question) ?\d*\s*[:：]|Q\d+[.、])\s*(.+)", re.IGNORECASE)
_ANSWER = re.compile(r"(?:(?:答案?|回答|A|Answer) ?\d*\s*[:：]|A\d+[.、])\s*", re.IGNORECASE)
_SAME_LINE = re.compile(r"(?<=[\s?？])(?=(?:答案?|A|Answer)[:：])")
_NUMERAL = "[一二三四五六七八九十百]+"
_NUMBERED = re.compile(rf"[(（]?(?:\d+|{_NUMERAL})[.、．)）](?!\d)\s*([^。]{{2,100}}[?？])")
# Text has no marked headings, and PDF and Word files often have none.
_TYPED_HEADINGS = {
    7: re.compile(rf"第(?:{_NUMERAL}|\d+)章[^。，；]{{0,30}}"),
    8: re.compile(rf"(?:第(?:{_NUMERAL}|\d+)节|{_NUMERAL}、)[^。，；]{{1,30}}"),
}
_ASKED = 10
"""The level of a line that is marked as a question."""


@dataclass(slots=True)
class _Section:
    path: list[Line]
    page: int | None
    lines: list[str] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return " / ".join(line.text for line in self.path)

    @property
    def question(self) -> str | None:
        last = self.path[-1] if self.path else Line("")
        return last.text if last.level == _ASKED or last.text.endswith(("?", "？")) else None


def read(task: Task, blocks: Sequence[Block]) -> Reading:
    reader, lines = TableReader(task), list[Line]()
    for n, table in enumerate(block for block in blocks if isinstance(block, Sheet)):
        table.name = f"table {n + 1}"
    for block in blocks:
        if isinstance(block, Line):
            lines += _marked(block) if block.text else []
        elif (header := headers.find(task, block.rows)) and not header.missing:
            reader.read(block, header)
        else:
            lines += map(Line, _spelled_out(block))
    if not any(line.level == _ASKED for line in lines):  # Otherwise a numbered question is a step of an answer.
        lines = list(map(_numbered, lines, [*lines[1:], Line("", level=1)]))
    titles = Counter(reader.reading.items.keys())
    for section in _sections(lines):
        where = f"page {section.page}" if section.page else section.heading[:300] or None
        title = section.question or " · ".join(filter(None, (PurePath(task.name).stem[:60], section.heading)))
        title = title[: TITLE_CHARS - 10].strip()
        for text in _cut(section.lines, limits.KNOWLEDGE_ENTRY_CHARS if section.question else PASSAGE_CHARS):
            titles[title] += 1
            key = title if titles[title] == 1 else f"{title} ({titles[title]})"
            record = {"title": key, "text": text, "source": ", ".join(filter(None, (task.name, where)))}
            reader.add(key, record, {"sheet": where, "row": None})
    for item in reader.reading.items.values():
        item["record"]["document"] = task.name
    reader.reading.is_document = True
    return reader.reading


def _marked(line: Line) -> list[Line]:
    if asked := _QUESTION.fullmatch(line.text):
        question, *answer = _SAME_LINE.split(asked[1], maxsplit=1)
        if 0 < len(question.strip()) <= TITLE_CHARS - 10:
            return [Line(question.strip(), _ASKED, line.page), *(Line(text, 0, line.page) for text in answer)]
    if len(line.text) > 100:  # A paragraph in a heading's style would not fit in a title.
        return [replace(line, level=0)]
    typed = (level for level, pattern in _TYPED_HEADINGS.items() if pattern.fullmatch(line.text))
    return [replace(line, level=line.level or next(typed, 0))]


def _numbered(line: Line, following: Line) -> Line:
    """Most people type a list of questions as "1. 怎么退货？", with the answer below."""
    asked, is_answered = _NUMBERED.fullmatch(line.text), not (following.level or _NUMBERED.fullmatch(following.text))
    return Line(asked[1], line.level or _ASKED, line.page) if asked and is_answered else line


def _spelled_out(table: Sheet) -> Iterator[str]:
    """Each row with its headers, so that it makes sense in whichever passage it lands."""
    rows = [row for row in table.rows if any(row)]
    while rows and (len(rows) == 1 or sum(map(bool, rows[0])) == 1):
        yield " | ".join(filter(None, rows.pop(0)))
    if rows and len(rows[0]) == 2:  # Two columns are as often names and values, with no header.
        yield from (": ".join(filter(None, row)) for row in rows)
        return
    for row in rows[1:]:
        names = rows[0] + [""] * len(row)
        yield "; ".join(f"{name}: {cell}" if name else cell for name, cell in zip(names, row, strict=False) if cell)


def _sections(lines: Sequence[Line]) -> Iterator[_Section]:
    section = _Section([], None)
    for line in [*lines, Line("", level=1)]:
        if line.level:
            above = [heading for heading in section.path if heading.level < line.level]
            if not section.lines and above != section.path:  # A heading over nothing may itself be the fact.
                section.lines = [section.path[-1].text]
                section.path = section.path[:-1]
            yield section
            section = _Section([*above, line], line.page)
            continue
        if line.page != section.page and not section.question:
            yield section
            section = _Section(section.path, line.page)
        answer = _ANSWER.match(line.text) if section.question and not section.lines else None
        if text := line.text[answer.end() if answer else 0 :]:
            section.lines.append(text)


def _cut(lines: Sequence[str], size: int) -> Iterator[str]:
    """Between lines if it can, then between sentences, then between words."""
    passage = ""
    for piece in (piece for line in lines for piece in _pieces(f"{line}\n", size)):
        if len(passage) + len(piece) > size and passage.strip():
            yield passage.strip()
            passage = ""
        passage += piece
    if passage.strip():
        yield passage.strip()


def _pieces(
    text: str, size: int, breaks: Sequence[str] = (r"(?<=[。！？；])|(?<=[.!?] )", r"(?<=[\s，、])")
) -> list[str]:
    if len(text) <= size:
        return [text]
    if not breaks:
        return [text[start : start + size] for start in range(0, len(text), size)]
    return [piece for part in re.split(breaks[0], text) for piece in _pieces(part, size, breaks[1:])]
