"""Every proposal that has been made. The branches are those of the latest."""

from loreleyd.domain.proposal import Proposal
from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx


class _Row(Value):
    document: Proposal


async def add(tx: Tx, proposal: Proposal) -> None:
    await tx.execute("insert into proposals (campaign_id, document) values ($1, $2)", proposal)


async def latest(tx: Tx, most: int | None = None) -> list[Proposal]:
    """The newest first."""
    sql = "select document from proposals where campaign_id = $1 order by id desc limit $2"
    return [row.document for row in await tx.rows(_Row, sql, most)]
