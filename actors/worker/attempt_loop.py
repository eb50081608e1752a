"""A worker's attempt loop: one job, from its base to a published commit or a recorded failure."""

from msgspec.structs import replace

from actors import messages as m
from actors.worker.paid_calls import Parked, hand_in
from actors.worker.steps import JobFailed, JobSteps, WorkerTools
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.attempt import AttemptRecord
from loreleyd.domain.errors import UsageError
from loreleyd.domain.job import Failure
from loreleyd.git.checkout import SetupError
from loreleyd.git.command import GitError
from loreleyd.rules.rework import failure_of
from loreleyd.system import disk
from loreleyd.system.deadline import Deadline
from loreleyd.text.sanitize import printable


class AttemptLoop:
    def __init__(self, job: Assignment, mailboxes: m.Mailboxes, tools: WorkerTools) -> None:
        self._job = job
        self._mailboxes = mailboxes
        self._tools = tools
        self._attempts = list(job.progress.attempts)
        self._deadline = Deadline()  # is set at the first reworkable failure

    async def run(self) -> m.Publish | None:
        """Returns a pass, for the worker to publish. Any other ending is recorded here."""
        ending: m.Publish | m.Fail | m.Park
        journal = self._tools.journal
        await journal.await_earlier_runs(self._job.lease.job_id)
        try:
            async with self._tools.checkouts.lease() as worktree:
                steps = JobSteps(self._job, self._mailboxes, self._tools, worktree, self._deadline)
                try:
                    ending = await self._attempt(steps)
                finally:
                    await journal.collect(self._job.lease, worktree)
        except JobFailed as failed:
            ending = m.Fail(self._job.lease, failed.failure)
        except Parked as parked:
            ending = m.Park(self._job.lease, str(parked), needs_agent=parked.needs_agent)
        except (GitError, SetupError, OSError) as error:
            summary = printable(str(error))
            failure = Failure(reason="infrastructure_failed", stage="checkout", summary=summary)
            ending = m.Fail(self._job.lease, failure)
        except UsageError as mistake:  # in a template, and shown only by this job's values
            ending = m.Park(self._job.lease, str(mistake), needs_agent=True, halts=True)
        if isinstance(ending, m.Publish):
            return ending
        await hand_in(journal, self._mailboxes.scheduler)
        if isinstance(ending, m.Fail) and (shortage := self._shortage()):
            ending = m.Park(ending.lease, shortage, needs_agent=False)
        await self._mailboxes.scheduler.ask(ending)
        return None

    async def _attempt(self, steps: JobSteps) -> m.Publish | m.Fail:
        job = self._job
        edit = await steps.resume()
        plan = await steps.plan()
        self._deadline.set(job.progress.rework_seconds_left)
        with self._deadline.scope:
            while True:
                edit = edit or await steps.draft(plan, self._attempts)  # code, commit
                known = await steps.checkpoint(edit)
                edit = await steps.gate(edit, self._attempts)
                evidence = await steps.check(edit, known, self._attempts)  # evaluate, judge
                if evidence.attempt.evaluation.passed:
                    verdict = evidence.attempt.verdict
                    flagged = verdict is not None and not verdict.passed
                    return m.Publish(job.lease, job.base, evidence, flagged)

                evidence = self._decide(evidence)
                self._attempts.append(evidence.attempt)
                if not evidence.attempt.reworked:
                    return m.Fail(job.lease, failure_of(self._attempts), evidence)
                await self._start_rework(evidence)
                edit = None
        if checked := await steps.checked_pass(self._attempts):
            return m.Publish(job.lease, job.base, checked, flagged=False)
        return m.Fail(job.lease, self._out_of_time())

    def _decide(self, evidence: AttemptRecord) -> AttemptRecord:
        attempt = evidence.attempt
        if self._job.kind == "merge":
            objection: str | None = "a merge is never reworked"
        elif self._job.only_evaluates:
            objection = "this job only evaluates"
        else:
            objection = self._tools.policy.objection(attempt.evaluation, self._attempts)
        allowed = f"a {attempt.evaluation.failure_kind} failure, within the budget"
        attempt = replace(attempt, reworked=objection is None, decision=objection or allowed)
        return replace(evidence, attempt=attempt)

    async def _start_rework(self, evidence: AttemptRecord) -> None:
        if shortage := self._shortage():
            raise Parked(shortage, needs_agent=False)
        # Saved before the deadline is set, so that even a tiny budget leaves the attempt on record.
        seconds_left = self._deadline.seconds_left
        if seconds_left is None:
            seconds_left = self._tools.policy.rework.max_seconds
        with self._deadline.paused():
            await self._mailboxes.scheduler.ask(
                m.SaveAttempt(self._job.lease, evidence, seconds_left)
            )
        self._deadline.set(seconds_left)

    def _shortage(self) -> str | None:
        """Anything can fail on a full disk, and none of it is the candidate's fault."""
        return disk.shortage(self._tools.repository.path)

    def _out_of_time(self) -> Failure:
        last, seconds = failure_of(self._attempts), self._tools.policy.rework.max_seconds
        summary = f"rework.max_seconds ({seconds:g}) ran out while mending: {last.summary}"
        return Failure(reason="rework_deadline", stage="rework", kind=last.kind, summary=summary)
