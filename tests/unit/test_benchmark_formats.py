"""What benchmark tools write, `pattern`, and the geometric mean."""

import json
from pathlib import Path

import pytest

from tests.support.commits import Commits
from tests.support.evaluators import Bench

pytestmark = pytest.mark.anyio

RESULTS = Path(__file__).parents[1] / "support/results"
# These two are not recorded from the tools: they hold only the keys that are read.
HYPERFINE_2 = {
    "schema_version": 2,
    "results": [
        {"command": "./a", "name": "a", "summary": {"time_wall_clock": {"mean": 0.5}}},
        {"command": "./b", "summary": {"time_wall_clock": {"unit": "second", "mean": 2}}},
    ],
}
JMH = [
    {"benchmark": f"org.x.{name}", "mode": mode, "primaryMetric": score, **more}
    for name, mode, score, more in [
        ("Sort.quick", "avgt", {"score": 4, "scoreUnit": "us/op"}, {"params": {"n": "10"}}),
        ("Sort.merge", "thrpt", {"score": 4, "scoreUnit": "ops/ms", "scoreError": "NaN"}, {}),
    ]
]


async def from_file(folder, content, **step):
    bench = Bench(folder)
    (bench.checkout / "sample").write_bytes(content)
    return await bench.step("cp sample out.json", kind="benchmark", results="out.json", **step)


async def from_output(folder, content, **step):
    bench = Bench(folder)
    (bench.checkout / "sample").write_bytes(content)
    return await bench.step("cat sample", kind="benchmark", **step)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("sample", "seconds"),
    [
        ("hyperfine-1.json", {"nap": 0.032042, "sleep 0.02": 0.025851}),
        ("google.json", {"Nap/1000/iterations:3": 0.0012341, "Nap/2000/iterations:3": 0.0023034}),
        ("pyperf.json", {"nap": 0.0012941}),
        ("vitest-3.json", {"short": 0.0029421, "long": 0.0045866}),
        ("vitest-5.json", {"short": 0.0034365, "long": 0.0025727, "longer": 0.0034123}),
        (HYPERFINE_2, {"a": 0.5, "./b": 2}),
        (JMH, {"Sort.quick/n=10": 4e-6, "Sort.merge": 0.00025}),
    ],
)
async def test_a_file_gives_seconds(tmp_path, sample, seconds, encoding):
    text = (RESULTS / sample).read_text() if isinstance(sample, str) else json.dumps(sample)
    evaluation = await from_file(tmp_path, text.encode(encoding))
    assert evaluation.metrics == pytest.approx(seconds, rel=1e-4)


async def test_a_benchmark_that_reports_an_error_does_not_win_with_its_zero(tmp_path):
    evaluation = await from_file(tmp_path, (RESULTS / "google-error.json").read_bytes())
    assert evaluation.outcome == "candidate_failed" and "no input" in evaluation.capsule.text


@pytest.mark.parametrize("content", [b"", b"[]", b'{"times": [1]}', b'{"results": [{}]}'])
async def test_a_file_without_results_is_the_evaluators_failure(tmp_path, content):
    assert (await from_file(tmp_path, content)).outcome == "evaluator_failed"


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
async def test_go_gives_the_median_of_each_benchmark(tmp_path, newline):
    printed = (RESULTS / "go.txt").read_bytes().replace(b"\n", newline)
    metrics = (await from_output(tmp_path, printed)).metrics
    assert {name: value for name, value in metrics.items() if ":" not in name} == {
        "BenchmarkNap@example.org/m/a": 0.001072046,
        "BenchmarkNap@example.org/m/b": 0.004498369,
        "BenchmarkSizes/n-10": 0.002318231,
        "BenchmarkSizes/n-20": 0.002148771,
        "BenchmarkTalks": 0.003614454,
    }
    assert metrics["B/op:BenchmarkTalks"] == 116


async def test_criterion_gives_its_estimate_and_not_the_change(tmp_path):
    libtest = b"test parse ... bench:       1,234.50 ns/iter (+/- 7.10)\n"
    evaluation = await from_output(tmp_path, (RESULTS / "criterion.txt").read_bytes() + libtest)
    assert evaluation.metrics == pytest.approx(
        {"nap": 382.1e-6, "a group with a long name/long nap": 2.1389e-3, "parse": 1234.5e-9}
    )


@pytest.mark.parametrize(
    ("pattern", "printed", "value"),
    [
        (r"took ([\d.]+) ms", "took 3 ms\r\ntook 90 ms\r\ntook 4.5 ms\r\n", 4.5),
        (r"^took (\S+) (\w+)$", "took \x1b[1m1,500\x1b[0m ms\r\n", 1.5),
        (r"score: (\S+)", "score: -2e3", -2000),
        (r"score: (\S+)", "score: 0", 0),
    ],
)
async def test_a_pattern(tmp_path, pattern, printed, value):
    evaluation = await from_output(tmp_path, printed.encode(), pattern={"x": pattern})
    assert evaluation.metrics == {"x": value}


@pytest.mark.parametrize(
    ("printed", "cause"),
    [("", "matches nothing"), ("1,234 ms", "only a part"), ("1.2.3 ms", "not a number")],
)
async def test_a_pattern_does_not_guess(tmp_path, printed, cause):
    evaluation = await from_output(tmp_path, printed.encode(), pattern={"x": r"([\d.]+) ms"})
    assert evaluation.outcome == "evaluator_failed" and cause in evaluation.summary


async def test_the_mean_takes_in_more_benchmarks_than_are_kept(tmp_path):
    lines = [f"METRIC t[{n}]={2 if n < 50 else 8}\n" for n in range(100)] + ["METRIC t1=0\n"]
    evaluation = await from_output(tmp_path, "".join(lines).encode(), geomean={"all": "t[*]"})
    assert evaluation.metrics["all"] == pytest.approx(4)


@pytest.mark.parametrize(
    ("printed", "cause"),
    [("", "gave none"), ("METRIC a=0", "a is 0"), ("METRIC all=1", "name of another")],
)
async def test_a_mean_that_cannot_be_taken(tmp_path, printed, cause):
    evaluation = await from_output(tmp_path, printed.encode(), geomean={"all": "*"})
    assert evaluation.outcome == "evaluator_failed" and cause in evaluation.summary


async def test_a_candidate_cannot_choose_the_benchmarks_of_the_mean(tmp_path):
    step = {"kind": "benchmark", "command": "cat times", "geomean": {"score": "*"}}
    commits = Commits(tmp_path, [step], files={"times": "METRIC a=1\nMETRIC b=9\n"})
    await commits.start()
    faster = await commits.passed(1, {"times": "METRIC a=1\nMETRIC b=4\n"})
    assert await commits.scores(commits.root, faster) == pytest.approx([3, 2])
    for times in ("METRIC a=1\n", "METRIC a=1\nMETRIC b=9\nMETRIC c=0.1\n"):
        evaluation = await commits.evaluate(await commits.candidate(2, {"times": times}))
        assert evaluation.outcome == "candidate_failed" and "same benchmarks" in evaluation.summary
