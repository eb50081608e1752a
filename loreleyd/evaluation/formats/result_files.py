"""Reads the JSON that benchmark tools write, and tells the tool by the shape of the file.

Every time becomes seconds for one run or operation. A bad file raises ValueError.
"""

import json
import math
import statistics
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, ValidationError, convert

from loreleyd.evaluation.formats.readings import (
    BenchmarkFailed,
    Reading,
    by_shortest_name,
    in_seconds,
    medians,
)


def read_results(content: bytes) -> list[Reading]:
    try:
        # Not msgspec's parser: Google Benchmark writes NaN, which is not JSON, in some rows.
        readings = _read(json.loads(content))
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON: {error}") from None
    except (ValidationError, RecursionError, OverflowError) as error:
        raise ValueError(str(error)) from None
    for name, value in readings:
        if not math.isfinite(value):
            raise ValueError(f"{name} is {value}, not a finite number")
    return readings


def _read(document: object) -> list[Reading]:
    match document:
        case {"results": results}:
            return list(_hyperfine(convert(results, list[_HyperfineResult])))
        case {"context": _, "benchmarks": runs}:
            return medians(_google(convert(runs, list[_GoogleRun])))
        case {"benchmarks": [{"runs": _}, *_]}:
            return list(_pyperf(convert(document, _PyperfSuite)))
        case {"benchmarks": benchmarks}:
            tests = convert(benchmarks, list[_PytestBenchmark])
            return by_shortest_name([(t.name, t.fullname, t.stats.mean) for t in tests])
        case {"files": files}:
            return by_shortest_name(list(_vitest_4(convert(files, list[_VitestFile]))))
        case {"testResults": files}:
            return by_shortest_name(list(_vitest_5(convert(files, list[_VitestTestFile]))))
        case [] | [{"primaryMetric": _}, *_]:
            return by_shortest_name(list(_jmh(convert(document, list[_JmhResult]))))
    raise ValueError(
        "it is not what hyperfine, pytest-benchmark, Google Benchmark, pyperf, JMH or vitest writes"
    )


class _Mean(Struct):
    mean: float


class _PytestBenchmark(Struct):
    name: str
    fullname: str
    stats: _Mean


class _HyperfineTime(Struct):
    mean: float
    unit: str = "second"


class _HyperfineSummary(Struct):
    time_wall_clock: _HyperfineTime


class _HyperfineResult(Struct):
    command: str  # version 1 puts the name here, if one was given
    mean: float | None = None  # version 1
    name: str | None = None  # version 2
    summary: _HyperfineSummary | None = None  # version 2


def _hyperfine(results: list[_HyperfineResult]) -> Iterator[Reading]:
    for result in results:
        name = result.name or result.command
        if result.summary:
            time = result.summary.time_wall_clock
            yield name, in_seconds(time.mean, time.unit)
        elif result.mean is not None:
            yield name, result.mean
        else:
            raise ValueError(f"{name} has no mean time")


class _GoogleRun(Struct):
    name: str
    run_name: str = ""  # the name without the suffix of an aggregate
    aggregate_name: str = ""
    real_time: float = math.nan  # rows about complexity have none
    time_unit: str = "ns"
    error_occurred: bool = False
    error_message: str = ""
    skipped: bool = False


def _google(runs: list[_GoogleRun]) -> Iterator[Reading]:
    for run in runs:
        if run.error_occurred:  # its time is written as 0, which would beat every other
            raise BenchmarkFailed(f"{run.name}: {run.error_message}")
        # The repetitions may be left out. If they are not, their median leaves the median as it is.
        if run.aggregate_name in ("", "median") and not run.skipped:
            yield run.run_name or run.name, in_seconds(run.real_time, run.time_unit)


class _PyperfMetadata(Struct):
    name: str = ""


class _PyperfRun(Struct):
    values: list[float] = []  # a run that only calibrates has none


class _PyperfBenchmark(Struct):
    runs: list[_PyperfRun]
    metadata: _PyperfMetadata | None = None


class _PyperfSuite(Struct):
    benchmarks: list[_PyperfBenchmark]
    metadata: _PyperfMetadata | None = None  # what all share: with one benchmark, its name too


def _pyperf(suite: _PyperfSuite) -> Iterator[Reading]:
    for benchmark in suite.benchmarks:
        names = [each.name for each in (benchmark.metadata, suite.metadata) if each and each.name]
        values = [value for run in benchmark.runs for value in run.values]
        if not (names and values):
            raise ValueError("a benchmark has no name or no values")
        yield names[0], statistics.fmean(values)


class _JmhScore(Struct, rename="camel"):
    score: float
    score_unit: str  # such as us/op, or ops/ms


class _JmhResult(Struct, rename="camel"):
    benchmark: str
    mode: str
    primary_metric: _JmhScore
    params: dict[str, str] = {}


def _jmh(results: list[_JmhResult]) -> Iterator[tuple[str, str, float]]:
    modes = Counter(name for name, _ in {(result.benchmark, result.mode) for result in results})
    for result in results:
        score = result.primary_metric.score
        above, _, below = result.primary_metric.score_unit.partition("/")
        if above != "ops":
            seconds = in_seconds(score, above)
        else:
            seconds = in_seconds(1 / score if score else math.inf, below)
        variant = "".join(f"/{key}={value}" for key, value in result.params.items())
        variant += f"/{result.mode}" if modes[result.benchmark] > 1 else ""
        class_and_method = ".".join(result.benchmark.split(".")[-2:])
        yield class_and_method + variant, result.benchmark + variant, seconds


class _VitestBenchmark(Struct):
    name: str
    mean: float | None = None  # milliseconds; one that threw has none


class _VitestGroup(Struct, rename="camel"):
    full_name: str
    benchmarks: list[_VitestBenchmark]


class _VitestFile(Struct):
    groups: list[_VitestGroup]


def _vitest_4(files: list[_VitestFile]) -> Iterator[tuple[str, str, float]]:
    """What `--outputJson` writes, up to version 4."""
    for group in (group for file in files for group in file.groups):
        for benchmark in group.benchmarks:
            full_name = f"{group.full_name} > {benchmark.name}"
            if benchmark.mean is None:
                raise BenchmarkFailed(f"{full_name} has no time, so it probably threw an error")
            yield benchmark.name, full_name, in_seconds(benchmark.mean, "ms")


class _VitestTask(Struct):
    name: str
    latency: _Mean  # milliseconds


class _VitestComparison(Struct):
    name: str
    tasks: list[_VitestTask]


class _VitestTest(Struct):
    benchmarks: list[_VitestComparison] = []


class _VitestTestFile(Struct, rename="camel"):
    assertion_results: list[_VitestTest]


def _vitest_5(files: list[_VitestTestFile]) -> Iterator[tuple[str, str, float]]:
    """From version 5, benchmarks run inside tests, and the JSON reporter writes them."""
    tests = (test for file in files for test in file.assertion_results)
    for comparison in (comparison for test in tests for comparison in test.benchmarks):
        for task in comparison.tasks:
            yield task.name, f"{comparison.name} > {task.name}", in_seconds(task.latency.mean, "ms")
