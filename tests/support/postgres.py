"""Fixtures: one PostgreSQL cluster for the whole run, and an empty database on it for each test."""

import shutil
import tempfile
import uuid
from pathlib import Path

import anyio.from_thread
import asyncpg
import pytest

from loreleyd.domain.errors import CampaignError
from loreleyd.postgres.binaries import find_binaries
from loreleyd.postgres.cluster import private_cluster, socket_folder


def skip_without_postgres():
    try:
        find_binaries()
    except CampaignError as error:
        pytest.skip(str(error))


class Postgres:
    """Callable from any thread, with or without an event loop."""

    def __init__(self, portal, sockets):
        self._portal = portal
        self._sockets = sockets

    def dsn(self, database="postgres"):
        # The folder's real path, which also works for a daemon in another namespace.
        return f"postgresql://loreleyd@/{database}?host={self._sockets}&port=5432"

    def execute(self, *statements):
        self._portal.call(self._execute, statements)

    async def _execute(self, statements):
        connection = await asyncpg.connect(self.dsn())
        try:
            for statement in statements:
                await connection.execute(statement)
        finally:
            await connection.close()


@pytest.fixture(scope="session")
def postgres():
    skip_without_postgres()
    folder = Path(tempfile.mkdtemp(prefix="loreleyd-pg-", dir="/tmp"))  # short enough for a socket
    try:
        with (
            anyio.from_thread.start_blocking_portal() as portal,
            portal.wrap_async_context_manager(private_cluster(folder)),
        ):
            cluster = Postgres(portal, socket_folder(folder))
            # Nothing here has to survive a power cut, and each dropped database costs a checkpoint.
            cluster.execute("ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
            yield cluster
    finally:
        shutil.rmtree(folder)


@pytest.fixture
def dsn(postgres):
    name = f"test_{uuid.uuid4().hex}"
    postgres.execute(f"CREATE DATABASE {name}")
    yield postgres.dsn(name)
    postgres.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
