"""What the Scheduler hands a worker."""

from collections.abc import Iterable
from typing import Self

from loreleyd.domain.attempt import Edit, Progress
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
    agent: str | None = None  # its name; by default the first
    measure_seconds: float = 1200  # how long a change may be measured beside its base
    progress: Progress = Progress()
    donor: str | None = None  # whose step a merge carries over
    continued: Edit | None = None  # the change that a continued job starts from
    only_evaluates: bool = False  # that change, with no agent
    pack: bytes | None = None  # the git objects of the latest draft in `progress`


class Measurement(Value, kw_only=True):
    """Work that evaluates existing commits, in this order, and calls no agent."""

    lease: Lease
    purpose: Purpose
    subjects: tuple[Subject, ...]
    is_round: bool = False  # only what gives metrics is run, and all of them back to back
    number: int = 1  # within its job, which may have many
    on_tip: str | None = None  # a revision, on which the one subject's changes are to be tested

    @classmethod
    def of(cls, lease: Lease, purpose: Purpose, commits: Iterable[str], goal: str) -> Self:
        subjects = tuple(Subject(commit=commit, goal=goal, kind=purpose) for commit in commits)
        return cls(lease=lease, purpose=purpose, subjects=subjects)


Task = Assignment | Measurement
