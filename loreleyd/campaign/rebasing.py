"""Moves the campaign to a newer root. Writes the campaign's upstream."""

from collections.abc import Collection

from msgspec.structs import replace

from loreleyd import views
from loreleyd.campaign import carrying, epochs, health, queue
from loreleyd.domain.candidate import Change
from loreleyd.domain.upstream import Carried
from loreleyd.rules.carrying import for_new_root
from loreleyd.store import candidates, jobs
from loreleyd.store.read_models.titles import titles
from loreleyd.store.transaction import Tx


async def unmerged_changes(tx: Tx) -> list[Change]:
    """All that the user could have merged since the root was set, in order."""
    lineage = await candidates.lineage(tx)
    commits = [*(each.change for each in await _to_carry(tx)), *tx.state.carrying.to_redo]
    return [change for commit in commits for change in lineage.changes(commit)[-1:]]


async def request(tx: Tx, root: str, merged: Collection[str]) -> None:
    """No job starts from now on, and the root moves when those that are running have ended."""
    _update(tx, moving_to=root, merged=tuple(merged), trouble=None)
    health.set_idle(tx, None)
    tx.emit("rebase_requested", root=root)


async def move(tx: Tx) -> None:
    root, merged, previous = tx.state.upstream.moving_to, tx.state.upstream.merged, tx.state.root
    assert root is not None
    changes = await _to_carry(tx)
    for job in await jobs.all_open(tx):
        if job.kind == "merge":
            await queue.cancel(tx, job)
        elif job.makes_commit and not (job.planned or job.continues):
            await jobs.set_base(tx, job.id, root)
    health.lift_halt(tx)  # its cause may lie in the old root, and the new one needs a baseline
    await epochs.begin_on(tx, root)
    queue.forget_merges(tx)
    carrying.start_over(tx, changes, merged)
    _update(tx, moving_to=None, merged=())
    tx.emit("rebased", root=root, previous=previous, changes=len(tx.state.carrying.waiting))
    tx.signal("revoked")


async def note_origin(tx: Tx, asked: str, branch: str | None) -> None:
    _update(tx, asked=asked, branch=branch or tx.state.upstream.branch)


async def note_trouble(tx: Tx, trouble: str | None) -> None:
    if trouble and trouble != tx.state.upstream.trouble:
        tx.emit("not_following", reason=trouble)
    _update(tx, trouble=trouble)


async def report(tx: Tx, previous: str) -> views.Rebase:
    state = tx.state
    outcomes: dict[str, views.CarryState] = dict(state.carrying.outcomes)
    outcomes |= {each.change: "waiting" for each in state.carrying.waiting}
    found = await candidates.several(tx, outcomes if state.root != previous else ())
    named = await titles(tx, (each.job_id for each in found))
    return views.Rebase(
        root=state.upstream.moving_to or state.root,
        previous=previous,
        epoch=state.epoch.number,
        is_complete=not state.is_being_rebuilt,
        changes=[
            views.CarriedChange(
                each.job_id, named[each.job_id] if each.job_id else "", outcomes[each.commit]
            )
            for each in found
        ],
    )


async def _to_carry(tx: Tx) -> list[Carried]:
    lineage = await candidates.lineage(tx)
    return for_new_root(lineage, tx.state, set(await jobs.donors_of_failed_merges(tx)))


def _update(tx: Tx, **fields: object) -> None:
    tx.update(upstream=replace(tx.state.upstream, **fields))
