"""Logs that hold no secret and nothing that a customer or a model wrote.

No pattern can find such text, so a line is built only from what cannot hold it: words that are a literal in the source,
numbers, ids, and the type and place of an exception. Lobster's own calls are also trusted with their string arguments.
"""

import atexit
import inspect
import logging
import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

import orjson

OURS = (
    "channels",
    "checkpoints",
    "domain",
    "graphs",
    "guards",
    "learning",
    "llm",
    "nodes",
    "prompts",
    "server",
    "storage",
    "tools",
)
WITHHELD = "[withheld]"
KEPT_LINES = 10_000
REPEAT_SECONDS = 10

# Written for logs, with nothing quoted from outside. Named, since importing them would slow `lobster --help`.
_PLAIN_ERRORS = ("domain.errors.Unavailable", "llm.exchange.ModelFailure")

Entry = dict[str, Any]


def set_up() -> None:
    """Warnings and worse go to standard error: as JSON lines, unless it is a terminal."""
    logging.basicConfig(handlers=[_Handler(_readable if sys.stderr.isatty() else _json)], force=True)
    logging.captureWarnings(True)


def include_turns() -> None:
    """Also log Lobster's ordinary events, such as each turn."""
    for package in OURS:
        logging.getLogger(package).setLevel(logging.INFO)


def _is_ours(record: logging.LogRecord) -> bool:
    return record.name.partition(".")[0] in OURS


def _entry(record: logging.LogRecord) -> Entry:
    is_ours = _is_ours(record)
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "pid": record.process,
        "message": _message(record, is_ours),
        **(getattr(record, "fields", {}) if is_ours else {"at": f"{record.filename}:{record.lineno}"}),
    }
    if record.exc_info and (error := record.exc_info[1]):
        entry["errors"] = [{"error": _named(each), "stack": _stack(each)} for each in _causes(error, set())]
    return entry


def _message(record: logging.LogRecord, is_ours: bool) -> str:
    if not _is_literal(record):
        return WITHHELD
    template = str(record.msg).strip()
    with suppress(TypeError, ValueError):
        return template % tuple(_shown(value, is_ours) for value in record.args or ())
    return template


def _is_literal(record: logging.LogRecord) -> bool:
    """Whether the message is a constant of the function that is logging it, and so was not made from data."""
    frame = inspect.currentframe()
    while frame and (frame.f_code.co_filename, frame.f_lineno) != (record.pathname, record.lineno):
        frame = frame.f_back
    return frame is not None and record.msg in frame.f_code.co_consts


def _shown(value: object, is_ours: bool) -> object:
    if isinstance(value, BaseException):
        return _named(value)
    return value if isinstance(value, int | float | UUID | None) or (is_ours and isinstance(value, str)) else WITHHELD


def _named(error: BaseException) -> str:
    name = type(error).__qualname__
    if f"{type(error).__module__}.{name}" in _PLAIN_ERRORS:
        return f"{name}: {error}"
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"{name}: {os.strerror(error.errno)}"
    return name


def _causes(error: BaseException, seen: set[int]) -> Iterator[BaseException]:
    seen.add(id(error))
    yield error
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (*members, error.__cause__ or error.__context__):
        if cause is not None and id(cause) not in seen:
            yield from _causes(cause, seen)


def _stack(error: BaseException) -> list[str]:
    frames = traceback.walk_tb(error.__traceback__)
    return [f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}" for frame, line in frames]


def _json(entry: Entry) -> str:
    return orjson.dumps(entry, default=str).decode()


def _readable(entry: Entry) -> str:
    del entry["pid"]
    errors = entry.pop("errors", ())
    head = [entry.pop(name) for name in ("time", "level", "logger", "message")]
    lines = [" ".join([*head, *(f"{name}={value}" for name, value in entry.items())])]
    for error in errors:
        lines += [f"  {error['error']}", *(f"    {place}" for place in error["stack"])]
    return "\n".join(lines)


class _Handler(logging.Handler):
    """Writes on a thread of its own. When nobody reads the log, lines are dropped and turns go on."""

    def __init__(self, render: Callable[[Entry], str]) -> None:
        super().__init__()
        self._render = render
        self._lines = queue.Queue[bytes](KEPT_LINES)
        self._last_said: dict[tuple[str, int], float] = {}
        self._writer = threading.Thread(target=self._write, name="logs", daemon=True)
        self._writer.start()
        atexit.register(self._finish)

    def filter(self, record: logging.LogRecord) -> bool:
        """In an outage a library can say the same thing many times a second."""
        if record.exc_info or _is_ours(record):
            return True
        place = record.pathname, record.lineno
        if is_due := abs(record.created - self._last_said.get(place, 0)) >= REPEAT_SECONDS:
            self._last_said[place] = record.created
        return is_due

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full, orjson.JSONEncodeError):
            self._lines.put_nowait(f"{self._render(_entry(record))}\n".encode(errors="replace"))

    def _write(self) -> None:
        while line := self._lines.get():
            with suppress(OSError):
                os.write(2, line)

    def _finish(self) -> None:
        with suppress(queue.Full):
            self._lines.put(b"", timeout=1)
            self._writer.join(1)
