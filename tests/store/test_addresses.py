"""The database as people have it: behind PgBouncer, over TLS, and with libpq's options."""

import contextlib
import os
import shutil
import socket
import subprocess
import threading
from urllib.parse import parse_qs, urlsplit

import pytest

from loreleyd.domain.errors import CampaignError
from loreleyd.store import connections
from loreleyd.store.address import read_address
from loreleyd.store.connections import Connections
from loreleyd.store.probe import probe
from tests.support.campaigns import wait_until
from tests.support.subscription import certificates

pytestmark = pytest.mark.anyio


@pytest.fixture
def bouncer(tmp_path, dsn):
    """Starts PgBouncer in front of the test's database, with TLS, and gives the address."""
    url = urlsplit(dsn)
    certificates(tmp_path, ["localhost"])
    # It will not be root, so it runs as the server's user and reaches the socket by a descriptor.
    sockets = os.open(parse_qs(url.query)["host"][0], os.O_RDONLY)
    tmp_path.chmod(0o755)
    (tmp_path / "certificates/server.key").chmod(0o644)
    (tmp_path / "users").write_text('"loreleyd" "dummy-password"\n')

    def start(mode="session"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (tmp_path / "ini").write_text(
            f"[databases]\nours = host=/proc/self/fd/{sockets} dbname={url.path[1:]}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"pool_mode = {mode}\nauth_type = scram-sha-256\nauth_file = users\n"
            "client_tls_sslmode = allow\nclient_tls_key_file = certificates/server.key\n"
            "client_tls_cert_file = certificates/server.pem\n"
        )
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        process = subprocess.Popen(
            [program, "ini"], cwd=tmp_path, user=os.fstat(sockets).st_uid, pass_fds=[sockets]
        )
        stack.callback(process.wait)
        stack.callback(process.kill)
        wait_until(lambda: is_listening(port))
        return f"postgresql://loreleyd:dummy-password@localhost:{port}/ours"

    with contextlib.ExitStack() as stack:
        stack.callback(os.close, sockets)
        yield start


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_a_campaign_runs_through_pgbouncer(tmp_path, project, bouncer):
    options = "sslmode=verify-full&sslrootcert=system&channel_binding=require&connect_timeout=20"
    made = project(dsn=f"{bouncer()}?{options}")
    env = {"SSL_CERT_FILE": str(tmp_path / "certificates/authority.pem")}

    made.cli("doctor", env=env)
    made.cli("run", env=env)

    assert "loreleyd/test/best" in made.branches()


async def test_a_pooled_session_has_its_limits_and_knows_its_server_process(bouncer):
    async with Connections(bouncer()) as pool, pool.borrow() as connection:
        assert await connection.fetchval("show statement_timeout") == "30s"
        assert await connection.fetchval("select pg_backend_pid()") == connection.get_server_pid()


async def test_transaction_mode_is_refused(bouncer, monkeypatch):
    monkeypatch.setattr(connections, "_NOTICE_SECONDS", 0.5)
    with pytest.raises(CampaignError, match="pool_mode = session"):
        await probe(bouncer("transaction"))


async def test_a_certificate_is_checked_when_the_address_asks_for_it(
    tmp_path, bouncer, monkeypatch
):
    address, authority = bouncer(), tmp_path / "certificates/authority.pem"
    await probe(f"{address}?sslmode=require&channel_binding=prefer&keepalives=1")
    await probe(f"{address}?channel_binding=require&sslrootcert={authority}")
    with pytest.raises(CampaignError, match="certificate verify failed"):
        await probe(f"{address}?sslrootcert=system")
    with pytest.raises(CampaignError, match=r"certificate verify failed.*sslrootcert=FILE"):
        await probe(f"{address}?sslmode=require&channel_binding=require")

    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    await probe(f"{address}?sslrootcert=system")
    with pytest.raises(CampaignError, match="mismatch"):
        await probe(f"{address.replace('localhost', '127.0.0.1')}?sslrootcert=system")


async def test_a_server_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr("loreleyd.store.address.CONNECT_SECONDS", threading.TIMEOUT_MAX)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"postgresql://u@127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=1"
        with pytest.raises(CampaignError, match="cannot open the database"):
            await probe(address)


@pytest.mark.parametrize("option", ["connect_timeout=soon", "channel_binding=yes"])
def test_a_bad_option_is_named(option):
    with pytest.raises(CampaignError, match=option.partition("=")[0]):
        read_address(f"postgresql://u@localhost/db?{option}")


async def test_doctor_finds_a_newer_schema(dsn):
    async with Connections(dsn) as pool, pool.borrow() as connection:
        await connection.execute("create table migrations as select 99 as number")
    with pytest.raises(CampaignError, match="has schema 99"):
        await probe(dsn)
