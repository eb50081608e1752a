"""What `pause` and `resume` do."""

from loreleyd.campaign import health, spending
from loreleyd.store.transaction import Tx


async def pause(tx: Tx) -> None:
    if not tx.state.health.paused:
        health.set_paused(tx, True)
        tx.emit("paused")


async def resume(tx: Tx) -> None:
    if tx.state.health.paused and not _has_given_up(tx):
        tx.emit("resumed")
    health.set_paused(tx, False)
    await resume_spending(tx)


async def resume_spending(tx: Tx) -> None:
    """Lets a campaign that has halted, and each agent that was set aside, try again."""
    if _has_given_up(tx):
        health.lift_halt(tx)
        spending.forget_trouble(tx)
        tx.emit("resumed")


def _has_given_up(tx: Tx) -> bool:
    providers = tx.state.budget.providers.values()
    return bool(tx.state.health.halt) or any(each.set_aside for each in providers)
