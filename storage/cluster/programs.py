"""Finding the machine's PostgreSQL programs."""

import os
import re
import subprocess
from contextlib import suppress
from glob import glob
from pathlib import Path

from domain.errors import Unavailable
from storage.cluster.account import server_user, spawn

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
    unfit = []
    for server in _servers():
        try:
            version = _version(server)
        except OSError as error:
            unfit.append(f"{server}, which user {server_user()} cannot run: {error}")
            continue
        if version == major or (major is None and version >= OLDEST):
            return server.parent
        unfit.append(f"version {version} in {server.parent}")
    found = "; ".join(unfit) or "none"
    if major is not None:
        raise Unavailable(
            f"The database was made by PostgreSQL {major}, which is not installed (found: {found}). "
            f"Install PostgreSQL {major}; no other major version can open it."
        )
    raise Unavailable(
        f"Lobster needs the server programs of PostgreSQL {OLDEST} or newer (found: {found}). Install them with "
        "`make run` or your package manager, or set LOBSTER_DATABASE_URL to another server."
    )


def clients(major: int) -> Path:
    """The folder of the oldest pg_dump, pg_restore and psql that can read a server of this version."""
    versions: dict[Path, int] = {}
    for folder in _folders():
        if all(os.access(Path(folder, name), os.X_OK) for name in ("pg_dump", "pg_restore", "psql")):
            with suppress(OSError):
                versions[Path(folder)] = version = client_version(Path(folder))
                if version == major:
                    break
    if fit := [folder for folder, version in versions.items() if version >= major]:
        return min(fit, key=versions.__getitem__)
    raise Unavailable(
        f"Backups need pg_dump, pg_restore and psql of PostgreSQL {major} or later. Install them: in PostgreSQL's "
        f"own apt repository, the package is postgresql-client-{major}."
    )


def client_version(folder: Path) -> int:
    return _version_in(subprocess.run([folder / "pg_dump", "--version"], capture_output=True, check=False).stdout)


def _folders() -> list[str]:
    folders = os.get_exec_path()
    for pattern in LOCATIONS:
        folders += sorted(glob(os.path.expanduser(pattern)), reverse=True)  # noqa: PTH111, PTH207 (absolute patterns)
    return folders


def _servers() -> list[Path]:
    """Each `postgres` program that has `initdb` beside it once links are followed, in order of preference."""
    servers = dict.fromkeys(Path(os.path.realpath(Path(folder, "postgres"))) for folder in _folders())
    return [server for server in servers if os.access(server.parent / "initdb", os.X_OK)]


def _version(server: Path) -> int:
    output, _ = spawn([server, "--version"]).communicate()
    return _version_in(output)


def _version_in(output: bytes) -> int:
    banner = output.decode(errors="replace").strip()
    if version := re.search(r"\(PostgreSQL\) (\d+)", banner):
        return int(version[1])
    raise OSError(banner)
