"""The ledger of commits that passed, with their cards and metrics."""

from collections.abc import Sequence
from uuid import UUID

from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.value import Metrics, Value
from loreleyd.store.transaction import Tx


class NewCandidate(Value, kw_only=True):
    commit: str
    tree: str
    evaluation: Evaluation
    embedding: bytes | None
    parent: str | None = None  # this and the rest are left out for the root
    job_id: UUID | None = None
    attempt: int | None = None
    donor: str | None = None
    island: int = 0
    flagged: bool = False
    report: str = ""
    diff_summary: str = ""


class Step(Value):
    parent: str
    pack: bytes


async def add(tx: Tx, new: NewCandidate) -> None:
    """A tree that an operator has taken out stays out when a job arrives at it again."""
    tx.state.last_candidate += new.job_id is not None
    await tx.execute(
        """
        with banned as (
            select min(coalesce(lifecycle_cause, commit)) as cause from candidates
            where campaign_id = $1 and tree = $4 and lifecycle <> 'active' and not flagged
        ), verdict as (select cause, $10 or cause is not null as held from banned),
        ledger as (
            insert into candidates (campaign_id, commit, number, tree, parent, job_id, attempt,
                pack, donor, island, flagged, lifecycle, lifecycle_cause, archive_status,
                archive_reason)
            select $1, $2, $3, $4, $5, $6, $7,
                (select pack from jobs where campaign_id = $1 and id = $6), $8, $9, $10,
                case when held then 'quarantined' else 'active' end, cause,
                case when held then 'not_applicable' else 'not_considered' end,
                case when $10 then 'flagged by the judge'
                    when held then 'the same tree is quarantined' end
            from verdict on conflict (campaign_id, commit) do nothing
        )
        insert into cards (campaign_id, commit, summary, report, diff_summary, embedding,
            descriptors, scores)
        values ($1, $2, $11, $12, $13, $14, $15, $16) on conflict do nothing
        """,
        new.commit,
        tx.state.last_candidate if new.job_id else 0,
        new.tree,
        new.parent,
        new.job_id,
        new.attempt,
        new.donor,
        new.island,
        new.flagged,
        new.evaluation.summary,
        new.report,
        new.diff_summary,
        new.embedding,
        new.evaluation.descriptors,
        tx.state.scores(new.evaluation.metrics),
    )
    await _add_metrics(tx, new.commit, new.evaluation.metrics)


async def rescore(
    tx: Tx, commit: str, metrics: Metrics, descriptors: Sequence[float] | None = None
) -> None:
    """Puts fresh values in place of a card's metrics of the same names."""
    await _add_metrics(tx, commit, metrics)
    await tx.execute(
        """
        update cards set scores = $3, descriptors = coalesce($4, descriptors)
        where campaign_id = $1 and commit = $2
        """,
        commit,
        tx.state.scores(await metrics_of(tx, commit)),
        descriptors,
    )


async def forget_scores(tx: Tx, reason: str) -> None:
    """Drops what the evaluator measured; each attempt keeps its own record of it."""
    await tx.execute("delete from metrics where campaign_id = $1 and name not like 'judge.%'")
    await tx.execute("update cards set scores = null where campaign_id = $1")
    await tx.execute(
        """
        update candidates set archive_status = 'not_applicable', archive_reason = $2
        where campaign_id = $1 and lifecycle = 'active'
        """,
        reason,
    )


async def metrics_of(tx: Tx, commit: str) -> Metrics:
    metrics = await tx.value("select metrics_of($1, $2)", commit)
    return {name: float(value) for name, value in metrics.items()}


async def embedding_of(tx: Tx, commit: str) -> bytes | None:
    """The root's is on the campaign, since a root that fails has no card."""
    sql = """
        select case when $2::text = $3::text
            then (select root_embedding from campaigns where id = $1)
            else (select embedding from cards where campaign_id = $1 and commit = $2) end
    """
    embedding: bytes | None = await tx.value(sql, commit, tx.state.root)
    return embedding


async def exist(tx: Tx) -> bool:
    return bool(await tx.value("select true from candidates where campaign_id = $1 limit 1"))


async def save_root_embedding(tx: Tx, embedding: bytes | None) -> None:
    await tx.execute("update campaigns set root_embedding = $2 where id = $1", embedding)


async def step_to(tx: Tx, commit: str) -> Step | None:
    sql = """
        select parent, pack from candidates where campaign_id = $1 and commit = $2 and number > 0
    """
    return await tx.row(Step, sql, commit)


async def _add_metrics(tx: Tx, commit: str, metrics: Metrics) -> None:
    await tx.execute(
        """
        insert into metrics (campaign_id, commit, name, value, position)
        select $1, $2, name, value, position
        from unnest($3::text[], $4::float8[]) with ordinality as metric (name, value, position)
        on conflict (campaign_id, commit, name) do update set value = excluded.value
        """,
        commit,
        list(metrics),
        list(metrics.values()),
    )
