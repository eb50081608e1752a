"""Every message, under the actor that answers it. `Request[X]` is answered with an X."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from actors.runtime import Mailbox, Request
from loreleyd.agents.call import UsageListener
from loreleyd.domain.assignment import Measurement, Task
from loreleyd.domain.attempt import AttemptRecord, Edit, Leftover
from loreleyd.domain.brief import Brief
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.job import Failure, Lease
from loreleyd.domain.usage import AgentReply, CallRequest, Meter, Usage
from loreleyd.domain.verdict import Criterion
from loreleyd.evaluation.judge.judge import Graded
from loreleyd.git.remote import PushFailure
from loreleyd.git.scope import ScopeReport

ROOM_FOR_OTHERS = 16  # in a mailbox, for the daemon's own requests

# Scheduler


class NextTask(Request[Task]):
    """Waits until there is work."""

    worker: int
    interrupted: bool = False  # its last task may have ended without a result


class Hold(Request[None]):
    """Answered when the lease is lost: cancelled, taken over, or about to lapse."""

    lease: Lease


class UpdateBrief(Request[Brief | None]):
    """Answered with the brief as it is now, hints and other jobs included. None leaves it."""

    lease: Lease
    brief: Brief


class Reserve(Request[str | None]):
    """Waits for room in the budget. Answered with None, or with why the call may not be made."""

    lease: Lease
    call: CallRequest


class Transcribe(Request[bool]):
    """Answered with whether it is stored; this does not wait out an outage."""

    call_id: UUID
    text: str


class ReportUsage(Request[bool]):
    """What a running call has used so far. Answered with whether it may go on."""

    call_id: UUID
    usage: Usage


class HandIn(Request[None]):
    leftover: Leftover


class Settle(Request[None]):
    """Charges a call. A planner's reply becomes the job's plan."""

    lease: Lease
    call: CallRequest
    usage: Usage
    reply: AgentReply
    text: str = ""  # the rest of the transcript


class SaveDraft(Request[Evaluation | None]):
    """Answered with the evaluation of the same tree, if there has been one."""

    lease: Lease
    edit: Edit
    rework_seconds_left: float | None


class SaveAttempt(Request[None]):
    """Stores an attempt that is to be reworked."""

    lease: Lease
    evidence: AttemptRecord
    rework_seconds_left: float | None


class Announce(Request[None]):
    lease: Lease
    event: str
    data: dict[str, Any]


class Fail(Request[None]):
    lease: Lease
    failure: Failure
    evidence: AttemptRecord | None = None


class Park(Request[None]):
    """Puts a job back in the queue, through no fault of its own."""

    lease: Lease
    reason: str
    needs_agent: bool  # whether it must wait for room in the budget
    halts: bool = False  # no job could get on, so the campaign is to stop spending


class Ping(Request[None]):
    pass


# Publisher


class Publish(Request[bool]):
    """Answered with whether it is recorded."""

    lease: Lease
    base: str
    evidence: AttemptRecord
    flagged: bool = False


class Measured(Request[Measurement | None]):
    """Answered with the same job's next round, if it has one."""

    task: Measurement
    evaluations: tuple[Evaluation, ...]


class Flush(Request[PushFailure | None]):
    """Pushes now. Answered with why the remote refuses, unless only a checked-out branch does."""


# ScopeGate


class CheckScope(Request[ScopeReport | Failure]):
    base: str
    tree: str


# EvaluatorActor


class Evaluate(Request[Evaluation]):
    subject: Subject
    waiting: Callable[[], AbstractContextManager[None]] = nullcontext  # held until it has a slot


class Measure(Request[tuple[Evaluation, ...]]):
    """Evaluates each subject in turn. A commit that has failed is not run again."""

    subjects: tuple[Subject, ...]
    is_round: bool = False  # only what gives metrics is run, once no first evaluation is waiting
    verifying: bool = False  # alone on the host, on checkouts of its own, with its own evaluator


class TryOnTip(Request[Evaluation]):
    """Tests a commit's changes on a later revision of the user's, by that revision's tests."""

    commit: str
    revision: str


class Profile(Request[str]):
    """Answered with the commit's profile, fit for a prompt; empty if there is none."""

    subject: Subject


class EndVerification(Request[None]):
    """Deletes the checkouts that its rounds have shared, so that the next one starts afresh."""


class Grade(Request[Graded], kw_only=True):
    subject: Subject
    evaluation: Evaluation
    criteria: tuple[Criterion, ...]
    attempt: int
    iteration: int
    complaint: str | None
    meter: Meter  # mutable, since what it holds must survive a cancellation
    on_usage: UsageListener | None = None
    call_folder: Path | None = None


class Mailboxes(NamedTuple):
    scheduler: Mailbox
    publisher: Mailbox
    scope_gate: Mailbox
    evaluator: Mailbox


@contextmanager
def open_mailboxes(workers: int = 1) -> Iterator[Mailboxes]:
    # A worker has up to three requests open at once, and two of them wait on the third. With less
    # room than that, the workers could fill a mailbox with requests that are never answered.
    capacity = 3 * workers + ROOM_FOR_OTHERS
    mailboxes = Mailboxes(*(Mailbox(name, capacity) for name in Mailboxes._fields))
    try:
        yield mailboxes
    finally:
        for mailbox in mailboxes:
            mailbox.close()
