"""Takes back the jobs and calls of a worker or a host that is no longer working on them."""

from collections.abc import Callable
from uuid import UUID

from loreleyd.campaign import failures, health, queue, spending
from loreleyd.domain.job import Job
from loreleyd.domain.usage import Usage
from loreleyd.rules.health import gives_up_on
from loreleyd.store import calls, hosts, jobs
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx


async def join(tx: Tx, host: Host) -> None:
    if not await hosts.alive(tx) - {host.id}:
        spending.reset_clock(tx)  # the time since a crash was not running time
    await _reclaim(tx, lambda holder, _: holder == host.id, "its daemon was restarted")
    await hosts.join(tx, host)
    tx.emit("host_joined", host=host.name, workers=host.workers)


async def leave(tx: Tx, host: Host) -> None:
    await _reclaim(tx, lambda holder, _: holder == host.id, "its daemon stopped", crashed=False)
    await hosts.leave(tx, host)
    tx.emit("host_left", host=host.name)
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


async def interrupt(tx: Tx, job: Job, why: str) -> None:
    if (failure := gives_up_on(job, why)) is None:
        await queue.requeue(tx, job, why, interrupted=True)
    elif job.makes_commit:
        await failures.fail(tx, job, failure)
    else:
        await queue.finish(tx, job, failure=failure)
        health.halt(tx, f"the {job.kind} was {failure.summary}")


async def _run_clock(tx: Tx) -> None:
    spending.run_clock(tx, running=any(job.is_running for job in await jobs.all_open(tx)))


async def _reclaim(
    tx: Tx, is_gone: Callable[[UUID | None, int | None], bool], why: str, *, crashed: bool = True
) -> None:
    for call in await calls.all_open(tx):
        if is_gone(call.host_id, call.worker):
            await spending.charge(tx, call.id, "lost", Usage())
    for job in await jobs.all_open(tx):
        if job.is_running and is_gone(job.host_id, job.worker):
            tx.signal("revoked")
            await (interrupt if crashed else queue.requeue)(tx, job, why)
