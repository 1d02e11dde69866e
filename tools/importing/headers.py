"""Finding a sheet's header, and the field that each column holds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from domain.documents import read_document
from domain.errors import Invalid
from domain.imports import Kind, Task
from domain.text import fold
from tools.importing.kinds import TABLES

SEARCHED_ROWS = 30
# These may have several columns, as in 相似问1 and 相似问2.
_REPEATABLE = ("similar", "tags")


@dataclass(frozen=True, slots=True)
class Header:
    at: int
    cells: Sequence[str]
    fields: dict[int, str]
    """By column."""
    others: dict[int, str]
    """The headers of the columns that are no field, unless the mapping leaves them out."""
    missing: list[str]

    @property
    def merit(self) -> tuple[bool, int, int]:
        """A header that names no field at all is still wanted, for a preview: the fullest row is taken for it."""
        return not self.missing, len(set(self.fields.values())), sum(map(bool, self.cells)) if self.missing else 0


def _plain(header: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"(?<=.)[(\[【].*[)\]】]", "", fold(header[:100]), flags=re.DOTALL))


@cache
def _names(kind: Kind) -> dict[str, tuple[int, str]]:
    """Each known header's rank among those of its field, and the field."""
    listed = read_document(Path(__file__).with_name("columns.yaml").read_bytes())[kind]
    return {_plain(name): (rank, field) for field in listed for rank, name in enumerate([field, *listed[field]])}


def _known(kind: Kind, header: str) -> tuple[int, str] | None:
    names, plain = _names(kind), _plain(header)
    if (numbered := names.get(plain.rstrip("0123456789"))) and numbered[1] in _REPEATABLE:
        return numbered
    both_languages = {names.get(part) for part in re.findall("[a-z]+|[^a-z]+", plain)}
    if None not in both_languages and len({known[1] for known in both_languages if known}) == 1:
        return min(filter(None, both_languages))
    return names.get(plain)


def require_fields(task: Task) -> None:
    fields = TABLES[task.kind].readers
    if unknown := sorted(set(filter(None, task.mapping.values())) - set(fields)):
        raise Invalid(f"the mapping names `{unknown[0]}`, and the fields of {task.kind} are {', '.join(fields)}")


def _read(task: Task, at: int, cells: Sequence[str]) -> Header:
    mapping = {fold(header.strip()): field for header, field in task.mapping.items()}
    claims, others = [], {}
    for column, cell in enumerate(cells):
        if fold(cell) in mapping:
            claims += [(-1, field, column)] if (field := mapping[fold(cell)]) else []
        elif cell:
            others[column] = cell
            claims += [(*known, column)] if (known := _known(task.kind, cell)) else []
    fields: dict[int, str] = {}
    for _, field, column in sorted(claims):
        if field in _REPEATABLE or field not in fields.values():
            fields[column] = field
            others.pop(column, None)
    missing = [" or ".join(group) for group in TABLES[task.kind].needs if not set(group) & set(fields.values())]
    return Header(at, cells, dict(sorted(fields.items())), others, missing)


def find(task: Task, rows: Iterable[Sequence[str]]) -> Header | None:
    """The first of the top rows that is the best header. None if there are no rows."""
    top = islice(((at, cells) for at, cells in enumerate(rows) if any(cells)), SEARCHED_ROWS)
    return max((_read(task, at, cells) for at, cells in top), key=lambda header: header.merit, default=None)
