"""Tries a database without changing it, over the connections that a campaign would have."""

from typing import Any

from loreleyd.domain.errors import CampaignError
from loreleyd.store.connections import Connections
from loreleyd.store.database import Database
from loreleyd.store.migrate import refuse_newer


async def probe(dsn: str) -> int:
    """Returns the server's major version. Raises if a campaign could not be kept there."""
    async with Connections(dsn) as connections:
        database = Database(connections, patient=False)
        await database.check()
        return await database.examine(_examine)


async def _examine(connection: Any) -> int:
    may_create = await connection.fetchval(
        "select has_schema_privilege(current_schema(), 'create')"
        " and not current_setting('transaction_read_only')::boolean"
    )
    if not may_create:
        raise CampaignError("the database's user may not create tables; make it the owner")
    if await connection.fetchval("select to_regclass('migrations') is not null"):
        await refuse_newer(connection)
    return int(connection.get_server_version().major)
