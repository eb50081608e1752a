"""What an operator's actions answer."""

from uuid import UUID

from loreleyd.domain.value import Value
from loreleyd.domain.verification import Verification
from loreleyd.views.common import JobStatus, Lifecycle


class Change(Value):
    """What a quarantine, restoration or discarding of candidates did."""

    commits: list[str]  # the one named comes first
    state: Lifecycle
    cancelled_jobs: list[UUID]
    best: str | None


class VerificationRequest(Value):
    id: UUID
    status: JobStatus
    failure: str | None
    result: Verification | None  # once it has succeeded


class Disabled(Value):
    scheduled: bool
    disabled: bool
    deprecated: bool
    message: str
