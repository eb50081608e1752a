"""Records the root's baseline, and the recheck that tells whether the evaluator still works."""

from collections.abc import Sequence

from loreleyd.campaign import epochs, health, queue
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import scoring
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.evaluation import Evaluation
from loreleyd.rules.health import after_recheck
from loreleyd.rules.measuring.baseline import baseline_of, baseline_problem
from loreleyd.rules.measuring.determinism import noisy_at_baseline
from loreleyd.store import archive, attempts, candidates
from loreleyd.store.transaction import Tx


async def record_baseline(tx: Tx, campaign: Campaign, runs: Sequence[Evaluation]) -> None:
    baseline, commit = baseline_of(runs), tx.state.root
    evaluation = baseline.evaluation
    if problem := baseline_problem(campaign.settings, evaluation):
        return health.halt(tx, problem)
    epochs.set_baseline(tx, baseline)
    epochs.add_noisy(tx, noisy_at_baseline(tx.state.epoch))
    tx.emit(
        "baseline", passed=evaluation.passed, metrics=evaluation.metrics, spread=baseline.spread
    )
    if not evaluation.passed:
        reason = f"it failed when rescored: {evaluation.summary}"
        return await archive.unseat(tx, [commit], "not_applicable", reason)
    is_later_root = await candidates.exist(tx) and not await candidates.get(tx, commit)
    root = Candidate(
        commit=commit,
        tree=await campaign.repository.tree_of(commit),
        number=queue.next_candidate_number(tx) if is_later_root else 0,
    )
    await attempts.remember(tx, root.tree, evaluation)
    embedding = await candidates.embedding_of(tx, commit)
    await candidates.add_root(tx, root, evaluation.summary, embedding)
    await scoring.enter(tx, campaign, root, evaluation)
    return None


def record_recheck(tx: Tx, evaluation: Evaluation) -> None:
    health.save(tx, after_recheck(tx.state.health, tx.state.epoch.baseline, evaluation))
