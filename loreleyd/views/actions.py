"""What an operator's actions answer."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.job import JobStatus
from loreleyd.domain.upstream import CarryOutcome
from loreleyd.domain.value import Value
from loreleyd.domain.verification import Verification


class Change(Value):
    """What a quarantine, restoration or discarding of candidates did."""

    commits: list[str]  # the one named comes first
    state: Lifecycle
    cancelled_jobs: list[UUID]
    best: str | None


class Pushed(Value):
    failures: dict[str, str]  # each branch that is still not what it should be, and why


class VerificationRequest(Value):
    id: UUID
    status: JobStatus
    failure: str | None
    rounds: int  # so far
    result: Verification | None  # once it has succeeded


class Disabled(Value):
    scheduled: bool
    disabled: bool
    deprecated: bool
    message: str


CarryState = CarryOutcome | Literal["waiting"]


class CarriedChange(Value):
    job: UUID | None
    title: str
    outcome: CarryState


class Rebase(Value, kw_only=True):
    root: str
    previous: str  # the same, if there was nothing to do
    epoch: int
    is_complete: bool  # if not, the next daemon goes on with it
    changes: list[CarriedChange]


class Hint(Value):
    text: str
    created_at: datetime


class Hints(Value):
    items: list[Hint]
