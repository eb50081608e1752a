"""What the present epoch consists of, and how the next one begins. Writes the campaign's epoch."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from loreleyd.campaign import queue, standing
from loreleyd.domain.campaign import Baseline
from loreleyd.domain.job import Job
from loreleyd.domain.objectives import Objectives
from loreleyd.store import archive, candidates, epochs, jobs
from loreleyd.store.transaction import Tx

MOST_FLAKY_TESTS = 100  # every transaction reads the state


async def begin_next(tx: Tx) -> None:
    """Queues the archive's members to be evaluated again. The old scores stay on record."""
    open_jobs, lineage = await jobs.all_open(tx), await candidates.lineage(tx)
    queued = {job.base_commit for job in open_jobs if job.kind == "rescore"}
    active = [each for each in lineage if each.is_active]
    wanted = [
        each.commit
        for each in active
        if each.archive_status in ("member", "not_considered") or each.commit in queued
    ]
    for job in open_jobs:
        if not job.makes_commit:
            await queue.cancel(tx, job)
    await epochs.begin_next(tx)
    commits = (each.commit for each in active)
    await archive.unseat(tx, commits, "not_applicable", "an earlier evaluator scored it")
    await archive.unseat(tx, wanted, "not_applicable", "it waits to be rescored")
    await archive.save_projection(tx, None)
    await standing.start_afresh(tx)
    _update(tx, number=tx.state.epoch.number + 1, baseline=None, noisy=(), flaky_tests=())
    for commit in wanted:
        if commit != tx.state.root:
            await queue.add(tx, Job(kind="rescore", base_commit=commit))


def adopt(tx: Tx, objectives: Objectives, fingerprints: Mapping[str, str]) -> None:
    _update(tx, objectives=objectives, fingerprints=dict(fingerprints))


def move_root(tx: Tx, root: str) -> None:
    """Only while nothing has been measured."""
    _update(tx, root=root)


def set_baseline(tx: Tx, baseline: Baseline) -> None:
    _update(tx, baseline=baseline)


def add_noisy(tx: Tx, metrics: Iterable[str]) -> None:
    _update(tx, noisy=tuple(dict.fromkeys([*tx.state.epoch.noisy, *metrics])))


def add_flaky_tests(tx: Tx, tests: Iterable[str]) -> None:
    known = dict.fromkeys([*tx.state.epoch.flaky_tests, *tests])
    _update(tx, flaky_tests=tuple(known)[:MOST_FLAKY_TESTS])


def _update(tx: Tx, **fields: object) -> None:
    tx.update(epoch=replace(tx.state.epoch, **fields))
