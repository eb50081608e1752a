"""The ledger of commits that passed, with their cards and their scores in each epoch."""

from collections.abc import Collection, Sequence

from loreleyd.domain.attempt import Attempt
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.lineage import Lineage
from loreleyd.domain.value import Metrics, Value
from loreleyd.store.transaction import Tx

CANDIDATES = """
    select commit, tree, number, job_id, island, lifecycle,
        case when root_of is null then parent end as parent,
        case when root_of is null then donor end as donor,
        lifecycle_cause as cause, flagged, archive_status, archive_reason,
        metrics, estimates, scores, gain, failure
    from candidates left join present_scores using (campaign_id, commit)
    where campaign_id = $1
"""


class Pack(Value):
    """The git objects that lead from `parent` to a candidate."""

    parent: str
    pack: bytes


class Embedded(Value):
    commit: str
    embedding: bytes


async def add_root(tx: Tx, root: Candidate, summary: str, embedding: bytes | None) -> None:
    """It may be in the ledger already: from an earlier epoch, or as a commit that was merged."""
    await tx.execute(
        """
        with ledger as (
            insert into candidates (campaign_id, commit, number, tree, island, root_of)
            values ($1, $2, $3, $4, 0, $5)
            on conflict (campaign_id, commit) do update
                set root_of = coalesce(candidates.root_of, $5), lifecycle = 'active',
                    lifecycle_cause = null
        )
        insert into cards (campaign_id, commit, summary, report, diff_summary, embedding)
        values ($1, $2, $6, '', '', $7) on conflict do nothing
        """,
        root.commit,
        root.number,
        root.tree,
        tx.state.epoch.number,
        summary,
        embedding,
    )


async def add(tx: Tx, new: Candidate, attempt: Attempt, embedding: bytes | None) -> None:
    await tx.execute(
        """
        with ledger as (
            insert into candidates (campaign_id, commit, number, tree, parent, job_id, attempt,
                pack, donor, island, flagged, lifecycle, lifecycle_cause, archive_status,
                archive_reason)
            values ($1, $2, $3, $4, $5, $6, $7,
                (select pack from jobs where campaign_id = $1 and id = $6),
                $8, $9, $10, $11, $12, $13, $14)
        )
        insert into cards (campaign_id, commit, summary, report, diff_summary, embedding)
        values ($1, $2, $15, $16, $17, $18) on conflict do nothing
        """,
        new.commit,
        new.number,
        new.tree,
        new.parent,
        new.job_id,
        attempt.number,
        new.donor,
        new.island,
        new.flagged,
        new.lifecycle,
        new.cause,
        new.archive_status,
        new.archive_reason,
        attempt.evaluation.summary,
        attempt.draft.report,
        attempt.draft.diff_summary,
        embedding,
    )


async def save_scores(
    tx: Tx, candidate: Candidate, descriptors: Sequence[float] | None = None
) -> None:
    """Descriptors that are stored stay, unless new ones are given."""
    await tx.execute(
        """
        insert into scores (campaign_id, epoch, commit, metrics, estimates, scores, gain, failure,
            descriptors)
        values ($1, $2, $3, $4, $5, $6, $7, $8, $9)
        on conflict (campaign_id, epoch, commit) do update
            set metrics = $4, estimates = $5, scores = $6, gain = $7, failure = $8,
                descriptors = coalesce($9, scores.descriptors)
        """,
        tx.state.epoch.number,
        candidate.commit,
        candidate.metrics or {},
        candidate.estimates,
        candidate.scores,
        candidate.gain,
        candidate.failure,
        descriptors,
    )


async def forget_estimates(tx: Tx) -> None:
    """Of all but the root."""
    await tx.execute(
        """
        update scores set estimates = null, scores = null, gain = null
        where campaign_id = $1 and epoch = $2 and commit <> $3
        """,
        tx.state.epoch.number,
        tx.state.root,
    )


async def save_lifecycles(tx: Tx, changed: Sequence[Candidate]) -> None:
    """One that is no longer a member loses its cell."""
    await tx.execute(
        """
        with unseated as (delete from archive_cells where campaign_id = $1 and commit = any($2))
        update candidates set lifecycle = new.lifecycle, lifecycle_cause = new.cause,
            archive_status = new.status, archive_reason = new.reason
        from unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::text[])
            as new (commit, lifecycle, cause, status, reason)
        where campaign_id = $1 and candidates.commit = new.commit
        """,
        [each.commit for each in changed],
        [each.lifecycle for each in changed],
        [each.cause for each in changed],
        [each.archive_status for each in changed],
        [each.archive_reason for each in changed],
    )


async def get(tx: Tx, commit: str | None) -> Candidate | None:
    return await tx.row(Candidate, f"{CANDIDATES} and commit = $2", commit)


async def several(tx: Tx, commits: Collection[str]) -> list[Candidate]:
    sql = f"{CANDIDATES} and commit = any($2) order by number"
    return await tx.rows(Candidate, sql, list(commits))


async def with_tree(tx: Tx, tree: str) -> list[Candidate]:
    return await tx.rows(Candidate, f"{CANDIDATES} and tree = $2 order by number", tree)


async def lineage(tx: Tx) -> Lineage:
    """The whole ledger."""
    return Lineage(await tx.rows(Candidate, f"{CANDIDATES} order by number"))


async def first_metrics(tx: Tx, commit: str) -> Metrics:
    """From the epoch in which it was made."""
    sql = "select metrics from scores where campaign_id = $1 and commit = $2 order by epoch limit 1"
    return {name: float(value) for name, value in (await tx.value(sql, commit) or {}).items()}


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


async def embedded_near(tx: Tx, commit: str) -> Embedded | None:
    """Itself if it has a card, or else the latest root that has, or else any commit."""
    sql = """
        select commit, embedding from cards join candidates using (campaign_id, commit)
        where campaign_id = $1 and embedding is not null
        order by commit = $2 desc, root_of desc nulls last limit 1
    """
    return await tx.row(Embedded, sql, commit)


async def save_root_embedding(tx: Tx, embedding: bytes | None) -> None:
    await tx.execute("update campaigns set root_embedding = $2 where id = $1", embedding)


async def pack_of(tx: Tx, commit: str) -> Pack | None:
    sql = """
        select parent, pack from candidates
        where campaign_id = $1 and commit = $2 and parent is not null
    """
    return await tx.row(Pack, sql, commit)


async def reports(tx: Tx, commits: Collection[str]) -> dict[str, str]:
    """What the agent said of each."""
    sql = "select (commit, report) from cards where campaign_id = $1 and commit = any($2)"
    return dict(await tx.column(sql, list(commits)))
