"""Tables for people to open in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    is_formula = isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip().startswith(tuple("=+-@"))
    return f"'{value}" if is_formula else value


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Excel needs the byte order mark."""
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows([*map(_cell, row)] for row in rows)
    return text.getvalue().encode("utf-8-sig")
