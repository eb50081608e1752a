"""Takes a candidate from its evaluation to its estimates, and so into the archive."""

from collections.abc import Sequence

from msgspec.structs import replace

from loreleyd.campaign import queue
from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.comparison import Comparison, Round
from loreleyd.domain.evaluation import Evaluation
from loreleyd.rules.eligibility import obstacle
from loreleyd.rules.measuring import comparing, estimates
from loreleyd.rules.search.model import WINDOW
from loreleyd.store import candidates, comparisons
from loreleyd.store.transaction import Tx


async def enter(
    tx: Tx,
    campaign: Campaign,
    candidate: Candidate,
    evaluation: Evaluation,
    twins: Sequence[Candidate] = (),
) -> Candidate:
    """With a noisy metric it waits for its rounds, unless the same tree has had them."""
    candidate, epoch = replace(candidate, metrics=evaluation.metrics), tx.state.epoch
    measured_twin = next((twin for twin in twins if twin.estimates is not None), None)
    if epoch.noisy and measured_twin:
        candidate = replace(
            candidate, estimates=measured_twin.estimates, scores=measured_twin.scores
        )
    elif candidate.failure is None:
        # One that cannot compete is not worth any rounds.
        is_waiting = bool(epoch.noisy and candidate.parent)
        if is_waiting and candidate.is_active and not obstacle(candidate, epoch):
            is_waiting = await compare_with_base(tx, candidate)
        if not is_waiting:
            parent = await candidates.get(tx, candidate.parent)
            candidate = estimates.as_read(candidate, parent, epoch.objectives)
    await candidates.save_scores(tx, candidate, evaluation.descriptors)
    await campaign.archive.offer(tx, candidate, twins)
    return candidate


async def compare_with_base(tx: Tx, candidate: Candidate) -> bool:
    """False if there is nothing to compare it with, as for the first pass after a failing root."""
    against = await reference_for(tx, candidate)
    if against is None:
        return False
    comparison = Comparison(commit=candidate.commit, against=against)
    if against == candidate.parent and candidate.donor:
        comparison = await _expecting_donors_gain(tx, comparison, candidate.donor)
    await queue.add_comparison(tx, comparison)
    return True


async def reference_for(tx: Tx, candidate: Candidate) -> str | None:
    """Its nearest ancestor that has estimates or is about to, or else the leader."""
    ancestor = await candidates.get(tx, candidate.parent)
    while ancestor:
        if ancestor.estimates is not None or await comparisons.get(tx, ancestor.commit, "change"):
            return ancestor.commit
        ancestor = await candidates.get(tx, ancestor.parent)
    return tx.state.leader if tx.state.leader != candidate.commit else None


async def conclude(tx: Tx, campaign: Campaign, comparison: Comparison) -> None:
    """Scores a change whose rounds are over, and then all whose estimates are chained from it."""
    pending, must_rebuild = [comparison], False
    while pending:
        each = pending.pop()
        before, against = (
            await candidates.get(tx, each.commit),
            await candidates.get(tx, each.against),
        )
        if before is None or against is None or against.estimates is None:
            continue  # it is scored as soon as its base is
        after = estimates.chained(before, each, against, tx.state.epoch)
        await candidates.save_scores(tx, after)
        gain, primary = after.gain, tx.state.objectives.primary
        tx.emit(
            "compared",
            job_id=after.job_id,
            commit=after.commit,
            rounds=len(each.rounds),
            finding=gain and gain.finding,
            gain=gain and gain.gain,
            interval=gain and gain.interval,
            base=against.estimates.get(primary.name) if primary else None,
        )
        if (after.estimates, after.failure) == (before.estimates, before.failure):
            continue
        pending += await comparisons.closed_changes_to(tx, each.commit)
        must_rebuild |= before.estimates is not None
        if not must_rebuild:
            await campaign.archive.offer(tx, after)
    if must_rebuild:
        await campaign.archive.rebuild(tx)


async def look_again(tx: Tx) -> bool:
    """Reopens the changes that may well be gains. False if there are none."""
    primary = tx.state.objectives.primary
    if primary is None or primary.name not in tx.state.epoch.noisy or tx.state.health.idle:
        return False
    changes = await comparisons.latest(tx, ["change"], WINDOW)
    hopeful = comparing.worth_another_look(changes, primary, tx.state.leader)
    found = await candidates.several(tx, [each.commit for each in hopeful])
    competing = {each.commit for each in found if each.competes}
    for each in hopeful:
        if each.commit in competing:
            await queue.add_comparison(tx, comparing.reopened(each))
    return bool(competing)


async def _expecting_donors_gain(tx: Tx, comparison: Comparison, commit: str) -> Comparison:
    measured = await comparisons.get(tx, commit, "change")
    donor = await candidates.get(tx, commit)
    if measured is None or donor is None or measured.against != donor.parent:
        return comparison
    base = await candidates.get(tx, donor.parent)
    expected = Round(donor.estimates, base.estimates if base else None)
    return replace(comparison, expected=expected, expected_rounds=len(measured.rounds))
