"""The life of a job's row: queued, running under a run token, and ended."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from loreleyd.domain.attempt import Draft
from loreleyd.domain.job import Failure, JobKind, Lease, Purpose
from loreleyd.domain.value import Value
from loreleyd.domain.verdict import Criterion
from loreleyd.store.transaction import Tx

AGENT_KINDS = ("seed", "evolution", "manual")
LISTED_KINDS = (*AGENT_KINDS, "merge")


class NewJob(Value, kw_only=True):
    kind: JobKind | Purpose
    base_commit: str
    island: int = 0
    donor_commit: str | None = None
    from_leader: bool = False
    inspirations: tuple[str, ...] = ()
    goal: str | None = None
    criteria: tuple[Criterion, ...] | None = None
    continues: UUID | None = None
    retries: UUID | None = None


class OpenJob(NewJob, kw_only=True):
    """A queued or running job."""

    id: UUID
    number: int
    status: str
    host_id: UUID | None
    worker: int | None
    needs_agent: bool
    interruptions: int
    planned: bool
    commits: tuple[str, ...]


class Checkpoint(Value):
    plan: str | None
    draft: Draft | None
    pack: bytes | None
    rework_seconds_left: float | None


_OPEN = """
    select id, number, kind, status, island, base_commit, donor_commit, from_leader, inspirations,
        goal, criteria, continues, retries, host_id, worker, needs_agent, interruptions, commits,
        plan is not null as planned
    from jobs where campaign_id = $1 and
"""
_HOST_CLOCK = "(select awake_seconds from hosts where campaign_id = $1 and id = jobs.host_id)"


async def add(tx: Tx, job: NewJob) -> UUID:
    job_id = uuid4()
    tx.state.last_job += 1
    tx.state.agent_jobs += job.kind in AGENT_KINDS
    tx.state.merge_jobs += job.kind == "merge"
    tx.state.idle = None
    await tx.execute(
        """
        insert into jobs (campaign_id, id, number, kind, needs_agent, island, base_commit,
            donor_commit, from_leader, inspirations, goal, criteria, continues, retries)
        values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
        """,
        job_id,
        tx.state.last_job,
        job.kind,
        job.kind in AGENT_KINDS,
        job.island,
        job.base_commit,
        job.donor_commit,
        job.from_leader,
        job.inspirations,
        job.goal,
        job.criteria,
        job.continues,
        job.retries,
    )
    if job.kind in LISTED_KINDS:
        tx.emit("job_queued", job_id=job_id, kind=job.kind, base_commit=job.base_commit)
    else:
        tx.emit("measurement_queued", purpose=job.kind)
    return job_id


async def all_open(tx: Tx) -> list[OpenJob]:
    return await tx.rows(OpenJob, f"{_OPEN} status in ('queued', 'running') order by number")


async def get(tx: Tx, job_id: UUID) -> OpenJob:
    return (await tx.rows(OpenJob, f"{_OPEN} id = $2", job_id))[0]


async def held(tx: Tx, lease: Lease) -> OpenJob | None:
    """The fence: the job, only while `lease` is its current one."""
    sql = f"{_OPEN} id = $2 and run_token = $3 and status = 'running'"
    return await tx.row(OpenJob, sql, lease.job_id, lease.token)


async def start(tx: Tx, job: OpenJob, host_id: UUID, worker: int) -> tuple[Lease, Checkpoint]:
    lease = Lease(job.id, uuid4())
    [checkpoint] = await tx.rows(
        Checkpoint,
        """
        update jobs set status = 'running', run_token = $3, host_id = $4, worker = $5,
            phase = case when listed then 'preparing' else kind end,
            started_at = coalesce(started_at, clock_timestamp()),
            rework_clocked = (select awake_seconds from hosts where campaign_id = $1 and id = $4)
        where campaign_id = $1 and id = $2 returning plan, draft, pack, rework_seconds_left
        """,
        job.id,
        lease.token,
        host_id,
        worker,
    )
    tx.state.idle = None
    if job.kind in LISTED_KINDS:
        tx.emit("job_started", job_id=job.id, kind=job.kind, worker=worker)
    else:
        tx.emit("measurement_started", purpose=job.kind, worker=worker)
    return lease, checkpoint


async def set_commits(tx: Tx, job_id: UUID, commits: Sequence[str]) -> None:
    sql = "update jobs set commits = $3 where campaign_id = $1 and id = $2"
    await tx.execute(sql, job_id, commits)


async def enter_phase(tx: Tx, job_id: UUID, phase: str, attempt: int) -> None:
    sql = "update jobs set phase = $3, attempt = $4 where campaign_id = $1 and id = $2"
    await tx.execute(sql, job_id, phase, attempt)
    tx.emit("phase", job_id=job_id, phase=phase, attempt=attempt)


async def save_plan(tx: Tx, lease: Lease, plan: str) -> None:
    await tx.execute(
        """
        update jobs set plan = $4, interruptions = 0
        where campaign_id = $1 and id = $2 and run_token = $3 and status = 'running'
        """,
        lease.job_id,
        lease.token,
        plan,
    )


async def save_draft(
    tx: Tx, lease: Lease, draft: Draft, pack: bytes | None, seconds_left: float | None
) -> bool:
    """Saving the draft that a job resumed with is no progress."""
    attempt = await tx.value(
        f"""
        update jobs set draft = $4, pack = $5, rework_seconds_left = $6, needs_agent = false,
            rework_clocked = {_HOST_CLOCK}, phase = 'evaluating',
            interruptions = case when draft is null then 0 else interruptions end,
            attempt = 1 + (select count(*) from attempts where campaign_id = $1 and job_id = $2)
        where campaign_id = $1 and id = $2 and run_token = $3 and status = 'running'
        returning attempt
        """,
        lease.job_id,
        lease.token,
        draft,
        pack,
        seconds_left,
    )
    if attempt is not None:
        tx.emit("phase", job_id=lease.job_id, phase="evaluating", attempt=attempt)
    return attempt is not None


async def await_rework(tx: Tx, job_id: UUID, seconds_left: float | None) -> None:
    await tx.execute(
        f"""
        update jobs set draft = null, rework_seconds_left = $3, needs_agent = true,
            rework_clocked = {_HOST_CLOCK}, interruptions = 0
        where campaign_id = $1 and id = $2
        """,
        job_id,
        seconds_left,
    )


async def requeue(
    tx: Tx, job: OpenJob, reason: str, *, interrupted: bool = False, needs_agent: bool = False
) -> None:
    """The rework deadline is charged for the time that the job ran, and none that it waits."""
    await tx.execute(
        f"""
        update jobs set status = 'queued', run_token = null, host_id = null, worker = null,
            phase = null, interruptions = interruptions + $3, needs_agent = needs_agent or $4,
            rework_seconds_left = rework_seconds_left
                - least(rework_seconds_left, coalesce({_HOST_CLOCK} - rework_clocked, 0))
        where campaign_id = $1 and id = $2
        """,
        job.id,
        int(interrupted),
        needs_agent,
    )
    tx.emit("job_requeued", job_id=job.id, kind=job.kind, reason=reason)


async def finish(
    tx: Tx, job: OpenJob, *, commit: str | None = None, failure: Failure | None = None
) -> None:
    status = "failed" if failure else "succeeded"
    # The token stays, so that a worker repeating itself after an outage can tell it had won.
    await tx.execute(
        """
        update jobs set status = $3, result_commit = $4, failure_reason = $5, failure_stage = $6,
            failure_kind = $7, failure_summary = $8, finished_at = clock_timestamp(),
            phase = null, draft = null, pack = null
        where campaign_id = $1 and id = $2
        """,
        job.id,
        status,
        commit,
        *(
            (failure.reason, failure.stage, failure.kind, failure.summary)
            if failure
            else (None,) * 4
        ),
    )
    if job.kind in LISTED_KINDS:
        tx.emit(
            "job_finished",
            job_id=job.id,
            kind=job.kind,
            status=status,
            commit=commit,
            failure_reason=failure and failure.reason,
            summary=failure and failure.summary[:300],
        )
    else:
        tx.emit("measurement_finished", purpose=job.kind)


async def succeeded_under(tx: Tx, lease: Lease) -> bool:
    sql = """
        select true from jobs
        where campaign_id = $1 and id = $2 and run_token = $3 and status = 'succeeded'
    """
    return bool(await tx.value(sql, lease.job_id, lease.token))


async def cancel(tx: Tx, job_id: UUID) -> bool:
    """Ends an open job; its worker, on whatever host, hears of it at once."""
    kind = await tx.value(
        """
        update jobs set status = 'cancelled', run_token = null, finished_at = clock_timestamp(),
            phase = null, draft = null, pack = null
        where campaign_id = $1 and id = $2 and status in ('queued', 'running') returning kind
        """,
        job_id,
    )
    if kind is None:
        return False
    tx.revoked_a_lease = True
    if kind in LISTED_KINDS:
        tx.emit("job_finished", job_id=job_id, kind=kind, status="cancelled")
    else:
        tx.emit("measurement_finished", purpose=kind)
    return True
