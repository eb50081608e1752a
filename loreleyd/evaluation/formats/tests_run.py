"""What a test runner said of one run."""

from typing import Literal

from loreleyd.domain.value import Value

Status = Literal["passed", "failed", "skipped", "expected_failure"]


class Case(Value, kw_only=True):
    suite: str = ""  # its module, class, package or file, as the runner spells it
    name: str
    status: Status
    file: str = ""  # if the runner says

    @property
    def id(self) -> str:
        return f"{self.suite}::{self.name}" if self.suite not in ("", self.name) else self.name


class TestsRun(Value, kw_only=True):
    """Some runners name each test, some only count them, and some do both."""

    cases: tuple[Case, ...] = ()
    counts: dict[str, int] = {}  # by runner, how many tests passed or failed
    unfinished: bool = False  # a runner began, and never printed its result

    @property
    def any_ran(self) -> bool:
        return any(self.counts.values()) or any(case.status != "skipped" for case in self.cases)
