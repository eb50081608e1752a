"""Checks that metrics which have never varied still read the same, and acts when they do not."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from loreleyd.campaign import epochs, queue
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import scoring
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.comparison import Comparison
from loreleyd.rules.eligibility import obstacle
from loreleyd.rules.measuring import comparing, determinism
from loreleyd.rules.measuring.estimates import as_read
from loreleyd.store import archive, candidates, comparisons
from loreleyd.store.transaction import Tx

MOST_COMPARED_AGAIN = 32  # of the latest candidates, besides the archive's members


async def maybe_check(tx: Tx, candidate: Candidate) -> None:
    if candidate.scores is None or not determinism.is_in_doubt(tx.state.epoch):
        return
    if determinism.is_worth_checking(candidate, await comparisons.count(tx, "check")):
        against = await scoring.reference_for(tx, candidate) or candidate.commit
        await queue.add_comparison(
            tx, Comparison(commit=candidate.commit, against=against, reason="check")
        )


async def check_leader(tx: Tx) -> bool:
    """Before the campaign ends. False if it needs no check, or has had it."""
    state = tx.state
    if (
        state.leader is None
        or state.leader == state.root
        or not determinism.is_in_doubt(state.epoch)
    ):
        return False
    against = state.root if state.epoch.root_metrics else state.leader
    check = await comparisons.get(tx, state.leader, "check")
    if check and check.look > 1:
        return False
    check = check or Comparison(commit=state.leader, against=against, reason="check")
    await queue.add_comparison(tx, replace(comparing.reopened(check), against=against))
    return True


async def record(tx: Tx, campaign: Campaign, check: Comparison) -> None:
    latest, wanted = check.rounds[-1], determinism.CLOSING_ROUNDS if check.look > 1 else 1
    is_open = len(check.this_look) < wanted
    await comparisons.save(tx, replace(check, is_open=is_open))
    tx.signal("changed")
    await notice(tx, campaign, {check.against: latest.theirs, check.commit: latest.ours})


async def notice(
    tx: Tx, campaign: Campaign, readings: Mapping[str, dict[str, float] | None]
) -> None:
    """Holds fresh readings against those of the same commits' own evaluations."""
    varying = [
        name
        for each in await candidates.several(tx, readings)
        for name in determinism.contradicted(
            tx.state.objectives, each.metrics or {}, readings[each.commit] or {}
        )
    ]
    await treat_as_noisy(tx, campaign, varying)


async def treat_as_noisy(tx: Tx, campaign: Campaign, metrics: Collection[str]) -> None:
    """Single runs no longer count, so what was ranked by them is measured side by side."""
    if not (new := [name for name in dict.fromkeys(metrics) if name not in tx.state.epoch.noisy]):
        return
    was_noisy = bool(tx.state.epoch.noisy)
    epochs.add_noisy(tx, new)
    tx.emit("noise_found", metrics=new)
    if was_noisy:
        return  # the rounds so far are as good as ever, and later ones wait for this metric too
    await comparisons.drop_open(tx, "check")
    lineage = await candidates.lineage(tx)
    ranked = [
        each
        for each in lineage
        if each.parent and each.is_active and each.metrics and not obstacle(each, tx.state.epoch)
    ]
    latest = {each.commit for each in ranked[-MOST_COMPARED_AGAIN:]}
    again = [each for each in ranked if each.archive_status == "member" or each.commit in latest]
    await candidates.forget_estimates(tx)
    commits = (each.commit for each in ranked)
    await archive.unseat(tx, commits, "not_applicable", "it was not measured side by side")
    await archive.unseat(tx, (each.commit for each in again), "not_considered")
    await campaign.archive.rebuild(tx)
    for each in again:
        if not await scoring.compare_with_base(tx, each):  # the root fails, so this one anchors
            await candidates.save_scores(tx, as_read(each, None, tx.state.objectives))
            await campaign.archive.rebuild(tx)
