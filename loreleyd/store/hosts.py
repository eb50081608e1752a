"""The daemons of a campaign, and their leases, which go by the database's clock."""

from uuid import UUID

from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx


class Host(Value, kw_only=True):
    id: UUID
    name: str
    pid: int
    workers: int
    lanes: int = 1  # how many rounds of comparison it runs at once, beside its workers
    lease_seconds: float
    only_measures: bool = False  # it starts no job, and so calls no agent
    fingerprints: dict[str, str] = {}
    verifier: str = ""  # the fingerprint of the evaluator that it verifies with


async def join(tx: Tx, host: Host) -> None:
    await tx.execute(
        """
        insert into hosts (campaign_id, id, name, pid, workers, lease_until)
        values ($1, $2, $3, $4, $5, now() + make_interval(secs => $6))
        on conflict (campaign_id, id) do update set name = $3, pid = $4, workers = $5,
            lease_until = excluded.lease_until, draining = false, outage = null, started_at = now()
        """,
        host.id,
        host.name,
        host.pid,
        host.workers,
        host.lease_seconds,
    )


async def leave(tx: Tx, host: Host) -> None:
    sql = "update hosts set lease_until = now() where campaign_id = $1 and id = $2"
    await tx.execute(sql, host.id)


async def renew(tx: Tx, host: Host, *, draining: bool, outage: str | None) -> set[UUID]:
    """Returns the run tokens that the host still holds.

    `awake_seconds` grows by the time since the last renewal, but by at most a third of a lease.
    So the time for which a host was frozen or cut off is not charged to its jobs' deadlines.
    """
    tokens = await tx.column(
        """
        with renewed as (
            update hosts set lease_until = now() + make_interval(secs => $3),
                draining = $4, outage = $5, awake_seconds = awake_seconds
                    + least($3 / 3, greatest(0, $3 - extract(epoch from lease_until - now())))
            where campaign_id = $1 and id = $2
        )
        select run_token from jobs where campaign_id = $1 and host_id = $2 and status = 'running'
        """,
        host.id,
        host.lease_seconds,
        draining,
        outage,
    )
    return set(tokens)


async def alive(tx: Tx) -> set[UUID]:
    sql = "select id from hosts where campaign_id = $1 and lease_until > clock_timestamp()"
    return set(await tx.column(sql))


async def workers_alive(tx: Tx) -> int:
    sql = "select sum(workers) from hosts where campaign_id = $1 and lease_until > now()"
    return int(await tx.value(sql) or 0)
