"""Holds a candidate to the tests that the root runs, and refuses a root that runs none."""

from collections.abc import Sequence

import anyio.to_thread
from msgspec.structs import replace

from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.step_result import StepResult
from loreleyd.evaluation.commit_runs import CommitRuns
from loreleyd.evaluation.report import Run, RunPlan, infrastructure_failure
from loreleyd.git.command import GitError
from loreleyd.git.repository import SUBMODULE_MODE, FileChange, Repository
from loreleyd.rules.required_tests import RequiredTests, required_tests
from loreleyd.rules.test_files import ChangedFiles, files_of_tests, text_of_tests
from loreleyd.settings.evaluator import Step
from loreleyd.text.words import count

_LONGEST_SOURCE = 2**20
_NO_TEST_RAN = (
    "The evaluator failed: no test ran on the root{skipped}, so any change would pass. It runs in a"
    " new checkout, which has only committed files: commit what the tests need, or have"
    " campaign.setup make it. If there are no tests, remove the test step"
)


async def run_gated(runs: CommitRuns, subject: Subject, plan: RunPlan, *, fresh: bool) -> Run:
    """For any other commit than the root, the root's record must be there."""
    steps = runs.settings.steps
    if not any(step.runs_tests for step in steps):
        return await runs.run(subject, plan, fresh=fresh)
    if subject.commit == runs.epoch.root:
        run = await runs.run(subject, plan, fresh=fresh)
        return _judged_root(run, steps) if subject.kind == "baseline" else run

    root = Subject(commit=runs.epoch.root, goal=subject.goal)
    assert runs.epoch.record
    on_root = runs.epoch.record.steps
    try:
        changed = await _changed_files(
            runs.checkouts.repository, root.commit, subject.commit, on_root
        )
    except GitError as error:
        return Run(infrastructure_failure(str(error)))
    required = _required([on_root], changed)
    run = await runs.run(subject, replace(plan, required_tests=required), fresh=fresh)
    if not any(step.lacks_tests for step in run.steps):
        return run

    # A test may be skipped because a service is down, or be named at random. Neither is the
    # candidate's doing, and either shows on the root too.
    again = await runs.run(root, RunPlan(once=True), fresh=fresh)
    if runs.epoch.record.passed and again.evaluation.passed and _skips_all(again.steps, required):
        return _without_root(infrastructure_failure("it now skips all the tests of a step"))
    agreed = _required([on_root, again.steps], changed)
    if agreed == required:
        return run
    return await runs.run(subject, replace(plan, required_tests=agreed), fresh=fresh)


def _required(
    runs: Sequence[Sequence[StepResult]], changed: ChangedFiles
) -> dict[int, RequiredTests]:
    """A later run counts only for the steps that it passed."""
    first, *later = runs
    required = {}
    for step in first:
        if step.tests:
            others = [s.tests for run in later for s in run if s.index == step.index and s.passed]
            if tests := required_tests([step.tests, *filter(None, others)], changed):
                required[step.index] = tests
    return required


def _skips_all(steps: Sequence[StepResult], required: dict[int, RequiredTests]) -> bool:
    return any(s.index in required and not (s.tests and s.tests.any_ran) for s in steps)


def _without_root(failure: Evaluation) -> Run:
    summary = f"The root's tests are not known, so nothing can be held to them. {failure.summary}"
    return Run(replace(failure, summary=summary))


async def _changed_files(
    repository: Repository, root: str, commit: str, on_root: Sequence[StepResult]
) -> ChangedFiles:
    if not any(step.tests for step in on_root):
        return ChangedFiles([], {})
    changes = await repository.changes(root, commit)
    changes = [c for c in changes if c.old_blob and SUBMODULE_MODE not in (c.old_mode, c.new_mode)]
    return await anyio.to_thread.run_sync(_read_changes, repository, changes)


def _read_changes(repository: Repository, changes: Sequence[FileChange]) -> ChangedFiles:
    paths = [change.path for change in changes]
    test_files = files_of_tests(paths)
    blobs = [blob for change in changes for blob in (change.old_blob, change.new_blob) if blob]
    texts = (
        blob.decode(errors="replace") for blob in repository.read_blobs(blobs, _LONGEST_SOURCE)
    )
    old_tests = {}
    for change in changes:
        is_test_file = change.path in test_files
        old = text_of_tests(next(texts), is_test_file=is_test_file)
        new = text_of_tests(next(texts), is_test_file=is_test_file) if change.new_blob else ""
        if is_test_file or (old and old != new):
            old_tests[change.path] = old
    return ChangedFiles(paths, old_tests)


def _judged_root(run: Run, steps: Sequence[Step]) -> Run:
    """Only a new baseline is refused, so a campaign that has begun can go on."""
    if not run.evaluation.passed:
        return run
    known = [result.tests for result in run.steps if result.tests]
    unknown = [r.index for r in run.steps if steps[r.index].kind == "test" and not r.tests]
    skipped = sum(case.status == "skipped" for tests in known for case in tests.cases)
    if known and not unknown and not any(tests.any_ran for tests in known):
        summary = _NO_TEST_RAN.format(skipped=f" ({skipped} skipped)" if skipped else "")
        refusal = Evaluation(
            outcome="evaluator_failed",
            failure_stage="evaluation",
            summary=summary,
            artifacts=run.evaluation.artifacts,
        )
        return replace(run, evaluation=refusal)
    if skipped:
        warning = f"The root skips {count(skipped, 'test')}, and what is skipped checks nothing"
        warnings = (*run.evaluation.warnings, warning)
        return replace(run, evaluation=replace(run.evaluation, warnings=warnings))
    return run
