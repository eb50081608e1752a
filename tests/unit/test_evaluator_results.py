"""The shapes that a plugin may return, its artifacts, and OpenEvolve's format."""

import json

import numpy
import pytest

from loreleyd import EvalFail, EvalPass
from tests.support.evaluators import Bench

pytestmark = pytest.mark.anyio


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_numpy_numbers_are_metrics_and_its_booleans_are_not():
    metrics = EvalPass("ok", {"a": numpy.float32(1.5), "b": numpy.int64(2)}).metrics
    assert [metric.value for metric in metrics] == [1.5, 2]
    with pytest.raises(ValueError, match="not a finite number"):
        EvalPass("ok", {"a": numpy.True_})


@pytest.mark.parametrize("kind", ["test", "TEST", "test_failed", "tests_failed"])
def test_failure_kinds_have_aliases(kind):
    assert EvalFail(kind, "x").kind == "test"


@pytest.mark.parametrize(
    "shape",
    [
        "EvalPass('ok', {'a': 2})",
        "EvalPass('ok', {'name': 'a', 'value': '2', 'higher_is_better': 'false'})",
        "EvaluationResult(evaluation_summary='ok', metrics=[EvaluationMetric('a', 2)])",
        "EvaluationOutcome(result=EvalPass('ok', {'a': 2}).to_result())",
        "{'summary': 'ok', 'metrics': [{'name': 'a', 'value': 2}], 'unknown': 1}",
        "{'outcome_kind': 'passed', 'summary': 'ok', 'metrics': {'a': 2}}",
        "{'outcome_kind': 'passed', 'result': {'summary': 'ok', 'metrics': {'a': 2}}}",
    ],
)
async def test_each_shape_of_a_pass(bench, shape):
    evaluation = await bench.returning(shape)
    assert (evaluation.outcome, evaluation.summary, evaluation.metrics) == (
        "passed",
        "ok",
        {"a": 2},
    )


async def test_scores_descriptors_and_the_rest_are_kept(bench):
    evaluation = await bench.returning(
        "EvaluationResult('ok', logs='ran', extra={'where': context.worktree}, quality_score=0.5,"
        " behavior_descriptors={'y': 2, 'x': 1})"
    )
    assert (evaluation.metrics, evaluation.descriptors) == ({"quality_score": 0.5}, (1, 2))
    record = json.loads(evaluation.artifacts[0].content)
    assert (record["logs"], record["extra"]) == (["ran"], {"where": str(bench.checkout)})


async def test_metrics_past_the_limit_are_cut_with_a_warning(bench):
    evaluation = await bench.returning("EvalPass('ok', {f'm{n}': n for n in range(70)})")
    assert len(evaluation.metrics) == 64
    assert evaluation.warnings == ("Only the first 64 of 70 metrics were kept",)


@pytest.mark.parametrize(
    ("shape", "kind", "repairable"),
    [
        ("EvalFail('lint', 'bad', 'a.py:1\\nb.py:2')", "lint", True),
        (
            "EvaluationOutcome(outcome_kind='candidate_failed', failure=EvaluationFailureResult("
            "'evaluation', 'test_failed', 'repairable', None, 'bad',"
            " failing_tests_summary='a.py:1\\nb.py:2'))",
            "test",
            True,
        ),
        (
            "{'outcome_kind': 'candidate_failed', 'failure_kind': 'cosmic', "
            "'safe_failure_summary': 'bad', 'stack_trace_summary': 'a.py:1\\nb.py:2'}",
            "other",
            False,
        ),
    ],
)
async def test_each_shape_of_a_failure(bench, shape, kind, repairable):
    evaluation = await bench.returning(shape)
    assert (evaluation.outcome, evaluation.summary) == ("candidate_failed", "bad")
    assert (evaluation.failure_kind, evaluation.repairable) == (kind, repairable)
    assert "a.py:1\nb.py:2" in evaluation.capsule.text
    assert "main.c | 2 +-" in evaluation.capsule.text


@pytest.mark.parametrize("kind", ["evaluator_failed", "infrastructure_failed", "inconclusive"])
async def test_only_a_candidates_failure_is_repairable(bench, kind):
    failure = {"repairability": "repairable", "safe_failure_summary": "no licence"}
    evaluation = await bench.returning({"outcome_kind": kind, "failure": failure})
    assert (evaluation.outcome, evaluation.repairable, evaluation.capsule) == (kind, False, None)
    assert "no licence" in evaluation.summary


async def test_huge_and_unstorable_details_keep_their_end(bench):
    evaluation = await bench.returning(
        "EvalFail('test', 'a\\0\\udc80', 'x\\n' * 10**7 + 'THE END')"
    )
    assert evaluation.summary == "a?"
    assert evaluation.details.endswith("THE END") and "THE END" in evaluation.capsule.text


async def test_a_bad_artifact_costs_only_a_warning(bench):
    bench.write("out/a.txt", "fine")
    (bench.checkout / "link").symlink_to(bench.write(bench.home / "private", "PRIVATE"))
    body = """
        os.mkfifo("pipe")
        def artifact(key, **fields):
            return {"key": key, "kind": "log", "mime_type": "text/plain", **fields}
        return EvalPass("ok", artifacts=[
            EvaluationArtifact("My Report!", "log", "text/plain", os.path.abspath("out/a.txt")),
            artifact("data", inline_payload={"a": 1}, visibility="hidden", mime_type="a\\r\\nb"),
            artifact("data", inline_payload="again"),
            artifact("odd", inline_payload="x", visibility="public"),
            artifact("link", path="link"),
            artifact("up", path="../private"),
            artifact("pipe", path="pipe"),
            artifact("big", inline_payload=bytes(10 * 2**20 + 1)),
            *(artifact(f"part{n}", inline_payload=bytes(10 * 2**20)) for n in range(5)),
        ])
    """
    evaluation = await bench.run(bench.plugin(body))
    assert evaluation.passed and len(evaluation.warnings) == 7
    kept = {artifact.key: artifact for artifact in evaluation.artifacts if artifact.content}
    assert list(kept) == ["my-report", "data", "part0", "part1", "part2", "part3"]
    assert (kept["my-report"].content, kept["my-report"].path) == (b"fine", "out/a.txt")
    assert (kept["data"].visibility, json.loads(kept["data"].content)) == ("hidden", {"a": 1})
    assert kept["data"].mime_type == "application/octet-stream"


async def openevolve(bench, source, **more):
    bench.write("src/program.py", "SCORE = 0.6")
    bench.write(bench.campaign / "scoring.py", "from runpy import run_path")
    head = "from openevolve.evaluation_result import EvaluationResult\nfrom scoring import *\n"
    bench.write(bench.campaign / "evaluator.py", head + source)
    section = {"evaluator": "evaluator.py", "program": "src/program.py", **more}
    return await bench.run(bench.evaluator(openevolve=section))


@pytest.mark.parametrize(
    ("result", "metrics"),
    [
        ("{'combined_score': run_path(path)['SCORE'], 'note': 'x'}", {"combined_score": 0.6}),
        ("{'a': 1, 'b': 2, 'c': True, 'd': float('nan')}", {"combined_score": 1.5, "a": 1, "b": 2}),
        ("{'combined_score': -2, 'error': 0.25}", {"combined_score": -2, "error": 0.25}),
        ("EvaluationResult({'combined_score': 0, 'error': None})", {"combined_score": 0}),
        ("{'metrics': {'combined_score': 0.5}, 'artifacts': {}}", {"combined_score": 0.5}),
        ("{'combined_score': 2, 'metrics': {'combined_score': 0}}", {"combined_score": 2}),
        ("EvaluationResult({'combined_score': 1}, {'exception': 'x'})", {"combined_score": 1}),
    ],
)
async def test_an_openevolve_score(bench, result, metrics):
    assert (await openevolve(bench, f"evaluate = lambda path: {result}")).metrics == metrics


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ("{'combined_score': 0.0, 'error': 'no run_search'}", "no run_search"),
        ("{'combined_score': 0.0, 'validity': 0.0}", "validity = 0.0"),
        ("{'error': 0.0, 'timeout': True}", "timeout: True"),
        (
            "EvaluationResult({'a': 0}, {'error_message': 'x', 'stderr': 'line 3'})",
            "stderr: line 3",
        ),
        (
            "EvaluationResult({'a': 0.0}, {'failure_stage': 'one', 'failure_reason': 'NameError'})",
            "Summary:\nNameError",
        ),
        (
            "{'metrics': {'combined_score': 0.0}, 'artifacts': {'exception': 'NameError'}}",
            "Summary:\nNameError",
        ),
    ],
)
async def test_an_openevolve_error_is_a_reworkable_failure(bench, result, message):
    evaluation = await openevolve(bench, f"evaluate = lambda path: {result}")
    assert (evaluation.outcome, evaluation.failure_kind) == ("candidate_failed", "validation")
    assert evaluation.repairable and evaluation.capsule.safe and evaluation.metrics == {}
    assert message in evaluation.capsule.text


async def test_an_openevolve_score_that_is_no_number_is_refused(bench):
    source = "evaluate = lambda path: {'combined_score': float('nan'), 'a': 1}"
    assert (await openevolve(bench, source)).outcome == "evaluator_failed"


@pytest.mark.parametrize(
    ("thresholds", "metrics"),
    [
        ([0.5, 0.75], {"combined_score": 0.7, "quick": 1}),
        ([0.9], {"combined_score": 0.6, "quick": 1}),
        ([0.1, 0.1], {"combined_score": 0.8, "quick": 1}),
        ([], {"combined_score": 0.9}),
    ],
)
async def test_an_openevolve_cascade(bench, thresholds, metrics):
    source = (
        "evaluate_stage1 = lambda path: {'combined_score': 0.6, 'quick': 1}\n"
        "evaluate_stage2 = lambda path: {'combined_score': 0.7}\n"
        "evaluate_stage3 = lambda path: {'combined_score': 0.8}\n"
        "evaluate = lambda path: {'combined_score': 0.9}\n"
    )
    assert (await openevolve(bench, source, cascade_thresholds=thresholds)).metrics == metrics
