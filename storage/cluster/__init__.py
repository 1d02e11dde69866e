"""A private PostgreSQL cluster in the data folder, shared by every Lobster process that uses the folder."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path

from domain.errors import Unavailable
from storage.cluster import locks
from storage.cluster.account import private_folder
from storage.cluster.create import create
from storage.cluster.postmaster import Postmaster


def reached(url: str | None, data_dir: Path) -> AbstractContextManager[str]:
    """The given database, or else the private one."""
    return nullcontext(url) if url else Cluster(data_dir)


class Cluster:
    """Entering starts the cluster or attaches to it, and gives its URL. The last process to leave stops it."""

    def __init__(self, data_dir: Path) -> None:
        self._home = data_dir.absolute() / "postgres"
        self._data = self._home / "data"
        self._presence = self._home / "clients.lock"
        self._present = ExitStack()

    def exists(self) -> bool:
        return self._data.exists()

    def __enter__(self) -> str:
        with self._turn() as turn:
            if not self._data.exists():
                create(self._data, turn)
            self._postmaster = Postmaster(self._data)
            # A server whose clients were all killed may still hold their locks, or have lost its socket.
            self._stop_if_unused()
            self._present.enter_context(locks.hold(self._presence, shared=True))
            try:
                self._postmaster.ensure_ready()
            except BaseException:
                self._leave()
                raise
            return self._postmaster.url

    def __exit__(self, *exception: object) -> None:
        with self._turn():
            self._leave()

    def restart(self) -> None:
        """Drop every connection and come back at the same URL."""
        with self._turn():
            self._postmaster.stop()
            self._postmaster.ensure_ready()

    def _leave(self) -> None:
        self._present.close()
        self._stop_if_unused()

    def _stop_if_unused(self) -> None:
        if not locks.is_held(self._presence):
            self._postmaster.stop()

    @contextmanager
    def _turn(self) -> Iterator[int]:
        """Let one process at a time create, start or stop the cluster."""
        try:
            self._home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            private_folder(self._home)
            with locks.hold(self._home / "turn.lock") as turn:
                yield turn
        except OSError as error:
            raise Unavailable(
                f"Cannot run PostgreSQL in {self._home}: {error}. "
                "Set LOBSTER_DATA_DIR to a folder you can write to, or LOBSTER_DATABASE_URL to another server."
            ) from error
