"""Commits that passed, the archive and the lineage."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.job import JobKind
from loreleyd.domain.value import Metrics, Value
from loreleyd.domain.verdict import Verdict


class Candidate(Value):
    commit: str
    number: int  # in order of publication; the root is 0
    parent: str | None
    donor: str | None
    island: int
    job_id: UUID | None
    job_number: int | None
    kind: JobKind | None
    continues: UUID | None  # the failed job whose work it saved
    state: Lifecycle
    state_cause: str | None  # the commit whose quarantine took this one along
    flagged: bool
    best: bool
    archive_status: str
    archive_reason: str | None
    branch: str | None  # null until it is pushed, and once it is pruned
    title: str  # empty for the root
    summary: str
    metrics: Metrics
    estimates: Metrics  # unlike `metrics`, these can be compared between candidates
    gain: float | None  # over its base, side by side; positive is better
    interval: tuple[float, float] | None  # of the gain, at 95%
    created_at: datetime


class CandidateDetail(Candidate):
    report: str
    diff_summary: str
    parent_metrics: Metrics
    parent_estimates: Metrics
    verdict: Verdict | None


class ArchiveEntry(Value):
    commit: str
    number: int
    island: int
    cell: int
    metrics: Metrics
    estimates: Metrics
    descriptors: list[float] | None
    best: bool


class Edge(Value):
    kind: Literal["parent", "donor", "continues", "reworks"]
    to: str


class Node(Value):
    """A candidate, named by its commit, or a failed attempt, named `<job id>/<attempt>`."""

    id: str
    type: Literal["candidate", "failed_attempt"]
    job_id: UUID | None
    job_number: int  # 0 for the root
    kind: JobKind | None
    island: int
    state: Lifecycle
    in_archive: bool
    best: bool
    failure_kind: str | None
    metrics: Metrics
    estimates: Metrics
    edges: list[Edge]
