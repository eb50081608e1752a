"""What operators take out of the ledger and put back.

`lifecycle_cause` names the commit whose removal took a candidate along. A commit that was taken
out with all that is built on it is its own cause; one taken out alone, or flagged, has none.
"""

from collections.abc import Sequence
from uuid import UUID

from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx
from loreleyd.views import Lifecycle


class Standing(Value):
    lifecycle: Lifecycle
    cause: str | None
    island: int


class _Link(Value):
    commit: str
    tree: str
    parent: str | None
    donor: str | None


class Ledger:
    """The links between candidates, oldest first."""

    def __init__(self, links: Sequence[_Link]) -> None:
        self._links = links
        self._trees = {link.commit: link.tree for link in links}

    @classmethod
    async def load(cls, tx: Tx) -> "Ledger":
        sql = """
            select commit, tree, parent, donor from candidates
            where campaign_id = $1 and number > 0 order by number
        """
        return cls(await tx.rows(_Link, sql))

    def tainted_by(self, causes: Sequence[str], *, sparing: str | None = None) -> dict[str, str]:
        """Each cause, its twins and all that is built on them, mapped to one such cause.

        `sparing` counts as no twin, or two twins could each keep the other from being restored.
        """
        by_tree = {self._trees[cause]: cause for cause in causes}
        found: dict[str, str] = {}
        for link in self._links:  # a candidate is always newer than its parent and its donor
            inherited = found.get(link.parent or "") or found.get(link.donor or "")
            if cause := inherited or (link.commit != sparing and by_tree.get(link.tree)):
                found[link.commit] = cause
        return found


async def standing(tx: Tx, commit: str) -> Standing | None:
    sql = """
        select lifecycle, lifecycle_cause as cause, island from candidates
        where campaign_id = $1 and commit = $2
    """
    return await tx.row(Standing, sql, commit)


async def causes(tx: Tx) -> list[str]:
    """The commits that are out with all that is built on them."""
    sql = "select commit from candidates where campaign_id = $1 and lifecycle_cause = commit"
    return await tx.column(sql)


async def caused_by(tx: Tx, commit: str) -> list[str]:
    sql = """
        select commit from candidates
        where campaign_id = $1 and lifecycle_cause = $2 and commit <> $2 order by number
    """
    return await tx.column(sql, commit)


async def take_out(
    tx: Tx, commit: str, state: Lifecycle, *, along: Sequence[str] | None
) -> list[str]:
    """Returns those that it changed. Of `along`, one that is out in its own right stays so."""
    return await tx.column(
        """
        with changed as (
            update candidates set lifecycle = $3, lifecycle_cause = $4
            where campaign_id = $1 and (commit = $2 or lifecycle_cause = $2
                or commit in (select unnest($5::text[])) and lifecycle = 'active')
            returning commit, number
        )
        select commit from changed order by commit <> $2, number
        """,
        commit,
        state,
        None if along is None else commit,
        along or (),
    )


async def explain_absence(tx: Tx, commits: Sequence[str]) -> None:
    await tx.execute(
        """
        update candidates set archive_status = 'not_applicable', archive_reason = lifecycle
            || coalesce(' along with ' || left(nullif(lifecycle_cause, commit), 12), '')
        where campaign_id = $1 and commit = any($2)
        """,
        commits,
    )


async def hand_over(tx: Tx, causes: dict[str, str]) -> None:
    """Keeps each commit out, now on account of its new cause."""
    await tx.execute(
        """
        update candidates set lifecycle_cause = cause.commit, lifecycle = cause.lifecycle
        from unnest($2::text[], $3::text[]) as kept (commit, cause)
        join candidates as cause on cause.campaign_id = $1 and cause.commit = kept.cause
        where candidates.campaign_id = $1 and candidates.commit = kept.commit
        """,
        list(causes),
        list(causes.values()),
    )


async def put_back(tx: Tx, commits: Sequence[str]) -> None:
    """Makes them active, to be offered a cell, and asks again for a branch that was pruned."""
    await tx.execute(
        """
        with restored as (
            update candidates set lifecycle = 'active', lifecycle_cause = null,
                archive_status = 'not_considered', archive_reason = null
            where campaign_id = $1 and commit = any($2) returning commit, job_id
        )
        update refs set wanted = commit, updated_at = now() from restored
        where campaign_id = $1 and name = $3 || job_id::text and wanted is null
        """,
        commits,
        tx.state.branch("job/"),
    )


async def set_failed_state(tx: Tx, job_id: UUID, state: Lifecycle) -> None:
    sql = "update jobs set lifecycle = $3 where campaign_id = $1 and id = $2"
    await tx.execute(sql, job_id, state)
