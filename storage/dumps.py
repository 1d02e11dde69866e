"""Copying a whole database out and in, with PostgreSQL's own programs."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, cast

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from domain.errors import Unavailable
from storage.cluster import programs
from storage.cluster.create import tail
from storage.migrate import LOCK, connection_to

_LINGER_SECONDS = 2
_CHUNK = 2**20
# Its rows go by this cluster's transaction ids, and matter only to inboxes that are open now.
_DUMP = ("--format=custom", "--no-password", "--exclude-table-data=*.inbox_changes")
_RESTORE = ("--file=-", "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces")
# From version 17, pg_restore begins with a setting that older servers refuse.
_FOR_OLDER = ("bash", "-o", "pipefail", "-c", '"$0" "$@" | LC_ALL=C sed "1,30{/^SET transaction_timeout = 0;$/d;}"')
_PSQL = ("--no-psqlrc", "--quiet", "--no-password", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse")
_USERS_OWN = "nspname !~ '^pg_' AND nspname <> 'information_schema'"
# `public` is emptied and not dropped, because the database's user may not own it. Extensions stay.
# Tables go first, since the sequence of an identity column can be dropped only with its table.
_EMPTY = f"""
DO $$ DECLARE each record; BEGIN
    FOR each IN
        SELECT * FROM (
            SELECT o.type, o.identity FROM pg_depend d JOIN pg_namespace n ON n.oid = d.refobjid,
                pg_identify_object(d.classid, d.objid, 0) o
            WHERE d.refclassid = 'pg_namespace'::regclass AND nspname = 'public'
                AND o.type IN ('table', 'view', 'materialized view', 'sequence', 'function', 'procedure', 'type')
                AND NOT EXISTS (
                    SELECT FROM pg_depend e WHERE (e.classid, e.objid, e.deptype) = (d.classid, d.objid, 'e'))
            UNION ALL SELECT 'schema', quote_ident(nspname) FROM pg_namespace WHERE {_USERS_OWN} AND nspname <> 'public'
        ) found ORDER BY type <> 'table'
    LOOP
        EXECUTE format('DROP %s IF EXISTS %s CASCADE', each.type, each.identity);
    END LOOP;
END $$;
"""


def has_tables(url: str) -> bool:
    sql = f"SELECT FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind = 'r' AND {_USERS_OWN}"
    with connection_to(url) as connection:
        return connection.execute(sql).rowcount > 0


def other_connections(url: str) -> int:
    """Those of the same user, which leaves out a provider's monitoring. One that has just closed lingers a moment."""
    sql = """SELECT FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user
             AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""
    deadline = time.monotonic() + _LINGER_SECONDS
    with connection_to(url) as connection:
        while (others := connection.execute(sql).rowcount) and time.monotonic() < deadline:
            time.sleep(0.05)
    return others


def _major(url: str) -> int:
    with connection_to(url) as connection:
        return connection.info.server_version // 10_000


def clients_for(url: str) -> Path:
    return programs.clients(_major(url))


def dump(url: str, target: IO[bytes]) -> int:
    """One snapshot, which holds up no turn. Gives the version of pg_dump, since no older pg_restore can read it."""
    folder = clients_for(url)
    with _running([folder / "pg_dump", *_DUMP], url, stdout=subprocess.PIPE) as process:
        assert process.stdout
        shutil.copyfileobj(process.stdout, target, _CHUNK)
    return programs.client_version(folder)


def restore(url: str, source: IO[bytes], dumped_by: int = 0) -> None:
    """Replace all that the database has, in one transaction.

    pg_restore's own transaction cannot also drop what the dump lacks, so its SQL goes through psql. COMMIT is sent
    only after it has succeeded: whatever dies before then, nothing has changed.
    """
    server = _major(url)
    folder = programs.clients(max(server, dumped_by))
    reading = [*(_FOR_OLDER if server < 17 else ()), folder / "pg_restore", *_RESTORE]
    with _running([folder / "psql", *_PSQL], url, stdout=subprocess.DEVNULL) as psql:
        assert psql.stdin
        # With the migrations' lock, a server that starts meanwhile waits for the end.
        begin = f"BEGIN; SET client_min_messages = error; SELECT pg_advisory_xact_lock({LOCK}); {_EMPTY}"
        psql.stdin.write(begin.encode())
        psql.stdin.flush()
        try:
            with _running(reading, None, stdout=psql.stdin) as reader:
                assert reader.stdin
                shutil.copyfileobj(source, reader.stdin, _CHUNK)
        except Unavailable:
            psql.stdin.close()
            if psql.wait():
                return  # It stopped first, and leaving the block raises its error, which names the cause.
            raise
        psql.stdin.write(b"\nANALYZE;\nCOMMIT;\n")


@contextmanager
def _running(
    command: Sequence[str | Path], url: str | None, *, stdout: IO[bytes] | int
) -> Iterator[subprocess.Popen[bytes]]:
    """Leaving waits for the program, and raises if it failed. The password stays out of the list of processes."""
    address = conninfo_to_dict(url or "")
    password = {"PGPASSWORD": str(address.pop("password"))} if "password" in address else {}
    arguments = [*command, *([f"--dbname={make_conninfo('', **address)}"] if url else [])]
    with (
        TemporaryFile() as errors,
        subprocess.Popen(
            arguments, stdin=subprocess.PIPE, stdout=stdout, stderr=errors, env=os.environ | password
        ) as process,
    ):
        try:
            with suppress(BrokenPipeError):  # It has stopped, and says why below.
                yield process
        except BaseException:
            process.kill()
            raise
        with suppress(BrokenPipeError):
            cast(IO[bytes], process.stdin).close()
        if process.wait():
            errors.seek(0)
            program = next(each for each in command if isinstance(each, Path))
            raise Unavailable(f"{program.name} failed:\n{tail(errors.read())}")
