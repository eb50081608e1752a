"""The usage ledger: one row for each agent or judge call, opened before it is made."""

from uuid import UUID

from loreleyd.domain.job import Job
from loreleyd.domain.usage import CallRequest, Reservation, Usage
from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx


class OpenCall(Value):
    id: UUID
    job_id: UUID
    host_id: UUID
    worker: int
    phase: str
    reserved_usd: float
    reserved_tokens: int

    @property
    def reserved(self) -> Reservation:
        return Reservation(self.reserved_usd, self.reserved_tokens)


_COLUMNS = ", ".join(OpenCall.__struct_fields__)


async def all_open(tx: Tx) -> list[OpenCall]:
    sql = f"select {_COLUMNS} from calls where campaign_id = $1 and status = 'running'"
    return await tx.rows(OpenCall, sql)


async def is_open(tx: Tx, call_id: UUID) -> bool:
    sql = "select true from calls where campaign_id = $1 and id = $2 and status = 'running'"
    return bool(await tx.value(sql, call_id))


async def is_latest(tx: Tx, job_id: UUID, call_id: UUID) -> bool:
    """Whether the job has made no call since."""
    sql = "select id from calls where campaign_id = $1 and job_id = $2 order by started_at desc"
    return bool(await tx.value(sql, job_id) == call_id)


async def mark_kept(tx: Tx, call_id: UUID) -> bool:
    """False if its edit has been stored before."""
    sql = """
        update calls set edit_kept = true
        where campaign_id = $1 and id = $2 and not edit_kept returning true
    """
    return bool(await tx.value(sql, call_id))


async def note_usage(tx: Tx, call_id: UUID, usage: Usage) -> list[Usage]:
    """Raises a running call's reservation to what it has used. Returns the others' usage."""
    return await tx.rows(
        Usage,
        """
        with noted as (
            update calls set input_tokens = $3, output_tokens = $4, cost_usd = $5,
                reserved_usd = greatest(reserved_usd, $5),
                reserved_tokens = greatest(reserved_tokens, $6)
            where campaign_id = $1 and id = $2 and status = 'running'
        )
        select input_tokens, output_tokens, cost_usd from calls
        where campaign_id = $1 and id <> $2 and status = 'running'
        """,
        call_id,
        usage.input_tokens,
        usage.output_tokens,
        usage.cost_usd,
        usage.tokens,
    )


async def add(tx: Tx, job: Job, call: CallRequest, reserved: Reservation) -> None:
    await tx.execute(
        """
        insert into calls (campaign_id, id, job_id, host_id, worker, phase, attempt, backend, model,
            reserved_usd, reserved_tokens, agent)
        values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) on conflict do nothing
        """,
        call.id,
        job.id,
        job.host_id,
        job.worker,
        call.phase,
        call.attempt,
        call.backend,
        call.model,
        reserved.usd,
        reserved.tokens,
        None if call.phase == "judging" else job.agent,
    )


async def close(tx: Tx, call_id: UUID, status: str, usage: Usage) -> OpenCall | None:
    """Returns the call only the first time, so that it is charged once."""
    return await tx.row(
        OpenCall,
        f"""
        update calls set status = $3, input_tokens = $4, cached_tokens = $5, output_tokens = $6,
            cost_usd = $7, finished_at = clock_timestamp()
        where campaign_id = $1 and id = $2 and status = 'running' returning {_COLUMNS}
        """,
        call_id,
        status,
        usage.input_tokens,
        usage.cached_tokens,
        usage.output_tokens,
        usage.cost_usd,
    )


async def transcribe(tx: Tx, call_id: UUID, text: str) -> None:
    """A call that was given up as lost takes nothing more."""
    sql = """
        insert into transcripts (campaign_id, call_id, text)
        select $1, id, $3 from calls where campaign_id = $1 and id = $2 and status <> 'lost'
    """
    await tx.execute(sql, call_id, text)
