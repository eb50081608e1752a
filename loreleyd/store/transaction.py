"""One transaction on one campaign. In every statement, `$1` is the campaign's id."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal, TypeVar
from uuid import UUID

import msgspec
from msgspec.structs import replace

from loreleyd.domain.campaign import CampaignState

if TYPE_CHECKING:
    from asyncpg import Record
    from asyncpg.pool import PoolConnectionProxy

T = TypeVar("T")

CHANNEL = "loreleyd"
# What every host hears when a transaction commits: that there are new events, that it must check
# its leases at once, or that a round of comparison can be begun.
Signal = Literal["changed", "revoked", "rounds"]


class Tx:
    def __init__(
        self, connection: "PoolConnectionProxy[Record]", campaign_id: int, row: "Record"
    ) -> None:
        self._connection = connection
        self._campaign_id = campaign_id
        self._loaded: str = row["state"]
        self._events: list[tuple[int, str, str]] = []
        self.state = msgspec.json.decode(self._loaded, type=CampaignState)
        self.now: datetime = row["now"]  # by the database's clock, once the lock was held
        self._signals: set[Signal] = set()

    async def execute(self, sql: str, *values: object) -> None:
        await self._connection.execute(sql, self._campaign_id, *values)

    async def value(self, sql: str, *values: object) -> Any:
        return await self._connection.fetchval(sql, self._campaign_id, *values)

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self._connection.fetch(sql, self._campaign_id, *values)]

    async def rows(self, shape: type[T], sql: str, *values: object) -> list[T]:
        rows = await self._connection.fetch(sql, self._campaign_id, *values)
        return [msgspec.convert(dict(row), shape) for row in rows]

    async def row(self, shape: type[T], sql: str, *values: object) -> T | None:
        return next(iter(await self.rows(shape, sql, *values)), None)

    async def identity(self) -> UUID:
        found = await self.value("select identity::text from campaigns where id = $1")
        return UUID(found)

    def update(self, **parts: object) -> None:
        """Replaces parts of the state, which is saved when the transaction commits."""
        self.state = replace(self.state, **parts)

    def emit(self, event: str, /, **data: object) -> None:
        self.update(last_event=self.state.last_event + 1)
        self._events.append((self.state.last_event, event, msgspec.json.encode(data).decode()))
        self.signal("changed")

    def signal(self, signal: Signal) -> None:
        self._signals.add(signal)

    async def save(self) -> None:
        state = msgspec.json.encode(self.state).decode()
        if self._signals:
            await self.execute(
                """
                with saved as (update campaigns set state = $2::text::json where id = $1),
                emitted as (
                    insert into events (campaign_id, id, type, data)
                    select $1, id, type, data::json
                    from unnest($3::bigint[], $4::text[], $5::text[]) as event (id, type, data)
                )
                select pg_notify($6, $7)
                """,
                state,
                *([event[column] for event in self._events] for column in range(3)),
                CHANNEL,
                " ".join([str(self._campaign_id), *self._signals]),
            )
        elif state != self._loaded:
            await self.execute("update campaigns set state = $2::text::json where id = $1", state)
