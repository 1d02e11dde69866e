"""The one table reader. Every row that is not empty ends as part of an item, or as a skipped row with its cause."""

import re
from zoneinfo import ZoneInfo

from domain import imports
from domain.errors import TooLarge
from domain.imports import Place, Reading, Record, Task
from domain.text import fold
from tools.importing import cells
from tools.importing.headers import Header
from tools.importing.kinds import TABLES, Contradiction, Row, Table, cause_of
from tools.importing.sheets import Sheet

SAMPLE_ROWS = 5

_TOTAL = re.compile(r"(?:[合总小共]\s*计|汇总|(?:grand |sub-?)?totals?|sum)(?:[\s:(\d].{0,20})?")
_FIGURE = re.compile(r"\D{0,4}[\d.,' ]+\D{0,8}")
_NOTE = re.compile(r"(?:备注|注|说明|制表人?|导出时间|数据来源|notes?|source|exported|generated)\s*:|#\s")


class TableReader:
    def __init__(self, task: Task) -> None:
        self.reading = Reading()
        self._task = task
        self._table = TABLES[task.kind]
        self._rows = 0
        self._contradicted: dict[str, str] = {}

    def read(self, sheet: Sheet, header: Header) -> None:
        body = [(at, row) for at, row in enumerate(sheet.rows) if any(row) and at != header.at]
        self._count(len(body))
        self.reading.sheets.append(
            {
                "sheet": sheet.name,
                "header_row": header.at + 1,
                "columns": [
                    {"header": h[:100], "field": header.fields.get(n)} for n, h in enumerate(header.cells[:200])
                ],
                "sample": [[cell[:200] for cell in row[:200]] for at, row in body[:50] if at > header.at][:SAMPLE_ROWS],
            }
        )
        if header.missing:
            cause = f"no column was found for {' and '.join(header.missing)}, so {len(body):,} rows were left out"
            self.reading.skip({"sheet": sheet.name, "row": None}, cause)
            return
        source = ", ".join(filter(None, (self._task.name, sheet.name)))[:600]
        for at, row in body:
            place: Place = {"sheet": sheet.name, "row": at + 1}
            try:
                _require_data(sheet, header, at)
                key, record = self._table.record(_row(self._table, header, row, source, ZoneInfo(self._task.zone)))
                carried = {field for column, field in header.fields.items() if (at, column) in sheet.carried}
                self._add(key, record, place, carried)
            except ValueError as error:
                self.reading.skip(place, cause_of(error))

    def add(self, key: str, record: Record, place: Place) -> None:
        """A record that came from no table."""
        self._count(1)
        try:
            self._add(key, record, place, set())
        except ValueError as error:
            self.reading.skip(place, cause_of(error))

    def _count(self, rows: int) -> None:
        self._rows += rows
        if self._rows > imports.ROWS:
            raise TooLarge(f"the file has more than {imports.ROWS:,} rows; split it")

    def _add(self, key: str, record: Record, place: Place, carried: set[str]) -> None:
        if key in self._contradicted:
            raise ValueError(self._contradicted[key])
        if (item := self.reading.items.get(key)) is None:
            self.reading.items[key] = {"key": key, "record": record, "places": [place]}
            return
        first, earlier = item["places"][0], item["record"]
        try:
            joined = earlier if record == earlier else self._table.joined(earlier, record, carried)
        except Contradiction as error:
            self._contradicted[key] = str(error)
            for each in self.reading.items.pop(key)["places"]:
                self.reading.skip(each, str(error))
            raise
        if joined is None or joined == earlier:
            sheet = first["sheet"] if first["sheet"] != place["sheet"] else None
            where = (
                ", ".join(filter(None, (sheet, f"row {first['row']}" if first["row"] else None))) or "an earlier one"
            )
            raise ValueError(f"`{key}` is a duplicate of {where}{'' if joined else ', which differs and was kept'}")
        item["record"] = joined
        item["places"].append(place)


def _require_data(sheet: Sheet, header: Header, at: int) -> None:
    row = sheet.rows[at]
    first, *rest = filter(None, row)
    if at < header.at:
        raise ValueError("it is above the header")
    if all(row[column : column + 1] == [header.cells[column]] for column in header.fields):
        raise ValueError("it repeats the header")
    if len(first) < 30 and _TOTAL.fullmatch(fold(first)):
        figures = all(len(cell) < 30 and _FIGURE.fullmatch(cell) for cell in rest)
        if figures and (rest or len(header.cells) > 1):
            raise ValueError("it is a total")
    if not rest and _NOTE.match(fold(first[:20])):
        raise ValueError("it is a note")
    if sheet.delimited and any(row[len(header.cells) :]):
        raise ValueError("it has more cells than the header; put quotation marks round a cell that holds the separator")


def _row(table: Table, header: Header, row: list[str], source: str, zone: ZoneInfo) -> Row:
    row = row + [""] * (len(header.cells) - len(row))
    values: Record = dict.fromkeys(header.fields.values())
    currencies = set()
    for column, field in header.fields.items():
        cell, read = row[column], table.readers[field]
        if not cell or (read is not cells.text and cells.is_nothing(cell)):
            continue
        try:
            value = read(cell)
        except ValueError as error:
            raise ValueError(f"{header.cells[column]}: {error}") from None
        values[field] = value if values[field] is None else list(dict.fromkeys(values[field] + value))
        if read is cells.money:
            currencies.add(cells.currency_in(cell) or cells.currency_in(header.cells[column]))
    for group in table.needs:
        if not any(values.get(field) for field in group):
            headers = (header.cells[column] for column, field in header.fields.items() if field in group)
            raise ValueError(f"{' or '.join(headers)} is empty")
    if len(currencies := currencies - {None}) > 1:
        raise ValueError("its prices are in different currencies")
    others = {name: row[column] for column, name in header.others.items() if row[column]}
    return Row(values, others, next(iter(currencies), None), source, zone)
