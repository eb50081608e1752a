"""A PostgreSQL server on a loopback TCP port, which a test may stop, crash and start again."""

import asyncio
import contextlib
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import asyncpg
import pytest

from loreleyd.postgres import launcher
from loreleyd.postgres.binaries import find_binaries
from loreleyd.store.database import OUTAGES
from tests.support.campaigns import wait_until
from tests.support.postgres import skip_without_postgres

SHUTDOWN, CRASH = signal.SIGINT, signal.SIGQUIT
AWAY = (*OUTAGES, asyncpg.UndefinedTableError)  # or not yet set up by a daemon


class Session:
    """One connection, without an event loop. Rows are dictionaries."""

    def __init__(self, dsn):
        self._dsn = dsn

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self._run = stack.enter_context(asyncio.Runner()).run
            self._connection = self._run(asyncpg.connect(self._dsn, timeout=10))
            stack.callback(self._connection.terminate)
            self._run(
                self._connection.set_type_codec(
                    "json", schema="pg_catalog", encoder=json.dumps, decoder=json.loads
                )
            )
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *_):
        self._close()

    def rows(self, sql, *values):
        return [dict(row) for row in self._run(self._connection.fetch(sql, *values))]

    def value(self, sql, *values):
        return self._run(self._connection.fetchval(sql, *values))

    def execute(self, sql):
        self._run(self._connection.execute(sql))


class Database:
    """Each query has a connection of its own, and waits until the server and its table exist."""

    def __init__(self, dsn):
        self.dsn = dsn

    def rows(self, sql, *values):
        def attempt():
            with contextlib.suppress(*AWAY), Session(self.dsn) as session:
                return [session.rows(sql, *values)]
            return time.sleep(0.2)

        return wait_until(attempt)[0]

    def column(self, sql, *values):
        return [next(iter(row.values())) for row in self.rows(sql, *values)]

    def events(self, kind):
        return self.column("select data from events where type = $1 order by id", kind)


class Server:
    def __init__(self, folder):
        self._folder = folder
        self._password = secrets.token_hex()
        self._process = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        (folder / "password").write_text(self._password)
        self._user = os.geteuid() or 65534  # PostgreSQL refuses to run as root
        for path in (folder, folder / "password"):
            os.chown(path, self._user, -1)
        options = ("--username=test", "--pwfile=password", "--auth=password", "--no-sync")
        assert self._launch("initdb", *options, "--encoding=UTF8", "--locale=C").wait() == 0

    def new_database(self):
        name = f"test_{secrets.token_hex(8)}"
        self._database("postgres").rows(f"create database {name}")
        return self._database(name)

    def start(self):
        options = ("-h", "127.0.0.1", "-p", str(self._port), "-k", "", "--shared_buffers=16MB")
        self._process = self._launch("postgres", *options, "--fsync=off")
        self._database("postgres").rows("select")

    def stop(self, how=SHUTDOWN):
        self._process.send_signal(how)
        self._process.wait()

    @contextlib.contextmanager
    def away(self, how=SHUTDOWN):
        self.stop(how)
        try:
            yield
        finally:
            self.start()

    @property
    def pid(self):
        return self._process.pid

    def _database(self, name):
        address = f"test:{self._password}@127.0.0.1:{self._port}"
        return Database(f"postgresql://{address}/{name}?sslmode=disable")

    def _launch(self, program, *options):
        as_user = [sys.executable, "-IS", launcher.__file__, str(os.getpid()), str(self._user)]
        with open(self._folder / "log", "ab") as log:
            return subprocess.Popen(
                [*as_user, find_binaries().folder / program, "-D", "data", *options],
                cwd=self._folder,
                env={"LC_ALL": "C"},
                stdout=log,
                stderr=log,
            )


@contextlib.contextmanager
def tcp_server():
    folder = Path(tempfile.mkdtemp(prefix="loreleyd-pg-", dir="/tmp"))
    try:
        server = Server(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop(CRASH)
    finally:
        shutil.rmtree(folder)


@pytest.fixture(scope="session")
def server():
    skip_without_postgres()
    with tcp_server() as started:
        yield started
