"""The ledger as the choice of finalists reads it."""

from loreleyd.rules.search.finalists import Contender
from loreleyd.store.transaction import Tx


async def everyone(tx: Tx) -> list[Contender]:
    """Oldest first. Only active candidates that have been offered a cell keep their scores."""
    return await tx.rows(
        Contender,
        """
        select commit, tree, parent, donor, case
            when lifecycle = 'active' and archive_status in ('member', 'rejected', 'superseded')
            then scores end as scores
        from candidates join cards using (campaign_id, commit)
        where campaign_id = $1 order by number
        """,
    )
