"""A worker's dealings with the judge: one verdict for each attempt that the evaluator passed."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from actors import messages as m
from actors.worker.paid_calls import Payer, Tab
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.attempt import Attempt
from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.usage import AgentReply
from loreleyd.domain.verdict import Verdict
from loreleyd.evaluation.judge.judge import Graded, graded_by
from loreleyd.evaluation.judge.verdict import metrics_of, rejection_of
from loreleyd.settings.judge import JudgeSettings


class Grading:
    """With no judge, or no criteria, it does nothing."""

    def __init__(
        self, job: Assignment, mailboxes: m.Mailboxes, payer: Payer, settings: JudgeSettings | None
    ) -> None:
        self._job = job
        self._mailboxes = mailboxes
        self._payer = payer
        self._settings = settings if job.brief.criteria else None

    @property
    def has_judge(self) -> bool:
        return self._settings is not None

    async def grade(
        self, subject: Subject, evaluation: Evaluation, earlier: Sequence[Attempt]
    ) -> tuple[Evaluation, Verdict | None]:
        """The attempt's outcome once the judge has spoken. A flagged one still counts as passed."""
        if self._settings is None:
            return evaluation, None
        await self.announce("evaluating", earlier)
        progress = self._job.progress
        if progress.review is not None and len(earlier) == len(progress.attempts):
            reply = AgentReply(status="ok", report=progress.review)  # from before an interruption
            graded = graded_by(reply, self._job.brief.criteria, _iteration(earlier), self._settings)
        else:
            graded = await self._ask(self._settings, subject, evaluation, earlier, None)
        if graded.complaint:
            graded = await self._ask(self._settings, subject, evaluation, earlier, graded.complaint)
        if graded.mistake:
            raise UsageError(graded.mistake)
        verdict = graded.verdict
        if verdict is None:
            await self.announce("failed", earlier)
            return _without_verdict(graded), None

        if not verdict.passed:
            await self.announce("critiquing", earlier, verdict)
        await self.announce("passed" if verdict.passed else "failed", earlier, verdict)
        if verdict.passed or self._settings.fail_action == "flag":
            return replace(evaluation, metrics=evaluation.metrics | metrics_of(verdict)), verdict
        return rejection_of(verdict, subject.diff_summary), verdict

    async def announce(
        self, status: str, earlier: Sequence[Attempt], verdict: Verdict | None = None
    ) -> None:
        if self._settings is None:
            return
        results = verdict.criterion_results if verdict else ()
        progress = {
            "iteration": _iteration(earlier),
            "max_iterations": self._settings.max_iterations,
            "status": status,
            "scores": {
                result.name: {
                    "score": result.score,
                    "weight": result.weight,
                    "passed": result.passed,
                    "threshold": result.threshold,
                }
                for result in results
            },
            "weighted_total": verdict and verdict.weighted_total,
            "overall_passed": verdict and verdict.passed,
            "fail_action": self._settings.fail_action,
        }
        await self._mailboxes.scheduler.ask(m.Announce(self._job.lease, "eval_progress", progress))

    async def _ask(
        self,
        settings: JudgeSettings,
        subject: Subject,
        evaluation: Evaluation,
        earlier: Sequence[Attempt],
        complaint: str | None,
    ) -> Graded:
        request = partial(
            m.Grade,
            subject=replace(subject, plan=None),
            evaluation=evaluation,
            criteria=self._job.brief.criteria,
            attempt=len(earlier) + 1,
            iteration=_iteration(earlier),
            complaint=complaint,
        )

        async def call(tab: Tab) -> Graded:
            return await self._mailboxes.evaluator.ask(
                request(meter=tab.meter, on_usage=tab.on_usage, call_folder=tab.folder)
            )

        return await self._payer.pay_for(call, settings, "judging", len(earlier) + 1)


def _iteration(earlier: Sequence[Attempt]) -> int:
    return 1 + sum(attempt.evaluation.failure_kind == "judge" for attempt in earlier)


def _without_verdict(graded: Graded) -> Evaluation:
    if graded.failure:
        return replace(graded.failure, failure_stage="judge")
    why = graded.complaint or graded.reply.error
    return Evaluation(
        outcome="infrastructure_failed"
        if graded.reply.status == "timed_out"
        else "evaluator_failed",
        failure_stage="judge",
        summary=f"The judge gave no verdict: {why}",
    )
