"""Every answer of the admin API. The commands print these same objects as their JSON."""

from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.job import JobStatus
from loreleyd.views.actions import Change, Disabled, Pushed, VerificationRequest
from loreleyd.views.candidates import ArchiveEntry, Candidate, CandidateDetail, Edge, Node
from loreleyd.views.common import (
    Action,
    Error,
    ErrorBody,
    Event,
    Health,
    LineageMode,
    OutageKind,
    Page,
    RunState,
)
from loreleyd.views.jobs import (
    ArtifactInfo,
    AttemptDetail,
    AttemptSummary,
    Call,
    FailedCandidate,
    Job,
    JobDetail,
    JobFacts,
    LogEntry,
    Logs,
    UsageRow,
)
from loreleyd.views.status import Baseline, Best, Disk, Host, Outage, Spent, Status, Worker

__all__ = [
    "Action",
    "ArchiveEntry",
    "ArtifactInfo",
    "AttemptDetail",
    "AttemptSummary",
    "Baseline",
    "Best",
    "Call",
    "Candidate",
    "CandidateDetail",
    "Change",
    "Disabled",
    "Disk",
    "Edge",
    "Error",
    "ErrorBody",
    "Event",
    "FailedCandidate",
    "Health",
    "Host",
    "Job",
    "JobDetail",
    "JobFacts",
    "JobStatus",
    "Lifecycle",
    "LineageMode",
    "LogEntry",
    "Logs",
    "Node",
    "Outage",
    "OutageKind",
    "Page",
    "Pushed",
    "RunState",
    "Spent",
    "Status",
    "UsageRow",
    "VerificationRequest",
    "Worker",
]
