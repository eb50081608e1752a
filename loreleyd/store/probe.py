"""Tries a database without changing it."""

import asyncpg

from loreleyd.domain.errors import CampaignError
from loreleyd.postgres.binaries import OLDEST_MAJOR
from loreleyd.store.database import OUTAGES
from loreleyd.text.sanitize import redact


async def probe(dsn: str) -> int:
    """Returns the server's major version. Raises if a campaign could not be kept there."""
    try:
        connection = await asyncpg.connect(dsn, timeout=10, command_timeout=10)
        try:
            major = connection.get_server_version().major
            may_create = await connection.fetchval(
                "select has_schema_privilege(current_schema(), 'create')"
                " and not current_setting('transaction_read_only')::boolean"
            )
        finally:
            connection.terminate()
    except (*OUTAGES, asyncpg.PostgresError, ValueError) as error:
        cause = redact(str(error) or type(error).__name__)
        raise CampaignError(f"the database cannot be opened: {cause}") from error
    if major < OLDEST_MAJOR:
        raise CampaignError(f"the server is PostgreSQL {major}; {OLDEST_MAJOR} or later is needed")
    if not may_create:
        raise CampaignError("the database's user may not create tables; make it the owner")
    return major
