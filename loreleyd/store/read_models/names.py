"""The jobs and commits that go by a name. Two are enough to tell that it is ambiguous."""

from uuid import UUID

from loreleyd.store.transaction import Tx


async def jobs_beginning(tx: Tx, digits: str) -> list[UUID]:
    return await tx.column(
        "select id from jobs where campaign_id = $1 and id between $2 and $3 and listed limit 2",
        UUID(digits.ljust(32, "0")),
        UUID(digits.ljust(32, "f")),
    )


async def commits_beginning(tx: Tx, digits: str) -> list[str]:
    sql = "select commit from candidates where campaign_id = $1 and commit ^@ $2 limit 2"
    return await tx.column(sql, digits)
