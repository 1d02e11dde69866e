"""Telling what a file is, and reading it. A file's first bytes count for more than its name."""

import io
from pathlib import PurePath
from zipfile import ZipFile

from domain import imports
from domain.errors import Invalid, TooLarge
from domain.imports import Reading, Task
from tools.importing import blocks, chats, headers, passages, sheets
from tools.importing.blocks import Block
from tools.importing.sheets import Sheet
from tools.importing.tables import TableReader

_ZIP, _OFFICE_97, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-"
_MARKDOWN, _HTML, _BINARY = (".md", ".markdown"), (".html", ".htm"), (".xlsx", ".xlsm", ".ods", ".docx", ".pdf")
# Many systems export text or HTML under the name .xls.
_TEXT = ("", ".csv", ".tsv", ".txt", ".xls", *_MARKDOWN, *_HTML)
_FORMATS = "xlsx, xls, ods, csv or tsv, or for knowledge also docx, pdf, md, txt or html"


def read(task: Task, data: bytes) -> Reading:
    headers.require_fields(task)
    suffix = PurePath(task.name).suffix.lower()
    if not data.strip():
        raise Invalid("the file is empty")
    if suffix not in (*_TEXT, *_BINARY, ".et"):
        raise Invalid(f"a {suffix} file cannot be imported; save it as {_FORMATS}")
    if data.startswith(_PDF) or (suffix == ".pdf" and _PDF in data[:1024]):
        lines, blank = blocks.from_pdf(data)
        reading = _document(task, lines)
        for page in blank:
            reading.skip({"sheet": f"page {page}", "row": None}, "the page has no text; it may be a scan")
        return reading
    if data.startswith(_ZIP) and any(name.startswith("word/") for name in _unpacked(data)):
        return _document(task, blocks.from_docx(data))
    if data.startswith((_ZIP, _OFFICE_97)):
        return _tables(task, sheets.workbook(data))
    if suffix in _BINARY:
        raise Invalid(f"the file is damaged, or is not really a {suffix} file")
    return _text(task, suffix, sheets.decoded(data))


def _unpacked(data: bytes) -> list[str]:
    """An archive that lies about its size runs into the reading process's limits instead."""
    parts = ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > imports.UNPACKED_BYTES:
        raise TooLarge(f"the file unpacks to more than {imports.UNPACKED_BYTES:,} bytes; split it")
    return [part.filename for part in parts]


def _text(task: Task, suffix: str, text: str) -> Reading:
    if suffix in _MARKDOWN:
        return _document(task, blocks.from_markdown(text))
    if suffix in _HTML or (suffix == ".xls" and text.lstrip().startswith("<")):
        return _document(task, blocks.from_html(text))
    declared, text = sheets.declared_separator(text)
    found = {
        separator: header
        for separator in declared or sheets.SEPARATORS
        if (header := headers.find(task, sheets.delimited(text, separator, strict=False)))
    }
    if not found:
        raise Invalid("the file is empty")
    separator = max(found, key=lambda separator: found[separator].merit)
    if found[separator].missing and suffix in (".txt", ""):
        if task.kind == "knowledge":
            return _document(task, blocks.from_text(text))
        if task.kind == "sensitive-words":
            return _headless(task, [[sheets.tidy(line)] for line in text.split("\n")], "word")
        if task.kind == "transcripts":
            return _headless(task, chats.rows_of(text), "conversation", "speaker", "text")
    rows = list(sheets.delimited(text, separator))
    return _tables(task, [Sheet(None, rows, delimited=True)])


def _headless(task: Task, rows: list[list[str]], *fields: str) -> Reading:
    reader = TableReader(task)
    reader.read(
        Sheet(None, rows), headers.Header(-1, [f"the {each}" for each in fields], dict(enumerate(fields)), {}, [])
    )
    return reader.reading


def _document(task: Task, parts: list[Block]) -> Reading:
    if task.kind != "knowledge":
        return _tables(task, [part for part in parts if isinstance(part, Sheet)])
    if not (reading := passages.read(task, parts)).items and not reading.skipped:
        raise Invalid("the document has no text; if it is a scan or a picture, run OCR on it first")
    return reading


def _tables(task: Task, found: list[Sheet]) -> Reading:
    reader, seen = TableReader(task), []
    for sheet in found:
        if sheet.hidden:
            reader.reading.skip({"sheet": sheet.name, "row": None}, "the sheet is hidden")
        elif header := headers.find(task, sheet.rows):
            reader.read(sheet, header)
            seen.append(header)
    if not seen:
        raise Invalid("the file has no table with any rows")
    best = max(seen, key=lambda header: header.merit)
    if task.preview:  # A preview shows the columns even so, for the caller to map.
        return reader.reading
    if best.missing:
        raise Invalid(
            f"no column was found for {' and '.join(best.missing)} among "
            f"{', '.join(f'`{cell[:40]}`' for cell in best.cells[:20] if cell)}; rename the headers, or give a mapping"
        )
    if absent := sorted(set(task.mapping) - {cell for header in seen for cell in header.cells}):
        raise Invalid(f"the mapping names the column `{absent[0]}`, which the file does not have")
    return reader.reading
