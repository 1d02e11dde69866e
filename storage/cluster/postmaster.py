"""Starting and stopping the server of one cluster. The caller makes sure that one process does so at a time."""

import hashlib
import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from psycopg import pq

from domain.errors import Unavailable
from storage.cluster import locks, programs
from storage.cluster.account import lend, private_folder, server_user, spawn
from storage.cluster.create import DATABASE, ROLE, tail

# Seconds. Long enough to replay a full write-ahead log on a slow disk.
PATIENCE = 300
# With no TCP, the port only names the socket file.
_PORT = 5432


class Postmaster:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._pid_file = data / "postmaster.pid"
        self._log = data.with_name("server.log")
        # Every server process inherits this lock. It tells of those that another container hides from view.
        self._alive = data.with_name("server.lock")
        # The same by whatever path the folder is reached, and different for a copy of it.
        inode = data.stat()
        identity = f"{os.geteuid()}:{inode.st_dev}:{inode.st_ino}"
        self._name = f"lobster-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
        # A socket's path is limited to about 100 bytes, and TMPDIR may be long or differ between processes.
        self._sockets = Path("/tmp", self._name, "socket")
        self.url = f"postgresql://{ROLE}@/{DATABASE}?host={self._sockets}&port={_PORT}"

    def ensure_ready(self) -> None:
        """Return once the server takes connections, starting it unless it is running."""
        private_folder(self._sockets.parent)
        started = None
        for _ in self._polling("become ready"):
            if started is None and self._process() is None:
                started = self._start()
            if started is not None and started.poll() is not None:
                raise self._failure("could not start")
            if self._is_ready():
                return

    def stop(self) -> None:
        if process := self._process():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)  # A fast shutdown: roll back, checkpoint, exit.
            for _ in self._polling("stop"):
                if not _is_running(process):
                    break
        self._clear_leftovers()
        shutil.rmtree(self._sockets.parent, ignore_errors=True)

    def _start(self) -> subprocess.Popen[bytes]:
        server = programs.find(self._major()) / "postgres"
        self._clear_leftovers()
        if self._log.exists():
            self._log.replace(self._log.with_name("previous.log"))
        with (
            locks.hold(self._alive) as alive,
            lend(self._data) as (data, data_descriptor),
            lend(self._sockets) as (sockets, sockets_descriptor),
            self._log.open("ab") as log,
        ):
            # PostgreSQL would believe these if their pid now belongs to a zombie or to some other process.
            for stale in (self._pid_file, *self._sockets.iterdir()):
                stale.unlink(missing_ok=True)
            settings = {
                "cluster_name": self._name,
                "listen_addresses": "",
                "port": _PORT,
                "unix_socket_directories": sockets,
                # An error's details quote rows, and erasing a contact does not reach the log.
                "log_error_verbosity": "terse",
                "log_min_error_statement": "panic",
            }
            process = spawn(
                [server, "-D", data, *(f"--{name}={value}" for name, value in settings.items())],
                inherit=(alive, data_descriptor, sockets_descriptor),
                output=log,
            )
        # Reaps the server whichever process stops it.
        threading.Thread(target=process.communicate, name="postmaster", daemon=True).start()
        return process

    def _clear_leftovers(self) -> None:
        """End backends that outlived their postmaster: a busy one does not notice that it has gone."""
        for _ in self._polling("stop"):
            leftovers = list(filter(self._is_ours, psutil.process_iter()))
            if not leftovers and not locks.is_held(self._alive):
                return
            for process in leftovers:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    def _major(self) -> int:
        try:
            return int((self._data / "PG_VERSION").read_bytes())
        except (FileNotFoundError, ValueError):
            raise Unavailable(
                f"{self._data} has no valid PG_VERSION file. Restore it from a backup, or move it away to start empty."
            ) from None

    def _process(self) -> psutil.Process | None:
        """The postmaster, if the pid file still names it."""
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            process = psutil.Process(int(self._pid_file.read_bytes().partition(b"\n")[0]))
            if self._is_ours(process):
                return process
        return None

    def _is_ours(self, process: psutil.Process) -> bool:
        """The cluster's name is in the postmaster's arguments and in each backend's title."""
        try:
            return (
                process.name() == "postgres"
                and process.uids().real == server_user()
                and self._name in " ".join(process.cmdline())
            )
        except psutil.Error:
            return False

    def _is_ready(self) -> bool:
        # The status line comes first because each ping that is refused adds a line to the log.
        try:
            if not self._pid_file.read_bytes().rstrip().endswith(b"\nready"):
                return False
        except FileNotFoundError:
            return False
        if not (self._sockets / f".s.PGSQL.{_PORT}").exists():
            raise Unavailable(
                f"PostgreSQL is running, but its socket is not in {self._sockets}: it was deleted, or the server "
                f"has a /tmp of its own. Stop the other Lobster processes that use {self._data}, and try again."
            )
        return pq.PGconn.ping(f"{self.url}&connect_timeout=2".encode()) == pq.Ping.OK

    def _polling(self, goal: str) -> Iterator[None]:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            yield
            time.sleep(0.005)
        raise self._failure(f"did not {goal} within {PATIENCE} s")

    def _failure(self, what: str) -> Unavailable:
        log = self._log.read_bytes() if self._log.exists() else b""
        return Unavailable(f"PostgreSQL {what}. The end of {self._log}:\n{tail(log)}")


def _is_running(process: psutil.Process) -> bool:
    try:
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False
