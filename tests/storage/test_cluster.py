"""The private cluster, on real PostgreSQL processes."""

import os
import pwd
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict
from yoyo.connections import parse_uri

from domain.errors import Unavailable
from storage.cluster import Cluster, account, programs

REPOSITORY = Path(__file__).parents[2]
AWKWARD = '龙虾 it\'s "here", $HOME & 100%/' + "long" * 40
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can switch users")

# A Lobster process: enters on its first line of input, and leaves on its second or on Ctrl-C.
# It drops root after importing, because the interpreter may live where other users cannot read.
CLIENT = """
import os, pathlib, pwd, sys, psycopg
from storage.cluster import Cluster
for name in sys.argv[2:]:
    user = pwd.getpwnam(name)
    os.setgroups([]), os.setgid(user.pw_gid), os.setuid(user.pw_uid)
print("loaded", flush=True)
input()
with Cluster(pathlib.Path(sys.argv[1])) as url:
    try:
        print(url, flush=True)
        input()
    except KeyboardInterrupt:
        psycopg.connect(url, autocommit=True).execute("INSERT INTO notes VALUES ('last turn')")
"""


class Client(subprocess.Popen):
    def __init__(self, folder, *user):
        super().__init__(
            [sys.executable, "-c", CLIENT, folder, *user],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=REPOSITORY,
            env={name: value for name, value in os.environ.items() if not name.startswith("LC_")} | {"LANG": "C"},
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        assert self.stdout.readline() == "loaded\n"

    def go(self):
        print(file=self.stdin, flush=True)
        return self

    def url(self):
        url = self.stdout.readline().strip()
        assert url.startswith("postgresql://")
        return url

    def leave(self):
        assert self.go().wait(60) == 0

    def crash(self):
        self.kill()
        self.wait()


@pytest.fixture
def client():
    started = []

    def start(*arguments):
        started.append(Client(*arguments))
        return started[-1]

    yield start
    for process in started:
        process.communicate(timeout=60)  # The end of its input makes it leave.


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    with Cluster(folder) as url:
        sql(url, "CREATE TABLE notes AS SELECT '你好' AS note")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def folder(original, tmp_path):
    """A stopped cluster with one note. Copying it is how a user restores a backup, and quicker than initdb."""
    yield shutil.copytree(original, tmp_path / "lobster")
    shutil.rmtree(tmp_path / "lobster", ignore_errors=True)


@pytest.fixture
def public():
    """A folder that every user can enter."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name)


def sql(url, query):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return [value for row in cursor for value in row] if cursor.description else None


def notes(url):
    return sql(url, "SELECT note FROM notes")


def pid_file(folder):
    return folder / "postgres/data/postmaster.pid"


def server(folder):
    """The postmaster, then its children."""
    postmaster = psutil.Process(int(pid_file(folder).read_bytes().split()[0]))
    return [postmaster, *postmaster.children()]


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    until(lambda: not alive(processes))


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def install(folder, version, initdb="exit 1"):
    """Programs that claim a version, for the cases in which Lobster has to choose or refuse."""
    folder.mkdir()
    folder.chmod(0o755)
    for name, script in {"postgres": f"echo 'postgres (PostgreSQL) {version}'", "initdb": initdb}.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return folder


def search_only(monkeypatch, *folders):
    monkeypatch.setattr(programs, "LOCATIONS", ())
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))


def test_the_url_gives_a_superuser_a_durable_utf8_database_with_no_tcp_port(folder, monkeypatch):
    monkeypatch.setenv("PGPORT", "1")
    with Cluster(folder) as url:
        assert sql(url, "SELECT current_database()") == ["lobster"]
        expected = {
            "is_superuser": "on",
            "server_encoding": "UTF8",
            "fsync": "on",
            "synchronous_commit": "on",
            "listen_addresses": "",
        }
        assert {name: sql(url, f"SHOW {name}")[0] for name in expected} == expected
        assert parse_uri(url).args["host"] == conninfo_to_dict(url)["host"]
        assert sql(url, "SELECT count(*) FROM pg_hba_file_rules WHERE error IS NOT NULL") == [0]


def test_leaving_ends_every_process_and_leaves_nothing_outside_the_folder(folder):
    with Cluster(folder) as url:
        processes = server(folder)
    assert not alive(processes)
    assert not Path(conninfo_to_dict(url)["host"]).parent.exists()
    assert [path.name for path in folder.iterdir()] == ["postgres"]


def test_the_log_names_an_error_without_the_row_or_statement(folder):
    with Cluster(folder) as url, psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TEMP TABLE people (name text PRIMARY KEY)")
        with pytest.raises(psycopg.IntegrityError):
            connection.execute("INSERT INTO people VALUES ('Zebulon'), ('Zebulon')")
    log = (folder / "postgres/server.log").read_text()
    assert ("people_pkey" in log, "Zebulon" in log) == (True, False)


def test_a_restart_drops_connections_and_keeps_the_url(folder):
    cluster = Cluster(folder)
    with cluster as url, psycopg.connect(url, autocommit=True) as connection:
        cluster.restart()
        with pytest.raises(psycopg.OperationalError):
            connection.execute("SELECT 1")
        assert notes(url) == ["你好"]


@pytest.mark.parametrize("user", [(), pytest.param(("nobody",), marks=as_root)], ids=["this user", "unprivileged"])
def test_a_long_awkward_path_works_in_the_c_locale_and_after_a_crash(public, client, user):
    home = public / "home"
    home.mkdir(mode=0o700)
    for name in user:
        shutil.chown(home, name)
    first = client(home / AWKWARD, *user).go()
    sql(first.url(), "CREATE TABLE notes AS SELECT '龙虾' AS note")
    first.crash()
    kill(server(home / AWKWARD)[:1])
    second = client(home / AWKWARD, *user).go()
    assert notes(second.url()) == ["龙虾"]
    processes = server(home / AWKWARD)
    second.leave()
    assert not alive(processes)
    assert stat.S_IMODE(home.stat().st_mode) == 0o700


def test_processes_that_start_together_share_one_server_and_the_last_stops_it(tmp_path, client):
    clients = [client(tmp_path) for _ in range(3)]
    for each in clients:
        each.go()
    (url,) = {each.url() for each in clients}
    postmaster = server(tmp_path)[:1]
    for each in clients:
        assert alive(postmaster)
        assert sql(url, "SELECT 1") == [1]
        each.leave()
    assert not alive(postmaster)


def test_the_server_outlives_the_process_that_started_it(folder, client, tmp_path):
    starter = client(folder).go()
    url = starter.url()
    (tmp_path / "alias").symlink_to(folder)
    with Cluster(tmp_path / "alias") as attached, psycopg.connect(attached) as connection:
        assert attached == url
        processes = server(folder)
        starter.leave()
        assert connection.execute("SELECT note FROM notes").fetchall() == [("你好",)]
    assert not alive(processes)


def test_ctrl_c_reaches_lobster_but_not_postgresql(folder, client):
    terminal = client(folder).go()
    terminal.url()
    os.killpg(terminal.pid, signal.SIGINT)
    assert terminal.wait(60) == 0
    with Cluster(folder) as url:
        assert notes(url) == ["你好", "last turn"]


@pytest.mark.parametrize("victims", [0, 1, None], ids=["lobster alone", "and the postmaster", "and every backend"])
def test_commits_survive_kill_9_and_the_next_exit_leaves_no_process(folder, client, victims):
    first = client(folder).go()
    sql(first.url(), "INSERT INTO notes VALUES ('committed')")
    processes = server(folder)
    first.crash()
    kill(processes[:victims])
    with Cluster(folder) as url:
        assert notes(url) == ["你好", "committed"]
        processes += server(folder)
    assert not alive(processes)


def test_a_newcomer_revives_a_killed_server_at_the_same_url_despite_a_busy_backend(folder):
    with Cluster(folder) as url:
        busy = psycopg.connect(url)
        backend = psutil.Process(busy.info.backend_pid)
        busy.pgconn.send_query(b"DO $$ BEGIN LOOP END LOOP; END $$")
        until(lambda: sql(url, "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'DO%'"))
        kill(server(folder)[:1])
        assert alive([backend])
        with Cluster(folder):
            assert not alive([backend])
        assert notes(url) == ["你好"]
        busy.close()


@pytest.mark.parametrize("zombie", [False, True], ids=["a living process", "a zombie"])
def test_a_pid_file_that_names_another_process_is_ignored(folder, zombie):
    with Cluster(folder):
        rest = pid_file(folder).read_bytes().partition(b"\n")[2]
    with account.spawn(["cat"]) as other:
        if zombie:
            kill([psutil.Process(other.pid)])
        pid_file(folder).write_bytes(b"%d\n%s" % (other.pid, rest))
        os.chown(pid_file(folder), account.server_user(), -1)
        with Cluster(folder) as url:
            assert notes(url) == ["你好"]
        assert zombie or other.poll() is None


def test_a_copy_of_a_running_cluster_gets_a_server_of_its_own(folder, tmp_path):
    with Cluster(folder) as url:
        with Cluster(shutil.copytree(folder, tmp_path / "copy")) as copy:
            sql(copy, "DELETE FROM notes")
        assert notes(url) == ["你好"]


def test_deleting_the_folder_does_not_strand_the_server(folder):
    with Cluster(folder):
        processes = server(folder)
        shutil.rmtree(folder)
    assert not alive(processes)


def test_a_deleted_socket_is_reported_while_in_use_and_mended_afterwards(folder, client):
    first = client(folder).go()
    shutil.rmtree(conninfo_to_dict(first.url())["host"])
    with pytest.raises(Unavailable, match="Stop the other Lobster processes"), Cluster(folder):
        pass
    first.crash()
    with Cluster(folder) as url:
        assert notes(url) == ["你好"]


@pytest.mark.parametrize("initdb_too", [False, True], ids=["initdb runs on", "initdb is killed"])
def test_an_interrupted_first_start_does_not_wedge_the_next(tmp_path, client, initdb_too):
    first = client(tmp_path).go()
    until((tmp_path / "postgres/draft/global/pg_control").exists)
    children = psutil.Process(first.pid).children(recursive=True)
    first.crash()
    kill(children if initdb_too else [])
    with Cluster(tmp_path) as url:
        assert sql(url, "SELECT current_database()") == ["lobster"]
    assert not alive(children)


@as_root
def test_other_users_cannot_reach_the_socket_or_the_data(original, public):
    with Cluster(shutil.copytree(original, public / "lobster")) as url:
        (public / "lobster").chmod(0o755)
        for path in (conninfo_to_dict(url)["host"], public / "lobster/postgres/data"):
            assert Path(path).exists()
            for user in {account.server_user(), pwd.getpwnam("nobody").pw_uid}:
                assert subprocess.run(["test", "-e", path], user=user, cwd="/").returncode == 1


@as_root
def test_postgresql_sees_neither_the_rest_of_the_data_folder_nor_our_environment(folder, monkeypatch):
    monkeypatch.setenv("LOBSTER_SECRET_KEY", "secret")
    folder.chmod(0o755)
    (folder / "secret.key").write_text("secret")
    with Cluster(folder) as url:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            sql(url, "COPY notes FROM '../../secret.key'")
        sql(url, "COPY notes FROM PROGRAM 'echo key=$LOBSTER_SECRET_KEY'")
        assert notes(url) == ["你好", "key="]


@as_root
def test_without_a_postgres_account_the_server_runs_as_nobody(folder, monkeypatch):
    nobody = pwd.getpwnam("nobody")
    monkeypatch.setattr(pwd, "getpwnam", {"nobody": nobody}.__getitem__)
    with Cluster(folder) as url:
        assert server(folder)[0].uids().real == nobody.pw_uid
        assert notes(url) == ["你好"]


@as_root
def test_root_does_not_take_over_another_users_cluster(folder):
    shutil.chown(folder / "postgres", "nobody")
    with pytest.raises(Unavailable, match="Run Lobster as that user"), Cluster(folder):
        pass


@as_root
def test_programs_that_only_root_can_reach_are_named_as_the_cause(tmp_path, monkeypatch):
    search_only(monkeypatch, install(tmp_path / "bin", "17.2"))
    with pytest.raises(Unavailable, match=r"cannot run: .*Permission denied"):
        programs.find()


def test_a_lone_link_on_the_path_leads_to_the_other_programs(public, monkeypatch):
    real = programs.find()
    (public / "postgres").symlink_to(real / "postgres")
    search_only(monkeypatch, public)
    assert programs.find() == real


def test_the_version_that_made_the_cluster_is_preferred(folder, public, monkeypatch):
    newer = install(public / "bin", "99beta1")
    search_only(monkeypatch, newer, programs.find())
    assert programs.find() == newer.resolve()
    with Cluster(folder) as url:
        assert notes(url) == ["你好"]


def test_missing_or_old_programs_are_named_with_the_mend(tmp_path, public, monkeypatch):
    search_only(monkeypatch, public / "bin")
    with pytest.raises(Unavailable, match=r"15 or newer \(found: none\).*make run"), Cluster(tmp_path):
        pass
    install(public / "bin", "14.9")
    with pytest.raises(Unavailable, match=r"15 or newer \(found: version 14 in"), Cluster(tmp_path):
        pass


def test_a_failed_initdb_shows_its_output(tmp_path, public, monkeypatch):
    search_only(monkeypatch, install(public / "bin", "17.2", initdb="echo No space left on device; exit 1"))
    with pytest.raises(Unavailable, match="No space left on device"), Cluster(tmp_path):
        pass


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("PG_VERSION", "98\n", "made by PostgreSQL 98.*Install PostgreSQL 98"),
        ("PG_VERSION", "", "no valid PG_VERSION.*backup"),
        ("postgresql.conf", "shared_bufers = 1\n", r"(?s)could not start.*server\.log.*shared_bufers"),
    ],
)
def test_a_cluster_that_cannot_start_says_why_and_starts_once_mended(folder, name, content, message):
    file = folder / "postgres/data" / name
    sound = file.read_bytes()
    file.write_text(content)
    with pytest.raises(Unavailable, match=message), Cluster(folder):
        pass
    file.write_bytes(sound)
    with Cluster(folder) as url:
        assert notes(url) == ["你好"]


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unavailable, match=r"file/postgres.*LOBSTER_DATA_DIR"), Cluster(tmp_path / "file"):
        pass
