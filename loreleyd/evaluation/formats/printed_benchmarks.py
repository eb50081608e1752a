"""Reads the results that `go test -bench`, criterion and Rust's own harness print."""

import math
import re
from collections.abc import Iterator, Sequence

from loreleyd.evaluation.formats.readings import Reading, by_shortest_name, in_seconds, medians

_NUMBER = r"[+-]?\d++(?:\.\d++)?(?:[eE][+-]?\d++)?"
_GO_NAME = re.compile(r"Benchmark(?![a-z])\S*+")
# The iterations, then pairs of a value and a unit.
_GO_RESULT = re.compile(rf"\s++\d++((?:\s++(?:{_NUMBER}|NaN|[+-]Inf)\s++[^\s\d]\S*+)++)\s*+")
_GO_PROCESSORS = re.compile(r"-\d+$")
# The lower bound, the estimate and the upper bound.
_CRITERION = re.compile(rf"time: ++\[{_NUMBER} \w++ ({_NUMBER}) ([^\W\d]?s) {_NUMBER} \w++\]\s*+$")
_LIBTEST = re.compile(r"test (.+?) \.\.\. bench: ++(\d[\d,]*+(?:\.\d++)?) ns/iter")
_LONGEST_LINE = 4096


def printed_benchmarks(output: str) -> list[Reading]:
    lines = [line for line in output.split("\n") if line.strip() and len(line) <= _LONGEST_LINE]
    readings = [*_go(lines), *_rust(lines)]
    return medians((name, value) for name, value in readings if math.isfinite(value))


def _go(lines: Sequence[str]) -> list[Reading]:
    """A time is named after its benchmark; any other value as in `allocs/op:BenchmarkParse`."""
    results = list(_go_results(lines))
    # Go appends the number of processors unless it is 1, so it differs between hosts. It stays
    # only where it tells results apart, as under `-cpu 1,4`.
    endings = {tuple(_GO_PROCESSORS.findall(name)) for _, name, _ in results}
    readings = []
    for package, name, words in results:
        name = _GO_PROCESSORS.sub("", name) if len(endings) == 1 else name
        for number, unit in zip(words[::2], words[1::2], strict=True):
            is_time = unit == "ns/op"
            metric = name if is_time else f"{unit}:{name}"
            value = in_seconds(float(number), "ns") if is_time else float(number)
            readings.append((metric, f"{metric}@{package}", value))
    return by_shortest_name(readings)


def _go_results(lines: Sequence[str]) -> Iterator[tuple[str, str, list[str]]]:
    """The package, the name, and the values and units in turn."""
    package = ""
    name = None  # what a benchmark prints comes between its name and its result
    for line in lines:
        if line.startswith("pkg: "):
            package = line.removeprefix("pkg: ").strip()
        elif named := _GO_NAME.match(line):
            name, line = named[0], line[named.end() :]
        if name and (result := _GO_RESULT.fullmatch(line)):
            yield package, name, result[1].split()
            name = None


def _rust(lines: Sequence[str]) -> Iterator[Reading]:
    for previous, line in zip(["", *lines], lines, strict=False):
        if timed := _CRITERION.search(line):
            name = line[: timed.start()].strip() or previous.strip()  # a long one has its own line
            yield name, in_seconds(float(timed[1]), timed[2])
        elif timed := _LIBTEST.match(line):
            yield timed[1].strip(), in_seconds(float(timed[2].replace(",", "")), "ns")
