"""One coding pass of a job and its outcome. Attempts are stored as JSON, so only add fields."""

from datetime import datetime
from uuid import UUID

from loreleyd.domain.evaluation import (
    Artifact,
    Evaluation,
)
from loreleyd.domain.job import Lease
from loreleyd.domain.usage import AgentReply, CallRequest, Usage
from loreleyd.domain.value import Value
from loreleyd.domain.verdict import Verdict


class Draft(Value, kw_only=True):
    """A coding pass, committed locally with the job's base as its only parent."""

    commit: str
    tree: str
    report: str
    diff_summary: str
    started_at: datetime
    problems: tuple[str, ...] = ()  # violations of scope that are known before the gate
    oversized: bool = False  # then its objects are neither stored nor read again
    rejection: Evaluation | None = None  # why it is not to be evaluated
    call_id: UUID | None = None  # the call that made it
    unfinished: bool = False  # the call was interrupted, so the next one goes on from here
    mishap: str = ""  # how the agent failed, if it did
    left_out: str = ""  # the names of the by-products


class Edit(Value, kw_only=True):
    """A draft with its bulky parts."""

    draft: Draft
    pack: bytes | None = None  # None if it is oversized
    patch: bytes = b""
    patch_complete: bool = True

    @property
    def has_change(self) -> bool:
        return bool(self.patch)


class Leftover(Value, kw_only=True):
    """What a call left, when its job's run ended before that was stored."""

    lease: Lease
    call: CallRequest
    usage: Usage
    reply: AgentReply | None = None  # None if it was cut off
    text: str = ""  # the rest of the transcript
    edit: Edit | None = None
    lost: bool = False  # its daemon was killed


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
    review: str | None = None  # the judge's reply to the draft
    rework_seconds_left: float | None = None  # None until the first reworkable failure


class AttemptRecord(Value, kw_only=True):
    """An attempt with its bulky parts, which are stored but never carried in `Progress`."""

    attempt: Attempt
    artifacts: tuple[Artifact, ...] = ()
    patch: bytes = b""
    patch_complete: bool = True
    measured: Evaluation | None = None  # the evaluator's own outcome, if it ran for this attempt
