"""The process that reads one file, so that no file can hold up or bring down a server.

In: the task as one line of JSON, then the file. Out: one line about the file, then a line for each batch of skipped
rows, and of items.
"""

import gc
import os
import resource
import sys
from contextlib import suppress

import orjson

from domain import imports
from domain.errors import Invalid, TooLarge
from domain.imports import Task
from tools.importing import files
from tools.importing.kinds import TABLES

SHOWN_SHEETS = 50


def _lines(task: Task, data: bytes) -> list[bytes]:
    reading, batch = files.read(task, data), TABLES[task.kind].batch
    items, lines, size = list(reading.items.values()), [], 0
    for rows in (reading.skipped, items):
        for start in range(0, len(rows), batch):
            lines.append(orjson.dumps(rows[start : start + batch]))
            if (size := size + len(lines[-1])) > imports.RECORD_BYTES:
                raise TooLarge(f"the file holds more than {imports.RECORD_BYTES:,} bytes of text; split it")
    about = {"total": len(items), "skipped": len(reading.skipped), "is_document": reading.is_document}
    return [orjson.dumps(about | {"sheets": reading.sheets[:SHOWN_SHEETS]}), *lines]


def main() -> None:
    os.nice(10)
    gc.set_threshold(50_000)  # Nearly all that it makes is kept to the end.
    with suppress(ValueError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_AS, (imports.READING_MEMORY_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (imports.READING_SECONDS,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    task = Task.model_validate_json(sys.stdin.buffer.readline())
    try:
        lines = _lines(task, sys.stdin.buffer.read())
    except Invalid as error:
        lines = [orjson.dumps({"refused": str(error), "too_large": isinstance(error, TooLarge)})]
    except RecursionError:
        lines = [orjson.dumps({"refused": "the document's parts are nested too deeply", "too_large": False})]
    except MemoryError:
        raise
    except Exception as error:  # Each library has errors of its own for a damaged file.
        cause = f"the file is damaged, or not in the format that its name says ({ascii(str(error))[1:-1][:200]})"
        lines = [orjson.dumps({"refused": cause, "too_large": False})]
    sys.stdout.buffer.writelines(line + b"\n" for line in lines)


if __name__ == "__main__":
    main()
