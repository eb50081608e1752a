"""Decides what one commit's evaluation comes to, running it again where once proves nothing.

An agent's call costs far more than a run. So a crash, a failed test, a timeout or a changed output
is held against a candidate only after it has been set beside more runs, of it or of its base.
"""

from functools import partial

from msgspec.structs import replace

from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.commit_runs import CommitRuns
from loreleyd.evaluation.report import Run, RunPlan
from loreleyd.evaluation.test_gate import run_gated
from loreleyd.evaluation.time_limits import is_candidates_timeout, step_limits

# After one failure. A candidate that fails half of its runs gains under 1 in 100 by the retry.
PASSES_IN_A_ROW = 6
# A test that fails 1 run in 5 goes unseen in this many runs of the base 7 times in 100.
BASE_RUNS = 12
# For tests that are known to be flaky, and so may well fail twice in a row.
MORE_TRIES = 3
MOST_RUNS = 2 + MORE_TRIES + PASSES_IN_A_ROW + BASE_RUNS  # of a flaky commit and its base

_KINDS_THAT_FLAKE = ("test", "validation", "benchmark")
_MOST_NAMED = 50
_UNRELIABLE = "With this change it passes in some runs and fails in others; without it, it does not"


async def examine(runs: CommitRuns, subject: Subject, *, fresh: bool = False) -> Evaluation:
    if subject.commit != runs.epoch.root and (failure := await know_root(runs, subject, fresh)):
        return failure
    return await _Examination(runs, subject, fresh).conclude()


async def know_root(runs: CommitRuns, subject: Subject, fresh: bool = False) -> Evaluation | None:
    """Evaluates the root if this host has not. Returns why, if no commit can be judged."""
    record, steps = runs.epoch.record, runs.settings.steps
    compared = {index for index, step in enumerate(steps) if step.compares_output}
    if not steps or (record and compared <= {step.index for step in record.steps if step.printed}):
        return None
    failure = await _Examination(runs, _root_of(runs, subject), fresh).conclude()
    if runs.epoch.record or not (compared or any(step.runs_tests for step in steps)):
        return None
    return replace(
        failure, summary=f"There is no run of the root to compare with. {failure.summary}"
    )


def _root_of(runs: CommitRuns, subject: Subject) -> Subject:
    return Subject(commit=runs.epoch.root, goal=subject.goal)


class _Examination:
    def __init__(self, runs: CommitRuns, subject: Subject, fresh: bool) -> None:
        self._runs = runs
        self._subject = subject
        self._fresh = fresh
        self._root = _root_of(runs, subject)
        self._is_root = subject.commit == self._root.commit
        self._base = self._root
        if subject.base_commit not in (None, self._root.commit):
            self._base = replace(self._root, commit=subject.base_commit, kind="recheck")
        self._plan = RunPlan()
        if runs.settings.steps and not self._is_root:
            self._plan = RunPlan(limits=step_limits(runs.epoch.record), blames_timeouts=True)
        self._notes: list[str] = []
        self._flaky: set[str] = set()
        self._has_relearnt = False

    async def conclude(self) -> Evaluation:
        run = await self._settled()
        return replace(
            run.evaluation,
            warnings=(*self._notes, *run.evaluation.warnings),
            flaky_tests=tuple(sorted(self._flaky)[:_MOST_NAMED]),
        )

    async def _settled(self) -> Run:
        run = await self._confirmed(await self._run())
        if run.evaluation.outcome != "candidate_failed":
            return run
        if run.timed_out:
            return await self._after_timeout(run)
        return await self._after_other_output(run) if run.output_differs else run

    async def _run(self, subject: Subject | None = None, plan: RunPlan | None = None) -> Run:
        """One run; or two, if the first ends in a way that says nothing about the commit."""
        subject, plan = subject or self._subject, plan or self._plan
        once = partial(run_gated, self._runs) if subject is self._subject else self._runs.run
        run = await once(subject, plan, fresh=self._fresh)
        has_crashed = run.evaluation.outcome in ("evaluator_failed", "infrastructure_failed")
        if not has_crashed or run.timed_out or run.output_differs:
            return run
        again = await once(subject, plan, fresh=self._fresh)
        if subject is self._subject and again.evaluation.outcome != run.evaluation.outcome:
            self._notes.append(f"It was evaluated again. {run.evaluation.summary[:400]}")
        return again

    async def _run_as_far_as(self, failure: Run, subject: Subject, plan: RunPlan) -> Run:
        steps = tuple(range(failure.steps[-1].index + 1))
        return await self._run(subject, replace(plan, steps=steps, once=True))

    async def _confirmed(self, first: Run) -> Run:
        if not _may_be_luck(first):
            return first
        failures = [first]
        while _may_be_luck(run := await self._run()):
            failures.append(run)
            if len(failures) > 1 + MORE_TRIES or not self._look_flaky(*failures[-2:]):
                return max(reversed(failures), key=lambda failure: failure.steps[-1].index)
        if not run.evaluation.passed:
            return run
        if self._is_root:
            self._runs.epoch.note_flaky(self._root.commit, _tests_of(failures))
        elif not self._is_known_flaky(_tests_of(failures)):
            relapse = await self._next_failure(first)
            if relapse and not await self._base_fails_too(relapse):
                return relapse
        self._flaky |= _tests_of(failures)
        return run

    def _look_flaky(self, earlier: Run, later: Run) -> bool:
        """Whether every test that failed both times is known to be flaky."""
        both = earlier.failed_tests & later.failed_tests
        return not later.timed_out and self._is_known_flaky(both)

    def _is_known_flaky(self, tests: frozenset[str]) -> bool:
        return tests <= self._runs.epoch.flaky_on(self._root.commit, self._base.commit)

    async def _next_failure(self, first: Run) -> Run | None:
        plan = replace(self._plan, failure_note=_UNRELIABLE)
        for _ in range(PASSES_IN_A_ROW - 1):
            run = await self._run_as_far_as(first, self._subject, plan)
            has_failed = run.evaluation.outcome == "candidate_failed"
            if has_failed and not self._is_known_flaky(run.failed_tests):
                return run
        return None

    async def _base_fails_too(self, failure: Run) -> bool:
        """Whether those tests come and go on the base. One that always fails there does not."""
        failed: list[frozenset[str]] = []  # in each run
        for _ in range(BASE_RUNS):
            run = await self._run_as_far_as(failure, self._base, self._plan)
            if run.evaluation.passed or _may_be_luck(run):
                failed.append(run.failed_tests)
                flaky = frozenset.union(*failed) - frozenset.intersection(*failed)
                self._flaky |= flaky
                self._runs.epoch.note_flaky(self._base.commit, flaky)
                if failure.failed_tests <= flaky:
                    return True
        return False

    async def _after_timeout(self, run: Run) -> Run:
        """The candidate is to blame only if its base, run now, is far quicker."""
        stopped, record = run.steps[-1], self._runs.epoch.record
        base = await self._run_as_far_as(run, self._base, RunPlan())
        if base.evaluation.passed and (
            self._runs.settings.steps[stopped.index].timeout_seconds
            or is_candidates_timeout(stopped, base.steps[-1], record)
        ):
            return run
        if stopped.seconds >= self._plan.limits.get(stopped.index, float("inf")):
            # The root's time no longer holds, so this limit was too tight.
            self._plan = replace(self._plan, limits={})
            return await self._settled()
        why = f"takes {base.steps[-1].seconds:.2f} s" if base.evaluation.passed else "fails too"
        return _as_nobodys_failure(run, f"The base {why}, so this is not held against the change")

    async def _after_other_output(self, run: Run) -> Run:
        """The root's own output may have changed since it was noted, as with new input data."""
        if self._is_root:
            return await self._run(plan=RunPlan(is_learning=True))
        root = await self._run_as_far_as(run, self._root, RunPlan())
        if not root.output_differs:
            return run
        if self._has_relearnt:
            return self._runs.as_unsteady_root(root)
        self._has_relearnt = True
        root = await self._run(self._root, RunPlan(is_learning=True))
        return root if root.output_differs else await self._settled()


def _may_be_luck(run: Run) -> bool:
    evaluation = run.evaluation
    if evaluation.outcome != "candidate_failed" or run.output_differs:
        return False
    if run.steps[-1].lacks_tests:  # the gate has checked that against the root already
        return False
    return run.timed_out or evaluation.failure_kind in _KINDS_THAT_FLAKE


def _tests_of(failures: list[Run]) -> frozenset[str]:
    return frozenset(name for run in failures for name in run.failed_tests)


def _as_nobodys_failure(run: Run, why: str) -> Run:
    evaluation = replace(
        run.evaluation,
        outcome="infrastructure_failed",
        summary=f"{run.evaluation.summary}. {why}",
        failure_kind=None,
        repairable=False,
        capsule=None,
    )
    return replace(run, evaluation=evaluation)
