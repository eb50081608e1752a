"""Which changes git carries over to a new base, after a rebase or a quarantine."""

from collections.abc import Collection

from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.job import Job
from loreleyd.domain.lineage import Lineage
from loreleyd.domain.upstream import Carried, CarryOutcome

MOST_OUTSIDE_THE_LEADER = 16
# Following a branch may take up one part in five of a campaign's time.
REST_PER_REBASE_SECOND = 4


def for_new_root(
    lineage: Lineage, state: CampaignState, unmergeable: Collection[str]
) -> list[Carried]:
    """The leader's changes, those still waiting, and the gains that the leader has yet to get."""
    lines = [state.carrying.onto, state.leader] if state.carrying.waiting else [state.leader]
    held = [change.commit for line in lines if line for change in lineage.changes(line)]
    outside = [
        each.commit
        for each in lineage
        if _may_be_a_gain(each) and each.commit not in held and each.commit not in unmergeable
    ]
    waiting = [each.change for each in state.carrying.waiting]
    changes = dict.fromkeys([*held, *waiting, *outside[-MOST_OUTSIDE_THE_LEADER:]])
    return [Carried(change, may_be_redone=True) for change in changes]


def after_quarantine(
    lineage: Lineage, former_leader: str | None, leader: str | None
) -> list[Carried]:
    """The changes of a leader that has gone, for the sake of one of them, from its successor."""
    held = {change.commit for change in lineage.changes(leader)} if leader else set()
    lost = [change.commit for change in lineage.changes(former_leader)] if former_leader else []
    return [Carried(change) for change in lost if change not in held]


def is_banned(lineage: Lineage, change: str) -> bool:
    """Whether it is out for what it does itself, and not only for what it was built on."""
    candidate = lineage[change]
    cause = lineage.get(candidate.cause)
    return not candidate.is_active and (cause is None or cause.tree == candidate.tree)


def outcome_of(job: Job, result: Candidate | None) -> CarryOutcome | None:
    """None while its merge is running, or being measured."""
    if job.status in ("queued", "running"):
        return None
    if job.status == "cancelled":
        return "cancelled"
    if result is None:
        by_reason: dict[str | None, CarryOutcome]
        by_reason = {"no_change": "merged", "merge_conflict": "conflict"}
        return by_reason.get(job.failure_reason, "failed")
    if result.is_active and result.archive_status == "not_considered":
        return None
    if not result.competes:
        return "failed"
    return "worse" if result.gain and result.gain.finding == "worse" else "carried"


def _may_be_a_gain(candidate: Candidate) -> bool:
    if not candidate.is_active or candidate.parent is None or candidate.donor:
        return False
    if candidate.archive_status == "not_considered":  # it has yet to be measured
        return True
    return candidate.competes and candidate.gain is not None and candidate.gain.finding == "better"
