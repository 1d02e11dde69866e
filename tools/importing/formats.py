"""The number formats of an xlsx file that change what a cell says: 30% is stored as 0.3, and 0010 as 10."""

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


def formatted_cells(data: bytes) -> Iterator[tuple[str, int, int, Format]]:
    """The sheet, row and column of each number that has such a format."""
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
