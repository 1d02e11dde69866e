"""Finding the machine's PostgreSQL programs."""

import os
import re
from collections.abc import Iterator
from glob import glob
from pathlib import Path

from domain.errors import Unavailable
from storage.cluster.account import spawn

OLDEST = 15
# Searched after PATH.
LOCATIONS = (
    "/usr/lib/postgresql/*/bin",  # Debian, Ubuntu
    "/usr/pgsql-*/bin",  # RHEL and its kin
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "/opt/lobster-tools/bin",  # conda-forge, as scripts/install-programs lays it out for root
    "~/.local/opt/lobster-tools/bin",  # and for anyone else
)


def find(major: int | None = None) -> Path:
    """The folder of PostgreSQL's programs: of this major version, or else of any that Lobster supports."""
    seen = set()
    for version, folder in _installed():
        if version == major or (major is None and version >= OLDEST):
            return folder
        seen.add(version)
    found = ", ".join(map(str, sorted(seen))) or "none"
    if major is not None:
        raise Unavailable(
            f"The database was made by PostgreSQL {major}, which is not installed (found: {found}). "
            f"Install PostgreSQL {major}; no other major version can open it."
        )
    raise Unavailable(
        f"Lobster needs the server programs of PostgreSQL {OLDEST} or newer (found: {found}). Install them with "
        "`make run` or your package manager, outside root's home, or set LOBSTER_DATABASE_URL to another server."
    )


def _installed() -> Iterator[tuple[int, Path]]:
    """Each complete installation that PostgreSQL's account is able to run, with its major version."""
    folders = os.get_exec_path()
    for pattern in LOCATIONS:
        folders += sorted(glob(os.path.expanduser(pattern)), reverse=True)  # noqa: PTH111, PTH207 (absolute patterns)
    for server in dict.fromkeys(os.path.realpath(Path(folder, "postgres")) for folder in folders):
        folder = Path(server).parent
        if not os.access(folder / "initdb", os.X_OK):
            continue
        try:
            banner, _ = spawn([server, "--version"]).communicate()
        except OSError:
            continue
        if version := re.search(rb"\(PostgreSQL\) (\d+)", banner):
            yield int(version[1]), folder
