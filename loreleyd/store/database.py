"""The connection pool, and transactions that outlast a cancellation and an outage.

A write holds the campaign's row lock, so it is right whatever other hosts do. After an outage it
runs again, perhaps having already committed: what the actors write is safe to repeat.
"""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

import anyio
import anyio.lowlevel
import asyncpg
import msgspec
import structlog

from loreleyd.errors import CampaignError
from loreleyd.sanitize import redact
from loreleyd.store.migrate import migrate
from loreleyd.store.state import State
from loreleyd.store.transaction import CHANNEL, Tx
from loreleyd.wakeup import Wakeup

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()

TRANSACTION_SECONDS = 60
OUTAGES = (
    OSError,  # with TimeoutError
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.PostgresSystemError,
    asyncpg.TransactionRollbackError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.ReadOnlySQLTransactionError,
    # A server that turns new connections away while its database is maintained or restored.
    asyncpg.ObjectNotInPrerequisiteStateError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
)
_SESSION = {
    "application_name": "loreleyd",
    "statement_timeout": "30s",
    # A host that freezes while it holds the campaign's lock must not stop the others.
    "idle_in_transaction_session_timeout": "10s",
    "jit": "off",
}


class DatabaseUnavailable(CampaignError):
    pass


class Store:
    """One campaign's view of the database."""

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", dsn: str, campaign_id: int) -> None:
        self._pool = pool
        self._dsn = dsn
        self._campaign_id = campaign_id
        self.changed = Wakeup()  # these two ring while `listen` runs
        self.revoked = Wakeup()
        self.outage: str | None = None

    async def write(
        self, work: Callable[Concatenate[Tx, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Holds the lock, saves `tx.state` and its events, and waits out an outage."""
        return await self._insist(lambda tx: work(tx, *args, **kwargs), locked=True)

    async def unlocked(
        self, work: Callable[Concatenate[Tx, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For reads, and writes that no other host contends for. Waits out an outage."""
        return await self._insist(lambda tx: work(tx, *args, **kwargs), locked=False)

    async def once(self, work: Callable[[Tx], Awaitable[T]], *, locked: bool) -> T:
        """Raises `DatabaseUnavailable` rather than wait: for a request that someone waits on."""
        # Cancelling inside a transaction would leave it unknown whether it committed.
        await anyio.lowlevel.checkpoint()
        try:
            with anyio.fail_after(TRANSACTION_SECONDS, shield=True):
                result = await self._transact(work, locked)
        except OUTAGES as error:
            if isinstance(error, ValueError):  # asyncpg's complaint about an argument: a bug
                raise
            if self.outage is None:
                log.warning("database unavailable", error=_describe(error))
            self.outage = f"the database is unavailable: {_describe(error)}"
            raise DatabaseUnavailable(self.outage) from error
        if self.outage is not None:
            log.info("database available again")
            self.outage = None
        return result

    async def listen(self) -> None:
        """Rings `changed` and `revoked` for every host's transactions, until cancelled."""
        while True:
            with contextlib.suppress(*OUTAGES):
                await self._listen_until_lost()
            await anyio.sleep(0.5)

    async def _insist(self, work: Callable[[Tx], Awaitable[T]], *, locked: bool) -> T:
        pause = 0.05
        while True:
            with contextlib.suppress(DatabaseUnavailable):
                return await self.once(work, locked=locked)
            await anyio.sleep(pause)
            pause = min(2 * pause, 2.0)

    async def _transact(self, work: Callable[[Tx], Awaitable[T]], locked: bool) -> T:
        # Not a plain FOR UPDATE, which would block every insert that refers to the campaign.
        lock = "for no key update" if locked else ""
        async with self._pool.acquire() as connection, connection.transaction():
            row = await connection.fetchrow(
                "select state::text, clock_timestamp() as now"
                f" from (select state from campaigns where id = $1 {lock}) as campaign",
                self._campaign_id,
            )
            assert row is not None
            tx = Tx(connection, self._campaign_id, row)
            result = await work(tx)
            if locked:
                await tx.save()
            return result

    async def _listen_until_lost(self) -> None:
        connection = await asyncpg.connect(self._dsn, timeout=10, server_settings=_SESSION)
        lost = anyio.Event()
        try:
            connection.add_termination_listener(lambda _: lost.set())
            await connection.add_listener(CHANNEL, self._hear)
            self._hear(None, 0, CHANNEL, f"{self._campaign_id} revoked")  # for whatever was missed
            await lost.wait()
        finally:
            connection.terminate()

    def _hear(self, _connection: object, _pid: int, _channel: str, payload: object) -> None:
        campaign_id, _, what = str(payload).partition(" ")
        if campaign_id == str(self._campaign_id):
            self.changed.ring()
            if what == "revoked":
                self.revoked.ring()


class Database:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", dsn: str) -> None:
        self._pool = pool
        self._dsn = dsn

    async def find(self, name: str) -> Store | None:
        found = await self._pool.fetchval("select id from campaigns where name = $1", name)
        return None if found is None else Store(self._pool, self._dsn, found)

    async def create(self, state: State) -> Store:
        """If another host has just created the campaign, its state stands."""
        campaign_id = await self._pool.fetchval(
            """
            insert into campaigns (name, state) values ($1, $2)
            on conflict (name) do update set name = excluded.name returning id
            """,
            state.name,
            state,
        )
        return Store(self._pool, self._dsn, campaign_id)


@contextlib.asynccontextmanager
async def open_database(dsn: str) -> AsyncIterator[Database]:
    pool = asyncpg.create_pool(
        dsn,
        min_size=1,
        max_size=4,
        timeout=10,
        server_settings=_SESSION,
        init=_set_codecs,
        reset=_keep_session,
    )
    try:
        try:
            await pool
            async with pool.acquire() as connection:
                await migrate(connection)
        except (*OUTAGES, asyncpg.PostgresError, ValueError) as error:
            raise DatabaseUnavailable(f"cannot open the database: {_describe(error)}") from error
        yield Database(pool, dsn)
    finally:
        with contextlib.suppress(asyncpg.InterfaceError):  # a pool that never opened
            pool.terminate()


async def _set_codecs(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    await connection.set_type_codec(
        "json",
        schema="pg_catalog",
        format="binary",
        encoder=msgspec.json.encode,
        decoder=msgspec.json.decode,
    )


async def _keep_session(_: "asyncpg.Connection[asyncpg.Record]") -> None:
    """Nothing here changes a session, so the round trip that resets one is saved."""


def _describe(error: Exception) -> str:
    return redact(str(error) or type(error).__name__)
