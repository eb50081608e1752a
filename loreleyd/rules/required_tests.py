"""Which tests a candidate has to run and pass, given what a step ran on the root.

An exit status of 0 proves little: the code under test can end the process, or have tests skipped.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from loreleyd.domain.tests_run import Case, TestsRun
from loreleyd.domain.value import Value
from loreleyd.rules.test_files import ChangedFiles

_NOT_PASSED = {"skipped": "was skipped", "expected_failure": "was marked as an expected failure"}


class RequiredTests(Value, kw_only=True):
    passing: tuple[Case, ...]
    # These failed on the root. They need not appear: one may stand for a file that did not load.
    not_skipped: frozenset[str]
    counts: dict[str, int]  # the least, by runner
    must_finish: bool

    def missing_from(self, run: TestsRun) -> list[str]:
        """A line for each way in which the run falls short."""
        by_name = [] if run.names_garbled else list(self._missing_cases(run))
        lines = by_name or [
            f"{runner} ran {ran} of the {count} tests that it runs on the original code"
            for runner, count in self.counts.items()
            if (ran := run.counts.get(runner, 0)) < count
        ]
        if run.unfinished and self.must_finish:
            return ["The runner ended before it gave its result", *lines]
        return lines if run.any_ran else ["No test ran", *lines]

    def _missing_cases(self, run: TestsRun) -> Iterator[str]:
        passed = [case for case in run.cases if case.status == "passed"]
        short = Counter(map(_family, self.passing)) - Counter(map(_family, passed))
        statuses = {case.id: case.status for case in run.cases}
        unmatched = Counter(case.id for case in self.passing) - Counter(case.id for case in passed)
        for case in self.passing:
            if short[_family(case)] and unmatched.pop(case.id, 0):
                yield f"{case.id} - {_NOT_PASSED.get(statuses.get(case.id, ''), 'did not run')}"
        for case in run.cases:
            if case.id in self.not_skipped and case.status in _NOT_PASSED:
                yield f"{case.id} - {_NOT_PASSED[case.status]}"


def required_tests(on_root: Sequence[TestsRun], changed: ChangedFiles) -> RequiredTests | None:
    """What all of the root's runs agree on, but for the tests that the candidate changed.

    The scope decides which tests it may change. None if the root ran no test.
    """
    if not all(run.any_ran for run in on_root):
        return None
    first, *others = on_root
    cases = first.cases
    for other in others:
        again = set(other.cases)
        cases = tuple(case for case in cases if case in again)
    kept = [case for case in cases if not changed.hold(case)]
    # A count cannot tell a test that the candidate may remove from one that it may not.
    counted = () if changed.has_tests or len(kept) < len(cases) else first.counts
    return RequiredTests(
        passing=tuple(case for case in kept if case.status == "passed"),
        not_skipped=frozenset(case.id for case in kept if case.status == "failed"),
        counts={runner: min(run.counts.get(runner, 0) for run in on_root) for runner in counted},
        must_finish=not any(run.unfinished for run in on_root),
    )


def _family(case: Case) -> tuple[str, str]:
    """Tests that differ only in their parameters are counted, and not compared by name."""
    return case.suite, case.name_without_parameters
