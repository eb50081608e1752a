"""A campaign's result, taken apart into changes for review. It is stored as JSON."""

from datetime import datetime
from uuid import UUID

from loreleyd.domain.value import Value
from loreleyd.domain.verification import Verification


class ProposedChange(Value, kw_only=True):
    title: str
    jobs: tuple[UUID, ...]  # several, if their changes pay only together
    branch: str
    commit: str
    gain: float | None  # alone on the tip, or on the changes that it needs
    interval: tuple[float, float] | None
    base: float | None = None  # what the objective read without it, in the same rounds
    needs: tuple[str, ...]  # their branches
    builds_on: str | None  # the branch whose commit is this one's parent
    reasons: str  # in the agent's words
    evidence: str


class Dropped(Value):
    job: UUID
    title: str
    reason: str


class Proposal(Value, kw_only=True):
    onto: str
    onto_branch: str | None
    source: str  # the campaign's commit that was taken apart
    branch: str | None = None  # None if no change is left
    commit: str | None = None
    gain: float | None = None
    interval: tuple[float, float] | None = None
    verification: Verification | None = None
    changes: tuple[ProposedChange, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    created_at: datetime

    @property
    def branches(self) -> dict[str, str]:
        whole = {self.branch: self.commit} if self.branch and self.commit else {}
        return whole | {change.branch: change.commit for change in self.changes}
