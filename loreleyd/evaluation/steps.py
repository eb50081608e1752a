"""Evaluates a checkout by running commands in it, for a user who writes no Python."""

import contextlib
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import anyio
import anyio.to_thread
import msgspec

from loreleyd.domain.evaluation import Subject
from loreleyd.domain.step_result import StepResult
from loreleyd.domain.value import Metrics
from loreleyd.evaluation import formats
from loreleyd.evaluation.endings import ending_of, start_problem
from loreleyd.evaluation.files import UnreadableFile, locate, read_inside
from loreleyd.evaluation.metric_lines import MetricLines
from loreleyd.evaluation.report import Report, RunPlan, Workplace
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, Finished, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings, Step
from loreleyd.text.excerpts import HeadAndTail

T = TypeVar("T")

FILE_LIMIT = 64 * 1024 * 1024  # pytest-benchmark writes out the time of every round


class _Unusable(Exception):
    """A step succeeded, but what it reported cannot be believed."""


class Steps:
    def __init__(
        self, settings: EvaluatorSettings, sandbox: Sandbox, readable: Sequence[Path]
    ) -> None:
        self._settings = settings
        self._sandbox = sandbox
        self._readable = readable

    async def run(self, place: Workplace, subject: Subject, plan: RunPlan) -> Report:
        settings = self._settings
        deadline = anyio.current_time() + settings.timeout_seconds
        access = Access(
            writable=[place.checkout], readable=self._readable, network=settings.network
        )
        output = HeadAndTail()
        lines = MetricLines()
        report = Report(outcome="passed")
        results: list[StepResult] = []
        for index, step in enumerate(settings.steps):
            if plan.steps is not None and index not in plan.steps:
                continue
            if plan.before_step:
                await plan.before_step(index)
            _remove_old_files(step, place.checkout)
            started, earlier_metrics = anyio.current_time(), set(report.metrics)
            command = Command(
                argv=step.command,
                cwd=place.checkout,
                env=child_environment(settings.pass_env, settings.env),
                timeout=max(0, deadline - anyio.current_time()),
            )
            finished = await run(self._sandbox.confine(command, access), on_stdout=lines.feed)
            lines.finish()
            shown = f"$ {shlex.join(step.command)}\n".encode(errors="replace")
            output.add(shown + finished.stdout + finished.stderr)
            report = await anyio.to_thread.run_sync(
                self._report_on, step, finished, lines, place.checkout, abandon_on_cancel=True
            )
            results.append(
                StepResult(
                    index=index,
                    seconds=anyio.current_time() - started,
                    passed=report.outcome == "passed",
                    timed_out=finished.timed_out,
                    metrics=tuple(name for name in report.metrics if name not in earlier_metrics),
                )
            )
            if report.outcome != "passed":
                break
        printed = output.value().decode(errors="replace")
        return msgspec.structs.replace(report, output=printed, steps=tuple(results))

    def _report_on(
        self, step: Step, finished: Finished, lines: MetricLines, checkout: Path
    ) -> Report:
        program, *arguments = step.command
        # A capsule hides absolute paths, which would leave an agent no name for the program.
        program = Path(program).name if program.startswith("/") else program
        name = f"{step.kind} step `{shlex.join([program, *arguments])}`"
        excerpts = {
            "Standard output": finished.stdout.decode(errors="replace"),
            "Standard error": finished.stderr.decode(errors="replace"),
        }
        printed = "".join(excerpts.values())
        timeout = f"timed out after {self._settings.timeout_seconds:g} s"
        if problem := timeout if finished.timed_out else start_problem(finished):
            summary = f"its {name} {problem}"
            return Report(outcome="infrastructure_failed", summary=summary, details=printed)

        failing: list[str] = []
        try:
            if step.junit:
                failing = _read(checkout, step.junit, formats.junit_failures)
            if finished.ok and not failing:
                return _passed(step, lines, checkout)
        except _Unusable as error:
            if finished.ok:
                summary = f"in its {name}, {error}"
                return Report(outcome="evaluator_failed", summary=summary, details=printed)
        ending = "reported failing tests" if finished.ok else ending_of(finished, self._sandbox)
        return Report(
            outcome="candidate_failed",
            summary=f"The {name} {ending}",
            kind=step.kind,
            repairable=True,
            excerpts=excerpts,
            failing_tests=tuple(failing),
        )


def _passed(step: Step, lines: MetricLines, checkout: Path) -> Report:
    """Adds the metrics of the step's files to those that all steps so far have given."""
    if lines.problem:
        raise _Unusable(lines.problem)
    if step.hyperfine:
        _add(lines.metrics, _read(checkout, step.hyperfine, formats.hyperfine_metrics))
    if step.pytest_benchmark:
        _add(
            lines.metrics, _read(checkout, step.pytest_benchmark, formats.pytest_benchmark_metrics)
        )
    warnings = tuple(
        f"METRIC does not begin the line {line[:200]!r}, so it was not read"
        for name, line in lines.stray.items()
        if name not in lines.metrics
    )
    return Report(
        outcome="passed", summary="Every step passed", metrics=lines.metrics, warnings=warnings
    )


def _add(metrics: Metrics, more: list[tuple[str, float]]) -> None:
    if not more:
        raise _Unusable("no benchmark was run")
    for name, value in more:
        if name in metrics:
            raise _Unusable(f"metric {name} is given twice")
        metrics[name] = value


def _read(checkout: Path, path: str, reader: Callable[[bytes], T]) -> T:
    try:
        return reader(read_inside(checkout, path, FILE_LIMIT))
    except UnreadableFile as error:
        raise _Unusable(f"{path} {error}") from None
    except ValueError as error:
        raise _Unusable(f"{path} cannot be understood: {error}") from None


def _remove_old_files(step: Step, checkout: Path) -> None:
    """One that the candidate committed, or an earlier run left, must not pass for this run's."""
    for path in map(Path, filter(None, (step.hyperfine, step.pytest_benchmark, step.junit))):
        # What cannot be removed for these reasons is refused later, when it is read.
        with contextlib.suppress(UnreadableFile, IsADirectoryError, NotADirectoryError):
            (locate(checkout, str(path.parent)) / path.name).unlink(missing_ok=True)
