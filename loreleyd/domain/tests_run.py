"""What a test runner said of one run."""

import re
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

    @property
    def name_without_parameters(self) -> str:
        """`test_sum[3]`, `TestSum/3` and `sum (line 3)` may hold a path or a line that moves."""
        return re.split(r"[\[(/]", self.name, maxsplit=1)[0].rstrip()


class TestsRun(Value, kw_only=True):
    """Some runners name each test, some only count them, and some do both."""

    cases: tuple[Case, ...] = ()
    counts: dict[str, int] = {}  # by runner, how many tests passed or failed
    names_garbled: bool = False  # what tests printed broke into the runner's lines
    unfinished: bool = False  # a runner began, and never printed its result

    @property
    def any_ran(self) -> bool:
        return any(self.counts.values()) or any(case.status != "skipped" for case in self.cases)
