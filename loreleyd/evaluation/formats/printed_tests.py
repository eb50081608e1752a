"""Reads which tests ran, or how many, from what test runners print."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from loreleyd.domain.tests_run import Case, Status, TestsRun

_LONGEST_LINE = 4096
# The line that each runner ends with. A command may run several, or one several times.
_SUMMARIES = re.compile(
    r"=* ?(?P<pytest>(?:\d+ [a-z ]+, )*\d+ [a-z ]+|no tests ran) in \d+\.\d\ds(?: \(.*\))? ?=*$"
    r"|test result: (?:ok|FAILED)\. (?P<cargo>\d+ passed; \d+ failed);"
    r"| *Summary \[ *[\d.]+s\] [\d/]+ tests? run: (?P<nextest>.*)"
    r"|Tests: +(?P<jest>(?:\d+ \w+, )*\d+ total)$"
    r"| +Tests  (?P<vitest>.* \(\d+\)|no tests)$"
    r"|  (?P<mocha>\d+ passing) \(\d+\w+\)$"
    r"|DONE (?P<gotestsum>\d+ tests?.*) in [\d.]+s$"
    r"|[#\N{INFORMATION SOURCE}] (?P<node>(?:pass|fail) +\d+)$"
    r"|\[  PASSED  \] (?P<googletest>\d+) tests?\.$"
)
_RAN = re.compile(r"(\d+) (?:passed|failed|passing)|^(?:pass |fail )? *(\d+)$")
# Node counts a file that ran no test as one test that passed.
_NODE_FILE = re.compile(r"(?:ok \d+ -|\N{HEAVY CHECK MARK}) .*\.[cm]?[jt]s(?: \([\d.]+m?s\))?$")
_UNITTEST_RAN = re.compile(r"Ran (\d+) tests? in [\d.]+s$")
_UNITTEST_PASS = re.compile(r"[sx]*+\.[.sx]*+$|(?:.* \.\.\. )?ok$")
_CARGO_START = re.compile(r"running \d+ tests?$")
_CARGO_CASE = re.compile(r"test (.+?)(?: - should panic)? \.\.\. (ok$|FAILED$|ignored)")
_CTEST_CASE = re.compile(r" *\d+/\d+ Test +#\d+: (.+?) \.\.++ *+(?:\*\*\*)?(.*) [\d.]+ sec$")
_GO_CASE = re.compile(r"--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$")
_GO_PACKAGE = re.compile(r"(ok  |FAIL|\?   )\t(\S+)")
_GO_RUNNING = re.compile(r"=== (?:RUN|CONT|NAME) +(\S+)$")
_GO_LOGGED = re.compile(r"    [^\s:]++(?<=\.go):\d+: .*")
_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("ok", "PASS", "Passed"), "passed"),
    **dict.fromkeys(("ignored", "SKIP", "Skipped", "Not Run (Disabled)"), "skipped"),
}


def printed_tests(output: str) -> TestsRun | None:
    """None if no runner that is known here has spoken."""
    lines = _lines(output)
    counts: Counter[str] = Counter()
    for runner, count in (*_summaries(lines), *_unittest(lines)):
        counts[runner] += count
    if "node" in counts:
        counts["node, in test()"] = counts["node"] - sum(map(bool, map(_NODE_FILE.match, lines)))

    cargo = list(_cargo(lines))
    # What a test prints can land inside the runner's line. Then only the count can be trusted.
    garbled = sum(case.status != "skipped" for case in cargo) < counts["cargo"]
    cases = (*(() if garbled else cargo), *_go(lines), *_ctest(lines))
    begun = sum(map(bool, map(_CARGO_START.match, lines)))
    unfinished = begun > sum(line.startswith("test result: ") for line in lines)
    if cases or counts or unfinished or _go_found_none(lines):
        return TestsRun(
            cases=cases, counts=dict(counts), names_garbled=garbled, unfinished=unfinished
        )
    return None


def go_failures(output: str) -> list[str]:
    """Each failing test and what it logged last, which `-v` prints far from its verdict."""
    running = ""
    logged: defaultdict[str, list[str]] = defaultdict(list)
    failures = []
    for line in _lines(output):
        if started := _GO_RUNNING.match(line):
            running = started[1]
        elif message := _GO_LOGGED.search(line):
            logged[running].append(message[0].strip())
        elif running and (case := _GO_CASE.search(line)):
            reason = " ".join(logged.pop(case[2], [])[-3:])
            if case[1] == "FAIL":
                failures.append(" - ".join(filter(None, (case[2], reason))))
    return failures


def _lines(output: str) -> list[str]:
    return [line.rstrip() for line in output.split("\n") if 0 < len(line) <= _LONGEST_LINE]


def _summaries(lines: Sequence[str]) -> Iterator[tuple[str, int]]:
    for summary in filter(None, map(_SUMMARIES.match, lines)):
        runner = str(summary.lastgroup)
        if runner == "gotestsum":  # its total takes in those that were skipped
            skipped = re.search(r"(\d+) skipped", summary[runner][:200])
            yield runner, int(summary[runner].split()[0]) - int(skipped[1] if skipped else 0)
        # Other programs print "12 files checked in 0.25s" too.
        elif runner != "pytest" or re.search(
            "passed|failed|skipped|selected|tests", summary[runner]
        ):
            yield runner, sum(int(a or b) for a, b in _RAN.findall(summary[runner][:200]))


def _unittest(lines: Sequence[str]) -> Iterator[tuple[str, int]]:
    for line, verdict in pairwise(lines):
        if ran := _UNITTEST_RAN.match(line):
            skipped = re.search(r"skipped=(\d+)", verdict)
            count = int(ran[1]) - int(skipped[1] if skipped else 0)
            # A class or a subtest that is skipped is counted as skipped, but not as run.
            yield "unittest", count if count > 0 else _unittest_passed_any(int(ran[1]), lines)


def _unittest_passed_any(ran: int, lines: Sequence[str]) -> int:
    return int(ran > 0 and any(map(_UNITTEST_PASS.match, lines)))


def _cargo(lines: Sequence[str]) -> Iterator[Case]:
    for case in filter(None, map(_CARGO_CASE.match, lines)):
        status = _STATUSES.get(case[2], "failed")
        file, is_doctest, name = case[1].partition(" - ")
        if is_doctest:
            yield Case(suite=file, name=name, status=status, file=file)
        else:
            module, _, name = case[1].rpartition("::")
            yield Case(suite=module, name=name, status=status)


def _go(lines: Sequence[str]) -> Iterator[Case]:
    """The package is named after its tests, and those that pass are printed only with `-v`."""
    if not any(map(_GO_RUNNING.match, lines)):
        return
    waiting: list[re.Match[str]] = []
    for line in lines:
        if case := _GO_CASE.search(line):
            waiting.append(case)
        elif package := _GO_PACKAGE.match(line):
            for case in waiting:
                yield Case(suite=package[2], name=case[2], status=_STATUSES.get(case[1], "failed"))
            waiting = []


def _go_found_none(lines: Sequence[str]) -> bool:
    packages = [line for line in lines if _GO_PACKAGE.match(line)]
    return bool(packages) and all("[no test" in line for line in packages)


def _ctest(lines: Sequence[str]) -> Iterator[Case]:
    for case in filter(None, map(_CTEST_CASE.match, lines)):
        yield Case(name=case[1], status=_STATUSES.get(case[2].strip(), "failed"))
