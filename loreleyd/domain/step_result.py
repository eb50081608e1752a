"""How each step of an evaluation went. A plugin counts as a single step."""

from loreleyd.domain.tests_run import TestsRun
from loreleyd.domain.value import Value


class Printed(Value, kw_only=True):
    """A step's standard output."""

    digest: str  # of all of it
    start: bytes


class StepResult(Value, kw_only=True):
    index: int  # in evaluator.steps
    seconds: float
    passed: bool
    timed_out: bool = False
    metrics: tuple[str, ...] = ()  # the names of those that it gave
    leaves_files: bool = False  # in the checkout; looked for only on the root
    tests: TestsRun | None = None  # None if it is no test step, or its runner is not known
    lacks_tests: bool = False  # it failed only for not running tests that the root ran
    printed: Printed | None = None  # if its output must stay the same
    output_differs: bool = False  # from the root's
