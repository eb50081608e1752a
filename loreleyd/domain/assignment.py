"""What the Scheduler hands a worker."""

from loreleyd.domain.attempt import Progress
from loreleyd.domain.brief import Brief
from loreleyd.domain.evaluation import Subject
from loreleyd.domain.job import JobKind, Lease, Purpose
from loreleyd.domain.value import Value


class Assignment(Value, kw_only=True):
    """Work that is to end in a new commit, a child of `base`."""

    lease: Lease
    kind: JobKind
    base: str
    brief: Brief
    island: int = 0
    progress: Progress = Progress()
    donor: str | None = None  # whose step a merge carries over
    patch: bytes | None = None  # the failed change that a continued job starts from
    pack: bytes | None = None  # the git objects of the latest draft in `progress`


class Measurement(Value, kw_only=True):
    """Work that evaluates existing commits, in this order, and calls no agent."""

    lease: Lease
    purpose: Purpose
    subjects: tuple[Subject, ...]


Task = Assignment | Measurement
