from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from checkpoints.saver import set_up
from domain.errors import Unavailable
from storage.migrate import MIGRATIONS, migrate


def run(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def test_three_processes_can_migrate_an_empty_database_at_once(database):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: migrate(database, set_up), range(3)))
    assert run(database, "SELECT count(*) FROM schema_migrations") == [(len(list(MIGRATIONS.glob("*.sql"))),)]
    assert run(database, "SELECT count(*) FROM checkpoints") == [(0,)]


def test_a_process_killed_before_recording_its_migrations_does_not_wedge_the_next(database):
    migrate(database, set_up)
    run(database, "INSERT INTO tenants (id, slug, name) VALUES (gen_random_uuid(), 'kept', 'Kept')")
    run(database, "DELETE FROM schema_migrations; INSERT INTO yoyo_lock VALUES (1, now(), 1)")
    migrate(database, set_up)
    assert run(database, "SELECT slug FROM tenants") == [("kept",)]


def test_a_database_from_a_newer_release_is_refused(database):
    migrate(database, set_up)
    run(database, "INSERT INTO schema_migrations VALUES ('unknown', '9999_future', now())")
    with pytest.raises(Unavailable, match="newer release"):
        migrate(database, set_up)
