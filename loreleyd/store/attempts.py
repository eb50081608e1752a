"""Attempts with their patches and artifacts, and the trees that have been evaluated."""

from uuid import UUID

from msgspec.structs import replace

from loreleyd.domain.attempt import Attempt, AttemptRecord
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx


class Stored(Value):
    document: Attempt
    patch: bytes = b""


class _Known(Value):
    evaluation: Evaluation


async def add(tx: Tx, job_id: UUID, evidence: AttemptRecord) -> None:
    attempt, evaluation = evidence.attempt, evidence.attempt.evaluation
    is_new = await tx.value(
        """
        insert into attempts (campaign_id, job_id, number, commit, outcome, failure_kind, document,
            patch, patch_complete)
        values ($1, $2, $3, $4, $5, $6, $7, $8, $9) on conflict do nothing returning true
        """,
        job_id,
        attempt.number,
        attempt.draft.commit,
        evaluation.outcome,
        evaluation.failure_kind,
        attempt,
        evidence.patch,
        evidence.patch_complete,
    )
    if not is_new:
        return
    for artifact in evidence.artifacts:
        await tx.execute(
            """
            insert into artifacts (campaign_id, job_id, attempt, key, visibility, document, content)
            values ($1, $2, $3, $4, $5, $6, $7) on conflict do nothing
            """,
            job_id,
            attempt.number,
            artifact.key,
            artifact.visibility,
            replace(artifact, content=None),
            artifact.content,
        )
    if evidence.measured:
        await remember(tx, attempt.draft.tree, evidence.measured)
    tx.emit(
        "attempt_finished",
        job_id=job_id,
        attempt=attempt.number,
        outcome=evaluation.outcome,
        failure_kind=evaluation.failure_kind,
        reworked=attempt.reworked,
        decision=attempt.decision,
    )


async def of_job(tx: Tx, job_id: UUID) -> tuple[Attempt, ...]:
    sql = "select document from attempts where campaign_id = $1 and job_id = $2 order by number"
    return tuple(row.document for row in await tx.rows(Stored, sql, job_id))


async def last_candidate_failure(tx: Tx, job_id: UUID) -> Stored | None:
    return await tx.row(
        Stored,
        """
        select document, patch from attempts
        where campaign_id = $1 and job_id = $2 and outcome = 'candidate_failed'
        order by number desc limit 1
        """,
        job_id,
    )


async def remember(tx: Tx, tree: str, evaluation: Evaluation) -> None:
    """Keeps an outcome that says something about the tree, rather than about the machine."""
    if evaluation.outcome in ("passed", "candidate_failed"):
        await tx.execute(
            """
            insert into evaluated_trees (campaign_id, tree, evaluation) values ($1, $2, $3)
            on conflict (campaign_id, tree) do update set evaluation = excluded.evaluation
            """,
            tree,
            replace(evaluation, artifacts=()),
        )


async def recall(tx: Tx, tree: str) -> Evaluation | None:
    sql = "select evaluation from evaluated_trees where campaign_id = $1 and tree = $2"
    known = await tx.row(_Known, sql, tree)
    return known.evaluation if known else None


async def forget_trees(tx: Tx) -> None:
    await tx.execute("delete from evaluated_trees where campaign_id = $1")
