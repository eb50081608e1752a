"""A candidate has to run and pass the tests that the root does."""

import shutil
import sys

import pytest

from loreleyd.domain import tests_run
from loreleyd.domain.tests_run import Case
from loreleyd.rules.required_tests import required_tests
from loreleyd.rules.test_files import ChangedFiles, text_of_tests
from tests.support.commits import Commits, shell

NOTHING = ChangedFiles([], {})
STATUSES = {"-": "skipped", "!": "failed", "~": "expected_failure"}


def ran(names="", **more):
    """A sign before a name is its status."""
    cases = [
        Case(suite="s", name=name.lstrip("-!~"), status=STATUSES.get(name[0], "passed"))
        for name in names.split()
    ]
    return tests_run.TestsRun(cases=tuple(cases), **more)


@pytest.mark.parametrize(
    ("root", "candidate", "missing"),
    [
        ("a b -c", "b a -c d", []),
        ("a b", "a c", ["s::b - did not run"]),
        ("a b", "a -b", ["s::b - was skipped"]),
        ("a b", "a ~b", ["s::b - was marked as an expected failure"]),
        ("a", "", ["No test ran", "s::a - did not run"]),
        ("a a", "a", ["s::a - did not run"]),
        ("a[/one/x] b(1) C/0x1f", "a[/two/x] b(7) C/0x2e", []),
        ("a[1] a[2]", "a[1] -a[2]", ["s::a[2] - was skipped"]),
        ("a !b", "a -b", ["s::b - was skipped"]),
        ("a !unloadable", "a b c", []),
    ],
)
def test_tests_by_name(root, candidate, missing):
    assert required_tests([ran(root)], NOTHING).missing_from(ran(candidate)) == missing


def test_tests_that_are_only_counted():
    root, fewer = ran(counts={"jest": 3}), ran(counts={"jest": 2})
    assert required_tests([root], NOTHING).missing_from(fewer) == [
        "jest ran 2 of the 3 tests that it runs on the original code"
    ]
    lenient = required_tests([root], ChangedFiles(["a.test.js"], {"a.test.js": ""}))
    assert (lenient.missing_from(fewer), lenient.missing_from(ran())) == ([], ["No test ran"])
    assert lenient.missing_from(ran("a", unfinished=True)) == [
        "The runner ended before it gave its result"
    ]


def test_a_run_whose_names_are_garbled_is_counted():
    required = required_tests([ran("a b", counts={"cargo": 2})], NOTHING)
    assert not required.missing_from(ran(counts={"cargo": 2}, names_garbled=True))
    assert required.missing_from(ran(counts={"cargo": 1}, names_garbled=True))


RUST = "pub fn parse() {}\n#[cfg(test)]\nmod tests { #[test] fn splits() {} }"


@pytest.mark.parametrize(
    ("path", "old_tests", "suite", "name", "holds"),
    [
        ("tests/test_a.py", "def test_x(): ...", "tests.test_a", "test_x[1]", True),
        ("tests/test_a.py", "def test_x(): ...", "tests.test_b", "test_y", False),
        ("lib/__init__.py", None, "tests.test_a", "test_x", False),
        ("src/lib/text.py", None, "src.lib.text", "lib.text.split", True),
        ("src/lib/__init__.py", None, "src.lib.text", "lib.text.split", False),
        ("src/lib.rs", text_of_tests(RUST, is_test_file=False), "tests", "splits", True),
        ("src/lib.rs", text_of_tests(RUST, is_test_file=False), "", "parse", False),
        ("lex/a_test.go", "func TestSplit(t *T)", "example.org/lex", "TestSplit/two", True),
        ("a.test.js", "it('adds up', f)", "", "sum adds up", True),
        ("a.test.js", "it('adds up', f)", "", "sum gives up", False),
        ("a.test.js", "", "a.test.js", "sum > gives up", True),
        ("CMakeLists.txt", "add_test(NAME big-sum COMMAND a)", "", "big-sum", True),
    ],
)
def test_which_tests_a_changed_file_holds(path, old_tests, suite, name, holds):
    changed = ChangedFiles([path], {} if old_tests is None else {path: old_tests})
    assert changed.hold(Case(suite=suite, name=name, status="passed")) == holds


PYTEST = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]
TESTS = """import unittest, lib
class Sums(unittest.TestCase):
    def test_small(self): assert lib.double(1) == 2
"""
LARGE = "    def test_large(self): assert lib.double(50) == 100\n"
LIBRARY = {"lib.py": "def double(n):\n    return 2 * n\n", "test_lib.py": TESTS + LARGE}
EXITS = {"lib.py": "import os\nos._exit(0)\n"}
SKIPS = {
    "lib.py": "import unittest\ndef double(n):\n"
    "    if n > 1: raise unittest.SkipTest('later')\n    return 2\n"
}


async def library(folder, step, files=LIBRARY):
    return await Commits(folder, [{"kind": "test", **step}], files=files).start()


async def assert_lacks(commits, files, line):
    evaluation = await commits.evaluate(await commits.candidate(1, files))
    assert (evaluation.outcome, evaluation.failure_kind) == ("candidate_failed", "test")
    assert evaluation.repairable and evaluation.capsule.safe
    assert line in evaluation.capsule.text


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("step", "files", "line"),
    [
        ({"command": PYTEST}, EXITS, "test_lib.Sums::test_large - did not run"),
        ({"command": PYTEST}, SKIPS, "test_lib.Sums::test_large - was skipped"),
        ({"command": PYTEST}, {"pytest.py": "print('2 passed in 0.01s')"}, "did not run"),
        ({"command": [*PYTEST, "--junitxml=t.xml"], "junit": "t.xml"}, EXITS, "No test ran"),
        ({"command": [sys.executable, "-m", "unittest"]}, SKIPS, "unittest ran 1 of the 2"),
        ({"command": [sys.executable, "-m", "unittest"]}, EXITS, "No test ran"),
    ],
    ids=["exit", "skip", "shadow", "junit", "unittest-skip", "unittest-exit"],
)
async def test_a_candidate_that_avoids_tests_fails(tmp_path, step, files, line):
    """No baseline comes first, as in a campaign that an earlier version began."""
    await assert_lacks(await library(tmp_path, step), files, line)


@pytest.mark.anyio
async def test_a_test_that_the_candidate_removed_is_not_required(tmp_path):
    commits = await library(tmp_path, {"command": PYTEST})
    await commits.passed(1, {"test_lib.py": TESTS})


@pytest.mark.anyio
async def test_a_failing_test_has_to_be_mended_and_not_skipped(tmp_path):
    broken = {**LIBRARY, "lib.py": "def double(n):\n    return 2\n"}
    commits = await library(tmp_path, {"command": PYTEST}, broken)
    await assert_lacks(commits, SKIPS, "test_large - was skipped")
    await commits.passed(1, LIBRARY)


@pytest.mark.anyio
async def test_a_project_that_turns_pytests_report_off_is_held_to_its_count(tmp_path):
    files = {**LIBRARY, "pytest.ini": "[pytest]\naddopts = -p no:junitxml\n"}
    await assert_lacks(await library(tmp_path, {"command": PYTEST}, files), SKIPS, "1 of the 2")


def report(cases):
    return shell("test", f'echo "<testsuite>$({cases})</testsuite>" > t.xml', junit="t.xml")


@pytest.mark.anyio
async def test_what_the_root_now_skips_too_is_not_held_against_a_candidate(tmp_path):
    commits = await Commits(tmp_path, [report('cat "$NOTES/cases"')]).start()
    cases = commits.project.notes / "cases"
    cases.write_text("<testcase name='a'/><testcase name='b'/>")
    await commits.passed(1)
    assert commits.runs() == ["test 0", "test 1"]

    cases.write_text("<testcase name='a'/><testcase name='b'><skipped/></testcase>")
    await commits.passed(2)
    assert commits.runs() == ["test 2", "test 0", "test 2"]

    cases.write_text("<testcase name='a'><skipped/></testcase>")
    evaluation = await commits.evaluate(await commits.candidate(3))
    assert evaluation.outcome == "infrastructure_failed" and "now skips all" in evaluation.summary


@pytest.mark.anyio
async def test_a_root_that_runs_no_test_is_refused_but_a_begun_campaign_goes_on(tmp_path):
    skipped = "import pytest\n@pytest.mark.skip\ndef test_data(): pass\n"
    commits = await library(tmp_path, {"command": PYTEST}, {"test_lib.py": skipped})
    refused = await commits.evaluate(commits.root)
    assert refused.outcome == "evaluator_failed"
    assert "no test ran on the root (1 skipped)" in refused.summary
    await commits.passed(1)


@pytest.mark.anyio
async def test_a_root_that_skips_some_tests_is_warned_of(tmp_path):
    cases = "<testcase name='a'/><testcase name='b'><skipped/></testcase>"
    commits = await Commits(tmp_path, [report(f'echo "{cases}"')]).start()
    evaluation = await commits.evaluate(commits.root)
    assert evaluation.passed and "The root skips 1 test," in evaluation.warnings[0]


@pytest.mark.anyio
@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
async def test_node_calls_a_file_that_exits_early_a_passing_test(tmp_path):
    test = "const lib = require('./lib.js'); require('node:test')('one', () => lib.run())"
    files = {"lib.js": "exports.run = () => 1", "a.test.js": test}
    commits = await library(tmp_path, {"command": ["node", "--test"]}, files)
    await assert_lacks(commits, {"lib.js": "process.exit(0)"}, "ran 0 of the 1")
