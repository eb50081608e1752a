"""The life of a job's row: queued, running under a run token, and ended."""

from collections.abc import Sequence
from uuid import UUID

from loreleyd.domain.attempt import Edit, Progress
from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.job import Failure, Job, Lease
from loreleyd.store.transaction import Tx

_JOBS = """
    select id, kind, status, island, base_commit, donor_commit, from_leader, inspirations, goal,
        criteria, continues, retries, host_id, worker, agent, needs_agent, interruptions, commits,
        result_commit, failure_reason, rank, only_evaluates, plan is not null as planned
    from jobs where campaign_id = $1 and
"""
_HOST_CLOCK = "(select awake_seconds from hosts where campaign_id = $1 and id = jobs.host_id)"


async def add(tx: Tx, job: Job, number: int | None) -> None:
    await tx.execute(
        """
        insert into jobs (campaign_id, epoch, id, number, kind, needs_agent, island, base_commit,
            donor_commit, from_leader, inspirations, goal, criteria, continues, retries, commits,
            only_evaluates)
        values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
        """,
        tx.state.epoch.number,
        job.id,
        number,
        job.kind,
        job.needs_agent,
        job.island,
        job.base_commit,
        job.donor_commit,
        job.from_leader,
        job.inspirations,
        job.goal,
        job.criteria,
        job.continues,
        job.retries,
        job.commits,
        job.only_evaluates,
    )


async def all_open(tx: Tx) -> list[Job]:
    return await tx.rows(Job, f"{_JOBS} status in ('queued', 'running') order by number")


async def get(tx: Tx, job_id: UUID) -> Job:
    return (await tx.rows(Job, f"{_JOBS} id = $2", job_id))[0]


async def held(tx: Tx, lease: Lease) -> Job | None:
    """The fence: the job, only while `lease` is its current one."""
    sql = f"{_JOBS} id = $2 and run_token = $3 and status = 'running'"
    return await tx.row(Job, sql, lease.job_id, lease.token)


async def start(tx: Tx, lease: Lease, host_id: UUID, worker: int, agent: str | None) -> Progress:
    """Returns what it had saved, but for its attempts."""
    [progress] = await tx.rows(
        Progress,
        """
        update jobs set status = 'running', run_token = $3, host_id = $4, worker = $5, agent = $6,
            phase = case when listed then 'preparing' else kind end,
            started_at = coalesce(started_at, clock_timestamp()), rework_clocked = null
        where campaign_id = $1 and id = $2 returning plan, draft, review, rework_seconds_left
        """,
        lease.job_id,
        lease.token,
        host_id,
        worker,
        agent,
    )
    return progress


async def pack_of(tx: Tx, job_id: UUID) -> bytes | None:
    sql = "select pack from jobs where campaign_id = $1 and id = $2"
    pack: bytes | None = await tx.value(sql, job_id)
    return pack


async def undecided(tx: Tx, job: Job) -> list[Job]:
    """The other sampled jobs that run from its base, and have yet to say what they will do."""
    sql = f"""{_JOBS} status = 'running' and kind in ('seed', 'evolution') and base_commit = $2
        and id <> $3 and goal is null and coalesce(plan, '') = '' and draft is null"""
    return await tx.rows(Job, sql, job.base_commit, job.id)


async def set_rank(tx: Tx, job_id: UUID, rank: int) -> None:
    await tx.execute("update jobs set rank = $3 where campaign_id = $1 and id = $2", job_id, rank)


async def set_commits(tx: Tx, job_id: UUID, commits: Sequence[str]) -> None:
    sql = "update jobs set commits = $3 where campaign_id = $1 and id = $2"
    await tx.execute(sql, job_id, commits)


async def count_round(tx: Tx, job_id: UUID, rounds: int) -> None:
    """A verification's progress."""
    sql = "update jobs set attempt = $3, interruptions = 0 where campaign_id = $1 and id = $2"
    await tx.execute(sql, job_id, rounds)


async def set_phase(tx: Tx, job_id: UUID, phase: str, attempt: int) -> None:
    sql = "update jobs set phase = $3, attempt = $4 where campaign_id = $1 and id = $2"
    await tx.execute(sql, job_id, phase, attempt)


async def save_plan(tx: Tx, job_id: UUID, plan: str) -> bool:
    """False if it has one."""
    sql = """
        update jobs set plan = $3, interruptions = 0
        where campaign_id = $1 and id = $2 and plan is null returning true
    """
    return bool(await tx.value(sql, job_id, plan))


async def skip_plan(tx: Tx, job_id: UUID) -> None:
    """An empty plan: no planning call is owed for the job, whichever agent goes on with it."""
    await tx.execute("update jobs set plan = '' where campaign_id = $1 and id = $2", job_id)


async def save_review(tx: Tx, job_id: UUID, review: str) -> bool:
    """False if it has this one, or no draft that it could be about."""
    sql = """
        update jobs set review = $3
        where campaign_id = $1 and id = $2 and draft is not null and review is distinct from $3
        returning true
    """
    return bool(await tx.value(sql, job_id, review))


async def save_draft(tx: Tx, job_id: UUID, edit: Edit, seconds_left: float | None) -> int:
    """Returns its attempt's number. Only a draft that is finished, and new, counts as progress."""
    attempt: int = await tx.value(
        """
        update jobs set draft = $3, pack = $4, patch = $5, patch_complete = $6, needs_agent = $7,
            rework_seconds_left = coalesce($8, rework_seconds_left),
            rework_clocked = case when $8::float8 is null then rework_clocked end,
            interruptions = case when $7 or draft ->> 'commit' = $9 then interruptions else 0 end,
            attempt = 1 + (select count(*) from attempts where campaign_id = $1 and job_id = $2)
        where campaign_id = $1 and id = $2 returning attempt
        """,
        job_id,
        edit.draft,
        edit.pack,
        edit.patch,
        edit.patch_complete,
        edit.draft.unfinished,
        seconds_left,
        edit.draft.commit,
    )
    return attempt


async def draft_of(tx: Tx, job_id: UUID) -> Edit | None:
    sql = """
        select draft, coalesce(patch, '') as patch, patch_complete from jobs
        where campaign_id = $1 and id = $2 and draft is not null
    """
    return await tx.row(Edit, sql, job_id)


async def drop_draft(tx: Tx, job_id: UUID) -> None:
    sql = (
        "update jobs set draft = null, pack = null, patch = null where campaign_id = $1 and id = $2"
    )
    await tx.execute(sql, job_id)


async def await_rework(tx: Tx, job_id: UUID, seconds_left: float | None) -> None:
    await tx.execute(
        """
        update jobs set draft = null, patch = null, review = null, rework_seconds_left = $3,
            needs_agent = true, rework_clocked = null, interruptions = 0
        where campaign_id = $1 and id = $2
        """,
        job_id,
        seconds_left,
    )


async def clock_rework(tx: Tx, job_id: UUID, *, running: bool) -> None:
    """Starts or stops the clock by which `requeue` charges the rework deadline."""
    sql = f"""
        update jobs set rework_clocked = case when $3 then {_HOST_CLOCK} end
        where campaign_id = $1 and id = $2 and rework_seconds_left is not null
    """
    await tx.execute(sql, job_id, running)


async def requeue(tx: Tx, job_id: UUID, *, interrupted: bool, needs_agent: bool) -> None:
    """The rework deadline is charged for the call that was running, if there was one."""
    await tx.execute(
        f"""
        update jobs set status = 'queued', run_token = null, host_id = null, worker = null,
            phase = null, interruptions = interruptions + $3, needs_agent = needs_agent or $4,
            rework_seconds_left = rework_seconds_left
                - least(rework_seconds_left, coalesce({_HOST_CLOCK} - rework_clocked, 0))
        where campaign_id = $1 and id = $2
        """,
        job_id,
        int(interrupted),
        needs_agent,
    )


async def finish(tx: Tx, job_id: UUID, commit: str | None, failure: Failure | None) -> None:
    # The token stays, so that a worker repeating itself after an outage can tell it had won.
    await tx.execute(
        """
        update jobs set status = $3, result_commit = $4, failure_reason = $5, failure_stage = $6,
            failure_kind = $7, failure_summary = $8, finished_at = clock_timestamp(),
            phase = null, draft = null, pack = null, patch = null, review = null
        where campaign_id = $1 and id = $2
        """,
        job_id,
        "failed" if failure else "succeeded",
        commit,
        failure and failure.reason,
        failure and failure.stage,
        failure and failure.kind,
        failure and failure.summary,
    )


async def succeeded_under(tx: Tx, lease: Lease) -> bool:
    sql = """
        select true from jobs
        where campaign_id = $1 and id = $2 and run_token = $3 and status = 'succeeded'
    """
    return bool(await tx.value(sql, lease.job_id, lease.token))


async def cancel(tx: Tx, job_id: UUID, *, withdrawn: bool) -> None:
    await tx.execute(
        """
        update jobs set status = 'cancelled', run_token = null, finished_at = clock_timestamp(),
            phase = null, draft = null, pack = null, patch = null, review = null, withdrawn = $3
        where campaign_id = $1 and id = $2
        """,
        job_id,
        withdrawn,
    )


async def delete(tx: Tx, job_id: UUID) -> None:
    await tx.execute("delete from jobs where campaign_id = $1 and id = $2", job_id)


async def set_lifecycle(tx: Tx, job_id: UUID, state: Lifecycle) -> None:
    """Of what a failed job has left."""
    sql = "update jobs set lifecycle = $3 where campaign_id = $1 and id = $2"
    await tx.execute(sql, job_id, state)


async def set_base(tx: Tx, job_id: UUID, commit: str) -> None:
    sql = "update jobs set base_commit = $3, inspirations = '{}' where campaign_id = $1 and id = $2"
    await tx.execute(sql, job_id, commit)


async def donors_of_failed_merges(tx: Tx) -> list[str]:
    return await tx.column(
        "select donor_commit from jobs"
        " where campaign_id = $1 and kind = 'merge' and (status = 'failed' or withdrawn)"
    )
