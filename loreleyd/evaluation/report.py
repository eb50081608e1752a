"""What one run of a plugin or of the steps is asked to do, and what it reports."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Literal

import msgspec

from loreleyd.domain.evaluation import Evaluation, OutcomeKind, Visibility
from loreleyd.domain.step_result import StepResult
from loreleyd.domain.value import Metrics, Value
from loreleyd.evaluation.root_record import RootRecord
from loreleyd.rules.required_tests import RequiredTests
from loreleyd.text.sanitize import printable


class ReportedArtifact(Value, kw_only=True):
    key: str
    kind: str
    mime_type: str
    visibility: Visibility
    projection: Literal["summary", "manifest", "path"]
    label: str
    summary: str
    diagnostics: tuple[dict[str, str | float], ...]
    path: str | None  # in the checkout
    inline: str | None  # in the run's own folder


class Report(Value, kw_only=True):
    """Not yet bounded or sanitised."""

    outcome: OutcomeKind
    summary: str = ""
    details: str = ""  # never shown to an agent
    metrics: Metrics = {}
    descriptors: tuple[float, ...] = ()
    stage: str = "evaluation"
    kind: str = "other"
    repairable: bool = False
    excerpts: dict[str, str] = {}  # evidence for the capsule, by title
    failing_tests: tuple[str, ...] = ()
    artifacts: tuple[ReportedArtifact, ...] = ()
    warnings: tuple[str, ...] = ()
    blocked_hosts: tuple[str, ...] = ()
    evaluator: str | None = None
    output: str = ""  # what was printed
    steps: tuple[StepResult, ...] = ()


class Workplace(msgspec.Struct, frozen=True):
    """The folders that one run may write to."""

    checkout: Path
    folder: Path


class RunPlan(Value, kw_only=True):
    steps: tuple[int, ...] | None = None  # by index; None for all. A plugin is always called
    once: bool = False  # whatever evaluator.repeats says
    required_tests: dict[int, RequiredTests] = {}  # by step
    before_step: Callable[[int], Awaitable[None]] | None = None
    root: RootRecord | None = None  # what the steps are compared with
    is_learning: bool = False  # it is a run of the root, from which the record will be made
    limits: dict[int, float] = {}  # seconds, by step
    blames_timeouts: bool = False  # on the candidate; the caller must then check its base
    failure_note: str = ""  # for the summary, if the candidate fails


class Run(Value):
    evaluation: Evaluation
    steps: tuple[StepResult, ...] = ()
    failed_tests: frozenset[str] = frozenset()  # or, if it names none, the step that failed

    @property
    def output_differs(self) -> bool:
        return any(step.output_differs for step in self.steps)

    @property
    def timed_out(self) -> bool:
        return any(step.timed_out for step in self.steps)


def infrastructure_failure(summary: str) -> Evaluation:
    return Evaluation(
        outcome="infrastructure_failed", failure_stage="evaluation", summary=printable(summary)
    )
