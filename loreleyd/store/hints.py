"""The operator's advice to the agents."""

from loreleyd.store.transaction import Tx
from loreleyd.views import Hint


async def all_given(tx: Tx) -> list[Hint]:
    sql = "select text, created_at from hints where campaign_id = $1 order by id"
    return await tx.rows(Hint, sql)


async def add(tx: Tx, text: str) -> None:
    await tx.execute("insert into hints (campaign_id, text) values ($1, $2)", text)


async def clear(tx: Tx) -> None:
    await tx.execute("delete from hints where campaign_id = $1")
