"""Reaching the database. It is apart from the engine, whose imports take a second that some commands can do without."""

from collections.abc import Iterator
from contextlib import contextmanager

from checkpoints import saver
from server.settings import Settings
from storage import jobs
from storage.cluster import reached
from storage.migrate import migrate


@contextmanager
def database(settings: Settings) -> Iterator[str]:
    """The URL of a migrated database: the configured one, or the private cluster, shared with other commands."""
    with reached(settings.database(), settings.folder()) as url:
        migrate(url, saver.set_up, jobs.set_up)
        yield url
