"""What `evaluate` and `verify` show."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from loreleyd import views
from loreleyd.cli.terminal.status import verdict
from loreleyd.cli.terminal.text import block, facts, plain, state, table
from loreleyd.domain.evaluation import Evaluation, OutcomeKind
from loreleyd.domain.objectives import is_judged
from loreleyd.domain.value import Metrics, Value
from loreleyd.domain.verification import Finalist, Verification
from loreleyd.rules.rework import ReworkPolicy
from loreleyd.settings.root import Settings
from loreleyd.text.excerpts import head_and_tail
from loreleyd.text.words import NOTHING, duration, metrics, number, one_line, short, some_of

_OUTPUT_SHOWN = 4000


class Trial(Value, kw_only=True):
    """One run of an evaluator."""

    commit: str
    outcome: OutcomeKind
    summary: str
    metrics: Metrics
    failure_kind: str | None
    seconds: float
    warnings: list[str]
    artifacts: list[str]
    details: str  # for people only
    capsule: str | None  # exactly what would go into a prompt
    reworked: bool
    decision: str | None  # why a failure would not be reworked


def describe_trial(
    settings: Settings,
    commit: str,
    evaluation: Evaluation,
    uncommitted: Sequence[str],
    *,
    held_out: bool,
) -> Trial:
    warnings = list(evaluation.warnings)
    if uncommitted:
        warnings.append(f"uncommitted changes were not evaluated: {some_of(uncommitted)}")
    wanted = list(settings.directions)[: 1 if held_out else None]
    missing = [name for name in wanted if name not in evaluation.metrics and not is_judged(name)]
    if missing and evaluation.passed:
        warnings.append(f"there is no metric for the objective {some_of(missing)}")
    decision = None
    if not evaluation.passed:
        decision = ReworkPolicy(settings.rework).objection(evaluation, ())
        decision = "no agent hears from [verify]" if held_out else decision
    capsule = evaluation.capsule
    return Trial(
        commit=commit,
        outcome=evaluation.outcome,
        summary=evaluation.summary,
        metrics=evaluation.metrics,
        failure_kind=evaluation.failure_kind,
        seconds=evaluation.seconds,
        warnings=warnings,
        artifacts=[artifact.key for artifact in evaluation.artifacts],
        details=evaluation.details or _printed(evaluation),
        capsule=capsule.text if capsule and capsule.safe and not held_out else None,
        reworked=not evaluation.passed and decision is None,
        decision=decision,
    )


def _printed(evaluation: Evaluation) -> str:
    outputs = [each.content for each in evaluation.artifacts if each.key == "evaluator-output"]
    return b"".join(filter(None, outputs)).decode(errors="replace")


def trial_lines(trial: Trial) -> Iterator[RenderableType]:
    rework = "the agent would be asked to mend it" if trial.reworked else trial.decision
    yield facts(
        [
            ("Commit", short(trial.commit)),
            ("Outcome", state(trial.outcome)),
            ("Kind", trial.failure_kind),
            ("Summary", one_line(trial.summary, 1000)),
            ("Metrics", metrics(trial.metrics) if trial.metrics else None),
            ("Time", duration(trial.seconds)),
            ("Artifacts", ", ".join(trial.artifacts)),
            ("Rework" if trial.reworked else "No rework", rework),
            *(("Warning", warning) for warning in trial.warnings),
        ]
    )
    if trial.capsule:
        yield Text("\nAn agent would be told:", "bold")
        yield block(trial.capsule)
    elif trial.details.strip():
        yield Text("\nOutput, which no agent is shown:", "bold")
        yield block(head_and_tail(trial.details, _OUTPUT_SHOWN))


def verification_lines(result: Verification, status: views.Status) -> Iterator[RenderableType]:
    evaluator = "the held-out evaluator" if result.held_out else "the campaign's evaluator"
    is_known = result.baseline is not None
    pushed = result.verdict == "improved"
    yield plain(verdict(result), "bold")
    yield facts(
        [
            ("Measured", f"{result.rounds} rounds on {evaluator}" if result.finalists else None),
            ("Root", f"{result.objective}={number(result.baseline or 0)}" if is_known else None),
            ("Branch", f"loreleyd/{status.name}/verified" if pushed else None),
            *(("Warning", outage.message) for outage in status.outages),
        ]
    )
    if result.finalists:
        yield Text()
        rows = (_finalist(each, status) for each in result.finalists)
        yield table(("finalist", "gain", "interval", "note"), rows)


def _finalist(finalist: Finalist, status: views.Status) -> list[str]:
    notes = ["the campaign's best"] * bool(status.best and status.best.commit == finalist.commit)
    notes += [f"failed: {one_line(finalist.failure)}"] if finalist.failure else []
    return [
        short(finalist.commit),
        NOTHING if finalist.gain is None else number(finalist.gain),
        " to ".join(map(number, finalist.interval or ())) or NOTHING,
        "; ".join(notes),
    ]
