"""The campaign as a whole, as operators see it: what `status` is made of, and the events."""

from uuid import UUID

from loreleyd import views
from loreleyd.domain.value import Value
from loreleyd.store.read_models.jobs import SKIPPED
from loreleyd.store.transaction import Tx

_ALIVE = "hosts.campaign_id = $1 and lease_until > now() and hosts.id is distinct from $2"


class JobCount(Value):
    status: str
    failure_reason: str | None
    skipped: bool
    count: int


class RefTrouble(Value):
    name: str
    error: str | None
    checked_out: bool


class Totals(Value):
    rescued: int
    archive_size: int
    verified_rounds: int | None  # so far, of the verification that is open
    taken_out: int
    reserved_usd: float
    database_bytes: int


async def totals(tx: Tx) -> Totals:
    found = await tx.row(
        Totals,
        """
        select
            (select count(*) from candidates where campaign_id = $1 and attempt > 1) as rescued,
            (select count(*) from archive_cells where campaign_id = $1) as archive_size,
            max(attempt) filter (where kind = 'verify') as verified_rounds,
            (select count(*) from candidates where campaign_id = $1 and lifecycle <> 'active')
                as taken_out,
            (select coalesce(sum(reserved_usd), 0) from calls
             where campaign_id = $1 and status = 'running') as reserved_usd,
            pg_database_size(current_database()) as database_bytes
        from jobs where campaign_id = $1 and status in ('queued', 'running')
        """,
    )
    assert found is not None
    return found


async def job_counts(tx: Tx) -> list[JobCount]:
    return await tx.rows(
        JobCount,
        f"""
        select status, failure_reason, {SKIPPED} as skipped, count(*)
        from jobs where campaign_id = $1 and listed
        group by 1, 2, 3 order by count desc, failure_reason
        """,
    )


async def hosts(tx: Tx, gone: UUID | None) -> list[views.Host]:
    return await tx.rows(
        views.Host,
        f"""
        select name, pid, workers, draining, outage, started_at from hosts
        where {_ALIVE} order by started_at, id
        """,
        gone,
    )


async def workers(tx: Tx, gone: UUID | None) -> list[views.Worker]:
    return await tx.rows(
        views.Worker,
        f"""
        select hosts.name as host, slot as worker, jobs.id as job_id, kind, phase,
            case when listed then nullif(attempt, 0) end as attempt, jobs.started_at
        from hosts cross join generate_series(1, workers) as slot
        left join jobs on jobs.campaign_id = $1 and status = 'running'
            and host_id = hosts.id and worker = slot
        where {_ALIVE} order by hosts.started_at, hosts.id, slot
        """,
        gone,
    )


async def refs_in_trouble(tx: Tx) -> list[RefTrouble]:
    return await tx.rows(
        RefTrouble,
        """
        select name, error, checked_out from refs
        where campaign_id = $1 and wanted is distinct from pushed
            and (error is not null or checked_out)
        order by name
        """,
    )


async def events(tx: Tx, after: int, limit: int) -> list[views.Event]:
    return await tx.rows(
        views.Event,
        "select id, at, type, data from events where campaign_id = $1 and id > $2"
        " order by id limit $3",
        after,
        limit,
    )


async def verification_request(tx: Tx, job_id: UUID) -> views.VerificationRequest | None:
    return await tx.row(
        views.VerificationRequest,
        """
        select id, status, failure_summary as failure, attempt as rounds,
            case when status = 'succeeded' then (
                select state #> '{standing,verification}' from campaigns where id = $1
            ) end as result
        from jobs where campaign_id = $1 and id = $2 and kind = 'verify'
        """,
        job_id,
    )
