"""Applies the numbered migrations, under a lock. A newer schema is refused untouched."""

from pathlib import Path
from typing import TYPE_CHECKING

from loreleyd.domain.errors import CampaignError

if TYPE_CHECKING:
    from asyncpg import Record
    from asyncpg.pool import PoolConnectionProxy

MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK = int.from_bytes(b"loreleyd")


async def migrate(connection: "PoolConnectionProxy[Record]", folder: Path = MIGRATIONS) -> None:
    files = sorted(folder.glob("*.sql"))
    async with connection.transaction():
        await connection.execute("set local statement_timeout = 0")
        await connection.execute("select pg_advisory_xact_lock($1)", _LOCK)
        await connection.execute(
            "create table if not exists migrations"
            " (number integer primary key, applied_at timestamptz not null default now())"
        )
        applied = await refuse_newer(connection, folder)
        for number, file in enumerate(files[applied:], start=applied + 1):
            await connection.execute(file.read_text(encoding="utf-8"))
            await connection.execute("insert into migrations (number) values ($1)", number)


async def refuse_newer(connection: "PoolConnectionProxy[Record]", folder: Path = MIGRATIONS) -> int:
    """Returns the number of the last migration that was applied."""
    applied: int = await connection.fetchval("select coalesce(max(number), 0) from migrations")
    if applied > (known := len(list(folder.glob("*.sql")))):
        raise CampaignError(
            f"the database has schema {applied}, but this loreleyd knows only up to {known};"
            " upgrade loreleyd"
        )
    return applied
