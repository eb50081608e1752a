"""Records what the present epoch's evaluator makes of a candidate from an earlier one."""

from msgspec.structs import replace

from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import scoring
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.objectives import is_judged
from loreleyd.store import archive, candidates
from loreleyd.store.transaction import Tx


async def record(tx: Tx, campaign: Campaign, commit: str, evaluation: Evaluation) -> None:
    candidate = await candidates.get(tx, commit)
    if candidate is None or candidate.competes:
        return
    await archive.unseat(tx, [commit], "not_considered")
    failure = None if evaluation.passed else f"it failed when rescored: {evaluation.summary}"
    # The judge is not asked again, so its scores carry over.
    first = await candidates.first_metrics(tx, commit)
    metrics = evaluation.metrics | {name: first[name] for name in first if is_judged(name)}
    candidate = replace(candidate, failure=failure, archive_reason=None)
    await scoring.enter(tx, campaign, candidate, replace(evaluation, metrics=metrics))
