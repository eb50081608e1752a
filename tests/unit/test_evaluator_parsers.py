"""METRIC lines, the files of benchmark and test tools, and command lines."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loreleyd.evaluation.formats.junit import read_junit
from loreleyd.evaluation.formats.result_files import read_results
from loreleyd.evaluation.metric_lines import MetricLines
from loreleyd.evaluation.programs import programs_of

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def read(*chunks):
    lines = MetricLines()
    for chunk in chunks:
        lines.feed(chunk)
    lines.finish()
    return lines


@pytest.mark.parametrize(
    "line",
    [
        *(b"METRIC a=1500\r\n", b"  METRIC\ta = 1.5e+03 \n", b"METRIC a=+1500.", b"METRIC a=.15E4"),
        *(b"\x1b[32mMETRIC\x1b[0m a=\x1b[1m1500\x1b[0m\n", b"\xef\xbb\xbfMETRIC a=1500"),
        *(b"50%\rMETRIC a=1500\n", b"METRICS follow\n\xff\nMETRIC a=1500"),
    ],
)
def test_a_metric_as_programs_print_it(line):
    lines = read(line)
    assert (lines.metrics, lines.problem) == ({"a": 1500}, None)


@pytest.mark.parametrize(
    "rest",
    [
        *(" a=1,5", " a=1_000", " a=12 ms", " a=1 b=2", " a=", " =1", " a 1", ": a=1", " a b=1"),
        *(" a=nan", " a=inf", " a=1e999", " a=true", " a=0x10", " a=\u0663"),
    ],
)
def test_a_line_in_doubt_is_quoted(rest):
    lines = read(f"METRIC{rest}\n".encode())
    assert lines.metrics == {} and repr(f"METRIC{rest}") in lines.problem


def test_an_endless_line_is_not_read_as_its_beginning():
    assert read(b"METRIC a=0.", *[b"0" * 65536] * 9, b" ms\n").problem


names = st.text("abé_./[]-09", min_size=1, max_size=8)
numbers = st.floats(allow_nan=False, allow_infinity=False)


@seeded
@given(st.dictionaries(names, numbers), st.sampled_from(["\n", "\r\n"]), st.integers(1, 40))
def test_metrics_survive_any_split_into_chunks(metrics, newline, size):
    text = "".join(
        f"noise{newline}METRIC {k} = {v!r}{newline}" for k, v in metrics.items()
    ).encode()
    lines = read(*(text[start : start + size] for start in range(0, len(text), size)))
    assert (lines.metrics, lines.problem) == (metrics, None)


def test_tests_that_share_a_name_go_by_their_ids():
    entries = [
        {"name": name, "fullname": f"{file}::{name}", "stats": {"mean": 1}}
        for file, name in [("a.py", "x"), ("b.py", "x"), ("b.py", "y")]
    ]
    content = json.dumps({"benchmarks": entries}).encode("utf-8-sig")
    assert list(dict(read_results(content))) == ["a.py::x", "b.py::x", "y"]


JUNIT = """<?xml version="1.0" encoding="{}"?>
<testsuite><testcase name="ok"/><testcase name="later"><skipped/></testcase>
<testcase classname="Café" name="t" file="a.java" line="3"><error>boom
at a.java</error></testcase></testsuite>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_junit_in_any_declared_encoding(encoding):
    content = JUNIT.format(encoding).encode(encoding)
    assert [f.headline for f in read_junit(content)[1]] == ["Café::t - a.java:3 - boom at a.java"]


@pytest.mark.parametrize(
    "content",
    [b"", b"<html/>", b'<!DOCTYPE x [<!ENTITY a "b">]><testsuite/>', JUNIT.format("odd").encode()],
)
def test_what_is_not_plain_junit_is_refused(content):
    with pytest.raises(ValueError):
        read_junit(content)


@seeded
@given(st.integers(0, 200), st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused(place, damage):
    hyperfine = b'{"results": [{"command": "a", "mean": 0.25, "times": [1, 2]}]}'
    for reader, good in [
        (read_results, hyperfine),
        (lambda content: read_junit(content)[1], JUNIT.format("utf-8").encode()),
    ]:
        try:
            assert len(reader(good[:place] + damage + good[place:])) <= 1
        except ValueError:
            assert damage


WORDS = ["sh", "-c", "cd", "..", "/x", "./a", "'", "(", ")", ";", "make", "-C", "-m", "python", ""]
word = st.sampled_from([*WORDS, "env", "hyperfine", "uv", "-f"])


@seeded
@given(st.lists(word | st.lists(word).map(" ".join), max_size=8))
def test_programs_are_always_inside_the_repository(argv):
    for path in programs_of(argv):
        assert not path.startswith("/") and ".." not in path.split("/")
