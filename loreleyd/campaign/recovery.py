"""Takes back the jobs and calls of a worker or a host that is no longer working on them."""

from collections.abc import Callable
from uuid import UUID

from loreleyd.campaign import budget, health
from loreleyd.domain.job import Failure
from loreleyd.domain.usage import Usage
from loreleyd.store import calls, hosts, jobs
from loreleyd.store.hosts import Host
from loreleyd.store.jobs import LISTED_KINDS, OpenJob
from loreleyd.store.transaction import Tx

MOST_INTERRUPTIONS = 5


async def join(tx: Tx, host: Host) -> None:
    if not await hosts.alive(tx) - {host.id}:
        tx.state.spending.clocked_at = None  # the time since a crash was not running time
    await _reclaim(tx, lambda holder, _: holder == host.id, "its daemon was restarted")
    await hosts.join(tx, host)


async def leave(tx: Tx, host: Host) -> None:
    await _reclaim(tx, lambda holder, _: holder == host.id, "its daemon stopped", crashed=False)
    await hosts.leave(tx, host)
    await _run_clock(tx)


async def reclaim_worker(
    tx: Tx, host: Host, worker: int, why: str = "its worker was interrupted"
) -> None:
    await _reclaim(tx, lambda *holder: holder == (host.id, worker), why)


async def reclaim_lapsed(tx: Tx) -> None:
    alive = await hosts.alive(tx)
    await _reclaim(tx, lambda holder, _: holder not in alive, "its host's lease lapsed")


async def sweep(tx: Tx, *, reclaiming: bool) -> None:
    if reclaiming:
        await reclaim_lapsed(tx)
    await _run_clock(tx)


async def interrupt(tx: Tx, job: OpenJob, why: str) -> None:
    """Requeues a job, unless it may well be what brings its hosts down."""
    if job.interruptions + 1 >= MOST_INTERRUPTIONS:
        await _give_up(tx, job, why)
    else:
        await jobs.requeue(tx, job, why, interrupted=True)


async def _run_clock(tx: Tx) -> None:
    budget.run_clock(tx, running=any(job.status == "running" for job in await jobs.all_open(tx)))


async def _reclaim(
    tx: Tx, is_gone: Callable[[UUID | None, int | None], bool], why: str, *, crashed: bool = True
) -> None:
    for call in await calls.all_open(tx):
        if is_gone(call.host_id, call.worker):
            await budget.close(tx, call.id, "lost", Usage())
    for job in await jobs.all_open(tx):
        if job.status == "running" and is_gone(job.host_id, job.worker):
            tx.revoked_a_lease = True
            await (interrupt if crashed else jobs.requeue)(tx, job, why)


async def _give_up(tx: Tx, job: OpenJob, why: str) -> None:
    summary = f"interrupted {MOST_INTERRUPTIONS} times with no progress, last because {why}"
    failure = Failure(reason="infrastructure_failed", stage="interrupted", summary=summary)
    await jobs.finish(tx, job, failure=failure)
    if job.kind in LISTED_KINDS:
        await health.note_failure(tx, failure)
    else:
        health.halt(tx, f"the {job.kind} was {summary}")
