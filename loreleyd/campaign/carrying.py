"""Has git put changes on a new base, one merge after another. Writes the campaign's carrying.

Each is built on the one before, whether or not that took the lead, since it may be needed.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from loreleyd.campaign import health, queue
from loreleyd.domain.job import Job
from loreleyd.domain.upstream import Carried, Carrying, CarryOutcome
from loreleyd.rules import carrying as rules
from loreleyd.store import candidates, jobs
from loreleyd.store.transaction import Tx

REDO_GOAL = """{goal}

The project has moved on. The earlier change that is shown below was a gain, and git can no longer
apply it. Make the same improvement in the code as it is now."""


def start_over(tx: Tx, changes: Sequence[Carried], merged: Collection[str]) -> None:
    """For a new root."""
    tx.update(
        carrying=Carrying(
            waiting=tuple(each for each in changes if each.change not in merged),
            outcomes=dict.fromkeys(merged, "merged"),
            to_redo=tuple(each for each in tx.state.carrying.to_redo if each not in merged),
        )
    )


def add(tx: Tx, changes: Sequence[Carried]) -> None:
    waiting = tx.state.carrying.waiting
    known = {each.change for each in waiting}
    if new := [each for each in changes if each.change not in known]:
        _update(tx, waiting=(*waiting, *new))
        health.set_idle(tx, None)


def drop(tx: Tx, changes: Collection[str]) -> None:
    """One whose merge has begun is finished."""
    now = tx.state.carrying
    begun = now.waiting[:1] if now.job else ()
    waiting = tuple(each for each in now.waiting if each in begun or each.change not in changes)
    _update(tx, waiting=waiting, onto=now.onto if waiting else None)


async def next_merge(tx: Tx) -> Job | None:
    """Queues it. None while the last one is running or being measured, and after all of them."""
    if not await _conclude_last(tx):
        return None
    lineage = await candidates.lineage(tx)
    waiting = (each.change for each in tx.state.carrying.waiting)
    drop(tx, [change for change in waiting if rules.is_banned(lineage, change)])
    if not tx.state.carrying.waiting:
        tx.emit("carried_over", outcomes=tx.state.carrying.outcomes)
        return None
    onto = lineage.get(tx.state.carrying.onto)
    base = onto.commit if onto and onto.competes else tx.state.leader or tx.state.root
    donor = tx.state.carrying.waiting[0].change
    job = await queue.add(tx, Job(kind="merge", base_commit=base, donor_commit=donor))
    _update(tx, job=job.id)
    return job


async def next_to_redo(tx: Tx) -> Job | None:
    """An agent's job, not yet queued, for a change that conflicted."""
    state = tx.state
    found = await candidates.several(tx, state.carrying.to_redo) if state.carrying.to_redo else []
    changes = [each.commit for each in found if each.is_active]
    _update(tx, to_redo=tuple(changes[1:]))
    if not changes:
        return None
    return Job(
        kind="evolution",
        base_commit=state.leader or state.root,
        inspirations=(changes[0],),
        goal=REDO_GOAL.format(goal=state.goal),
    )


async def _conclude_last(tx: Tx) -> bool:
    now = tx.state.carrying
    if now.job is None:
        return True
    job = await jobs.get(tx, now.job)
    outcome: CarryOutcome | None = rules.outcome_of(
        job, await candidates.get(tx, job.result_commit)
    )
    if outcome is None:
        return False
    first, *rest = now.waiting
    is_to_redo = outcome == "conflict" and first.may_be_redone
    _update(
        tx,
        waiting=tuple(rest),
        job=None,
        onto=job.result_commit if outcome == "carried" else now.onto,
        outcomes=now.outcomes | {first.change: outcome},
        to_redo=(*now.to_redo, first.change) if is_to_redo else now.to_redo,
    )
    return True


def _update(tx: Tx, **fields: object) -> None:
    tx.update(carrying=replace(tx.state.carrying, **fields))
