"""A host's connections to PostgreSQL: a small pool, and one that listens and checks the line."""

import contextlib
import weakref
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

import anyio
import asyncpg
import msgspec

from loreleyd.store.transaction import CHANNEL

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

_CONNECT_SECONDS = 10
_SESSION = {
    "application_name": "loreleyd",
    "statement_timeout": "30s",
    # A host that freezes while it holds the campaign's lock must not stop the others.
    "idle_in_transaction_session_timeout": "10s",
    "jit": "off",
}


class Connections:
    def __init__(self, dsn: str) -> None:
        self._dsn = dsn
        self._pooled: weakref.WeakSet[asyncpg.Connection[asyncpg.Record]] = weakref.WeakSet()
        self._pool = asyncpg.create_pool(
            dsn,
            min_size=0,
            max_size=4,
            timeout=_CONNECT_SECONDS,
            server_settings=_SESSION,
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

    async def listen(self, hear: Callable[[str | None], None], pulse_seconds: float) -> None:
        """Hands `hear` each notification, until the connection ends. None: some were missed."""
        connection = await asyncpg.connect(
            self._dsn, timeout=_CONNECT_SECONDS, server_settings=_SESSION
        )
        lost = anyio.Event()
        try:
            connection.add_termination_listener(lambda _: lost.set())
            with anyio.fail_after(_CONNECT_SECONDS):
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

    async def _prepare(self, connection: "asyncpg.Connection[asyncpg.Record]") -> None:
        self._pooled.add(connection)
        await connection.set_type_codec(
            "json",
            schema="pg_catalog",
            format="binary",
            encoder=msgspec.json.encode,
            decoder=msgspec.json.decode,
        )


async def _keep_session(_: "asyncpg.Connection[asyncpg.Record]") -> None:
    """Nothing here changes a session, so the round trip that resets one is saved."""
