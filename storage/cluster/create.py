"""Making a new cluster."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from domain.errors import Unavailable
from storage.cluster import programs
from storage.cluster.account import lend, spawn

ROLE = DATABASE = "lobster"
# Only the folder's owner can reach the socket, so there is no password. The C locale exists on every
# machine and sorts alike on all of them, which keeps indexes valid when the folder moves.
_INITDB = (f"--username={ROLE}", "--encoding=UTF8", "--locale=C", "--auth-local=trust", "--auth-host=reject")
# Written to postgresql.conf, where an operator can change them.
_TUNING = """
max_connections = 200
shared_buffers = 128MB
jit = off
log_checkpoints = off
"""


def create(data: Path, turn: int) -> None:
    """Build the cluster beside `data` and rename it into place, so that a half-made one is never used.

    The programs inherit the lock `turn`: if this process is killed, the next waits for them to end.
    """
    folder = programs.find()
    draft = data.with_name("draft")
    if draft.exists():
        shutil.rmtree(draft)
    with lend(draft) as (name, descriptor):
        inherit = (descriptor, turn)
        _run([folder / "initdb", "-D", name, *_INITDB], inherit)
        with (draft / "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(_TUNING)
        single: list[str | Path] = [folder / "postgres", "--single", "-D", name, "--exit_on_error=on", "postgres"]
        _run(single, inherit, f"CREATE DATABASE {DATABASE}\n")
    draft.rename(data)
    sync_folder(data.parent)


def _run(command: Sequence[str | Path], inherit: Sequence[int], script: str = "") -> None:
    with spawn(command, inherit=inherit) as process:
        output, _ = process.communicate(script.encode())
    if process.returncode:
        raise Unavailable(f"PostgreSQL could not create the database:\n{tail(output)}")


def sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. The next start would otherwise discard a new cluster as a draft."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def tail(output: bytes) -> str:
    return "\n".join(output.decode(errors="replace").strip().splitlines()[-10:])
