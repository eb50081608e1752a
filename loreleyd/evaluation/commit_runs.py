"""Runs an evaluator on commits in pooled checkouts, and keeps the builds that rounds will want."""

import contextlib
import fnmatch
import os
from collections.abc import Awaitable, Callable, Iterator, Sequence
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.step_result import StepResult
from loreleyd.evaluation.capsule import SUMMARY_LIMIT, storable
from loreleyd.evaluation.report import Run, RunPlan, infrastructure_failure
from loreleyd.evaluation.root_record import Epoch, RootRecord
from loreleyd.evaluation.time_limits import step_limits
from loreleyd.git.build import Built
from loreleyd.git.checkout import Checkout, CheckoutPool, SetupError
from loreleyd.git.command import GitError
from loreleyd.git.listing import Listing
from loreleyd.rules.rounds import RoundSteps, round_steps
from loreleyd.settings.evaluator import EvaluatorSettings

RunIn = Callable[[Path, Subject, RunPlan], Awaitable[Run]]

CHECKOUT_ERRORS = (GitError, SetupError, OSError)
OUTPUT_VARIES = "changes from run to run"


class CommitRuns:
    def __init__(
        self, run_in: RunIn, settings: EvaluatorSettings, epoch: Epoch, checkouts: CheckoutPool
    ) -> None:
        self.settings = settings
        self.epoch = epoch
        self.checkouts = checkouts
        self._run_in = run_in

    def built(self, subject: Subject) -> Built:
        return Built(subject.commit, self.epoch.name)

    def round_steps(self) -> RoundSteps:
        record = self.epoch.record
        return round_steps(
            [step.kind for step in self.settings.steps],
            record.steps if record else (),
            keeps_folders=self.checkouts.keeps_folders,
        )

    def is_worth_keeping(self, steps: RoundSteps) -> bool:
        """Otherwise any checkout, once reset, is as ready as the one that holds the commit."""
        return bool(steps.build) or self.checkouts.keeps_folders or self.checkouts.single_use

    async def run_in(self, checkout: Checkout, subject: Subject, plan: RunPlan) -> Run:
        if not plan.is_learning:
            plan = replace(plan, root=self.epoch.record)
        run = await self._run_in(checkout.path, subject, plan)
        outcome = run.evaluation.outcome
        if run.timed_out or outcome not in ("passed", "candidate_failed"):
            checkout.mark_interrupted()
        return run

    async def reset(self, checkout: Checkout, subject: Subject) -> None:
        """No candidate may build on another's build. So that it is still warm, the root's is kept.

        A checkout that lacks that build runs the root first, once.
        """
        await checkout.reset(subject.commit)
        record = self.epoch.record
        if not (record and record.builds_in_kept):
            return
        awaited = await checkout.awaited_build(subject.commit)
        if awaited and awaited != subject.commit:
            kind: Final = "baseline" if awaited == self.epoch.root else "recheck"
            await checkout.reset(awaited)
            plan = RunPlan(once=True, limits=step_limits(record))
            await self.run_in(checkout, Subject(commit=awaited, goal=subject.goal, kind=kind), plan)
            await checkout.adopt_build()
            await checkout.reset(subject.commit)

    async def run(self, subject: Subject, plan: RunPlan, *, fresh: bool = False) -> Run:
        """One run on a clean checkout. A whole run of the root is learnt from."""
        try:
            async with self.checkouts.lease(fresh, holding=self.built(subject)) as checkout:
                await self.reset(checkout, subject)
                if plan.steps is not None:
                    return await self.run_in(checkout, subject, plan)
                return await self._run_whole(checkout, subject, plan)
        except CHECKOUT_ERRORS as error:
            return Run(infrastructure_failure(str(error)))

    async def _run_whole(self, checkout: Checkout, subject: Subject, plan: RunPlan) -> Run:
        is_root, record = subject.commit == self.epoch.root, self.epoch.record
        is_known = record and record.passed
        learning = is_root and (plan.is_learning or not is_known)
        if learning:
            plan = replace(
                plan, is_learning=True, root=await self._first_outputs(checkout, subject)
            )
        keeping = is_root or self.checkouts.has_use_for_builds
        steps = self.round_steps()
        listings: dict[int, Listing] = {}

        async def list_files(index: int) -> None:
            wanted = learning or (keeping and steps.build and index == steps.timed[0])
            if wanted and index not in listings:
                listings[index] = await checkout.build.list_files()

        run = await self.run_in(checkout, subject, replace(plan, before_step=list_files))
        if learning and run.output_differs:
            return self.as_unsteady_root(run)
        if await checkout.awaited_build(subject.commit) == subject.commit:
            await checkout.adopt_build()
        has_failed = run.evaluation.outcome == "candidate_failed"
        if learning and (run.evaluation.passed or (has_failed and not is_known)):
            setup = checkout.setup_record()
            learnt = RootRecord(
                steps=tuple(self._with_files_left(run.steps, listings)),
                setup_seconds=setup.setup_seconds if setup else 0,
                builds_in_kept=bool(setup and setup.built_files),
            )
            self.epoch.save(learnt)
            steps = self.round_steps()
        if run.evaluation.passed and keeping and self.is_worth_keeping(steps):
            files = listings.get(steps.timed[0]) if steps.build else None
            with contextlib.suppress(OSError):  # then a round builds it again
                checkout.build.record(self.built(subject), files)
        return run

    async def _first_outputs(self, checkout: Checkout, root: Subject) -> RootRecord | None:
        """A run for the next to be compared with, which shows whether the root's output varies."""
        compared = [i for i, step in enumerate(self.settings.steps) if step.compares_output]
        if not compared:
            return None
        plan = RunPlan(steps=tuple(range(compared[-1] + 1)), once=True, is_learning=True)
        run = await self.run_in(checkout, root, plan)
        await checkout.reset(root.commit)
        return RootRecord(steps=run.steps)

    def as_unsteady_root(self, run: Run) -> Run:
        """For a run of the root whose output was not that of the run before."""
        step = self.settings.steps[run.steps[-1].index]
        summary = (
            f"The evaluator failed: on the root, the output of its {step.title} {OUTPUT_VARIES},"
            " so no candidate's can be compared with it. Print times and whatever else varies"
            " to standard error, or set same_output = false on that step"
        )
        failure = Evaluation(
            outcome="evaluator_failed",
            failure_stage="evaluation",
            summary=storable(summary, SUMMARY_LIMIT),
            details=run.evaluation.details,
        )
        return replace(run, evaluation=failure)

    def _with_files_left(
        self, results: Sequence[StepResult], before: dict[int, Listing]
    ) -> Iterator[StepResult]:
        for result in results:
            if result.index + 1 in before:
                written = before[result.index + 1].items() ^ before[result.index].items()
                report = self.settings.steps[result.index].junit
                paths = (os.fsdecode(path) for path, _ in written)
                result = replace(result, leaves_files=any(not _is_of(report, p) for p in paths))
            yield result


def _is_of(report: str | None, path: str) -> bool:
    """Whether the path is a step's test report, which no other step reads."""
    return bool(report) and (fnmatch.fnmatch(path, str(report)) or path.startswith(f"{report}/"))
