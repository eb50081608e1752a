"""One coding pass of a job and its outcome. Attempts are stored as JSON, so only add fields."""

from datetime import datetime

from loreleyd.domain.evaluation import (
    Artifact,
    Evaluation,
)
from loreleyd.domain.value import Value
from loreleyd.domain.verdict import Verdict


class Draft(Value, kw_only=True):
    """A finished coding pass, committed locally with the job's base as its only parent."""

    commit: str
    tree: str
    report: str
    diff_summary: str
    started_at: datetime
    problems: tuple[str, ...] = ()  # violations of scope that are known before the gate
    oversized: bool = False  # then its objects are neither stored nor read again
    rejection: Evaluation | None = None  # why it is not to be evaluated


class Attempt(Value, kw_only=True):
    number: int
    draft: Draft
    evaluation: Evaluation
    verdict: Verdict | None = None
    decision: str = ""  # why it was or was not reworked
    reworked: bool = False


class Progress(Value, kw_only=True):
    """All that a job needs to go on from where it was, on any host."""

    plan: str | None = None
    attempts: tuple[Attempt, ...] = ()
    draft: Draft | None = None  # paid for, but not yet checked
    rework_seconds_left: float | None = None  # None until the first reworkable failure


class AttemptRecord(Value, kw_only=True):
    """An attempt with its bulky parts, which are stored but never carried in `Progress`."""

    attempt: Attempt
    artifacts: tuple[Artifact, ...] = ()
    patch: bytes = b""
    patch_complete: bool = True
    measured: Evaluation | None = None  # the evaluator's own outcome, if it ran for this attempt
