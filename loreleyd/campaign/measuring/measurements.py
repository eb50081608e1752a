"""Starts a queued measurement and takes in its result, whatever its kind."""

from collections.abc import Sequence
from typing import cast

from loreleyd.campaign import epochs, queue
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import rescoring, root, rounds, verification
from loreleyd.domain.assignment import Measurement
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Job, Purpose
from loreleyd.rules.measuring.baseline import runs_needed
from loreleyd.rules.measuring.faults import is_fault, should_repeat
from loreleyd.settings.root import Settings
from loreleyd.store import jobs
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx


async def start(
    tx: Tx, settings: Settings, job: Job, host: Host, worker: int
) -> Measurement | None:
    """None if it turns out that there is nothing to measure."""
    lease, _ = await queue.start(tx, job, host, worker)
    if job.kind == "verify":
        return await verification.begin(tx, settings, host, job, lease)
    commits = [job.base_commit] * (runs_needed(settings) if job.kind == "baseline" else 1)
    return Measurement.of(lease, cast(Purpose, job.kind), commits, settings.campaign.goal)


async def record(
    tx: Tx,
    campaign: Campaign,
    host: Host,
    task: Measurement,
    evaluations: Sequence[Evaluation],
) -> Measurement | None:
    """Returns the job's next round, if it has one."""
    job = await jobs.held(tx, task.lease)
    if job is None:
        return None
    runs = {subject.commit: run for subject, run in zip(task.subjects, evaluations, strict=True)}
    epochs.add_flaky_tests(tx, (test for run in evaluations for test in run.flaky_tests))
    seconds = sum(run.seconds for run in evaluations)
    if job.kind == "verify":
        return await verification.record(tx, campaign.settings, host, job, task, runs, seconds)
    if job.kind == "compare":
        await rounds.record(tx, campaign, job, runs, seconds)
    elif should_repeat(evaluations, job.interruptions):
        why = next(run.summary for run in evaluations if is_fault(run))
        await queue.requeue(tx, job, why, interrupted=True)
    else:
        await queue.finish(tx, job)
        match job.kind:
            case "baseline":
                await root.record_baseline(tx, campaign, evaluations)
            case "recheck":
                root.record_recheck(tx, evaluations[0])
            case "rescore":
                await rescoring.record(tx, campaign, job.base_commit, evaluations[0])
    return None
