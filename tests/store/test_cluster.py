import contextlib
import os
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import anyio
import asyncpg
import pytest

from loreleyd.domain.errors import CampaignError
from loreleyd.postgres import binaries
from loreleyd.postgres.cluster import private_cluster, socket_folder
from loreleyd.postgres.portable import PortableCopy
from tests.support.postgres import skip_without_postgres

pytestmark = pytest.mark.anyio

DAEMON = """
import pathlib, signal, sys, anyio
from loreleyd.postgres.cluster import private_cluster

async def main():
    async with private_cluster(pathlib.Path(sys.argv[1])) as dsn:
        print(dsn, flush=True)
        await anyio.sleep(120)

signal.signal(signal.SIGINT, signal.SIG_IGN)
anyio.run(main)
"""


@pytest.fixture(autouse=True)
def _needs_postgres():
    skip_without_postgres()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Shared, so that most tests need not wait for initdb."""
    closed = tmp_path_factory.mktemp("closed")
    closed.chmod(0o700)
    return closed / ("l'été, très long & large " * 6) / "state"


async def ask(dsn, query):
    connection = await asyncpg.connect(dsn)
    try:
        return await connection.fetchval(query)
    finally:
        await connection.close()


async def until(condition):
    with anyio.fail_after(60):
        while not condition():
            await anyio.sleep(0.005)


def server_pid(folder):
    return int((socket_folder(folder) / "postmaster.pid").read_text().split()[0])


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@contextlib.contextmanager
def daemon(folder, wrapper=()):
    argv = [*wrapper, sys.executable, "-c", DAEMON, folder]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True, start_new_session=True) as child:
        try:
            yield child
        finally:
            child.kill()


async def test_data_outlives_the_server_in_a_long_odd_path(folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.ISO-8859-1")
    monkeypatch.setenv("PGPORT", "1")
    async with private_cluster(folder) as dsn:
        await ask(dsn, "CREATE TABLE kept AS SELECT 'é✓' AS word")
        pid = server_pid(folder)
    assert not is_running(pid)
    async with private_cluster(folder) as dsn:
        assert await ask(dsn, "SELECT length(word) FROM kept") == 2
        assert await ask(dsn, "SHOW server_encoding") == "UTF8"
        assert await ask(dsn, "SHOW fsync") == "on"


async def test_it_has_no_port_and_its_folder_is_closed_to_others(folder):
    async with private_cluster(folder) as dsn:
        assert await ask(dsn, "SHOW listen_addresses") == ""
        assert (socket_folder(folder) / ".s.PGSQL.5432").is_socket()
        home = socket_folder(folder).parent.stat()
        assert (home.st_uid, stat.S_IMODE(home.st_mode)) == (os.geteuid(), 0o700)
        assert Path(f"/proc/{server_pid(folder)}").stat().st_uid not in (0, 65534)


@pytest.mark.parametrize("error", [ValueError(), SystemExit(3), ExceptionGroup("", [KeyError()])])
async def test_an_exception_comes_out_as_it_was_raised(folder, error):
    with pytest.raises(type(error)) as caught:
        async with private_cluster(folder):
            pid = server_pid(folder)
            raise error
    assert caught.value is error
    assert not is_running(pid)


async def test_cancellation_stops_the_server_despite_an_open_connection(folder):
    with anyio.CancelScope() as scope:
        async with private_cluster(folder) as dsn:
            connection = await asyncpg.connect(dsn)
            pid = server_pid(folder)
            scope.cancel()
            await anyio.sleep_forever()
    connection.terminate()
    assert scope.cancelled_caught
    assert not is_running(pid)


async def test_a_killed_server_comes_back_at_the_same_address(folder):
    async with private_cluster(folder) as dsn:
        await ask(dsn, "CREATE TABLE survivor AS SELECT 7 AS n")
        first = server_pid(folder)
        os.kill(first, signal.SIGKILL)
        await until(lambda: not is_running(first))
        answer = None
        with anyio.fail_after(60):
            while answer is None:
                await anyio.sleep(0.02)
                with contextlib.suppress(OSError, asyncpg.CannotConnectNowError):
                    answer = await ask(dsn, "SELECT n FROM survivor")
        assert answer == 7


async def test_it_ignores_ctrl_c_but_ends_with_a_killed_daemon(folder):
    with daemon(folder) as child:
        dsn = child.stdout.readline().strip()
        pid = server_pid(folder)
        os.killpg(child.pid, signal.SIGINT)
        assert await ask(dsn, "SELECT 1") == 1
        assert os.getsid(pid) != child.pid
    await until(lambda: not is_running(pid))


def seeming_to_be(uid):
    """A prefix for a command, which then has that one user and no other."""
    wrapper = ["unshare", f"--map-user={uid}", f"--map-group={uid}"]
    if not shutil.which("unshare") or subprocess.run([*wrapper, "true"]).returncode:
        pytest.skip("needs unshare and user namespaces")
    return wrapper


async def test_it_works_for_a_plain_user(tmp_path):
    with daemon(tmp_path, seeming_to_be(65534)) as child:
        assert await ask(child.stdout.readline().strip(), "SELECT 1") == 1


def test_a_root_that_cannot_become_another_user_is_told_what_to_do(tmp_path, capfd):
    with daemon(tmp_path, seeming_to_be(0)) as child:
        child.wait()
    assert "Run loreleyd as a plain user" in capfd.readouterr().err


async def test_a_start_waits_for_the_last_daemons_server(folder):
    with daemon(folder) as child:
        child.stdout.readline()
        old = server_pid(folder)
        os.kill(old, signal.SIGSTOP)  # makes it slow to shut down
    try:
        with anyio.move_on_after(0.5):
            async with private_cluster(folder):
                pytest.fail("two servers on one folder")
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.kill(old, signal.SIGCONT)
    async with private_cluster(folder) as dsn:
        assert await ask(dsn, "SELECT 1") == 1


async def test_a_crash_during_initdb_leaves_nothing_broken(tmp_path):
    with daemon(tmp_path):
        await until((tmp_path / "postgres/unfinished/PG_VERSION").exists)
    assert not socket_folder(tmp_path).exists()
    async with private_cluster(tmp_path) as dsn:
        assert await ask(dsn, "SELECT 1") == 1


async def test_a_careless_copy_opens_beside_the_running_original(folder, tmp_path):
    async with private_cluster(folder) as original:
        await ask(original, "CREATE TABLE copied AS SELECT 1 AS n")
        for path in folder.rglob("*"):  # loses owners, modes and empty folders
            if path.is_file():
                target = tmp_path / path.relative_to(folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)
        async with private_cluster(tmp_path) as copy:
            assert await ask(copy, "UPDATE copied SET n = n + 1 RETURNING n") == 2
        assert await ask(original, "SELECT n FROM copied") == 1


@pytest.mark.parametrize(
    ("version", "message"),
    [
        ("99", "needs PostgreSQL 99.*apt install postgresql-99"),
        ("", "cannot be read"),
        (None, "could not start.*postgresql.conf"),
    ],
)
async def test_data_that_cannot_be_opened_is_explained_and_kept(tmp_path, version, message):
    marker = socket_folder(tmp_path) / "PG_VERSION"
    marker.parent.mkdir(parents=True)
    marker.write_text(str(binaries.find_binaries().major) if version is None else version)
    with pytest.raises(CampaignError, match=message):
        async with private_cluster(tmp_path):
            pass
    assert marker.exists()


def test_missing_binaries_come_with_advice(monkeypatch, tmp_path):
    monkeypatch.setattr(binaries, "_USUAL_PLACES", ())
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path)})
    with pytest.raises(CampaignError, match=r"apt install postgresql.*database\.dsn"):
        binaries.find_binaries()


@pytest.mark.parametrize(
    ("variable", "value", "programs"),
    [
        ("PATH", "bin", "bin"),
        ("CONDA_PREFIX", "", "bin"),
        ("HOMEBREW_PREFIX", "", "opt/postgresql@77/bin"),
    ],
)
def test_the_wanted_version_is_found_wherever_it_is(monkeypatch, variable, value, programs):
    with tempfile.TemporaryDirectory(dir="/tmp") as prefix:
        os.chmod(prefix, 0o755)
        place = Path(prefix, programs)
        place.mkdir(parents=True)
        for name in ("postgres", "initdb"):
            (place / name).write_text("#!/bin/sh\necho 'postgres (PostgreSQL) 77.1'\n")
            (place / name).chmod(0o755)
        monkeypatch.setenv(variable, os.path.join(prefix, value))
        assert binaries.find_binaries(77) == binaries.Binaries(place.resolve(), 77)


def remove_its_version(folder):
    """As if the data had been written by a version that is no longer installed."""
    (socket_folder(folder) / "PG_VERSION").write_text("12")


async def test_it_is_rebuilt_when_its_version_is_gone(tmp_path, monkeypatch):
    async with private_cluster(tmp_path, lasting=True) as dsn:
        await ask(dsn, "CREATE TABLE kept AS SELECT 1 AS n")
    async with private_cluster(tmp_path, lasting=True) as dsn:
        await ask(dsn, "INSERT INTO kept VALUES (2)")
    dumped_at = (tmp_path / "postgres/portable.dump").stat().st_mtime_ns
    async with private_cluster(tmp_path, lasting=True) as dsn:
        await ask(dsn, "SELECT * FROM kept")
    assert (tmp_path / "postgres/portable.dump").stat().st_mtime_ns == dumped_at
    remove_its_version(tmp_path)

    async def cut_short(*_):
        raise OSError("the power failed")

    with monkeypatch.context() as patch, pytest.raises(CampaignError, match="power failed"):
        patch.setattr(PortableCopy, "restore", cut_short)
        async with private_cluster(tmp_path, lasting=True):
            pass

    async with private_cluster(tmp_path, lasting=True) as dsn:
        assert await ask(dsn, "SELECT sum(n) FROM kept") == 3
    assert (tmp_path / "postgres/data-before-upgrade/PG_VERSION").read_text() == "12"


async def test_it_is_never_rebuilt_from_a_dump_that_lacks_something(tmp_path):
    async with private_cluster(tmp_path, lasting=True):
        pass
    async with private_cluster(tmp_path) as dsn:  # like a killed daemon, it leaves no dump
        await ask(dsn, "CREATE TABLE later ()")
    remove_its_version(tmp_path)

    with pytest.raises(CampaignError, match="needs PostgreSQL 12"):
        async with private_cluster(tmp_path, lasting=True):
            pass
