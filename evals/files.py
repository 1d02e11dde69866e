"""Files to import, written by the libraries that other programs use. It needs the `dev` extra."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

import docx
import openpyxl
import xlwt
from reportlab.pdfbase import cidfonts, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

Rows = Sequence[Sequence[Any]]


def saved(document: Any) -> bytes:
    document.save(out := io.BytesIO())
    return out.getvalue()


def xlsx(
    rows: Rows, merged: Sequence[str] = (), formats: Mapping[str, str] | None = None, **other_sheets: Rows
) -> bytes:
    book = openpyxl.Workbook()
    for sheet, its_rows in [(book.active, rows), *((book.create_sheet(n), r) for n, r in other_sheets.items())]:
        sheet.sheet_state = "hidden" if sheet.title == "hidden" else "visible"
        for row in its_rows:
            sheet.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for cell, code in (formats or {}).items():
        book.active[cell].number_format = code
    return saved(book)


def xls(question: str, number: float, code: str) -> bytes:
    sheet = (book := xlwt.Workbook()).add_sheet("FAQ")
    for row, column, text in ((0, 0, "问题"), (0, 1, "答案"), (1, 0, question)):
        sheet.write(row, column, text)
    sheet.write(1, 1, number, xlwt.easyxf(num_format_str=code))
    return saved(book)


def ods(question: str, number: float, shown: str) -> bytes:
    def cell(text: str, value: str = 'office:value-type="string"') -> str:
        return f"<table:table-cell {value}><text:p>{text}</text:p></table:table-cell>"

    rows = (
        cell("问题") + cell("答案"),
        cell(question) + cell(shown, f'office:value-type="float" office:value="{number}"'),
    )
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    names = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {' '.join(names)}><office:body><office:spreadsheet>"
            f'<table:table table:name="FAQ">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def word(*parts: str | list[list[str]]) -> bytes:
    """A text that starts with # is a heading, and a list of rows is a table."""
    document = docx.Document()
    for part in parts:
        if isinstance(part, list):
            for row, texts in zip(document.add_table(len(part), len(part[0])).rows, part, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif part.startswith("#"):
            document.add_heading(part[1:])
        else:
            document.add_paragraph(part)
    return saved(document)


def pdf(*pages: Sequence[str], password: str | None = None) -> bytes:
    """Each page is its lines, in larger type if they start with #. One with none is a drawing, as a scan is."""
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(out := io.BytesIO(), encrypt=password)
    for lines in pages:
        canvas.rect(20, 20, 100, 100, fill=1)
        for n, line in enumerate(lines):
            canvas.setFont("STSong-Light", 16 if line.startswith("#") else 12)
            canvas.drawString(50, 780 - 20 * n, line.removeprefix("#"))
        canvas.showPage()
    canvas.save()
    return out.getvalue()
