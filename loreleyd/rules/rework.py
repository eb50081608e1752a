"""Whether a failed attempt goes back to the agent, and in words why."""

from collections.abc import Sequence

from loreleyd.domain.attempt import Attempt
from loreleyd.domain.evaluation import Capsule, Evaluation
from loreleyd.domain.job import Failure, FailureReason
from loreleyd.domain.value import Value
from loreleyd.settings.judge import JudgeSettings
from loreleyd.settings.rework import ReworkSettings

_REASONS: dict[str | None, FailureReason] = {"scope": "scope_violation", "no_change": "no_change"}


class ReworkPolicy(Value):
    rework: ReworkSettings
    judge: JudgeSettings | None = None

    def objection(self, evaluation: Evaluation, earlier: Sequence[Attempt]) -> str | None:
        """Why the failure is not to be reworked; None if it is."""
        kind = evaluation.failure_kind
        if evaluation.outcome != "candidate_failed":
            return "the failure is not the candidate's"
        if not self.rework.enabled or self.rework.max_seconds == 0:
            return "rework is off"
        if kind == "no_change" and earlier and earlier[-1].evaluation.failure_kind != kind:
            return "the rework changed nothing"
        if not evaluation.repairable:
            return "the failure is not marked as repairable"
        if not (evaluation.capsule and evaluation.capsule.safe):
            return "its capsule did not pass policy"
        by_judge = sum(attempt.evaluation.failure_kind == "judge" for attempt in earlier)
        if kind == "judge" and self.judge:
            if self.judge.fail_action != "retry":
                return f"judge.fail_action is {self.judge.fail_action}"
            if by_judge + 1 >= self.judge.max_iterations:
                return f"judge.max_iterations ({self.judge.max_iterations}) is spent"
            return None
        if kind not in self.rework.failure_kinds:
            return f"{kind} is not in rework.failure_kinds"
        if len(earlier) - by_judge >= self.rework.max_attempts:
            return f"rework.max_attempts ({self.rework.max_attempts}) is spent"
        return None

    def reworks_no_gain(self, earlier: Sequence[Attempt]) -> bool:
        """A pass is held back only if it will go to the agent again. Otherwise it is published."""
        capsule = Capsule(text="", safe=True)
        failure = Evaluation(
            outcome="candidate_failed", failure_kind="no_gain", repairable=True, capsule=capsule
        )
        return self.objection(failure, earlier) is None


def failure_of(attempts: Sequence[Attempt]) -> Failure:
    """A job ends with its last attempt's failure, unless that one merely changed nothing."""
    evaluations = [attempt.evaluation for attempt in attempts]
    last = ([one for one in evaluations if one.failure_kind != "no_change"] or evaluations)[-1]
    assert last.outcome != "passed"
    is_own = last.outcome == "candidate_failed"
    return Failure(
        reason=_REASONS.get(last.failure_kind, last.outcome) if is_own else last.outcome,
        stage=last.failure_stage or "evaluation",
        kind=last.failure_kind,
        summary=last.summary,
    )
