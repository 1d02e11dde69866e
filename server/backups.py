"""`lobster backup` and `lobster restore`. A backup is a zip of the database's dump, its key, and what made it."""

import asyncio
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from lzma import LZMAError
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any, cast
from zipfile import BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeElapsedColumn

from domain.errors import Conflict, Invalid, NotFound, Unavailable
from server.settings import Settings
from storage import dumps, migrate
from storage.cluster import Cluster, reached
from storage.cluster.create import sync_folder
from storage.context_cache import ContextCache
from storage.redis import open_redis
from storage.secret_check import WRONG_KEY, is_key_of

ABOUT, KEY, DUMP = "lobster.json", "secret.key", "database.dump"
# A wrong offset in a zip is an OSError, and a wrong method one of a decompressor's.
_DAMAGE = (BadZipFile, KeyError, ValueError, EOFError, RuntimeError, OverflowError, OSError, zlib.error, LZMAError)


class About(BaseModel):
    release: str
    made_at: datetime
    migrations: list[str]
    pg_dump: int = 0


def backup(settings: Settings, file: Path) -> None:
    """It migrates nothing, so it can be taken with a new release before that one first starts."""
    if file.exists() and not _is_backup(file):
        raise Conflict(f"{file} exists and is not a backup; choose another name")
    if not file.parent.is_dir():
        raise NotFound(f"there is no folder {file.parent}")
    nothing = NotFound("there is nothing to back up; check LOBSTER_DATA_DIR and LOBSTER_DATABASE_URL")
    if not (settings.database_url or Cluster(settings.folder()).exists()):
        raise nothing
    with reached(settings.database(), settings.folder()) as url, _progress() as progress:
        if not migrate.applied(url):
            raise nothing
        secret = settings.known_secret()
        if not is_key_of(url, secret):
            raise Invalid(f"No backup was made, since its secrets could never be read. {WRONG_KEY}")
        with _whole(file) as new, ZipFile(new, "w") as archive:
            archive.writestr(_private(KEY), secret or settings.secret())
            with archive.open(_private(DUMP), "w", force_zip64=True) as member:
                pg_dump = dumps.dump(url, cast(IO[bytes], _Counted(member, progress)))
            about = About(
                release=version("lobster-engine"),
                made_at=datetime.now(UTC),
                migrations=migrate.applied(url),
                pg_dump=pg_dump,
            )
            archive.writestr(_private(ABOUT), about.model_dump_json())
    print(f"Saved {file} ({file.stat().st_size / 1e6:,.1f} MB). It holds every secret, so keep it safe.")


def restore(settings: Settings, file: Path, *, replace: bool) -> None:
    with file.open("rb") as opened, _progress() as progress:
        archive, about, secret = _checked(opened, progress)
        if migrate.unknown(about.migrations):
            raise Invalid(f"{file} is from a newer release of Lobster ({about.release}); upgrade Lobster first")
        if settings.secret_key and settings.secret() != secret:
            raise Invalid(
                "LOBSTER_SECRET_KEY is not the backup's key. Unset it, or give it the text of secret.key in the "
                "backup, which is a zip file."
            )
        with reached(settings.database(), settings.folder()) as url:
            migrate.require_usable(url)
            if others := dumps.other_connections(url):
                raise Conflict(
                    f"the database is in use (connections: {others}). Stop every Lobster server and worker "
                    "first, and reach PostgreSQL directly, not through a pooler."
                )
            if dumps.has_tables(url) and not replace:
                raise Conflict("the database has data. To discard all of it for the backup's, add --replace.")
            with _keeping(settings, secret), _reading(archive, progress, "Restoring") as member:
                dumps.restore(url, member, about.pg_dump)
    asyncio.run(_empty_cache(settings))
    print(f"Restored the backup of {about.made_at.astimezone():%Y-%m-%d %H:%M %Z}.")


def _checked(opened: IO[bytes], progress: Progress) -> tuple[ZipFile, About, str]:
    """Reading a member to its end compares it with its checksum."""
    try:
        archive = ZipFile(opened)
        about, secret = About.model_validate_json(archive.read(ABOUT)), archive.read(KEY).decode()
        with _reading(archive, progress, "Checking") as member:
            while member.read(2**20):
                pass
    except _DAMAGE:
        raise Invalid(f"{opened.name} is damaged, or is not a Lobster backup; nothing was changed") from None
    return archive, about, secret


@contextmanager
def _reading(archive: ZipFile, progress: Progress, what: str) -> Iterator[IO[bytes]]:
    with archive.open(DUMP) as member:
        yield progress.wrap_file(cast(Any, member), archive.getinfo(DUMP).file_size, description=what)


@contextmanager
def _keeping(settings: Settings, secret: str) -> Iterator[None]:
    """Put the key in the data folder if the block succeeds. One that it displaces may open another database."""
    if (old := settings.known_secret()) == secret:
        yield
        return
    path = settings.secret_file()
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with _whole(path) as new:
        new.write(secret.encode())
        new.flush()
        yield
        if old is not None:
            path.with_name(f"{path.name}.until-{datetime.now(UTC):%Y%m%dT%H%M%S}").hardlink_to(path)


@contextmanager
def _whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes its name once all of it is on the disk."""
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as new:
            try:
                yield new
                new.flush()
                os.fsync(new.fileno())
                Path(new.name).replace(path)
            finally:
                Path(new.name).unlink(missing_ok=True)
    except OSError as error:
        raise Unavailable(f"cannot write {path}: {error.strerror}") from None
    sync_folder(path.parent)


async def _empty_cache(settings: Settings) -> None:
    """Contacts' versions have gone back, so new ones would name what was cached since the backup."""
    async with open_redis(settings.redis()) as redis:
        await ContextCache(redis).forget_shared([""])


def _is_backup(file: Path) -> bool:
    if file.is_file():
        with suppress(*_DAMAGE), ZipFile(file) as archive:
            return ABOUT in archive.namelist()
    return False


def _private(name: str) -> ZipInfo:
    member = ZipInfo(name, datetime.now(UTC).timetuple()[:6])
    member.external_attr = 0o100600 << 16
    return member


def _progress() -> Progress:
    columns = ("{task.description}", BarColumn(), DownloadColumn(), TimeElapsedColumn())
    return Progress(*columns, console=Console(stderr=True))


class _Counted:
    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        self._file, self._progress, self._bar = file, progress, progress.add_task("Saving", total=None)

    def write(self, data: bytes) -> int:
        self._progress.advance(self._bar, len(data))
        return self._file.write(data)
