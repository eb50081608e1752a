"""Side-by-side rounds: what they run, and which builds they find ready."""

import pytest

from loreleyd.domain.step_result import StepResult
from loreleyd.git import checkout
from loreleyd.rules.rounds import round_steps
from tests.support.commits import Commits, shell

pytestmark = pytest.mark.anyio

BUILD = shell("compile", "mkdir out; cp value.txt out/program")
TEST = shell("test", "test -s out/program")
BENCH = shell("benchmark", "echo METRIC score=$(cat out/program)")


@pytest.mark.parametrize(
    ("steps", "keeps", "build", "timed"),
    [  # after a kind, * gives metrics, + leaves files, and ? did not pass on the root
        ("compile lint test benchmark*", False, (0,), (3,)),
        ("compile test+ benchmark*", False, (0, 1), (2,)),
        ("lint test benchmark*", True, (1,), (2,)),
        ("other benchmark* test validation+", False, (0,), (1,)),
        ("compile* test benchmark*", False, (), (0, 2)),
        ("benchmark* compile benchmark*", False, (), (0, 1, 2)),
        ("compile test*", False, (0,), (1,)),
        ("compile test? benchmark?", False, (0,), (1, 2)),
        ("compile test", False, (), (0, 1)),
    ],
)
def test_the_steps_of_a_round(steps, keeps, build, timed):
    words = steps.split()
    on_root = [
        StepResult(
            index=i, seconds=1, passed="?" not in w, metrics=("m",) * ("*" in w),
            leaves_files="+" in w,
        )
        for i, w in enumerate(words)
    ]  # fmt: skip
    chosen = round_steps([word.rstrip("*+?") for word in words], on_root, keeps_folders=keeps)
    assert (chosen.build, chosen.timed) == (build, timed)


async def test_rounds_reuse_the_builds_of_evaluations_even_after_a_restart(tmp_path):
    commits = await Commits(tmp_path, [BUILD, TEST, BENCH]).start()
    await commits.evaluate(commits.root)
    one, two = await commits.passed(1), await commits.passed(2)
    commits.runs()

    evaluations = await commits.round(two, commits.root, one)
    assert [(e.metrics, e.artifacts) for e in evaluations] == [
        ({"score": n}, ()) for n in (2, 0, 1)
    ]
    await commits.start()
    assert await commits.scores(one, commits.root, one) == [1, 0, 1]
    assert commits.runs() == [f"benchmark {n}" for n in (2, 0, 1, 1, 0, 1)]


async def test_the_root_is_learnt_and_all_is_built_before_anything_is_timed(tmp_path):
    commits = await Commits(tmp_path, [BUILD, TEST, BENCH]).start()
    one = await commits.candidate(1)
    for _ in range(2):
        assert await commits.scores(commits.root, one) == [0, 1]
    learning = ["compile 0", "test 0", "benchmark 0"]
    assert commits.runs() == [*learning, "compile 1", *["benchmark 0", "benchmark 1"] * 2]


async def test_the_pool_is_bounded_and_spares_the_root_and_the_leader(tmp_path, monkeypatch):
    monkeypatch.setattr(checkout, "MOST_CHECKOUTS", 4)
    commits = await Commits(tmp_path, [BUILD, TEST, BENCH]).start()
    await commits.evaluate(commits.root)
    leader, oldest = await commits.passed(1), await commits.passed(2)
    await commits.round(leader, oldest)
    for value in (3, 4, 5):
        await commits.round(await commits.passed(value), leader)
    assert sum(run.startswith("compile") for run in commits.runs()) == 6

    assert await commits.scores(oldest, leader, commits.root) == [2, 1, 0]
    assert commits.runs() == ["compile 2", "benchmark 2", "benchmark 1", "benchmark 0"]
    assert len(list(tmp_path.glob("state/checkouts/evaluators/*/work"))) == 4


async def test_without_rounds_the_pool_stops_growing(tmp_path):
    commits = await Commits(tmp_path, [BUILD, BENCH]).start()
    await commits.evaluate(commits.root)
    for value in range(1, 6):
        await commits.passed(value)
    assert len(list(tmp_path.glob("state/checkouts/evaluators/*/work"))) == 4


async def test_a_test_step_that_makes_the_benchmarks_input_is_part_of_the_build(tmp_path):
    bench = shell("benchmark", "echo METRIC score=$(cat made || echo -1)")
    commits = await Commits(tmp_path, [shell("test", "cp value.txt made"), bench]).start()
    await commits.evaluate(commits.root)
    one = await commits.candidate(1)
    commits.runs()
    assert await commits.scores(commits.root, one, one) == [0, 1, 1]
    assert commits.runs() == ["test 1", "benchmark 0", "benchmark 1", "benchmark 1"]


@pytest.mark.parametrize(
    ("script", "builds"),
    [
        ("echo x >> out/cache; mkdir new; echo METRIC score=$(wc -l < out/cache)", 0),
        ("echo METRIC score=$(wc -l < out/program); echo x >> out/program", 2),
    ],
)
async def test_no_run_finds_what_an_earlier_one_wrote(tmp_path, script, builds):
    commits = await Commits(tmp_path, [BUILD, shell("benchmark", f"set -e; {script}")]).start()
    await commits.evaluate(commits.root)
    commits.runs()
    assert await commits.scores(commits.root, commits.root) == [1, 1]
    assert commits.runs().count("compile 0") == builds


async def test_a_build_that_gives_a_metric_starts_clean_each_time(tmp_path):
    build = shell("compile", "set -e; mkdir out; cp value.txt out/program; echo METRIC size=7")
    commits = await Commits(tmp_path, [build, TEST, BENCH]).start()
    await commits.evaluate(commits.root)
    one = await commits.passed(1)
    commits.runs()
    evaluations = await commits.round(one, commits.root)
    assert [e.metrics for e in evaluations] == [{"size": 7, "score": 1}, {"size": 7, "score": 0}]
    assert commits.runs() == ["compile 1", "benchmark 1", "compile 0", "benchmark 0"]


async def test_one_subjects_failure_does_not_stop_the_others(tmp_path):
    build = shell("compile", "! grep -q 1 value.txt")
    bench = shell("benchmark", "case $(cat value.txt) in 2) false;; 0) echo METRIC score=0; esac")
    commits = await Commits(tmp_path, [build, bench]).start()
    subjects = [await commits.candidate(value) for value in (1, 2, 3)]
    evaluations = await commits.round(*subjects, commits.root)
    assert [(e.outcome, e.failure_kind) for e in evaluations] == [
        ("candidate_failed", "compile"),
        ("candidate_failed", "benchmark"),
        ("evaluator_failed", None),
        ("passed", None),
    ]
    assert "gave no metrics" in evaluations[2].summary


async def test_a_plugin_is_called_on_a_clean_checkout(tmp_path):
    body = """
    (context.worktree / "made").mkdir()
    return EvalPass("ok", metrics={"score": int((context.worktree / "value.txt").read_text())})
    """
    commits = await Commits(tmp_path, evaluate=body).start()
    one = await commits.passed(1)
    assert await commits.scores(one, commits.root, one) == [1, 0, 1]


async def test_held_out_checkouts_serve_one_commit_and_stay_apart(tmp_path):
    build = shell("compile", "set -e; mkdir -p kept; mkdir kept/once; cp value.txt program")
    bench = shell("benchmark", "echo METRIC score=$(cat program)")
    verify = {"steps": [build, bench], "env": {"NOTES": str(tmp_path / "notes")}}
    commits = await Commits(tmp_path, verify=verify, campaign={"keep": ["kept"]}).start()
    verifier, pool = commits.components.verifier, commits.components.verifier_checkouts
    subjects = [commits.root, await commits.candidate(1)]
    for subject in subjects:
        assert (await verifier.evaluate_commit(pool, subject, fresh=True)).passed
    commits.runs()

    evaluations = await verifier.measure_round(pool, [*subjects, await commits.candidate(2)])
    assert [e.metrics["score"] for e in evaluations] == [0, 1, 2]
    assert commits.runs() == ["compile 2", "benchmark 0", "benchmark 1", "benchmark 2"]
    assert not (tmp_path / "state/checkouts/evaluators").exists()
    await pool.discard_idle()
    assert list(tmp_path.glob("state/**/program")) == []
