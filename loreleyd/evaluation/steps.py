"""Evaluates a checkout by running commands in it, for a user who writes no Python."""

from collections.abc import Sequence
from pathlib import Path

import anyio
from msgspec.structs import replace

from loreleyd.domain.evaluation import Subject
from loreleyd.domain.step_result import StepResult
from loreleyd.evaluation.meter.metered import find_valgrind, needs_valgrind
from loreleyd.evaluation.missing_programs import require_programs
from loreleyd.evaluation.report import Report, RunPlan, Workplace
from loreleyd.evaluation.step_run import Shared, StepRun
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings


class Steps:
    def __init__(
        self, settings: EvaluatorSettings, sandbox: Sandbox, readable: Sequence[Path]
    ) -> None:
        self._settings = settings
        self._sandbox = sandbox
        self._readable = readable

    def check(self) -> None:
        """Raises UsageError if this host lacks a step's program, or cannot take its measures."""
        settings = self._settings
        env = child_environment(settings.pass_env, settings.env)
        require_programs((step.command[0] for step in settings.steps), env)
        if any(needs_valgrind(step.measure) for step in settings.steps):
            find_valgrind(env)

    async def run(self, place: Workplace, subject: Subject, plan: RunPlan) -> Report:
        settings = self._settings
        access = Access(
            writable=[place.checkout], readable=self._readable, network=settings.network
        )
        shared = Shared(
            settings=settings,
            sandbox=self._sandbox,
            access=access,
            place=place,
            plan=plan,
            deadline=anyio.current_time() + settings.timeout_seconds,
        )
        report = Report(outcome="passed")
        results: list[StepResult] = []
        warnings: list[str] = []
        for index in range(len(settings.steps)) if plan.steps is None else plan.steps:
            if plan.before_step:
                await plan.before_step(index)
            report, result = await StepRun(shared, index).run()
            results.append(result)
            warnings += report.warnings
            if report.outcome != "passed":
                break
        return replace(
            report,
            output=shared.output.value().decode(errors="replace"),
            steps=tuple(results),
            warnings=tuple(dict.fromkeys(warnings)),
            blocked_hosts=tuple(dict.fromkeys(shared.blocked_hosts)),
        )
