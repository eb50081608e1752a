"""A host's connections to PostgreSQL: a small pool, and one that listens and checks the line."""

import contextlib
import secrets
import weakref
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING, Any

import anyio
import asyncpg
import msgspec

from loreleyd.domain.errors import CampaignError
from loreleyd.postgres.binaries import OLDEST_MAJOR
from loreleyd.store.address import CONNECT_SECONDS, read_address
from loreleyd.store.transaction import CHANNEL

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

# Set once connected, since PgBouncer turns away a client that asks for them as it connects.
# A host that freezes while it holds the campaign's lock must not stop the others.
_SESSION = """
    set statement_timeout = '30s';
    set idle_in_transaction_session_timeout = '10s';
    set jit = off
"""
_NOTICE_SECONDS = 5


class _Connection(asyncpg.Connection):
    server_pid = 0

    def get_server_pid(self) -> int:
        """A pooler makes up the number that it gives in the handshake."""
        return self.server_pid


class Connections:
    def __init__(self, dsn: str) -> None:
        self.address = read_address(dsn)
        self._options: dict[str, Any] = {
            "dsn": self.address.dsn,
            "timeout": self.address.timeout,
            "ssl": self.address.tls,
            "server_settings": {"application_name": "loreleyd"},
        }
        self._pooled: weakref.WeakSet[asyncpg.Connection[asyncpg.Record]] = weakref.WeakSet()
        self._pool = asyncpg.create_pool(
            **self._options,
            min_size=0,
            max_size=4,
            connection_class=_Connection,
            init=self._prepare,
            reset=_keep_session,
        )

    async def __aenter__(self) -> "Connections":
        await self._pool
        return self

    async def __aexit__(self, *_: object) -> None:
        self._pool.terminate()

    @contextlib.asynccontextmanager
    async def borrow(self) -> AsyncIterator["PoolConnectionProxy[asyncpg.Record]"]:
        async with self._pool.acquire() as connection:
            try:
                yield connection
            except anyio.get_cancelled_exc_class():
                # The pool would wait for a silent server to confirm the cancellation.
                with contextlib.suppress(asyncpg.InterfaceError):
                    connection.terminate()
                raise

    async def check(self) -> None:
        """Raises CampaignError if this server, or the way to it, cannot hold a campaign."""
        async with self._alone() as first:
            if (major := first.get_server_version().major) < OLDEST_MAJOR:
                raise CampaignError(
                    f"the server is PostgreSQL {major}; {OLDEST_MAJOR} or later is needed"
                )
            is_pooled = await first.fetchval("select pg_backend_pid()") != first.get_server_pid()
            if is_pooled and not await self._can_listen(first):
                raise CampaignError(
                    "the database is behind a pooler that passes on no notifications. Put it in "
                    "session mode (pool_mode = session in PgBouncer), or connect past it"
                )

    async def listen(self, hear: Callable[[str | None], None], pulse_seconds: float) -> None:
        """Hands `hear` each notification, until the connection ends. None: some were missed."""
        connection = await asyncpg.connect(**self._options)
        lost = anyio.Event()
        try:
            connection.add_termination_listener(lambda _: lost.set())
            with anyio.fail_after(CONNECT_SECONDS):
                await connection.add_listener(CHANNEL, lambda *notice: hear(str(notice[-1])))
            hear(None)
            while not lost.is_set():
                with anyio.move_on_after(pulse_seconds):
                    await lost.wait()
                with anyio.fail_after(pulse_seconds):
                    await connection.execute("select")
        except TimeoutError:
            # A failover or a firewall cuts every connection without a word, not this one alone.
            for pooled in list(self._pooled):
                pooled.terminate()
            raise
        finally:
            connection.terminate()

    @contextlib.asynccontextmanager
    async def _alone(self) -> AsyncIterator["asyncpg.Connection[asyncpg.Record]"]:
        """It prepares no statement, which a pooler in transaction mode would leave to others."""
        connection = await asyncpg.connect(
            **self._options, statement_cache_size=0, command_timeout=CONNECT_SECONDS
        )
        try:
            yield connection
        finally:
            connection.terminate()

    async def _can_listen(self, listener: "asyncpg.Connection[asyncpg.Record]") -> bool:
        channel, heard = f"loreleyd_check_{secrets.token_hex(8)}", anyio.Event()
        await listener.add_listener(channel, lambda *_: heard.set())
        async with self._alone() as sender:
            await sender.execute(f"notify {channel}")
            with anyio.move_on_after(_NOTICE_SECONDS):
                await heard.wait()
        return heard.is_set()

    async def _prepare(self, connection: Any) -> None:
        self._pooled.add(connection)
        with anyio.fail_after(CONNECT_SECONDS):
            await connection.execute(_SESSION)
            connection.server_pid = await connection.fetchval("select pg_backend_pid()")
        await connection.set_type_codec(
            "json",
            schema="pg_catalog",
            format="binary",
            encoder=msgspec.json.encode,
            decoder=msgspec.json.decode,
        )


async def _keep_session(_: "asyncpg.Connection[asyncpg.Record]") -> None:
    """Nothing here changes a session, so the round trip that resets one is saved."""
