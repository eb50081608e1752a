"""The branches that the remote should have. `campaign.branches` pushes them."""

from collections.abc import Mapping, Sequence

from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx


class Unpushed(Value):
    name: str
    wanted: str | None
    pushed: str | None  # what the remote is believed to have
    error: str | None
    checked_out: bool


async def want(tx: Tx, name: str, commit: str | None) -> None:
    """None deletes the branch.

    A push that was never recorded may still have landed, so going back needs a push too.
    """
    await tx.execute(
        """
        insert into refs (campaign_id, name, wanted, sent)
        values ($1, $2, $3, array_remove(array[$3::text], null))
        on conflict (campaign_id, name) do update
            set wanted = $3, updated_at = now(), checked_out = false,
                sent = refs.sent || excluded.sent,
                pushed = case when refs.pushed is distinct from $3 then refs.pushed
                    else refs.wanted end
        where refs.wanted is distinct from $3
        """,
        name,
        commit,
    )


async def wanted(tx: Tx, name: str) -> str | None:
    commit: str | None = await tx.value(
        "select wanted from refs where campaign_id = $1 and name = $2", name
    )
    return commit


async def unpushed(tx: Tx, but: Sequence[str] = ()) -> list[Unpushed]:
    return await tx.rows(
        Unpushed,
        """
        select name, wanted, pushed, error, checked_out from refs
        where campaign_id = $1 and wanted is distinct from pushed and name <> all($2::text[])
        order by error is not null, updated_at limit 200
        """,
        but,
    )


async def any_pushed(tx: Tx) -> bool:
    """Only a push that is known to have landed counts."""
    sql = "select exists (select from refs where campaign_id = $1 and has_landed)"
    return bool(await tx.value(sql))


async def never_sent(tx: Tx, found: Mapping[str, str | None]) -> list[str]:
    """The branches that were found at a commit where no host can have left them."""
    return await tx.column(
        """
        select name from refs
        join unnest($2::text[], $3::text[]) as found (name, commit) using (name)
        where campaign_id = $1 and found.commit is not null and found.commit <> all(sent)
            and found.commit is distinct from wanted
        """,
        list(found),
        list(found.values()),
    )


async def mark_pushed(tx: Tx, pushed: Mapping[str, str | None]) -> list[str]:
    """Records what the remote has. Returns the branches for which that is both new and right."""
    return await tx.column(
        """
        with marked as (
            update refs set pushed = done.commit, error = null, checked_out = false,
                has_landed = done.commit is not null or has_landed and wanted is not null,
                sent = sent[coalesce(array_position(sent, done.commit), 1):]
            from unnest($2::text[], $3::text[]) as done (name, commit)
            where campaign_id = $1 and refs.name = done.name and pushed is distinct from done.commit
            returning refs.name, wanted, pushed
        )
        select name from marked where wanted is not distinct from pushed
        """,
        list(pushed),
        list(pushed.values()),
    )


async def mark_failed(tx: Tx, name: str, error: str, *, checked_out: bool) -> bool:
    """False if another host has pushed it meanwhile."""
    sql = """
        update refs set error = $3, checked_out = $4
        where campaign_id = $1 and name = $2 and wanted is distinct from pushed returning true
    """
    return bool(await tx.value(sql, name, error, checked_out))
