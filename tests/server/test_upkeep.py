"""Backup, restore and the doctor, on real PostgreSQL."""

import asyncio
import errno
import io
import json
import os
import socket
import stat
from random import Random
from zipfile import ZipFile

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from domain.errors import LobsterError, Unavailable
from evals.fuzz import mutation
from evals.rig import free_port
from server import console
from server.backups import ABOUT, DUMP, KEY, backup, restore
from server.doctor import Plan, doctor
from server.settings import Settings
from storage import dumps
from storage.cluster import Cluster
from tests.flows import ClockedServer, FlowThread, Shop, say
from tests.harness import command, new_database, ok


def settings_for(folder, database=None, **given):
    return Settings(_env_file=None, data_dir=folder, database_url=database, **given)


def contents(url):
    """Every row of every table that a running server leaves alone."""
    with psycopg.connect(url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        return {
            name: sorted(connection.execute(f"SELECT x::text FROM {name} x"))
            for (name,) in tables
            if name != "inbox_changes"
        }


def rewritten(file, target, **members):
    with ZipFile(file) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, members.get(name) or old.read(name))
    return target


@pytest.fixture(scope="module")
async def saved(tmp_path_factory, cluster_url):
    """A backup that was taken while its server ran, with a thread that waits for a timer and a model's key."""
    folder = tmp_path_factory.mktemp("saved")
    async with ClockedServer(folder, new_database(cluster_url)).running() as server:
        shop = await server.shop()
        await shop.publish([say("before"), {"id": "pause", "type": "wait", "duration": "1h"}, say("after")])
        thread = await shop.start()
        spec = {"model": "m", "base_url": server.url, "api_key": "sk-kept"}
        ok(await server.platform.put("/api/models/spare", json=spec))
        code, output = await command("backup", "all.zip", folder=folder, LOBSTER_DATABASE_URL=server.database)
        assert code == 0, output
    return folder / "all.zip", server, shop, thread


async def test_a_thread_in_mid_workflow_goes_on_after_a_restore_into_a_fresh_data_folder(saved, tmp_path):
    file, old, shop, thread = saved
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with Cluster(tmp_path) as url:
        await asyncio.to_thread(restore, settings_for(tmp_path), file, replace=False)
        assert contents(url) == contents(old.database)
        async with ClockedServer(tmp_path, url).running() as server:
            thread = FlowThread(Shop(server, shop.key, shop.id), thread.id, "flow")
            assert await thread.replies() == ["before"]
            await server.advance(hours=2)
            assert await thread.replies() == ["before", "after"]
            assert "SF1024001" in (await thread.say("订单 A-1024 到哪了")).reply
            ((sealed,),) = server.sql("SELECT encrypted_key FROM models")
            assert server.engine.services.cipher.decrypt(sealed) == b"sk-kept"
            await asyncio.to_thread(backup, settings_for(tmp_path), tmp_path / "again.zip")
            with pytest.raises(LobsterError, match="in use"):
                await asyncio.to_thread(restore, settings_for(tmp_path), file, replace=True)
    assert stat.S_IMODE((tmp_path / "secret.key").stat().st_mode) == 0o600


def test_a_database_with_data_is_replaced_only_when_asked_and_whole_or_not_at_all(saved, database, tmp_path):
    file, old, *_ = saved
    with psycopg.connect(database, autocommit=True) as connection:  # An owner who is no superuser.
        name = connection.info.dbname
        connection.execute(f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
    url = make_conninfo(database, user=name, password="it's secret")
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE later AS SELECT 1 AS one; CREATE TYPE mood AS ENUM ('fine')")
    settings, before = settings_for(tmp_path, url), contents(database)
    key = settings.secret()
    with ZipFile(file) as archive:
        cut = rewritten(file, tmp_path / "cut.zip", **{DUMP: archive.read(DUMP)[:-300]})
    for given, replace, cause in ((file, False, "--replace"), (cut, True, "pg_restore failed")):
        with pytest.raises(LobsterError, match=cause):
            restore(settings, given, replace=replace)
        assert (contents(database), settings.secret()) == (before, key)
    for _ in range(2):
        restore(settings, file, replace=True)
    assert contents(database) == contents(old.database)
    assert [path.read_text() for path in tmp_path.glob("secret.key.*")] == [key]


def test_a_restore_that_the_database_refuses_names_its_cause(saved, database):
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute(f"CREATE ROLE {connection.info.dbname} LOGIN")
        url = make_conninfo(database, user=connection.info.dbname)
    with ZipFile(saved[0]) as archive, pytest.raises(Unavailable, match="permission denied"):
        dumps.restore(url, io.BytesIO(archive.read(DUMP)))


def test_newer_programs_restore_to_an_older_server_and_older_ones_say_what_to_install(
    saved, database, tmp_path, monkeypatch
):
    with ZipFile(saved[0]) as archive:
        about = json.loads(archive.read(ABOUT))
    assert about["pg_dump"] >= 15
    newer = rewritten(saved[0], tmp_path / "newer.zip", **{ABOUT: json.dumps(about | {"pg_dump": 99})})
    with pytest.raises(Unavailable, match="PostgreSQL 99 or later"):
        restore(settings_for(tmp_path, database), newer, replace=False)
    real = dumps.clients_for(database)
    scripts = {
        "pg_dump": "echo 'pg_dump (PostgreSQL) 99.0'",
        "pg_restore": f"echo 'SET transaction_timeout = 0;'; exec {real}/pg_restore \"$@\"",
        "psql": f'exec {real}/psql "$@"',
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    restore(settings_for(tmp_path, database), newer, replace=False)
    assert contents(database) == contents(saved[1].database)


def test_a_full_disk_is_named_and_the_earlier_backup_stays(saved, tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (file := tmp_path / "b.zip").write_bytes(before := saved[0].read_bytes())
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Unavailable, match=r"cannot write .*b\.zip: No space"):
        backup(settings_for(saved[1].folder, saved[1].database), file)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], before)


def test_a_damaged_or_newer_file_or_another_key_changes_nothing(saved, tmp_path):
    file, folder = saved[0], tmp_path / "data"
    whole = file.read_bytes()
    middle = len(whole) // 2
    damaged = (b"", b"text", whole[:middle], whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :])
    for data in damaged:
        (tmp_path / "bad.zip").write_bytes(data)
        with pytest.raises(LobsterError, match="damaged"):
            restore(settings_for(folder), tmp_path / "bad.zip", replace=True)
    about = json.dumps({"release": "9.0", "made_at": "2030-01-01T00:00:00Z", "migrations": ["9999_later"]})
    with pytest.raises(LobsterError, match=r"newer release of Lobster \(9.0\)"):
        restore(settings_for(folder), rewritten(file, tmp_path / "newer.zip", **{ABOUT: about}), replace=True)
    with pytest.raises(LobsterError, match=KEY):
        restore(settings_for(folder, secret_key="another"), file, replace=True)
    assert not folder.exists()


def test_a_backup_that_could_not_be_restored_or_would_overwrite_another_file_is_refused(saved, tmp_path):
    old, notes = saved[1], tmp_path / "notes.txt"
    notes.write_text("mine")
    for settings, file, cause in (
        (settings_for(old.folder, old.database), notes, "is not a backup"),
        (settings_for(tmp_path, old.database), tmp_path / "b.zip", "could never be read"),
        (settings_for(tmp_path / "misspelt"), tmp_path / "b.zip", "nothing to back up"),
    ):
        with pytest.raises(LobsterError, match=cause):
            backup(settings, file)
    assert (list(tmp_path.iterdir()), notes.read_text()) == ([notes], "mine")


async def examined(settings, capsys, port=None, workers=1):
    """The verdict, and the subjects by level."""
    is_well = await asyncio.to_thread(doctor, settings, Plan(port=port or free_port(), workers=workers))
    output = capsys.readouterr().out
    levels = {
        level: {line[8:24].strip() for line in output.splitlines() if line.startswith(level)}
        for level in ("ok", "PROBLEM")
    }
    assert output.count("Mend: ") == output.count("PROBLEM")
    return is_well, levels, output


@pytest.mark.filterwarnings("ignore:Api key is used with an insecure connection")
async def test_the_doctor_passes_a_sound_installation_and_names_each_fault_with_its_mend(
    saved, database, tmp_path, model, redis, clocked_server, capsys, monkeypatch
):
    await asyncio.to_thread(restore, settings_for(tmp_path, database), saved[0], replace=False)
    sql = ClockedServer(tmp_path, database).sql
    sql("UPDATE timers SET due_at = now()")
    sql("UPDATE models SET spec = spec || %s::jsonb", json.dumps({"base_url": model.url}))
    monkeypatch.setattr(console, "is_built", lambda: True)
    sound = settings_for(tmp_path, database, redis_url=redis.url, public_url=clocked_server.url)
    is_well, levels, output = await examined(sound, capsys)
    assert is_well, output
    assert levels["ok"] >= {"PostgreSQL", "Migrations", "Secret key", "Models", "Redis", "Public URL", "Disk"}

    sql("UPDATE timers SET due_at = now() - interval '1 hour'")
    sql("""WITH made AS (INSERT INTO channels OVERRIDING USER VALUE
                         SELECT tenant_id, id, 1, 'test', 'x', id, false, 0, NULL, NULL, false, '{}', '', now()
                         FROM workflows LIMIT 1 RETURNING tenant_id, id)
           INSERT INTO deliveries (tenant_id, channel_id, party, contact_id, kind, status, queued_at)
           SELECT *, 'a', 'a', 'reply', 'dead', now() FROM made""")
    monkeypatch.setattr(console, "is_built", lambda: False)
    monkeypatch.setattr("server.doctor.LEAST_FREE_BYTES", 10**18)
    with socket.socket() as closed:  # Bound and not listening, so the port stays ours and refuses.
        closed.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{closed.getsockname()[1]}"
        urls = {"redis_url": f"redis://:hidden@{nowhere}", "qdrant_url": f"http://:hidden@{nowhere}"}
        urls |= dict.fromkeys(("public_url", "OPENAI_BASE_URL"), f"http://{nowhere}")
        broken = settings_for(tmp_path, database, secret_key="wrong", model="m", embedding_model="e", **urls)
        is_well, levels, output = await examined(broken, capsys)
        assert (is_well, levels["ok"], "hidden" in output) == (
            False,
            {"PostgreSQL", "Port", "Backups", "Migrations"},
            False,
        )
        assert len(levels["PROBLEM"]) == 10, output
        assert "timers 1" in output
        _, levels, output = await examined(settings_for(tmp_path, f"postgresql://a:hidden@{nowhere}/a"), capsys)
        assert ("PostgreSQL" in levels["PROBLEM"], "hidden" in output) == (True, False)
    sql("INSERT INTO schema_migrations VALUES ('hash', '9999_later', now())")
    code, output = await command("doctor", "--port", str(free_port()), folder=tmp_path, LOBSTER_DATABASE_URL=database)
    assert (code, "Upgrade Lobster" in output) == (1, True)


async def test_the_doctor_names_a_taken_port_no_redis_a_bad_folder_and_a_bad_key(rules_server, tmp_path, capsys):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as other:
        _, levels, output = await examined(settings_for(tmp_path / "file/data"), capsys, other.getsockname()[1], 2)
    assert levels["PROBLEM"] >= {"Port", "Redis", "Disk"}
    assert f"process {os.getpid()}" in output
    pasted = settings_for(tmp_path, model="m", OPENAI_BASE_URL=rules_server.url, OPENAI_API_KEY="sk-…")
    _, levels, output = await examined(pasted, capsys, rules_server.port)
    assert ("Lobster is listening" in output, "Models" in levels["PROBLEM"]) == (True, True)


async def test_the_doctor_tells_a_stalled_process_from_a_killed_one_and_notices_company(
    saved, database, tmp_path, capsys
):
    settings = settings_for(tmp_path, database)
    await asyncio.to_thread(restore, settings, saved[0], replace=False)
    with psycopg.connect(database, autocommit=True) as process:
        process.execute("DELETE FROM timers; DELETE FROM models")
        process.execute("INSERT INTO procrastinate_workers (last_heartbeat) VALUES ('2099-01-01'), ('2099-01-01')")
        assert "Processes" in (await examined(settings, capsys))[1]["PROBLEM"]
        process.execute("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 minute'")
        assert "it has stalled" in (await examined(settings, capsys))[2]
    assert not {"Processes", "Jobs and runs"} & (await examined(settings, capsys))[1]["PROBLEM"]


def test_a_backup_that_is_damaged_anywhere_is_refused_by_name(tmp_path):
    """It is of a newer release, so one whose damage does no harm goes no further either."""
    about = json.dumps({"release": "9.0", "made_at": "2030-01-01T00:00:00Z", "migrations": ["9999_later"]})
    with ZipFile(whole := io.BytesIO(), "w") as archive:
        for name, text in {KEY: "k", DUMP: "d" * 20, ABOUT: about}.items():
            archive.writestr(name, text)
    file, settings, random = tmp_path / "a.zip", settings_for(tmp_path / "data"), Random(0)
    for _ in range(600):
        file.write_bytes(mutation.binary(whole.getvalue(), random))
        with pytest.raises(LobsterError, match=r"damaged|newer release"):
            restore(settings, file, replace=True)
        with pytest.raises(LobsterError, match=r"not a backup|nothing to back up"):
            backup(settings, file)
