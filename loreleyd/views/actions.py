"""What an operator's actions answer."""

from uuid import UUID

from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.job import JobStatus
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
