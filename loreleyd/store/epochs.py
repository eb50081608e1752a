"""The epochs' rows. What the present one consists of is in the campaign's state."""

from loreleyd.store.transaction import Tx


async def begin_next(tx: Tx) -> None:
    """Keeps the state as the record of the epoch that ends."""
    number = tx.state.epoch.number
    await tx.execute(
        "update epochs set ending = $3 where campaign_id = $1 and number = $2", number, tx.state
    )
    await tx.execute("insert into epochs (campaign_id, number) values ($1, $2)", number + 1)


async def roots(tx: Tx) -> list[str]:
    """Of every epoch so far."""
    sql = "select ending #>> '{epoch,root}' from epochs where campaign_id = $1 order by number"
    return list(dict.fromkeys(root or tx.state.root for root in await tx.column(sql)))
