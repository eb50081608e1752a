"""One transaction on one campaign. In every statement, `$1` is the campaign's id."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from loreleyd.store.state import State

if TYPE_CHECKING:
    from asyncpg import Record
    from asyncpg.pool import PoolConnectionProxy

T = TypeVar("T")

CHANNEL = "loreleyd"


class Tx:
    def __init__(
        self, connection: "PoolConnectionProxy[Record]", campaign_id: int, row: "Record"
    ) -> None:
        self._connection = connection
        self._campaign_id = campaign_id
        self._loaded: str = row["state"]
        self._events: list[tuple[int, str, str]] = []
        self.state = msgspec.json.decode(self._loaded, type=State)
        self.now: datetime = row["now"]  # by the database's clock, once the lock was held
        self.revoked_a_lease = False  # set it, and every host checks its leases at once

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

    def emit(self, event: str, /, **data: object) -> None:
        """Records an event, and wakes every host when the transaction commits."""
        self.state.last_event += 1
        self._events.append((self.state.last_event, event, msgspec.json.encode(data).decode()))

    async def save(self) -> None:
        state = msgspec.json.encode(self.state).decode()
        if self._events:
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
                *zip(*self._events, strict=True),
                CHANNEL,
                f"{self._campaign_id} {'revoked' if self.revoked_a_lease else 'changed'}",
            )
        elif state != self._loaded:
            await self.execute("update campaigns set state = $2::text::json where id = $1", state)
