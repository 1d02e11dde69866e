"""What an import is asked to do, what it reports, and its limits."""

from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, Field, StringConstraints, ValidationError
from typing_extensions import TypedDict

from domain.documents import findings
from domain.errors import Invalid
from domain.text import storable
from domain.times import Zone

FILE_BYTES = 20_000_000
TOO_LARGE = f"the file is larger than {FILE_BYTES:,} bytes; split it"
# A file with more is answered with a job, and not waited for.
AT_ONCE_RECORDS = 20_000
UNPACKED_BYTES = 200_000_000
RECORD_BYTES = 64_000_000
ROWS = 100_000
CELLS = 5_000_000
PAGES = 2_000
READING_SECONDS = 120
READING_MEMORY_BYTES = 1_500_000_000
WAITING_PER_TENANT = 10
KEPT_PER_KIND = 20
SHOWN_SKIPS = 100

Kind = Literal["knowledge", "products", "orders", "contacts", "sensitive-words", "transcripts"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Status = Literal["running", "done", "rolling_back", "rolled_back", "failed"]
UNFINISHED = ("running", "rolling_back")
COUNTS = ("total", "done", "imported", "skipped", "added", "changed", "unchanged", "removed", "undone", "kept")
Record = dict[str, Any]


class Task(BaseModel):
    """All that reading a file depends on, apart from its bytes."""

    kind: Kind
    name: Annotated[str, StringConstraints(min_length=1, max_length=255)]
    mapping: dict[str, str | None] = Field({}, max_length=200)
    """The field for a column, by its header. None leaves the column out."""
    zone: Zone = "Asia/Shanghai"
    preview: bool = False


def task_of(kind: Kind, path: str, mapping: Any, zone: str) -> Task:
    try:
        return Task(kind=kind, name=PureWindowsPath(storable(path)).name, mapping=mapping, zone=zone)
    except ValidationError as error:
        raise Invalid("; ".join(findings(error.errors()[:3]))) from None


class Place(TypedDict):
    sheet: str | None
    """In a document, the page or heading."""
    row: int | None
    """As a spreadsheet numbers it. None stands for the whole sheet."""


class Skipped(Place):
    cause: str


class Item(TypedDict):
    """One thing to save, with only the fields that the file gives, and the rows that it came from."""

    key: str
    record: Record
    places: list[Place]


class Change(TypedDict):
    """None is a record that is not there."""

    key: str
    before: Record | None
    after: Record | None


@dataclass(slots=True)
class Reading:
    items: dict[str, Item] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    sheets: list[dict[str, Any]] = field(default_factory=list)
    """How each sheet's columns were read."""
    is_document: bool = False
    """Then it replaces the passages that came from the same name before."""

    def skip(self, place: Place, cause: str) -> None:
        self.skipped.append({**place, "cause": cause})
