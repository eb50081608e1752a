"""Gathers what a worker needs for a job that it has just claimed."""

from msgspec.structs import replace

from loreleyd.domain.assignment import Assignment
from loreleyd.domain.attempt import Progress
from loreleyd.domain.job import Lease
from loreleyd.settings.root import Settings
from loreleyd.store import attempts, candidates, precedents
from loreleyd.store.jobs import Checkpoint, OpenJob
from loreleyd.store.transaction import Tx


async def assemble(
    tx: Tx, settings: Settings, job: OpenJob, lease: Lease, checkpoint: Checkpoint
) -> Assignment:
    assert job.kind in ("seed", "evolution", "merge", "manual")
    assert tx.state.baseline is not None
    baseline, at_root = tx.state.baseline.evaluation, job.base_commit == tx.state.root
    failed = await attempts.last_candidate_failure(tx, job.continues) if job.continues else None

    brief = settings.brief
    brief = replace(
        brief,
        goal=job.goal or brief.goal,
        criteria=brief.criteria if job.criteria is None else job.criteria,
        baseline_metrics=baseline.metrics,
        base_metrics=await candidates.metrics_of(tx, job.base_commit),
        capsule=baseline.capsule if at_root else None,
    )
    if failed:
        brief = replace(brief, capsule=failed.document.evaluation.capsule, continued=True)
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
        pack=checkpoint.pack,
        progress=Progress(
            plan=checkpoint.plan,
            attempts=await attempts.of_job(tx, job.id) if job.planned else (),
            draft=checkpoint.draft,
            rework_seconds_left=checkpoint.rework_seconds_left,
        ),
    )
