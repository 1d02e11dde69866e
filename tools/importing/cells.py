"""Values as people and spreadsheets spell them. Each reader raises ValueError rather than guess."""

import re
import unicodedata
from datetime import date, datetime, timedelta
from decimal import Decimal

from dateutil import parser

from domain.text import fold

_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d\d", re.IGNORECASE)
_ERROR = re.compile(r"#(?:N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)")
_NOTHING = frozenset({"", "-", "--", "—", "–", "/", "无", "n/a", "na", "null", "none"})
_YES = frozenset({"是", "y", "yes", "true", "t", "1", "√", "✓", "✔", "对", "真"})
_NO = frozenset({"否", "n", "no", "false", "f", "0", "×", "✗", "不是", "假"})
_CURRENCIES = {
    "HKD": r"hk\$|港[币元]",
    "TWD": r"nt\$|新?台币",
    "USD": r"(?:us)?\$|美[元金]",
    "EUR": "€|欧元",
    "GBP": "£|英镑",
    "JPY": "日元|円",
    "CNY": "cn¥|¥|rmb|人民币|元|块",
}
_CURRENCY = re.compile("|".join(f"(?P<{code}>{code.lower()}|{signs})" for code, signs in _CURRENCIES.items()))
_NUMBERS = (
    re.compile(r"(\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.(\d+))?"),
    re.compile(r"(\d+|[1-9]\d{0,2}(?:[. ]\d{3})+),(\d{1,2})"),
    re.compile(r"([1-9]\d{0,2}(?:\.\d{3}){2,})()"),
)
_EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")


def text(cell: str) -> str:
    if _ERROR.fullmatch(cell):
        raise ValueError(f"the cell holds the spreadsheet error {cell}")
    if _ROUNDED.fullmatch(cell):
        raise ValueError(f"the spreadsheet rounded a long number to {cell}; format the column as text, and retype it")
    return cell


def is_nothing(cell: str) -> bool:
    return fold(cell) in _NOTHING


def code(cell: str) -> str:
    """Exports put a quote mark before a code, to keep spreadsheets from taking it for a number."""
    return text(cell.lstrip("'`"))


def phone(cell: str) -> str:
    number = re.sub(r"(?<=\d{5})\.00?$", "", unicodedata.normalize("NFKC", code(cell)))  # It was saved as a float.
    return " ".join(re.sub(r"[().]", " ", number).split())


def lines(cell: str) -> list[str]:
    return _parts(cell, r"\n|\|\|?|｜")


def tags(cell: str) -> list[str]:
    return _parts(cell, "[\n,，;；、|｜]")


def _parts(cell: str, separator: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, re.split(separator, text(cell))))))


def flag(cell: str) -> bool:
    if (word := fold(cell)) not in _YES | _NO:
        raise ValueError(f"`{cell}` is neither yes nor no")
    return word in _YES


def currency_in(cell: str) -> str | None:
    return match.lastgroup if (match := _CURRENCY.search(fold(cell))) else None


def currency(cell: str) -> str:
    return currency_in(cell) or cell.upper()


def _number(cell: str, digits: str) -> Decimal:
    digits = digits.strip()
    if _ROUNDED.fullmatch(digits):
        raise ValueError(f"`{cell}` may have been rounded; format the column as a plain number")
    for spelling in _NUMBERS:
        if match := spelling.fullmatch(digits.removesuffix("万").strip()):
            number = Decimal(f"{re.sub('[^0-9]', '', match[1]) or match[1]}.{match[2] or 0}")
            if digits.endswith("万"):
                return number * 10_000
            if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
                raise ValueError(f"the point in `{cell}` could mark thousands or decimals; write 1234 or 1.23")
            return number
    raise ValueError(f"`{cell}` is not a number of zero or more")


def money(cell: str) -> str:
    amount = _number(cell, _CURRENCY.sub("", re.sub(r"/\s*[^\W\d]+$", "", fold(cell))))
    if amount * 100 != int(amount * 100):
        raise ValueError(f"`{cell}` has more than two decimals")
    return f"{amount:.2f}"


def count(cell: str) -> int:
    number = _number(cell, fold(cell).rstrip("件个份位人台套盒瓶"))
    if number != int(number):
        raise ValueError(f"`{cell}` is not a whole number")
    return int(number)


def percent(cell: str) -> str | None:
    """A workbook stores 30% as 0.3."""
    number = _number(cell, fold(cell).removesuffix("%"))
    return f"{number * 100 if number <= 1 and '%' not in fold(cell) else number:f}" if number else None


def when(cell: str) -> date | datetime:
    """A date, or a time if the cell has one. The time has a zone only if the cell names it."""
    spelled = re.sub(r"[(]?(?:星期|周)[一二三四五六日天][)]?", " ", unicodedata.normalize("NFKC", cell)).strip()
    if re.fullmatch(r"[2-7]\d{4}(\.\d+)?", spelled):  # A date whose cell has lost its format.
        moment = _EXCEL_EPOCH + timedelta(seconds=round(float(spelled) * 86_400))
        return moment if "." in spelled else moment.date()
    spelled = re.sub(r"^(\d{4})\s*[年./]\s*(\d\d?)\s*[月./]\s*(\d\d?)[日号]?", r"\1-\2-\3 ", spelled).strip()
    spelled = re.sub(r"([上下])午\s*([\d:]+)", lambda half: f"{half[2]} {'AM' if half[1] == '上' else 'PM'}", spelled)
    unclear = ValueError(f"`{cell}` is not a date that can be read in only one way; write it as 2027-03-01")
    if not re.search(r"\d{4}", spelled):
        raise unclear
    try:
        # Two readings that differ in every assumption agree only if the cell leaves nothing open.
        one, other = (
            parser.parse(spelled, default=datetime.fromisoformat(day), dayfirst=day_first, tzinfos=_offset)
            for day, day_first in (("2000-01-01", False), ("2004-03-03", not re.match(r"\d{4}", spelled)))
        )
    except (ValueError, ArithmeticError):
        raise unclear from None
    if one != other:
        raise unclear
    return one if ":" in spelled else one.date()


def _offset(name: str | None, seconds: int | None) -> int | None:
    if (name and seconds is None) or abs(seconds or 0) >= 86_400:
        raise ValueError(name)
    return seconds


def day(cell: str) -> str:
    return when(cell).isoformat()[:10]
