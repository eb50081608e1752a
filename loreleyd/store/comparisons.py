"""The present epoch's side-by-side comparisons."""

from collections.abc import Collection

from loreleyd.domain.comparison import Comparison, Reason
from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx

# A verification runs its own rounds. All other comparisons wait for a free lane.
_WAITING = "is_open and reason <> 'verify'"


class _Row(Value):
    document: Comparison


async def save(tx: Tx, comparison: Comparison) -> None:
    await tx.execute(
        """
        insert into comparisons (campaign_id, epoch, commit, reason, evaluator, against, is_open,
            document)
        values ($1, $2, $3, $4, $5, $6, $7, $8)
        on conflict (campaign_id, epoch, commit, reason, evaluator) do update
            set against = $6, is_open = $7, document = $8,
                measured_at = case when $9 then clock_timestamp() end
        """,
        tx.state.epoch.number,
        comparison.commit,
        comparison.reason,
        comparison.evaluator,
        comparison.against,
        comparison.is_open,
        comparison,
        bool(comparison.rounds),
    )


async def get(tx: Tx, commit: str, reason: Reason, evaluator: str = "") -> Comparison | None:
    where = "commit = $3 and reason = $4 and evaluator = $5"
    return next(iter(await _select(tx, where, commit, reason, evaluator)), None)


async def waiting(tx: Tx) -> list[Comparison]:
    """Oldest first."""
    return await _select(tx, f"{_WAITING} order by opened_at")


async def count_waiting(tx: Tx) -> int:
    sql = f"select count(*) from comparisons where campaign_id = $1 and epoch = $2 and {_WAITING}"
    return int(await tx.value(sql, tx.state.epoch.number))


async def count(tx: Tx, reason: Reason) -> int:
    sql = "select count(*) from comparisons where campaign_id = $1 and epoch = $2 and reason = $3"
    return int(await tx.value(sql, tx.state.epoch.number, reason))


async def latest(tx: Tx, reasons: Collection[Reason], most: int) -> list[Comparison]:
    """Those that have had a round, the most recent first."""
    where = "reason = any($3) and measured_at is not null order by measured_at desc limit $4"
    return await _select(tx, where, list(reasons), most)


async def closed_changes_to(tx: Tx, base: str) -> list[Comparison]:
    return await _select(tx, "against = $3 and reason = 'change' and not is_open", base)


async def drop_open(tx: Tx, reason: Reason) -> None:
    sql = (
        "delete from comparisons where campaign_id = $1 and epoch = $2 and reason = $3 and is_open"
    )
    await tx.execute(sql, tx.state.epoch.number, reason)


async def _select(tx: Tx, where: str, *values: object) -> list[Comparison]:
    sql = f"select document from comparisons where campaign_id = $1 and epoch = $2 and {where}"
    return [row.document for row in await tx.rows(_Row, sql, tx.state.epoch.number, *values)]
