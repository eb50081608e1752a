"""What the present epoch consists of, and how the next one begins. Writes the campaign's epoch."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from loreleyd.campaign import queue, standing
from loreleyd.domain.campaign import Baseline
from loreleyd.domain.job import Job
from loreleyd.domain.objectives import Objectives
from loreleyd.store import archive, candidates, epochs, jobs
from loreleyd.store.transaction import Tx

MOST_NAMES = 100  # of flaky tests, and of blocked hosts: every transaction reads the state
ON_AN_EARLIER_ROOT = "it was made on an earlier root"


async def begin_next(tx: Tx) -> None:
    """Queues the archive's members to be evaluated again. The old scores stay on record."""
    open_jobs, lineage = await jobs.all_open(tx), await candidates.lineage(tx)
    queued = {job.base_commit for job in open_jobs if job.kind == "rescore"}
    wanted = [
        each.commit
        for each in lineage
        if each.is_active
        and (each.archive_status in ("member", "not_considered") or each.commit in queued)
    ]
    await _end(tx, "an earlier evaluator scored it")
    await archive.unseat(tx, wanted, "not_applicable", "it waits to be rescored")
    for commit in wanted:
        if commit != tx.state.root:
            await queue.add(tx, Job(kind="rescore", base_commit=commit))


async def begin_on(tx: Tx, root: str) -> None:
    await _end(tx, ON_AN_EARLIER_ROOT)
    await candidates.save_root_embedding(tx, None)
    _update(tx, root=root)


async def is_on_an_earlier_root(tx: Tx, commit: str) -> bool:
    if commit == tx.state.root or tx.state.epoch.number == 1:
        return False
    return (await candidates.lineage(tx)).root_of(commit) != tx.state.root


async def _end(tx: Tx, why_no_cell: str) -> None:
    for job in await jobs.all_open(tx):
        if not job.makes_commit:
            await queue.cancel(tx, job)
    lineage = await candidates.lineage(tx)
    await epochs.begin_next(tx)
    commits = (each.commit for each in lineage if each.archive_reason != ON_AN_EARLIER_ROOT)
    await archive.unseat(tx, commits, "not_applicable", why_no_cell)
    await archive.save_projection(tx, None)
    await standing.start_afresh(tx)
    _update(
        tx,
        number=tx.state.epoch.number + 1,
        baseline=None,
        noisy=(),
        flaky_tests=(),
        blocked_hosts=(),
    )


def adopt(tx: Tx, objectives: Objectives, fingerprints: Mapping[str, str]) -> None:
    _update(tx, objectives=objectives, fingerprints=dict(fingerprints))


def move_root(tx: Tx, root: str) -> None:
    """Only while nothing has been measured."""
    _update(tx, root=root)


def set_baseline(tx: Tx, baseline: Baseline) -> None:
    _update(tx, baseline=baseline)
    add_blocked_hosts(tx, baseline.evaluation.blocked_hosts)


def add_noisy(tx: Tx, metrics: Iterable[str]) -> None:
    _update(tx, noisy=tuple(dict.fromkeys([*tx.state.epoch.noisy, *metrics])))


def add_flaky_tests(tx: Tx, tests: Iterable[str]) -> None:
    known = dict.fromkeys([*tx.state.epoch.flaky_tests, *tests])
    _update(tx, flaky_tests=tuple(known)[:MOST_NAMES])


def add_blocked_hosts(tx: Tx, hosts: Iterable[str]) -> None:
    known = dict.fromkeys([*tx.state.epoch.blocked_hosts, *hosts])
    _update(tx, blocked_hosts=tuple(known)[:MOST_NAMES])


def _update(tx: Tx, **fields: object) -> None:
    tx.update(epoch=replace(tx.state.epoch, **fields))
