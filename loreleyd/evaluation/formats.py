"""Reads the files that benchmark and test tools write. A bad one raises ValueError."""

import codecs
from collections import Counter
from typing import NoReturn, TypeVar
from xml.etree import ElementTree

import msgspec

T = TypeVar("T")


class _HyperfineResult(msgspec.Struct):
    command: str  # the name, if one was given
    mean: float


class _Hyperfine(msgspec.Struct):
    results: list[_HyperfineResult]


class _Statistics(msgspec.Struct):
    mean: float


class _Benchmark(msgspec.Struct):
    name: str
    fullname: str
    stats: _Statistics


class _PytestBenchmark(msgspec.Struct):
    benchmarks: list[_Benchmark]


def hyperfine_metrics(content: bytes) -> list[tuple[str, float]]:
    """Each command's mean time in seconds."""
    return [(result.command, result.mean) for result in _decode(content, _Hyperfine).results]


def pytest_benchmark_metrics(content: bytes) -> list[tuple[str, float]]:
    """Each test's mean time in seconds. Tests that share a name go by their whole ids."""
    benchmarks = _decode(content, _PytestBenchmark).benchmarks
    uses = Counter(benchmark.name for benchmark in benchmarks)
    return [(b.name if uses[b.name] == 1 else b.fullname, b.stats.mean) for b in benchmarks]


def junit_failures(content: bytes) -> list[str]:
    """One line for each test that failed: its name, its place if known, and its message."""
    parser = ElementTree.XMLParser(target=_TreeWithoutEntities())
    try:
        root = ElementTree.fromstring(content, parser)
    except (ElementTree.ParseError, LookupError) as error:  # LookupError: an unknown encoding
        raise ValueError(str(error)) from None
    if root.tag not in ("testsuites", "testsuite"):
        raise ValueError(f"its top element is <{root.tag}>, not <testsuite> or <testsuites>")
    failures = []
    for case in root.iter("testcase"):
        if faults := [child for child in case if child.tag in ("failure", "error")]:
            name = "::".join(filter(None, (case.get("classname"), case.get("name"))))
            place = ":".join(filter(None, (case.get("file"), case.get("line"))))
            message = (faults[0].get("message") or faults[0].text or "").strip().partition("\n")[0]
            failures.append(" - ".join(filter(None, (name, place, message))) or "(unnamed)")
    return failures


class _TreeWithoutEntities(ElementTree.TreeBuilder):
    def doctype(self, *_: object) -> NoReturn:
        raise ValueError("it declares a document type, whose entities could expand without bound")


def _decode(content: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(content.removeprefix(codecs.BOM_UTF8), type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None
