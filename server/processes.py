"""Keeping several copies of a process running, for as long as their parent lives."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory

from prometheus_client.multiprocess import mark_process_dead

from domain.errors import LobsterError, Unavailable
from server import logs

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# prometheus-client reads this when it is imported, and then keeps its figures in files that any process can add up.
METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
WATCH_SECONDS = 0.2
KILL_SECONDS = 60

Ready = Callable[[str], None]
"""Called by a process once it is serving, with what to tell the operator."""


@dataclass(frozen=True, slots=True)
class _Child:
    process: BaseProcess
    news: Connection


def supervise(count: int, work: Callable[[Ready], None], ready: Ready, stop_listening: Callable[[], None]) -> None:
    """Run `work` in each child until a stop signal. Raises when a child cannot start the first time."""
    children: list[_Child] = []
    with TemporaryDirectory(prefix="lobster-metrics-") as folder:
        os.environ[METRICS_FOLDER] = folder
        try:
            children.extend(_start(work) for _ in range(count))
            greetings = [_greeting(child) for child in children]
            stopping = _on_signals()
            ready(greetings[0])
            while not stopping:
                _replace_dead(children, work, stopping)
        finally:
            stop_listening()  # The parent's copy of the socket would take connections that nobody answers.
            _stop(children)


def _on_signals() -> list[int]:
    received: list[int] = []
    for stop in STOP_SIGNALS:
        signal.signal(stop, lambda number, _: received.append(number))
    return received


def _start(work: Callable[[Ready], None]) -> _Child:
    # Not forked: the parent has threads, and holds the private cluster's lock.
    context = multiprocessing.get_context("spawn")
    news, tell = context.Pipe(duplex=False)
    process = context.Process(target=_live, args=(work, tell))
    process.start()
    tell.close()
    return _Child(process, news)


def _greeting(child: _Child) -> str:
    try:
        news = child.news.recv()
    except EOFError:
        raise Unavailable("a process stopped while it was starting") from None
    if isinstance(news, LobsterError):
        raise news
    return str(news)


def _replace_dead(children: list[_Child], work: Callable[[Ready], None], stopping: list[int]) -> None:
    wait([child.process.sentinel for child in children], WATCH_SECONDS)
    for place, child in enumerate(children):
        if child.process.is_alive() or stopping:
            continue
        log.error("Process %s ended with %s, and is being replaced", child.process.pid, child.process.exitcode)
        mark_process_dead(child.process.pid)  # type: ignore[no-untyped-call]
        with suppress(EOFError):
            if isinstance(cause := child.news.recv(), LobsterError):
                log.error("It had failed to start: %s", str(cause))
        child.news.close()
        children[place] = _start(work)


def _stop(children: list[_Child]) -> None:
    _on_signals()  # A second Ctrl-C must not stop the database under turns that are finishing.
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + KILL_SECONDS
    for child in children:
        child.process.join(max(0, deadline - time.monotonic()))
        child.process.kill()


def _live(work: Callable[[Ready], None], tell: Connection) -> None:
    logs.set_up()
    threading.Thread(target=_stop_with_parent, name="parent", daemon=True).start()
    try:
        work(tell.send)
    except LobsterError as error:
        tell.send(error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(1)


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
