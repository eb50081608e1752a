"""Steps, the files they write, repeats, and what an evaluator says of itself."""

import json
import shutil
import sys

import pytest
from pydantic import ValidationError

from tests.support.evaluators import Bench

pytestmark = pytest.mark.anyio

PYTEST = ["env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", sys.executable, "-m", "pytest", "-q"]


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def shell(*scripts, kind="benchmark"):
    return [{"kind": kind, "command": ["sh", "-c", script]} for script in scripts]


async def test_steps_run_in_order_and_their_metrics_are_joined(bench):
    steps = shell("printf 'METRIC a=1'; echo 2 > b", "echo METRIC b=$(cat b); echo METRIC c=3 >&2")
    assert (await bench.run(bench.evaluator(steps=steps))).metrics == {"a": 1, "b": 2}


async def test_the_first_failure_ends_them(bench):
    steps = shell("echo METRIC a=x; echo no $((6*7)) >&2; exit 3", kind="Compile") + shell(
        ": > ran"
    )
    evaluation = await bench.run(bench.evaluator(steps=steps))
    assert (evaluation.failure_kind, evaluation.repairable) == ("compile", True)
    assert "exited with status 3" in evaluation.summary and "no 42" in evaluation.capsule.text
    assert not (bench.checkout / "ran").exists()


async def test_a_metric_is_found_in_the_middle_of_200_mb(bench):
    noise = "head -c 100000000 /dev/zero"
    assert (await bench.step(f"{noise}; echo; echo METRIC a=1; {noise}")).metrics == {"a": 1}


async def test_a_name_given_by_two_steps_is_the_evaluators_failure(bench):
    evaluation = await bench.run(bench.evaluator(steps=shell("echo METRIC a=1", "echo METRIC a=2")))
    assert evaluation.outcome == "evaluator_failed" and "'METRIC a=2'" in evaluation.summary


async def test_a_metric_in_the_middle_of_a_line_is_warned_of(bench):
    evaluation = await bench.step("echo 'echo METRIC a=1'; echo METRIC a=1; echo ..METRIC b=2")
    assert evaluation.metrics == {"a": 1}
    assert ["..METRIC b=2" in warning for warning in evaluation.warnings] == [True]


async def test_a_timeout_or_a_missing_program_is_not_the_candidates_fault(bench):
    slow = await bench.run(bench.evaluator(steps=shell("sleep 300"), timeout_seconds=0.2))
    missing = await bench.step(["./absent"])
    assert (slow.outcome, missing.outcome) == ("infrastructure_failed",) * 2
    assert "timed out after 0.2 s" in slow.summary and "could not start" in missing.summary


@pytest.mark.skipif(not shutil.which("hyperfine"), reason="hyperfine is not installed")
async def test_real_hyperfine(bench):
    command = "hyperfine -N --runs 2 --export-json out.json -n nap 'sleep 0.02'"
    evaluation = await bench.step(command, hyperfine="out.json")
    assert list(evaluation.metrics) == ["nap"] and evaluation.metrics["nap"] >= 0.02


async def test_real_pytest_benchmark(bench):
    bench.write(
        "test_speed.py", "def test_sum(benchmark): benchmark.pedantic(sum, [[1]], rounds=3)"
    )
    command = [*PYTEST, "-p", "pytest_benchmark.plugin", "--benchmark-json=out.json"]
    evaluation = await bench.step(command, pytest_benchmark="out.json")
    [written] = json.loads((bench.checkout / "out.json").read_text())["benchmarks"]
    assert evaluation.metrics == {"test_sum": written["stats"]["mean"]}


async def test_real_junit_names_failing_tests_even_if_the_command_hides_them(bench):
    bench.write("test_a.py", "def test_good(): pass\ndef test_bad(): assert 1 == 2")
    script = '"$@" --junitxml=out.xml > /dev/null || true'
    evaluation = await bench.step(["sh", "-c", script, "sh", *PYTEST], junit="out.xml")
    assert evaluation.outcome == "candidate_failed"
    assert "Failing tests:\ntest_a::test_bad - assert 1 == 2\n\n" in evaluation.capsule.text


async def test_a_file_that_the_candidate_brought_is_not_believed(bench):
    bench.write("out.json", '{"results": [{"command": "a", "mean": 0.0}]}')
    evaluation = await bench.step("true", hyperfine="out.json")
    assert evaluation.outcome == "evaluator_failed"
    assert "out.json does not exist" in evaluation.summary


async def test_a_link_cannot_make_it_remove_or_read_a_file_outside(bench):
    outside = bench.write(bench.campaign / "out.json", "{}")
    (bench.checkout / "reports").symlink_to(bench.campaign)
    evaluation = await bench.step("true", hyperfine="reports/out.json")
    assert "leads out of the checkout" in evaluation.summary and outside.exists()


@pytest.mark.parametrize(
    ("script", "outcome", "metrics"),
    [
        ("echo METRIC n=$n; echo METRIC same=0.1", "passed", {"n": 2, "same": 0.1}),
        ("echo METRIC n=$n; test $n != 2", "candidate_failed", {}),
        ("echo METRIC n$n=1", "evaluator_failed", {}),
    ],
)
async def test_repeats(bench, script, outcome, metrics):
    steps = shell(f"echo >> runs; n=$(wc -l < runs); {script}")
    evaluation = await bench.run(bench.evaluator(steps=steps, repeats=3))
    assert (evaluation.outcome, evaluation.metrics) == (outcome, metrics)


async def test_with_nothing_configured_everything_passes(bench):
    evaluator = bench.evaluator()
    await evaluator.check()
    evaluation = await bench.run(evaluator)
    assert (evaluation.outcome, evaluation.metrics, evaluator.own_files()) == ("passed", {}, [])


def test_the_fingerprint_follows_what_is_measured(bench, tmp_path):
    first = bench.plugin("pass", env={"N": "1", "API_KEY": "a"}).fingerprint()
    elsewhere = Bench(tmp_path / "elsewhere").plugin(
        "pass", env={"API_KEY": "b", "N": "1"}, timeout_seconds=5, concurrency=4, python="./python"
    )
    assert elsewhere.fingerprint() == first
    others = [
        bench.plugin("pass", env={"N": "2"}).fingerprint(),
        bench.plugin("pass", env={"N": "1"}, repeats=2).fingerprint(),
        bench.plugin("return", env={"N": "1"}).fingerprint(),
        bench.evaluator(steps=shell("a")).fingerprint(),
        bench.evaluator(steps=shell("b")).fingerprint(),
    ]
    assert len({first, *others}) == 6


@pytest.mark.parametrize(
    ("command", "programs"),
    [
        ("./bench.sh data.txt", ["bench.sh"]),
        ("python3 -X dev -u tools/bench.py input.py", ["tools/bench.py"]),
        ("python -m perf.run", ["perf/run.py", "perf/run/__main__.py"]),
        ("python -c 'import a'", []),
        ("gcc -O2 main.c -o ./main", []),
        ("/bin/bash -euo pipefail run.sh", ["run.sh"]),
        ("sh -ec 'N=1 ./x a.c > o/log && (cd sub; ./y) | node z.js'", ["sub/y", "x", "z.js"]),
        ("env A=1 timeout -s KILL 5s taskset -c 0,1 uv run --with x python b.py", ["b.py"]),
        ("uv run b.py", ["b.py"]),
        ("make -j4 test", ["GNUmakefile", "Makefile", "makefile"]),
        ("make -C src -f build.mk", ["src/build.mk"]),
        ("npm test", ["package.json"]),
        ("hyperfine --export-json out/t.json -n a/b -p ./reset './bench 9'", ["bench", "reset"]),
        ("../outside.sh", []),
    ],
)
def test_the_programs_that_steps_run(bench, command, programs):
    assert bench.evaluator(steps=[{"kind": "test", "command": command}]).step_programs() == programs


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"plugin": "evaluate.py"}, "file.py:callable"),
        ({"plugin": "a/b:c"}, "file.py:callable"),
        ({"plugin": "a:b", "steps": shell("true")}, "only one of plugin and steps"),
        ({"steps": shell("true", kind="style")}, "'compile', 'typecheck'"),
        ({"openevolve": {"evaluator": "e.py", "program": "../p.py"}}, "inside the repository"),
    ],
)
def test_a_bad_setting_is_named(bench, settings, message):
    with pytest.raises(ValidationError, match=message):
        bench.evaluator(**settings)
