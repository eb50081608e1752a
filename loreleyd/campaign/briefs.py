"""Gathers what a worker needs for a job that it has just claimed."""

from msgspec.structs import replace

from loreleyd.domain.assignment import Assignment
from loreleyd.domain.attempt import Progress
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.job import Job, Lease
from loreleyd.domain.value import Metrics
from loreleyd.settings.root import Settings
from loreleyd.store import attempts, candidates, jobs
from loreleyd.store.read_models import precedents
from loreleyd.store.transaction import Tx


async def assemble(
    tx: Tx, settings: Settings, job: Job, lease: Lease, progress: Progress
) -> Assignment:
    assert job.kind in ("seed", "evolution", "merge", "manual")
    assert tx.state.epoch.baseline is not None
    baseline, at_root = tx.state.epoch.baseline.evaluation, job.base_commit == tx.state.root
    base = await candidates.get(tx, job.base_commit)
    failed = await attempts.last_with_diff(tx, job.continues) if job.continues else None

    brief = settings.brief
    brief = replace(
        brief,
        goal=job.goal or brief.goal,
        criteria=brief.criteria if job.criteria is None else job.criteria,
        baseline_metrics=baseline.metrics,
        base_metrics=_comparable_metrics(tx, base),
        capsule=baseline.capsule if at_root else None,
    )
    if failed:
        capsule = failed.document.evaluation.capsule
        brief = replace(
            brief, capsule=capsule if capsule and capsule.safe else None, continued=True
        )
    if job.kind == "evolution":
        brief = replace(
            brief,
            inspirations=await precedents.inspirations(tx, job.inspirations),
            tried=await precedents.tried_in_vain(tx, job.base_commit),
            under_way=await precedents.under_way(tx, job.id),
        )
    return Assignment(
        lease=lease,
        kind=job.kind,
        base=job.base_commit,
        brief=brief,
        island=job.island,
        donor=job.donor_commit,
        patch=failed.patch if failed else None,
        pack=await jobs.pack_of(tx, job.id) if progress.draft or job.planned else None,
        progress=replace(
            progress, attempts=await attempts.of_job(tx, job.id) if job.planned else ()
        ),
    )


def _comparable_metrics(tx: Tx, base: Candidate | None) -> Metrics:
    """A single reading of a noisy metric says nothing against the baseline's, so it is left out."""
    if base is None:
        return {}
    noisy = tx.state.epoch.noisy
    steady = {name: value for name, value in (base.metrics or {}).items() if name not in noisy}
    return steady | (base.estimates or {})
