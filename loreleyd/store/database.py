"""Transactions that outlast a cancellation and an outage.

A write holds the campaign's row lock, so it is right whatever other hosts do. After an outage it
runs again, perhaps having already committed: what the actors write is safe to repeat.
"""

import contextlib
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

import anyio
import anyio.lowlevel
import asyncpg
import structlog

from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.errors import CampaignError
from loreleyd.store.connections import Connections
from loreleyd.store.migrate import migrate
from loreleyd.store.transaction import Tx
from loreleyd.system.waits import waiting
from loreleyd.system.wakeup import Wakeup
from loreleyd.text.sanitize import redact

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
# At the start, these are more likely a mistake in the address than an outage.
_MISTAKES = (
    ValueError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
)


class DatabaseUnavailable(CampaignError):
    pass


class Store:
    """One campaign's view of the database."""

    def __init__(self, connections: Connections, campaign_id: int) -> None:
        self._connections = connections
        self._campaign_id = campaign_id
        # Writes queue here and not in the server, where they would use up the pool, and where a
        # host that froze would be handed the campaign's lock again and again.
        self._turn = anyio.Lock(fast_acquire=True)
        self._writer: int | None = None  # the server process of the write in progress
        self.changed = Wakeup()  # these three ring while `listen` runs
        self.revoked = Wakeup()
        self.rounds = Wakeup()
        self.outage: str | None = None

    async def write(
        self, work: Callable[Concatenate[Tx, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Holds the lock, saves `tx.state` and its events, and waits out an outage."""
        return await self._insist(lambda tx: work(tx, *args, **kwargs), locked=True)

    async def unlocked(
        self, work: Callable[Concatenate[Tx, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For reads, and lone writes that no host contends for: each statement commits itself."""
        return await self._insist(lambda tx: work(tx, *args, **kwargs), locked=False)

    async def state(self) -> CampaignState:
        async def read(tx: Tx) -> CampaignState:
            return tx.state

        return await self.unlocked(read)

    async def wait_until(self, holds: Callable[[CampaignState], bool]) -> CampaignState:
        """Needs `listen` to be running."""
        while True:
            changed = self.changed.next()
            if holds(state := await self.state()):
                return state
            await changed.wait()
            await anyio.sleep(0.05)  # a job brings a burst of changes

    async def once(self, work: Callable[[Tx], Awaitable[T]], *, locked: bool) -> T:
        """Raises `DatabaseUnavailable` rather than wait: for a request that someone waits on."""
        # Cancelling inside a transaction would leave it unknown whether it committed.
        await anyio.lowlevel.checkpoint()
        try:
            with anyio.fail_after(TRANSACTION_SECONDS):
                async with self._turn if locked else contextlib.nullcontext():
                    with anyio.fail_after(TRANSACTION_SECONDS, shield=True):
                        result = await self._transact(work, locked)
        except OUTAGES as error:
            # asyncpg's complaint about an argument is a bug, but a bad certificate is an outage.
            if isinstance(error, ValueError) and not isinstance(error, OSError):
                raise
            if self.outage is None:
                log.warning("database unavailable", error=_describe(error))
            self.outage = f"the database is unavailable: {_describe(error)}"
            raise DatabaseUnavailable(self.outage) from error
        if self.outage is not None:
            log.info("database available again")
            self.outage = None
        return result

    async def listen(self, pulse_seconds: float = 5) -> None:
        """Passes on the signals of every host's transactions, until cancelled."""
        while True:
            with contextlib.suppress(*OUTAGES):
                await self._connections.listen(self._hear, pulse_seconds)
            await anyio.sleep(0.5)

    async def unblock(self, silent_seconds: float) -> None:
        """Ends the session of a host that fell silent with a lock for which this one waits.

        The server's own timeout misses a client that stopped in the middle of a statement.
        """
        sql = """
            select pg_terminate_backend(pid) from pg_stat_activity
            where pid = any(pg_blocking_pids($1)) and wait_event_type = 'Client'
                and application_name = 'loreleyd' and usename = current_user
                and state_change < now() - make_interval(secs => $2)
        """
        if self._writer is None:
            return
        with (
            anyio.move_on_after(TRANSACTION_SECONDS),
            contextlib.suppress(*OUTAGES, asyncpg.InsufficientPrivilegeError),
        ):
            async with self._connections.borrow() as connection:
                if await connection.fetchval(sql, self._writer, silent_seconds):
                    log.warning("ended the session of a silent host that held the campaign's lock")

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
        async with (
            self._connections.borrow() as connection,
            connection.transaction() if locked else contextlib.nullcontext(),
        ):
            if locked:
                self._writer = connection.get_server_pid()
            try:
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
            finally:
                if locked:
                    self._writer = None

    def _hear(self, payload: str | None) -> None:
        """With no payload some were missed, and any of them may have been sent."""
        wakeups = {"changed": self.changed, "revoked": self.revoked, "rounds": self.rounds}
        campaign_id, *signals = payload.split() if payload else (str(self._campaign_id), *wakeups)
        if campaign_id == str(self._campaign_id):
            for signal in wakeups.keys() & signals:
                wakeups[signal].ring()


class Database:
    """If it is `patient`, it waits for a server that is away."""

    def __init__(self, connections: Connections, *, patient: bool) -> None:
        self._connections = connections
        self._patient = patient

    async def check(self) -> None:
        await self._until_open(self._connections.check)

    async def migrate(self) -> None:
        await self._open(migrate)

    async def examine(self, look: Callable[[Any], Awaitable[T]]) -> T:
        return await self._open(look)

    async def find(self, name: str) -> Store | None:
        sql = "select id from campaigns where name = $1"
        found = await self._open(lambda connection: connection.fetchval(sql, name))
        return None if found is None else Store(self._connections, found)

    async def create(self, state: CampaignState) -> Store:
        """If another host has just created the campaign, its state stands."""
        sql = """
            with campaign as (
                insert into campaigns (name, state) values ($1, $2)
                on conflict (name) do update set name = excluded.name returning id
            ), epoch as (
                insert into epochs (campaign_id, number) select id, 1 from campaign
                on conflict do nothing
            )
            select id from campaign
        """
        made = await self._open(lambda connection: connection.fetchval(sql, state.name, state))
        return Store(self._connections, made)

    async def _open(self, step: Callable[[Any], Awaitable[T]]) -> T:
        async def on_a_connection() -> T:
            async with self._connections.borrow() as connection:
                return await step(connection)

        return await self._until_open(on_a_connection)

    async def _until_open(self, step: Callable[[], Awaitable[T]]) -> T:
        has_told = False
        while True:
            try:
                with waiting("connecting to the database"):
                    return await step()
            except (*OUTAGES, asyncpg.PostgresError, ValueError) as error:
                why, advice = _describe(error), self._connections.address.on_bad_certificate
                if advice and isinstance(error, ssl.SSLCertVerificationError):
                    why = f"{why}. {advice}"
                may_pass = isinstance(error, OUTAGES) and not isinstance(error, _MISTAKES)
                if not (self._patient and may_pass):
                    raise DatabaseUnavailable(f"cannot open the database: {why}") from error
            if not has_told:
                log.warning("waiting for the database", error=why)
                has_told = True
            await anyio.sleep(0.5)


@contextlib.asynccontextmanager
async def open_database(dsn: str, *, patient: bool = False) -> AsyncIterator[Database]:
    async with Connections(dsn) as connections:
        database = Database(connections, patient=patient)
        await database.check()
        await database.migrate()
        yield database


def _describe(error: BaseException) -> str:
    # A rollback that finds the connection closed hides why it was closed.
    if isinstance(error, asyncpg.InterfaceError) and isinstance(error.__context__, OUTAGES):
        return _describe(error.__context__)
    unexplained = "it did not answer in time" if isinstance(error, TimeoutError) else None
    return redact(str(error) or unexplained or type(error).__name__)
