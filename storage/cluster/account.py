"""Who PostgreSQL runs as, and how that account reaches its folders.

PostgreSQL refuses root, so root runs it under another account, which cannot walk down through a 0700 home.
It inherits each of its folders already open instead, and names it /proc/self/fd/N. Each such folder sits
inside a 0700 folder of root's, so `..` leads nowhere and no permission has to be loosened.
"""

import os
import pwd
import stat
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from domain.errors import Unavailable

_NOBODY = 65534
# The rest of the environment holds keys, and PG* variables meant for some other server.
_INHERITED = ("PATH", "LD_LIBRARY_PATH")


def private_folder(path: Path) -> None:
    """Make a folder that only this user can enter, or adopt one that this user made."""
    path.mkdir(mode=0o700, exist_ok=True)
    owner = path.lstat().st_uid
    if owner != os.geteuid():
        raise Unavailable(f"{path} belongs to user {owner}. Run Lobster as that user, or take it over with chown -R.")
    path.chmod(stat.S_IRWXU)


@contextmanager
def lend(folder: Path) -> Iterator[tuple[str, int]]:
    """Give a folder to PostgreSQL's account. Yields its name there, and the descriptor that `spawn` must pass on."""
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(stat.S_IRWXU)
    account = _account()
    if account and folder.stat().st_uid != account[0]:
        # The folder itself goes last, so that an interrupted handover is done again.
        for path in [*folder.rglob("*"), folder]:
            os.chown(path, *account, follow_symlinks=False)
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield f"/proc/self/fd/{descriptor}" if account else str(folder), descriptor
    finally:
        os.close(descriptor)


def spawn(
    command: Sequence[str | Path], *, inherit: Sequence[int] = (), output: IO[bytes] | int = subprocess.PIPE
) -> subprocess.Popen[bytes]:
    """Start a PostgreSQL program in a session of its own, out of reach of the terminal's Ctrl-C."""
    user, group = _account() or (None, None)
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.STDOUT,
        pass_fds=inherit,
        cwd="/",
        env={name: os.environ[name] for name in _INHERITED if name in os.environ} | {"LC_ALL": "C", "TZ": "UTC"},
        start_new_session=True,
        user=user,
        group=group,
        extra_groups=None if user is None else [],
    )


def server_user() -> int:
    account = _account()
    return account[0] if account else os.geteuid()


def _account() -> tuple[int, int] | None:
    """The user and group to switch to, if this process is root."""
    if os.geteuid() != 0:
        return None
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            entry = pwd.getpwnam(name)
            return entry.pw_uid, entry.pw_gid
    return _NOBODY, _NOBODY
