"""What is counted for monitoring. It is read from the rows, so it is campaign-wide and durable."""

from typing import Any, NamedTuple

from loreleyd.store.transaction import Tx


class Count(NamedTuple):
    """`sql` selects the labels in order, then the value. No label may hold a hash or an id."""

    name: str  # a counter if it ends in _total
    labels: tuple[str, ...]
    sql: str


_ATTEMPTS = "from attempts where campaign_id = $1"
_CALLS = "from calls where campaign_id = $1 and status <> 'running'"
_JOBS = "from jobs where campaign_id = $1 and listed"

COUNTS = (
    Count(
        "jobs",
        ("kind", "status"),
        f"select kind, status, count(*) {_JOBS} group by 1, 2",
    ),
    Count(
        "job_failures_total",
        ("reason", "stage"),
        f"""select failure_reason, failure_stage, count(*) {_JOBS} and status = 'failed'
        group by 1, 2""",
    ),
    Count(
        "candidates_total",
        ("kind",),
        f"select kind, count(*) {_JOBS} and result_commit is not null group by 1",
    ),
    Count(
        "attempts_total",
        ("outcome", "failure_kind", "evaluator"),
        f"""select outcome, failure_kind, document #>> '{{evaluation,evaluator}}' as evaluator,
        count(*) {_ATTEMPTS} group by 1, 2, 3""",
    ),
    Count(
        "rework_decisions_total",
        ("outcome", "failure_kind", "reworked"),
        f"""select outcome, failure_kind, document ->> 'reworked' as reworked, count(*)
        {_ATTEMPTS} and outcome <> 'passed' group by 1, 2, 3""",
    ),
    Count(
        "capsules_total",
        ("safe",),
        f"""select document #>> '{{evaluation,capsule,safe}}' as safe, count(*)
        {_ATTEMPTS} and outcome = 'candidate_failed' group by 1""",
    ),
    Count(
        "capsule_decisions_total",
        ("reason",),
        """select key, sum(value::bigint)
        from attempts, json_each_text(document #> '{evaluation,capsule,decisions}')
        where campaign_id = $1 and outcome = 'candidate_failed' group by 1""",
    ),
    Count(
        "failed_candidates",
        ("state",),
        f"""select lifecycle, count(*) {_JOBS} and status = 'failed'
        and id in (select job_id {_ATTEMPTS}) group by 1""",
    ),
    Count(
        "continuations",
        ("status", "stage", "archive_status"),
        """select status, failure_stage, archive_status, count(*) from jobs
        left join candidates on candidates.campaign_id = $1 and job_id = id
        where jobs.campaign_id = $1 and continues is not null group by 1, 2, 3""",
    ),
    Count(
        "ledger_entries",
        ("state", "archive_status"),
        """select lifecycle, archive_status, count(*) from candidates where campaign_id = $1
        group by 1, 2""",
    ),
    Count(
        "branches",
        ("state",),
        """select case when wanted is distinct from pushed then 'waiting'
        when wanted is null then 'pruned' else 'kept' end, count(*)
        from refs where campaign_id = $1 group by 1""",
    ),
    Count(
        "calls_total",
        ("phase", "backend", "status"),
        f"select phase, backend, status, count(*) {_CALLS} group by 1, 2, 3",
    ),
    Count(
        "call_seconds_total",
        ("phase",),
        f"select phase, extract(epoch from sum(finished_at - started_at)) {_CALLS} group by 1",
    ),
)


async def samples(tx: Tx, count: Count) -> list[tuple[list[str], float]]:
    rows = [list(row.values()) for row in await tx.rows(dict[str, Any], count.sql)]
    return [([label or "" for label in labels], float(value or 0)) for *labels, value in rows]
