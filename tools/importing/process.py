"""Having a file read in a process of its own, whose time and memory are limited."""

import asyncio
import math
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress
from typing import NamedTuple

import orjson

from domain import imports
from domain.errors import Invalid, TooLarge, Unavailable
from domain.imports import Record, Task
from tools.importing.kinds import TABLES


class Read(NamedTuple):
    """Each batch is left as JSON until its turn."""

    about: Record
    skips: list[bytes]
    items: list[bytes]


async def read(task: Task, data: bytes) -> Read:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "tools.importing.child"),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        limit=2 * imports.RECORD_BYTES,
    )
    assert child.stdin is not None and child.stdout is not None
    try:
        async with asyncio.timeout(imports.READING_SECONDS):
            child.stdin.writelines([task.model_dump_json().encode(), b"\n", data])
            child.stdin.close()
            lines = [line async for line in child.stdout]
            await child.wait()
    except TimeoutError:
        raise TooLarge(f"reading the file took more than {imports.READING_SECONDS} seconds; split it") from None
    finally:
        with suppress(ProcessLookupError):
            child.kill()
    if child.returncode in (-signal.SIGTERM, -signal.SIGINT):
        raise Unavailable("the server stopped while it was reading the file; send it again")
    if child.returncode:
        raise TooLarge(
            f"the file could not be read in {imports.READING_MEMORY_BYTES:,} bytes of memory: it is too large or "
            "damaged, or a sheet has a stray cell far from its table"
        )
    about = orjson.loads(lines[0])
    if "refused" in about:
        raise (TooLarge if about["too_large"] else Invalid)(about["refused"])
    first_item = 1 + math.ceil(about["skipped"] / TABLES[task.kind].batch)
    return Read(about, lines[1:first_item], lines[first_item:])
