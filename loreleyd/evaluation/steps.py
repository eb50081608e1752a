"""Evaluates a checkout by running commands in it, for a user who writes no Python."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import anyio
import anyio.to_thread
import msgspec

from loreleyd.domain.evaluation import Subject
from loreleyd.domain.step_result import StepResult
from loreleyd.evaluation.endings import ending_of, start_problem
from loreleyd.evaluation.formats.reader import StepReader, Unusable
from loreleyd.evaluation.metric_lines import MetricLines
from loreleyd.evaluation.report import Report, RunPlan, Workplace
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, Finished, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings, Step
from loreleyd.text.excerpts import HeadAndTail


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
            reader = StepReader(step, place.checkout, lines, plan.required_tests.get(index))
            started, earlier_metrics = anyio.current_time(), set(report.metrics)
            command = Command(
                argv=step.command,
                cwd=place.checkout,
                env=reader.environment(child_environment(settings.pass_env, settings.env)),
                timeout=max(0, deadline - anyio.current_time()),
            )
            finished = await run(
                self._sandbox.confine(command, access),
                on_stdout=reader.on_stdout,
                on_stderr=reader.on_stderr,
            )
            shown = f"$ {shlex.join(step.command)}\n".encode(errors="replace")
            output.add(shown + finished.stdout + finished.stderr)
            report = await anyio.to_thread.run_sync(
                self._report_on, step, finished, reader, abandon_on_cancel=True
            )
            results.append(
                StepResult(
                    index=index,
                    seconds=anyio.current_time() - started,
                    passed=report.outcome == "passed",
                    timed_out=finished.timed_out,
                    metrics=tuple(name for name in report.metrics if name not in earlier_metrics),
                    tests=reader.tests,
                    lacks_tests=reader.lacks_tests,
                )
            )
            if report.outcome != "passed":
                break
        printed = output.value().decode(errors="replace")
        return msgspec.structs.replace(report, output=printed, steps=tuple(results))

    def _report_on(self, step: Step, finished: Finished, reader: StepReader) -> Report:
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

        try:
            found = reader.read(succeeded=finished.ok)
        except Unusable as error:
            summary = f"in its {name}, {error}"
            return Report(outcome="evaluator_failed", summary=summary, details=printed)
        if finished.ok and not found.failing:
            return Report(
                outcome="passed",
                summary="Every step passed",
                metrics=found.metrics,
                warnings=found.warnings,
            )
        ending = found.ending if finished.ok else ending_of(finished, self._sandbox)
        return Report(
            outcome="candidate_failed",
            summary=f"The {name} {ending}",
            kind=step.kind,
            repairable=True,
            excerpts=excerpts | found.excerpts,
            failing_tests=found.failing,
        )
