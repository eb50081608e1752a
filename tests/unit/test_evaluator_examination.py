"""Crashes, flaky tests and timeouts: which are held against a candidate."""

import sys

import pytest

from loreleyd.domain.step_result import StepResult
from loreleyd.evaluation import time_limits
from loreleyd.evaluation.examination import BASE_RUNS, PASSES_IN_A_ROW
from loreleyd.evaluation.root_record import RootRecord
from tests.support.commits import Commits, shell

pytestmark = pytest.mark.anyio

BENCH = shell("benchmark", "echo METRIC score=$(cat value.txt)")
# Which run of the test this is, as `value:count`.
THIS_RUN = 'v=$(cat value.txt); run=$v:$(grep -cx "test $v" "$NOTES/runs")'


def failing_in(runs):
    return shell("test", f"{THIS_RUN}; case $run in {runs}) echo broken; exit 1; esac")


async def outcome_of(commits, value, files=None, base=None):
    return await commits.evaluate(await commits.candidate(value, files, base))


@pytest.mark.parametrize(("crashes", "outcome"), [(1, "passed"), (2, "evaluator_failed")])
async def test_a_crash_gets_one_more_run(tmp_path, crashes, outcome):
    body = f"""
    import os
    with open(os.environ["NOTES"] + "/runs", "a+") as runs:
        print("called", file=runs, flush=True)
        if runs.tell() <= {crashes} * len("called\\n"):
            raise ConnectionResetError("by peer")
    return EvalPass("ok", metrics={{"score": 1}})
    """
    commits = await Commits(tmp_path, evaluate=body).start()
    evaluation = await outcome_of(commits, 1)
    assert (evaluation.outcome, len(commits.runs())) == (outcome, 2)
    assert any("by peer" in warning for warning in evaluation.warnings) == evaluation.passed


@pytest.mark.parametrize(("kind", "runs"), [("test", 2), ("compile", 1)])
async def test_a_failed_test_is_confirmed_once(tmp_path, kind, runs):
    commits = await Commits(tmp_path, [shell(kind, "grep -q 0 value.txt")]).start()
    evaluation = await outcome_of(commits, 1)
    assert (evaluation.failure_kind, evaluation.flaky_tests) == (kind, ())
    assert commits.runs() == [f"{kind} 0", *[f"{kind} 1"] * runs]


async def test_a_test_that_fails_once_costs_nothing_and_is_named(tmp_path):
    commits = await Commits(tmp_path, [failing_in("1:1"), BENCH]).start()
    evaluation = await outcome_of(commits, 1)
    assert evaluation.metrics == {"score": 1}
    assert [name[:12] for name in evaluation.flaky_tests] == ["test step `s"]
    runs = commits.runs()
    assert (runs.count("test 1"), runs.count("benchmark 1")) == (1 + PASSES_IN_A_ROW, 1)


async def test_a_flaky_candidate_on_a_steady_base_fails(tmp_path):
    commits = await Commits(tmp_path, [failing_in("1:1|1:7"), BENCH]).start()
    evaluation = await outcome_of(commits, 1)
    assert (evaluation.failure_kind, evaluation.repairable) == ("test", True)
    assert "passes in some runs and fails in others" in evaluation.capsule.text
    assert evaluation.flaky_tests == ()
    assert commits.runs().count("test 0") == 1 + BASE_RUNS


async def test_a_flaky_base_excuses_its_candidates_and_is_remembered(tmp_path):
    commits = await Commits(tmp_path, [failing_in("1:1|1:3|0:5|2:[123]|3:*"), BENCH]).start()
    assert (await outcome_of(commits, 1)).passed
    await commits.start()
    unlucky = await outcome_of(commits, 2)
    assert unlucky.passed and unlucky.flaky_tests
    assert (await outcome_of(commits, 3)).outcome == "candidate_failed"
    runs = commits.runs()
    assert [runs.count(f"test {value}") for value in (0, 2, 3)] == [5, 4, 5]


async def test_a_root_that_flakes_still_gives_a_baseline(tmp_path):
    commits = await Commits(tmp_path, [failing_in("0:1"), BENCH]).start()
    evaluation = await commits.evaluate(commits.root)
    assert evaluation.metrics == {"score": 0} and evaluation.flaky_tests


async def test_one_flaky_test_does_not_excuse_another(tmp_path):
    cases = """for name in old new; do case $name:$run in
        old:0:1|new:1:[13]) echo "<testcase name='$name'><failure/></testcase>";;
        *) echo "<testcase name='$name'/>";;
    esac; done"""
    script = f'{THIS_RUN}; (echo "<testsuite>"; {cases}; echo "</testsuite>") > t.xml'
    commits = await Commits(tmp_path, [shell("test", script, junit="t.xml")]).start()
    assert (await commits.evaluate(commits.root)).flaky_tests == ("old",)
    assert (await outcome_of(commits, 1)).outcome == "candidate_failed"


async def test_pytests_flaky_tests_are_named(tmp_path):
    tests = """import os
def test_steady(): pass
def test_port():
    if not os.path.exists(mark := os.environ["NOTES"] + "/flaked"):
        os.mkdir(mark)
        assert False
"""
    step = {
        "kind": "test",
        "command": [sys.executable, "-m", "pytest", "--disable-plugin-autoload"],
    }
    commits = await Commits(tmp_path, [step], files={"test_net.py": tests}).start()
    assert (await commits.evaluate(commits.root)).flaky_tests == ("test_net::test_port",)


def took(seconds, index=0, passed=True):
    return StepResult(index=index, seconds=seconds, passed=passed)


def test_limits_follow_the_roots_time_and_its_set_up():
    steps = (took(0.1), took(30, 1), took(1, 2, passed=False))
    assert time_limits.step_limits(RootRecord(steps=steps)) == {0: 60, 1: 300}
    assert time_limits.step_limits(RootRecord(steps=steps, setup_seconds=20)) == {0: 201, 1: 500}


@pytest.mark.parametrize(
    ("stopped", "base", "root", "setup", "blamed"),
    [(60, 1, 1, 0, True), (60, 20, 1, 0, False), (900, 1, 300, 0, False), (900, 1, 1, 300, False)],
)
def test_who_is_to_blame_for_a_timeout(stopped, base, root, setup, blamed):
    record = RootRecord(steps=(took(root),), setup_seconds=setup)
    assert time_limits.is_candidates_timeout(took(stopped), took(base), record) == blamed


@pytest.fixture
def short_limits(monkeypatch):
    """One second, however slowly the root happens to run."""
    monkeypatch.setattr(time_limits, "LEAST_SECONDS", 1)
    monkeypatch.setattr(time_limits, "TIMES_THE_ROOT", 0)
    monkeypatch.setattr(time_limits, "TIMES_THE_BASE", 1)


ENDLESS = "grep -q 0 value.txt || { echo looping; sleep 300; }"


async def test_an_endless_loop_is_the_candidates_failure(tmp_path, short_limits):
    commits = await Commits(tmp_path, [shell("test", ENDLESS)]).start()
    evaluation = await outcome_of(commits, 1)
    assert (evaluation.outcome, evaluation.failure_kind) == ("candidate_failed", "test")
    assert evaluation.repairable and evaluation.capsule.safe
    assert "timed out after 1 s; for the root it takes" in evaluation.capsule.text
    assert commits.runs() == ["test 0", "test 1", "test 1", "test 0"]


async def test_an_endless_benchmark_fails_with_a_kind_that_is_reworked(tmp_path, short_limits):
    commits = await Commits(tmp_path, [shell("benchmark", ENDLESS)]).start()
    evaluation = await outcome_of(commits, 1)
    assert evaluation.failure_kind in commits.project.settings.rework.failure_kinds


async def test_a_step_may_have_a_limit_of_its_own(tmp_path, short_limits):
    script = "grep -q 0 value.txt || sleep 1.2"
    commits = await Commits(tmp_path, [shell("test", script, timeout_seconds=300)]).start()
    await commits.passed(1)
    assert commits.runs() == ["test 0", "test 1"]


async def test_a_machine_that_has_slowed_down_fails_no_candidate(tmp_path, short_limits):
    step = shell("test", 'test ! -e "$NOTES/slow" || sleep 1.5')
    commits = await Commits(tmp_path, [step]).start()
    await commits.evaluate(commits.root)
    (commits.project.notes / "slow").touch()
    await commits.passed(1)


async def test_a_timeout_that_the_base_shares_is_nobodys_failure(tmp_path):
    commits = Commits(tmp_path, [shell("test", 'test ! -e "$NOTES/stuck" || sleep 300')])
    commits.project.configure(evaluator={"timeout_seconds": 1})
    await (await commits.start()).evaluate(commits.root)
    (commits.project.notes / "stuck").touch()
    evaluation = await outcome_of(commits, 1)
    assert (evaluation.outcome, evaluation.capsule) == ("infrastructure_failed", None)
