"""Files to import, written by the libraries that other programs use."""

import io

import docx
import openpyxl
from reportlab.pdfbase import cidfonts, pdfmetrics
from reportlab.pdfgen.canvas import Canvas


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


def xlsx(rows, merged=(), formats=None, **other_sheets):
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


def word(*parts):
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


def pdf(*pages, password=None):
    """Each page is its lines. One with none is a drawing, as a scan is."""
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(out := io.BytesIO(), encrypt=password)
    for lines in pages:
        canvas.setFont("STSong-Light", 12)
        canvas.rect(20, 20, 100, 100, fill=1)
        for n, line in enumerate(lines):
            canvas.drawString(50, 780 - 20 * n, line)
        canvas.showPage()
    canvas.save()
    return out.getvalue()
