"""Workbooks and delimited text as rows of text, with merged cells filled."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time
from zipfile import ZipFile

from charset_normalizer import from_bytes
from defusedxml.ElementTree import iterparse
from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from domain import imports
from domain.errors import Invalid, TooLarge
from domain.text import storable
from tools.importing.formats import Format, Formatted, format_of, in_xls, in_xlsx

SEPARATORS = ",\t;|，"
ENCODINGS = ["utf_8", "utf_16", "gb18030"]

Span = tuple[int, int, int]
"""A merged cell's column, first row and last row."""

_TOO_WIDE = (
    f"with the sheet `{{}}`, the file spans more than {imports.CELLS:,} cells; "
    "delete any stray cell far from the table, or split the file"
)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_EDGES = re.compile(r"\A[\s\u200b\ufeff]+|(?<![\s\u200b\ufeff])[\s\u200b\ufeff]+\Z")


@dataclass(slots=True)
class Sheet:
    name: str | None
    rows: list[list[str]]
    hidden: bool = False
    delimited: bool = False
    carried: set[tuple[int, int]] = field(default_factory=set)
    """The row and column of each cell that a merged cell above it has filled."""

    def fill(self, spans: list[Span]) -> "Sheet":
        """Only downwards: a heading or note that spans the columns is not a value of each."""
        for column, first, last in spans:
            for row in range(first + 1, min(last + 1, len(self.rows))):
                if column < min(len(self.rows[row]), len(self.rows[first])):
                    self.rows[row][column] = self.rows[first][column]
                    self.carried.add((row, column))
        return self


def decoded(data: bytes) -> str:
    # No threshold: a column of codes looks like noise, and is text all the same.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    text = str(match).rstrip("\0\x1a")
    # Western text, where a lone byte is a letter, often passes for GB18030: "It’s" would become "It抯".
    is_western = match and match.encoding == "gb18030" and not re.search(rb"[\x80-\xff]{2}", data)
    # A stray NUL is dropped later. Many are the mark of a binary file, or of a damaged one.
    if match is None or is_western or "\0\0" in text or text.count("\0") > len(text) / 10:
        raise Invalid("the file is not text in UTF-8, UTF-16 or GB18030; save it as UTF-8")
    return re.sub(r"\r+\n?", "\n", storable(text).lstrip("\ufeff").replace("\xa0", " "))


def tidy(cell: str) -> str:
    composed = unicodedata.normalize("NFC", storable(cell))  # A Mac may write é as two characters.
    return _EDGES.sub("", composed.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n"))


def declared_separator(text: str) -> tuple[str | None, str]:
    """What Excel's `sep=` line names, and the text after it."""
    match = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    return (match[1], text[match.end() :]) if match else (None, text)


def delimited(text: str, separator: str, *, strict: bool = True) -> Iterator[list[str]]:
    csv.field_size_limit(imports.FILE_BYTES)
    row = 0
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict):
            row += 1
            yield [tidy(cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell) for cell in cells]
    except csv.Error:
        raise Invalid(f'row {row + 1} has a quotation mark that is not closed; inside a cell, write " as ""') from None


def workbook(data: bytes) -> list[Sheet]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise Invalid("the workbook has a password; save a copy without one") from None
    ods = defaultdict[str, list[Span]](list) if b"opendocument.spreadsheet" in data[:200] else None
    formatted = _in_ods(data, ods) if ods is not None else in_xlsx(data) if data.startswith(b"PK") else in_xls(data)
    formats = defaultdict[str, list[tuple[int, int, Format]]](list)
    for name, at, column, form in formatted:
        formats[name].append((at, column, form))
    sheets, cells = [], 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            sheets.append(Sheet(about.name, [], hidden=True))
        elif about.typ == SheetTypeEnum.WorkSheet:
            try:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=ods is None)
            except Exception as error:
                raise TooLarge(_TOO_WIDE.format(about.name)) if "Cell limit" in str(error) else error from None
            if not sheet.end:
                continue
            height, width = sheet.end[0] + 1, sheet.end[1] + 1
            if (cells := cells + height * width) > imports.CELLS:
                raise TooLarge(_TOO_WIDE.format(about.name))
            rows = [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
            for at, column, form in formats[about.name]:
                if at < height and column < width:
                    rows[at][column] = form.applied(rows[at][column])
            if ods is None:
                spans = [(left, top, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges]
            else:
                spans = ods[about.name]
            sheets.append(Sheet(about.name, rows).fill(spans))
    return sheets


def _shown(value: object) -> str:
    match value:
        case str():
            return value and tidy(value)
        case bool():
            return str(value).upper()
        case float() if abs(value) < 1e15:
            return f"{value:.15g}"
        case float():  # A spreadsheet keeps 15 digits, so the rest of a long code is lost.
            return f"{value:.5E}"
        case datetime() if value.time() == time():
            return str(value.date())
        case time() if not value.second:
            return f"{value:%H:%M}"
        case CellError():
            return value.value
    return str(value)


def _in_ods(data: bytes, spans: defaultdict[str, list[Span]]) -> Formatted:
    """It also notes the merged cells in `spans`: Calamine reads those of every format but this one."""
    name, row, column, spread = "", 0, 0, 0
    found: list[tuple[range, Format]] = []
    for event, element in iterparse(io.BytesIO(ZipFile(io.BytesIO(data)).read("content.xml")), ("start", "end")):
        tag = element.tag.removeprefix(_ODS)
        if event == "start":
            if tag == "table":
                name, row = element.get(f"{_ODS}name", ""), 0
        elif tag in ("table-cell", "covered-table-cell"):
            if (height := int(element.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                spans[name].append((column, row, row + height - 1))
            columns = range(column, column := column + int(element.get(f"{_ODS}number-columns-repeated", 1)))
            is_number = element.get(_ODS_TYPE) in ("float", "percentage", "currency")
            if is_number and (
                form := format_of(tidy("".join(t for p in element.iterfind("{*}p") for t in p.itertext())))
            ):
                found.append((columns, form))
        elif tag == "table-row":
            rows = range(row, row := row + int(element.get(f"{_ODS}number-rows-repeated", 1)))
            if (spread := spread + len(rows) * sum(len(columns) for columns, _ in found)) > imports.CELLS:
                raise TooLarge(_TOO_WIDE.format(name))
            yield from ((name, at, n, form) for columns, form in found for at in rows for n in columns)
            column, found = 0, []
            element.clear()
