"""The number formats of a workbook that change what a cell says: 30% is stored as 0.3, and 0010 as 10."""

import io
import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from posixpath import join, normpath
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse, parse

_BUILT_IN = {"9": "0%", "10": "0.00%"}
_LAYOUT = re.compile(r'("[^"]*"|\\.)|[_*].|\[\$([^\]-]*)[^\]]*\]|\[[A-Za-z]+\]')
_WORDS = r'(?:"[^"]*"|\\.|[ $]|[^\x00-\x7f])*'
_SIMPLE = re.compile(
    rf"(?P<before>{_WORDS})(?:General|(?P<whole>[#,]*0*[#0])(?P<part>\.[0#]*)?(?P<percent>%?))(?P<after>{_WORDS})"
)
_SHOWN = re.compile(r'[-(]?([^\d"(-]*)[-(]?(\d+)(?:[, .]\d{3})*?(?:[.,](\d+))?( ?%)?([^\d")]*)\)?')


class Format:
    def __init__(self, code: str) -> None:
        plain = _LAYOUT.sub(lambda m: m[1] or (f'"{m[2]}"' if m[2] else ""), code.split(";")[0])
        parts = match.groupdict("") if (match := _SIMPLE.fullmatch(plain)) else dict.fromkeys(_SIMPLE.groupindex, "")
        self._before, self._after = (re.sub(r'["\\]', "", parts[side]).strip() for side in ("before", "after"))
        self._digits, self._places = parts["whole"].count("0"), len(parts["part"][1:])
        self._percent = parts["percent"]

    def __bool__(self) -> bool:
        return bool(self._before or self._after or self._percent or self._digits > 1)

    def applied(self, number: str) -> str:
        """Only a percentage is rounded: a price must not change to fit its column."""
        if not re.fullmatch(r"-?\d+(\.\d+)?", number):
            return number
        if self._percent:
            number = f"{(Decimal(number) * 100).quantize(Decimal(10) ** -self._places, ROUND_HALF_UP).normalize():f}%"
        return f"{self._before}{number.zfill(self._digits)}{self._after}"


Formatted = Iterator[tuple[str, int, int, Format]]
"""The sheet, row and column of each number that has such a format."""


def format_of(shown: str) -> Format:
    """An ods file keeps each cell's text as shown, which tells its format."""
    if not (match := _SHOWN.fullmatch(shown)):
        return Format("")
    before, whole, part, percent, after = match.groups("")
    return Format(
        f'"{before}"{"0" * len(whole) if whole[0] == "0" else "0"}.{"0" * len(part)}{percent and "%"}"{after}"'
    )


def in_xls(data: bytes) -> Formatted:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    )
    codes = _BUILT_IN | {str(each.format_key): each.format_str for each in book.format_list}
    styles = [Format(codes.get(str(style.format_key), "")) for style in book.xf_list]
    for sheet in book.sheets() if any(styles) else ():
        for at in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(at)):
                if cell.ctype == xlrd.XL_CELL_NUMBER and styles[cell.xf_index]:
                    yield sheet.name, at, column, styles[cell.xf_index]


def in_xlsx(data: bytes) -> Formatted:
    archive = ZipFile(io.BytesIO(data))
    if not {"xl/styles.xml", "xl/workbook.xml"} <= set(archive.namelist()):
        return

    def find(part: str, path: str) -> list[Element]:
        return parse(archive.open(f"xl/{part}")).findall(path)

    codes = _BUILT_IN | {e.attrib["numFmtId"]: e.attrib["formatCode"] for e in find("styles.xml", "{*}numFmts/*")}
    styles = [Format(codes.get(style.get("numFmtId", ""), "")) for style in find("styles.xml", "{*}cellXfs/*")]
    if not (formats := {str(n): each for n, each in enumerate(styles) if each}):
        return
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in find("_rels/workbook.xml.rels", "*")}
    for sheet in find("workbook.xml", "{*}sheets/*"):
        target = next(targets[value] for name, value in sheet.items() if name.endswith("}id"))
        for _, cell in iterparse(archive.open(normpath(join("/xl", target))[1:])):
            is_number = cell.tag.endswith("}c") and cell.get("t", "n") == "n"
            if is_number and cell.get("s") in formats and (at := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))):
                column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(at[1])))
                yield sheet.attrib["name"], int(at[2]) - 1, column - 1, formats[cell.attrib["s"]]
            cell.clear()
