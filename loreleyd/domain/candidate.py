"""A candidate is a commit that passed. A change is what one agent's job added to its base."""

from typing import Literal
from uuid import UUID

from loreleyd.domain.objectives import Scores
from loreleyd.domain.value import Metrics, Value

Lifecycle = Literal["active", "quarantined", "discarded"]
ArchiveStatus = Literal["not_considered", "member", "rejected", "superseded", "not_applicable"]
# What measuring a commit beside its base has shown of the primary objective.
Finding = Literal["better", "worse", "same", "unclear"]

HAS_COMPETED: tuple[ArchiveStatus, ...] = ("member", "rejected", "superseded")


class Gain(Value):
    """In an objective's unit, and positive when better."""

    gain: float
    interval: tuple[float, float]

    @property
    def finding(self) -> Finding:
        low, high = self.interval
        if low == high == 0:
            return "same"
        return "better" if low > 0 else "worse" if high < 0 else "unclear"


class Candidate(Value, kw_only=True):
    commit: str
    tree: str = ""
    number: int = 0  # in order of publication; the root is 0
    parent: str | None = None
    donor: str | None = None  # for a merge, the commit whose change it carried over
    job_id: UUID | None = None
    island: int = 0

    lifecycle: Lifecycle = "active"
    # The commit whose removal took this one out. One that was taken out with all that is built
    # on it is its own cause. One that was taken out alone, or flagged by the judge, has none.
    cause: str | None = None
    flagged: bool = False
    archive_status: ArchiveStatus = "not_considered"
    archive_reason: str | None = None  # why it has no cell

    # The rest belongs to the present epoch.
    metrics: Metrics | None = None  # as its evaluation read them; None if it has had none
    # What the watched metrics would read on the machine as it was at the baseline. Only these may
    # be compared between candidates. None until the commit has been measured beside its base.
    estimates: Metrics | None = None
    scores: Scores | None = None  # the estimated objectives
    gain: Gain | None = None  # over its parent
    failure: str | None = None  # why it could not be measured again

    @property
    def is_active(self) -> bool:
        return self.lifecycle == "active"

    @property
    def competes(self) -> bool:
        """Whether it may lead, be a base or be a finalist."""
        return self.is_active and self.scores is not None and self.archive_status in HAS_COMPETED


class Change(Value, kw_only=True):
    """The diff from `base` to `commit`, wherever it has been merged since."""

    commit: str
    base: str
    job_id: UUID | None
    gain: Gain | None
