"""Reads one run of one step: what it printed, and the files that it wrote."""

import contextlib
import os
import re
import shlex
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from loreleyd.domain.tests_run import Case, TestsRun
from loreleyd.domain.value import Metrics, Value
from loreleyd.evaluation.files import UnreadableFile, locate, read_inside
from loreleyd.evaluation.formats.junit import Failure, is_junit, read_junit
from loreleyd.evaluation.formats.printed_benchmarks import printed_benchmarks
from loreleyd.evaluation.formats.printed_tests import go_failures, printed_tests
from loreleyd.evaluation.formats.readings import BenchmarkFailed, Reading
from loreleyd.evaluation.formats.result_files import read_results
from loreleyd.evaluation.metric_lines import MetricLines
from loreleyd.rules.required_tests import RequiredTests
from loreleyd.settings.evaluator import Step
from loreleyd.text.excerpts import HeadAndTail
from loreleyd.text.sanitize import printable

T = TypeVar("T")

FILE_LIMIT = 64 * 2**20  # pytest-benchmark writes out the time of every round
OUTPUT_LIMIT = 32 * 2**20
_PYTEST_REPORT = ".loreleyd-pytest.xml"
_PYTEST = re.compile(r"(?<![\w.-])py\.?test(?:-3)?(?![\w./-])")
_PYTEST_SETTINGS = ("pytest.ini", "pytest.toml", "pyproject.toml", "setup.cfg", "tox.ini")
_MOST_FAILURES_QUOTED = 30
_LACKS_TESTS = (
    "exited with 0, but did not run and pass every test that it runs on the original code"
)


class Unusable(Exception):
    """A step succeeded, but what it reported cannot be believed."""


class Findings(Value, kw_only=True):
    failing: tuple[str, ...] = ()  # a line for each; any fails the step, whatever its exit status
    excerpts: dict[str, str] = {}  # more evidence for the capsule, by title
    ending: str = "reported failing tests"  # what a step did that exited with 0 and yet fails
    metrics: Metrics = {}  # of this step and the earlier ones
    warnings: tuple[str, ...] = ()


class StepReader:
    """Make one before each run of a step, give it the output as it comes, then call `read`.

    `lines` is shared by the steps of one evaluation, and collects all their metrics.
    """

    def __init__(
        self, step: Step, checkout: Path, lines: MetricLines, required: RequiredTests | None = None
    ) -> None:
        self.tests: TestsRun | None = None  # once read, if it is a test step of a known runner
        self.lacks_tests = False
        self._required = required
        self._step = step
        self._checkout = checkout
        self._lines = lines
        self._metrics_before = len(lines.metrics)
        is_read = step.runs_tests or step.kind == "benchmark" or step.pattern
        self._stdout, self._stderr = (HeadAndTail(OUTPUT_LIMIT if is_read else 1) for _ in range(2))
        self._asks_pytest = step.runs_tests and not step.junit and _can_ask_pytest(step, checkout)
        self._remove_old_files()

    def environment(self, env: Mapping[str, str]) -> dict[str, str]:
        """Has pytest write down which tests it ran."""
        if not self._asks_pytest:
            return dict(env)
        option = shlex.quote(f"--junitxml={self._checkout / _PYTEST_REPORT}")
        return {**env, "PYTEST_ADDOPTS": f"{option} {env.get('PYTEST_ADDOPTS', '')}".rstrip()}

    def on_stdout(self, chunk: bytes) -> None:
        self._lines.feed(chunk)
        self._stdout.add(chunk)

    def on_stderr(self, chunk: bytes) -> None:
        self._stderr.add(chunk)

    def read(self, *, succeeded: bool) -> Findings:
        """Raises Unusable, but only for a step that succeeded. It can be slow: use a thread."""
        self._lines.finish()
        try:
            findings = self._tests(succeeded)
            if succeeded and not findings.failing:
                findings = self._missing_tests()
            if not succeeded or findings.failing:
                return findings
            self._add_metrics()
        except BenchmarkFailed as error:
            return Findings(failing=(str(error),), ending="reported a benchmark that failed")
        except Unusable:
            if succeeded:
                raise
            return Findings()
        warnings = tuple(
            f"METRIC does not begin the line {line[:200]!r}, so it was not read"
            for name, line in self._lines.stray.items()
            if name not in self._lines.metrics
        )
        return replace(findings, metrics=dict(self._lines.metrics), warnings=warnings)

    @cached_property
    def _output(self) -> str:
        streams = (self._stdout.value(), self._stderr.value())
        return "\n".join(printable(each.decode("utf-8-sig", "replace")) for each in streams)

    def _tests(self, succeeded: bool) -> Findings:
        if not self._step.runs_tests:
            return Findings()
        if self._step.junit:
            cases, failures = self._junit(self._step.junit)
            self.tests = TestsRun(cases=tuple(cases))
            quoted = failures[:_MOST_FAILURES_QUOTED]
            # Most runners print the reasons too, and a capsule has no room for them twice.
            unseen = [f for f in quoted if f.output[-200:] not in self._output]
            reasons = "\n\n".join(f"{f.headline[:200]}\n{f.output}" for f in unseen)
            return Findings(
                failing=tuple(failure.headline for failure in failures),
                excerpts={"From the test report": reasons} if reasons else {},
            )
        self.tests = printed_tests(self._output)
        if self._asks_pytest and (asked := self._pytest_cases()) is not None:
            printed = self.tests or TestsRun()
            self.tests = replace(printed, cases=(*printed.cases, *asked))
        return Findings(failing=() if succeeded else (*go_failures(self._output),))

    def _missing_tests(self) -> Findings:
        missing = self._required.missing_from(self.tests or TestsRun()) if self._required else []
        self.lacks_tests = bool(missing)
        return Findings(failing=tuple(missing), ending=_LACKS_TESTS)

    def _pytest_cases(self) -> list[Case] | None:
        """There is no report if pytest never ended, or a wrapper such as tox hid the request."""
        try:
            return self._parse(_PYTEST_REPORT, read_junit)[0]
        except Unusable:
            return None
        finally:
            self._remove(_PYTEST_REPORT)

    def _junit(self, named: str) -> tuple[list[Case], list[Failure]]:
        paths = self._junit_files(named)
        if self._required and not any(os.path.lexists(self._checkout / path) for path in paths):
            return [], []  # the root wrote one, so it is the candidate that stopped the runner
        reports = [self._parse(path, read_junit) for path in paths]
        if not reports:
            raise Unusable(f"no JUnit report was written to {named}")
        return [c for cases, _ in reports for c in cases], [f for _, fs in reports for f in fs]

    def _junit_files(self, named: str) -> list[str]:
        """A pattern or a folder may take in other files, such as pom.xml. Those are left alone."""
        if "*" in named:
            places = list(self._checkout.glob(named))
        elif (self._checkout / named).is_dir():
            places = [self._checkout / named]
        else:
            return [named]
        return sorted({path for place in places for path in self._reports_at(place)})

    def _reports_at(self, place: Path) -> Iterator[str]:
        with contextlib.suppress(UnreadableFile):
            locate(self._checkout, str(place))
            for file in place.rglob("*.xml") if place.is_dir() else [place]:
                with contextlib.suppress(UnreadableFile, OSError):
                    if (real := locate(self._checkout, str(file))).is_file():
                        with real.open("rb") as opened:
                            if is_junit(opened.read(8192)):
                                yield str(file.relative_to(self._checkout))

    def _add_metrics(self) -> None:
        if self._lines.problem:
            raise Unusable(self._lines.problem)
        metrics = self._lines.metrics
        readings = [*self._written_metrics(), *self._matched_metrics()]
        # A step that gives metrics in another way may have made them from these very lines.
        if self._step.kind == "benchmark" and len(metrics) + len(readings) == self._metrics_before:
            readings = printed_benchmarks(self._output)
        for name, value in readings:
            if name in metrics:
                raise Unusable(f"metric {name} is given twice")
            metrics[name] = value

    def _written_metrics(self) -> Iterator[Reading]:
        for path in self._step.result_files:
            if not (readings := self._parse(path, read_results)):
                raise Unusable("no benchmark was run")
            yield from readings

    def _matched_metrics(self) -> Iterator[Reading]:
        for name, pattern in self._step.pattern.items():
            from loreleyd.evaluation.formats.patterns import matched_value  # slow to import

            try:
                yield name, matched_value(pattern, self._output)
            except ValueError as error:
                raise Unusable(f"the pattern for {name} {error}") from None

    def _parse(self, path: str, reader: Callable[[bytes], T]) -> T:
        try:
            return reader(read_inside(self._checkout, path, FILE_LIMIT))
        except UnreadableFile as error:
            raise Unusable(f"{path} {error}") from None
        except ValueError as error:
            raise Unusable(f"{path} cannot be understood: {error}") from None

    def _remove_old_files(self) -> None:
        """One that the candidate committed or an earlier run left must not pass for this run's."""
        reports = self._junit_files(self._step.junit) if self._step.junit else []
        for path in (*self._step.result_files, *reports, *[_PYTEST_REPORT] * self._asks_pytest):
            self._remove(path)

    def _remove(self, name: str) -> None:
        path = Path(name)
        # What cannot be removed for these reasons is refused later, when it is read.
        with contextlib.suppress(UnreadableFile, IsADirectoryError, NotADirectoryError):
            (locate(self._checkout, str(path.parent)) / path.name).unlink(missing_ok=True)


def _can_ask_pytest(step: Step, checkout: Path) -> bool:
    """Not if the command or the project has its own plans for the report, or turns reports off."""
    texts = [" ".join(step.command)]
    if not _PYTEST.search(texts[0]):
        return False
    for path in {
        os.path.join(at, name) for at in ("", step.cwd or "") for name in _PYTEST_SETTINGS
    }:
        with contextlib.suppress(UnreadableFile):
            texts.append(read_inside(checkout, path, 2**20).decode(errors="replace"))
    return not any(re.search("junit-?xml", text) for text in texts)
