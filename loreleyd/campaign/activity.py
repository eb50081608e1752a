"""What is really running. A killed daemon leaves its jobs stored as running."""

from pathlib import Path
from uuid import UUID

from msgspec.structs import replace

from loreleyd.domain.job import Job
from loreleyd.domain.value import Value
from loreleyd.rules import dispatch
from loreleyd.store import comparisons, hosts, jobs
from loreleyd.store.transaction import Tx


class Activity(Value):
    running: list[Job]  # on a living host; measurements too
    waiting: list[Job]  # every other open job
    waits_for: dict[UUID, str]  # for each of those
    interrupted: int  # how many of them are listed jobs that are stored as running
    why_no_job: str | None  # why none could start even with no pause and no halt


def departed_host(state_dir: Path) -> UUID | None:
    """With no daemon, this folder's host is gone, though a crash leaves its lease running."""
    try:
        return UUID((state_dir / "host").read_text())
    except FileNotFoundError:
        return None


async def read_activity(tx: Tx, gone: UUID | None) -> Activity:
    alive, stored = await hosts.alive(tx) - {gone}, await jobs.all_open(tx)
    dead = {job.id for job in stored if job.is_running and job.host_id not in alive}
    open_jobs = [replace(job, status="queued") if job.id in dead else job for job in stored]
    running = [job for job in open_jobs if job.is_running]
    waiting = [job for job in open_jobs if not job.is_running]
    comparing = await comparisons.count_waiting(tx)
    now = dispatch.Situation(state=tx.state, open_jobs=open_jobs, comparing=comparing)
    reasons: dict[tuple[str, bool], str] = {}  # thousands may wait, for a handful of reasons
    for job in waiting:
        if (like := (job.kind, job.needs_agent)) not in reasons:
            reasons[like] = dispatch.awaited_by(job, now) if alive else "a daemon to start"
    waits_for = {job.id: reasons[job.kind, job.needs_agent] for job in waiting}
    interrupted = sum(job.id in dead and job.makes_commit for job in waiting)
    return Activity(running, waiting, waits_for, interrupted, dispatch.why_no_job(now))
