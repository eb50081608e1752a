"""Measures each new leader against the root, so that the gain shown owes nothing to luck.

The leader's chained estimate is the sum of the measurements that made it the leader, and so is
likely to be a little too good.
"""

from loreleyd.campaign import queue, standing
from loreleyd.domain.comparison import Comparison, Round
from loreleyd.rules.measuring.estimates import expected_headline, headline_of
from loreleyd.store import candidates, comparisons
from loreleyd.store.transaction import Tx


async def follow_leader(tx: Tx) -> None:
    state = tx.state
    if not state.epoch.noisy or not state.epoch.root_metrics:
        return
    await comparisons.drop_open(tx, "headline")
    leader = await candidates.get(tx, state.leader)
    if leader is None or leader.commit == state.root:
        return
    if earlier := await comparisons.get(tx, leader.commit, "headline"):
        await show(tx, earlier)
        return
    ours, shown = leader.estimates or {}, state.standing.headline
    if shown and (before := await candidates.get(tx, shown.commit)) and before.estimates:
        ours = expected_headline(ours, before.estimates, shown.estimates)
    expected = Round(ours, state.epoch.root_metrics)
    await queue.add_comparison(
        tx,
        Comparison(commit=leader.commit, against=state.root, reason="headline", expected=expected),
    )


async def show(tx: Tx, comparison: Comparison) -> None:
    leader = await candidates.get(tx, tx.state.leader)
    if leader and leader.commit == comparison.commit:
        standing.set_headline(tx, headline_of(comparison, leader, tx.state.epoch))
