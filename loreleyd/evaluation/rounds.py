"""One round of side-by-side measurement: every checkout is made ready, then each is timed."""

import contextlib
from collections.abc import Sequence

from msgspec.structs import replace

from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.commit_runs import CHECKOUT_ERRORS, CommitRuns
from loreleyd.evaluation.report import RunPlan, infrastructure_failure
from loreleyd.git.checkout import Checkout

_NO_METRICS = "The evaluator failed: it gave no metrics, though it gave some for the root"


async def measure_round(runs: CommitRuns, subjects: Sequence[Subject]) -> tuple[Evaluation, ...]:
    async with contextlib.AsyncExitStack() as leases:
        round_ = _Round(runs, leases)
        await round_.prepare(subjects)
        evaluations = [await round_.measure(subject) for subject in subjects]
    return tuple(replace(evaluation, artifacts=()) for evaluation in evaluations)


class _Round:
    def __init__(self, runs: CommitRuns, leases: contextlib.AsyncExitStack) -> None:
        self._runs = runs
        self._leases = leases
        self._steps = runs.round_steps()
        self._checkouts: dict[str, Checkout] = {}
        self._unprepared: dict[str, Evaluation] = {}  # why, by commit
        self._measured: set[str] = set()

    async def prepare(self, subjects: Sequence[Subject]) -> None:
        pool = self._runs.checkouts
        distinct = list({subject.commit: subject for subject in subjects}.values())
        if len(distinct) > 1:
            pool.expect_rounds()
        # Those that are built come first, so that no other takes their checkouts.
        distinct.sort(key=lambda subject: not pool.holds(self._runs.built(subject)))
        for subject in distinct:
            await self._prepare(subject)

    async def measure(self, subject: Subject) -> Evaluation:
        if subject.commit in self._measured:  # it is in the round twice
            await self._prepare(subject)
        if failure := self._unprepared.get(subject.commit):
            return failure
        self._measured.add(subject.commit)
        checkout = self._checkouts[subject.commit]
        run = await self._runs.run_in(checkout, subject, RunPlan(steps=self._steps.timed))
        record = self._runs.epoch.record
        expects_metrics = record and any(step.metrics for step in record.steps)
        if run.evaluation.passed and expects_metrics and not run.evaluation.metrics:
            return replace(run.evaluation, outcome="evaluator_failed", summary=_NO_METRICS)
        return run.evaluation

    async def _prepare(self, subject: Subject) -> None:
        try:
            if subject.commit not in self._checkouts:
                lease = self._runs.checkouts.lease(holding=self._runs.built(subject))
                self._checkouts[subject.commit] = await self._leases.enter_async_context(lease)
            failure = await self._build(self._checkouts[subject.commit], subject)
        except CHECKOUT_ERRORS as error:
            failure = infrastructure_failure(str(error))
            if checkout := self._checkouts.get(subject.commit):
                checkout.mark_interrupted()
        if failure:
            self._unprepared[subject.commit] = failure

    async def _build(self, checkout: Checkout, subject: Subject) -> Evaluation | None:
        """Leaves the files as the first timed step found them in the commit's own evaluation."""
        built, files = self._runs.built(subject), None
        if checkout.build.of == built and await checkout.build.rewind():
            return None
        if checkout.build.of == built and not self._steps.build:
            await checkout.reset(subject.commit, again=True)
        else:
            await self._runs.reset(checkout, subject)
        if self._steps.build:
            plan = RunPlan(steps=self._steps.build, once=True)
            run = await self._runs.run_in(checkout, subject, plan)
            if not run.evaluation.passed:
                return run.evaluation
            files = await checkout.build.list_files()
        if self._runs.is_worth_keeping(self._steps):
            checkout.build.record(built, files)
        return None
