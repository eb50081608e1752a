"""Runs one step, measures it, and says whether it passed."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field

import anyio
import anyio.to_thread
from msgspec.structs import replace

from loreleyd.domain.errors import UsageError
from loreleyd.domain.step_result import Printed, StepResult
from loreleyd.domain.value import Metrics
from loreleyd.evaluation.endings import ending_of, over_limit, start_problem
from loreleyd.evaluation.formats.reader import StepReader, Unusable
from loreleyd.evaluation.meter.metered import Meter, needs_valgrind
from loreleyd.evaluation.metric_lines import MetricLines
from loreleyd.evaluation.report import Report, RunPlan, Workplace
from loreleyd.evaluation.same_output import OutputDigest, difference
from loreleyd.git.listing import list_files, remove_newer
from loreleyd.rules.geomean import geomean, members
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, Finished, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.system.waits import waiting
from loreleyd.text.excerpts import HeadAndTail
from loreleyd.text.words import some_of

# Random hash seeds change the order of sets, and with it both the work done and the output.
_STEADY = {"PYTHONHASHSEED": "0", "PERL_HASH_SEED": "0", "PERL_PERTURB_KEYS": "0"}


@dataclass(frozen=True, kw_only=True)
class Shared:
    """What the steps of one run have in common."""

    settings: EvaluatorSettings
    sandbox: Sandbox
    access: Access
    place: Workplace
    plan: RunPlan
    deadline: float
    lines: MetricLines = field(default_factory=MetricLines)
    output: HeadAndTail = field(default_factory=HeadAndTail)
    blocked_hosts: list[str] = field(default_factory=list)


class StepRun:
    def __init__(self, shared: Shared, index: int) -> None:
        self._shared = shared
        self._step = step = shared.settings.steps[index]
        self._checkout = shared.place.checkout
        self._on_root = shared.plan.root.step(index) if shared.plan.root else None
        self._limit = step.timeout_seconds or shared.plan.limits.get(index)
        self._required_tests = shared.plan.required_tests.get(index)
        self._started = anyio.current_time()
        self._measured: Metrics = {}
        self._result = StepResult(index=index, seconds=0, passed=False)

    async def run(self) -> tuple[Report, StepResult]:
        earlier = set(self._shared.lines.metrics)
        report = await self._run_for_every_measure()
        if self._step.geomean and report.outcome == "passed":
            report = self._with_means(report, earlier)
        return report, replace(
            self._result,
            seconds=anyio.current_time() - self._started,
            passed=report.outcome == "passed",
            metrics=tuple(name for name in report.metrics if name not in earlier),
        )

    async def _run_for_every_measure(self) -> Report:
        """Under Valgrind, time and memory say nothing. So they get a second run, without it."""
        names: Sequence[str] = self._step.measure
        if len(names) > 1 and needs_valgrind(names):
            files = await list_files(self._checkout, ())
            counted = await self._run_once(["instructions"], MetricLines())
            if counted.outcome != "passed":
                return counted
            await remove_newer(self._checkout, (), files)
            names = [name for name in names if name != "instructions"]
        return await self._run_once(names, self._shared.lines)

    async def _run_once(self, names: Sequence[str], lines: MetricLines) -> Report:
        reader = StepReader(self._step, self._checkout, lines, self._required_tests)
        digest = OutputDigest(self._checkout) if self._step.compares_output else None
        meter = Meter(names, self._shared.place.folder) if names else None

        def on_stdout(chunk: bytes) -> None:
            reader.on_stdout(chunk)
            if digest:
                digest.feed(chunk)

        try:
            command = self._command(reader, meter)
        except UsageError as error:
            return Report(outcome="infrastructure_failed", summary=str(error))
        with waiting(
            f"running the {self._step.kind} step ({os.path.basename(self._step.command[0])})"
        ):
            finished = await run(command, on_stdout=on_stdout, on_stderr=reader.on_stderr)
        self._shared.blocked_hosts.extend(finished.blocked_hosts)
        shown = f"$ {shlex.join(self._step.command)}\n".encode(errors="replace")
        self._shared.output.add(shown + finished.stdout + finished.stderr)
        report = await anyio.to_thread.run_sync(
            self._report_on, finished, reader, abandon_on_cancel=True
        )
        self._result = replace(self._result, tests=reader.tests, lacks_tests=reader.lacks_tests)
        if digest and report.outcome == "passed":
            report = await anyio.to_thread.run_sync(self._compared, report, digest.finish())
        if meter and report.outcome == "passed":
            self._measured |= meter.readings()
            report = self._with_measured(report, names, lines)
        return report

    def _command(self, reader: StepReader, meter: Meter | None) -> Command:
        shared, step = self._shared, self._step
        steady = _STEADY if step.measure or step.compares_output else {}
        env = steady | child_environment(shared.settings.pass_env, shared.settings.env)
        deadline = shared.deadline
        if self._limit:
            deadline = min(deadline, self._started + self._limit)
        command = Command(
            argv=step.command,
            cwd=self._checkout / (step.cwd or ""),
            env=reader.environment(env),
            timeout=max(0, deadline - anyio.current_time()),
        )
        if meter:
            return meter.confine(command, shared.sandbox, shared.access)
        return shared.sandbox.confine(command, shared.access)

    def _report_on(self, finished: Finished, reader: StepReader) -> Report:
        name = self._step.title
        excerpts = {
            "Standard output": finished.stdout.decode(errors="replace"),
            "Standard error": finished.stderr.decode(errors="replace"),
        }
        printed = "".join(excerpts.values())
        if finished.exceeded:
            return over_limit(f"The {name} {finished.exceeded}", excerpts)
        if finished.timed_out:
            return self._timed_out(excerpts)
        if problem := start_problem(finished):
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
        ending = found.ending
        if not finished.ok:
            ending = ending_of(finished, self._shared.sandbox, measured=bool(self._step.measure))
        return self._failure(ending, excerpts | found.excerpts, found.failing)

    def _timed_out(self, excerpts: dict[str, str]) -> Report:
        self._result = replace(self._result, timed_out=True)
        seconds = self._shared.settings.timeout_seconds
        if self._limit and self._started + self._limit < self._shared.deadline:
            seconds = self._limit
        ending = f"timed out after {seconds:g} s"
        if not self._shared.plan.blames_timeouts:
            summary, printed = f"its {self._step.title} {ending}", "".join(excerpts.values())
            return Report(outcome="infrastructure_failed", summary=summary, details=printed)
        if self._on_root and self._on_root.passed:
            ending += f"; for the root it takes {self._on_root.seconds:.2f} s"
        failure = self._failure(ending, excerpts)
        # These two kinds are not reworked by default, and an endless loop should be.
        if self._step.kind in ("benchmark", "other"):
            return replace(failure, kind="validation")
        return failure

    def _compared(self, report: Report, printed: Printed) -> Report:
        self._result = replace(self._result, printed=printed)
        expected = self._on_root and self._on_root.printed
        if not expected:
            if self._shared.plan.root and not self._shared.plan.is_learning:
                warning = f"The root fails the {self._step.title}, so no output is compared"
                return replace(report, warnings=(*report.warnings, warning))
            return report
        if printed.digest == expected.digest:
            return report
        self._result = replace(self._result, output_differs=True)
        excerpts = {"Standard output, against the root's": difference(expected, printed)}
        failure = self._failure("printed something else than it does for the root", excerpts)
        return replace(failure, kind="validation")

    def _with_measured(self, report: Report, names: Sequence[str], lines: MetricLines) -> Report:
        if missing := [name for name in names if name not in self._measured]:
            return self._failure(
                f"lost a process before {missing[0]} could be read. Every process that it"
                " starts has to exit, or be ended by a signal other than SIGKILL",
                {},
            )
        if twice := sorted(self._measured.keys() & lines.metrics.keys()):
            summary = f"{twice[0]} is measured on its {self._step.title}, and printed as a metric"
            return Report(outcome="evaluator_failed", summary=summary)
        lines.metrics = self._measured | lines.metrics  # first, since only so many are kept
        return replace(report, metrics=dict(lines.metrics))

    def _with_means(self, report: Report, earlier: set[str]) -> Report:
        own = {name: value for name, value in report.metrics.items() if name not in earlier}
        means = {}
        for name, pattern in self._step.geomean.items():
            # Leaving out a slow benchmark, or adding a quick one, would move the mean.
            if self._on_root and self._on_root.passed:
                expected = members(pattern, self._on_root.metrics) - self._step.geomean.keys()
                if odd := sorted(expected ^ members(pattern, own)):
                    ending = f"did not run the same benchmarks as for the root: {some_of(odd)}"
                    return self._failure(ending, {})
            try:
                if name in report.metrics:
                    raise ValueError("has the name of another metric")
                means[name] = geomean(pattern, own)
            except ValueError as error:
                summary = f"in its {self._step.title}, the geometric mean {name} {error}"
                return Report(outcome="evaluator_failed", summary=summary)
        self._shared.lines.metrics = means | report.metrics  # first, since only so many are kept
        return replace(report, metrics=dict(self._shared.lines.metrics))

    def _failure(
        self, ending: str, excerpts: dict[str, str], failing: tuple[str, ...] = ()
    ) -> Report:
        return Report(
            outcome="candidate_failed",
            summary=f"The {self._step.title} {ending}",
            kind=self._step.kind,
            repairable=True,
            excerpts=excerpts,
            failing_tests=failing,
        )
