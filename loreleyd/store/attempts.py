"""Attempts with their patches and artifacts, and the trees that have passed."""

from uuid import UUID

from msgspec.structs import replace

from loreleyd.domain.attempt import Attempt, AttemptRecord, Edit
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx


class Stored(Value):
    document: Attempt
    patch: bytes = b""
    pack: bytes | None = None  # only where the patch is cut

    @property
    def edit(self) -> Edit:
        return Edit(draft=self.document.draft, patch=self.patch, pack=self.pack)


class _Known(Value):
    evaluation: Evaluation


async def add(tx: Tx, job_id: UUID, record: AttemptRecord) -> bool:
    """False if it is stored already."""
    attempt, evaluation = record.attempt, record.attempt.evaluation
    is_new = await tx.value(
        """
        insert into attempts (campaign_id, job_id, number, commit, outcome, failure_kind, document,
            patch, patch_complete, pack)
        values ($1, $2, $3, $4, $5, $6, $7, $8, $9, (
            select pack from jobs where campaign_id = $1 and id = $2 and not $9 and $5 <> 'passed'
        )) on conflict do nothing returning true
        """,
        job_id,
        attempt.number,
        attempt.draft.commit,
        evaluation.outcome,
        evaluation.failure_kind,
        attempt,
        record.patch,
        record.patch_complete,
    )
    if not is_new:
        return False
    for artifact in record.artifacts:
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
    return True


async def of_job(tx: Tx, job_id: UUID) -> tuple[Attempt, ...]:
    sql = "select document from attempts where campaign_id = $1 and job_id = $2 order by number"
    return tuple(row.document for row in await tx.rows(Stored, sql, job_id))


async def last_with_diff(tx: Tx, job_id: UUID) -> Stored | None:
    return await tx.row(Stored, f"select document, patch, pack {last_change('$2')}", job_id)


def last_change(job_id: str) -> str:
    """SQL for a job's last attempt, passing over later ones that changed nothing."""
    return f"""
        from attempts where campaign_id = $1 and job_id = {job_id}
        order by failure_kind is not distinct from 'no_change', number desc limit 1
    """


async def remember(tx: Tx, tree: str, evaluation: Evaluation) -> None:
    await tx.execute(
        """
        insert into evaluated_trees (campaign_id, epoch, tree, evaluation) values ($1, $2, $3, $4)
        on conflict (campaign_id, epoch, tree) do update set evaluation = excluded.evaluation
        """,
        tx.state.epoch.number,
        tree,
        replace(evaluation, artifacts=()),
    )


async def recall(tx: Tx, tree: str) -> Evaluation | None:
    sql = (
        "select evaluation from evaluated_trees where campaign_id = $1 and epoch = $2 and tree = $3"
    )
    known = await tx.row(_Known, sql, tx.state.epoch.number, tree)
    return known.evaluation if known else None
