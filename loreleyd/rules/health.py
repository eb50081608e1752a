"""When a campaign that cannot progress stops spending."""

from msgspec.structs import replace

from loreleyd.domain.campaign import Baseline, Health
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Failure, Job

FAULTS_BEFORE_HALT = 5
MOST_INTERRUPTIONS = 5

_NOT_THE_CANDIDATES = ("evaluator_failed", "infrastructure_failed", "inconclusive", "agent_failed")
# An evaluator may give its failures any stage, so it is the others that are listed.
_STAGES_OUTSIDE_THE_EVALUATOR = ("checkout", "scope", "judge", "interrupted")


def halted(health: Health, reason: str | None) -> Health:
    """The first reason stands."""
    return replace(health, halt=health.halt or reason)


def after_pass(health: Health, patience: int, *, flagged: bool) -> Health:
    health = replace(health, faults_in_a_row=0)
    if flagged:
        return _without_pass(health, patience, "it was flagged by the judge")
    return replace(health, jobs_without_pass=0)


def after_failure(health: Health, patience: int, failure: Failure) -> Health:
    cause = f"{failure.reason}: {failure.summary}"
    faults = health.faults_in_a_row + 1 if failure.reason in _NOT_THE_CANDIDATES else 0
    health = replace(health, faults_in_a_row=faults)
    if faults >= FAULTS_BEFORE_HALT and not needs_recheck(health, failure):
        health = halted(health, f"{faults} jobs in a row failed, the last as {cause}")
    return _without_pass(health, patience, f"it failed as {cause}")


def needs_recheck(health: Health, failure: Failure) -> bool:
    """Candidates can crash an evaluator too. Evaluating the root tells which of them is broken."""
    is_evaluators = (
        failure.reason != "agent_failed" and failure.stage not in _STAGES_OUTSIDE_THE_EVALUATOR
    )
    return is_evaluators and health.faults_in_a_row >= FAULTS_BEFORE_HALT


def after_recheck(health: Health, baseline: Baseline | None, root: Evaluation) -> Health:
    if root.passed or (baseline and root.outcome == baseline.evaluation.outcome):
        return replace(health, faults_in_a_row=0)
    if not health.faults_in_a_row:
        why = f"the root no longer ends as it did for the baseline: {root.summary}"
        return halted(health, why)
    return halted(
        health,
        f"the evaluator failed on {health.faults_in_a_row} jobs in a row,"
        f" and now on the root too: {root.summary}",
    )


def gives_up_on(job: Job, why: str) -> Failure | None:
    """A job that is interrupted again and again may well be what brings its hosts down."""
    if job.interruptions + 1 < MOST_INTERRUPTIONS:
        return None
    summary = f"interrupted {MOST_INTERRUPTIONS} times with no progress, last because {why}"
    return Failure(reason="infrastructure_failed", stage="interrupted", summary=summary)


def _without_pass(health: Health, patience: int, last: str) -> Health:
    count = health.jobs_without_pass + 1
    reason = f"patience ran out: no pass in {count} jobs in a row; as for the last, {last}"
    return halted(replace(health, jobs_without_pass=count), reason if count >= patience else None)
