"""The leader, the verdict, and the two branches that show them. Writes the campaign's standing."""

from collections.abc import Collection

from msgspec.structs import replace

from loreleyd.domain.campaign import Headline, Standing
from loreleyd.domain.verification import Verification
from loreleyd.store import candidates, refs
from loreleyd.store.transaction import Tx


async def set_leader(tx: Tx, leader: str | None, offered: int) -> None:
    has_changed, branch = leader != tx.state.leader, tx.state.branch("best")
    _update(tx, leader=leader, offered=offered)
    # The root is the user's own commit. It gets the branch only when it takes it from another.
    if not has_changed or (leader == tx.state.root and not await refs.wanted(tx, branch)):
        return
    await refs.want(tx, branch, leader)
    best = await candidates.get(tx, leader)
    metrics, estimates = (best.metrics, best.estimates) if best else ({}, {})
    tx.emit("best_changed", commit=leader, metrics=metrics, estimates=estimates)


def set_headline(tx: Tx, headline: Headline | None) -> None:
    _update(tx, headline=headline)


def mark_verified(tx: Tx, candidates_so_far: int) -> None:
    """Until there are more candidates than that, no verification is due."""
    _update(tx, verified_at=candidates_so_far)


async def set_verification(tx: Tx, result: Verification | None) -> None:
    _update(tx, verification=result, withdrawn=None)
    is_proven = result is not None and result.verdict == "improved"
    await refs.want(
        tx, tx.state.branch("verified"), result.commit if result and is_proven else None
    )


async def withdraw_verdict_on(tx: Tx, commits: Collection[str]) -> None:
    result = tx.state.standing.verification
    if result and result.commit in commits:
        await set_verification(tx, None)
        _update(tx, withdrawn=result, verified_at=0)


async def restore_verdict_on(tx: Tx, commits: Collection[str]) -> None:
    """Unless a later verification has replaced it. Then another one is due."""
    result = tx.state.standing.withdrawn
    if result and result.commit in commits:
        await set_verification(tx, result)
    elif tx.state.standing.verification:
        mark_verified(tx, 0)


async def start_afresh(tx: Tx) -> None:
    """`best` stays where it is until there is a new leader."""
    if tx.state.standing.verification:
        await set_verification(tx, None)
    tx.update(standing=Standing())


def _update(tx: Tx, **fields: object) -> None:
    tx.update(standing=replace(tx.state.standing, **fields))
