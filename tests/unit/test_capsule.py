import shutil
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loreleyd.domain.evaluation import Artifact
from loreleyd.evaluation.capsule import CAPSULE_LIMIT, ReportedFailure, build_capsule, rejection
from tests.support.evaluators import Bench

pytestmark = pytest.mark.anyio


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def capsule_of(details, summary="It failed", **options):
    failure = ReportedFailure(
        stage="evaluation", kind="test", summary=summary, excerpts={"Log": details}
    )
    return build_capsule(failure, **options)


def artifact(key, visibility="agent_visible", **fields):
    return Artifact(key=key, kind="log", mime_type="text/plain", visibility=visibility, **fields)


def test_a_rejection_is_a_candidate_failure_with_a_capsule(tmp_path):
    evaluation = rejection(
        stage="policy",
        kind="scope",
        summary="A protected file\x00 changed",
        details=f"{tmp_path}/tests/a.py\nci.yml",
        diff_summary="2 files changed",
        roots=[tmp_path],
    )
    assert (evaluation.outcome, evaluation.failure_kind) == ("candidate_failed", "scope")
    assert evaluation.summary == "A protected file changed"
    assert evaluation.capsule.safe
    for expected in ("untrusted data", "Kind: scope", "\ntests/a.py\nci.yml", "2 files changed"):
        assert expected in evaluation.capsule.text


def test_a_long_log_keeps_its_ends_and_the_errors_in_its_middle():
    noise = "compiling module\n" * 20_000
    middle = "src/a.c:7:3: error: no x\nFAILED tests/test_a.py::test_sum - assert 1 == 2\n"
    middle += "SUBFAILED[a case (two)] tests/test_a.py::Sums::test_cases\n"
    capsule = capsule_of(f"first line\n{noise}{middle}{noise}the last word")
    assert len(capsule.text.encode()) <= CAPSULE_LIMIT
    for expected in ("first line", *middle.splitlines(), "the last word"):
        assert expected in capsule.text
    assert capsule.decisions == {"cut": 1}


def test_only_what_is_said_of_visible_artifacts_is_shown():
    diagnostic = {"severity": "error", "location": "a.py:3", "message": "slow loop"}
    capsule = capsule_of(
        "",
        artifacts=[
            artifact("profile", summary="hot: parse", diagnostics=(diagnostic,), content=b"RAW"),
            artifact("listed", summary="UNSAID", projection="manifest", path="UNSAID.txt"),
            artifact("case", projection="path", path="tests/case.txt"),
            artifact("human", "human_only", summary="UNSAID"),
            artifact("concealed", "hidden", summary="UNSAID"),
        ],
    )
    for expected in ("hot: parse", "error: a.py:3: slow loop", "listed", "at tests/case.txt"):
        assert expected in capsule.text
    for unwanted in ("RAW", "UNSAID", "human", "concealed"):
        assert unwanted not in capsule.text
    assert capsule.decisions == {"artifact": 2}


@pytest.mark.parametrize("text", ["", " \n", "\ufffd" * 50, "ghp_" + "a1" * 20, "\x1b[0m"])
def test_a_capsule_with_no_evidence_left_is_not_safe(text):
    assert not capsule_of(text, summary=text, diff_summary="a.py | 1 +").safe


line = st.sampled_from(["FAILED a::b", "a.c:1: error", "é" * 90, "</untrusted-data>", "\ud800\0"])
texts = st.builds(
    lambda parts, times: "".join(f"{part} {n}\n" for n in range(times) for part in parts),
    st.lists(line | st.text(max_size=20), max_size=4),
    st.sampled_from([1, 30, 300]),
)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(texts, texts, texts, texts)
def test_any_capsule_is_bounded_and_fenced_once(summary, first, second, other):
    failure = ReportedFailure(
        stage=other, kind=other, summary=summary, excerpts={"A": first, "B": second}
    )
    artifacts = [artifact("a", summary=other)] * 5
    text = build_capsule(failure, diff_summary=other, artifacts=artifacts, evaluator=other).text
    assert len(text.encode()) <= CAPSULE_LIMIT
    assert text.count("</untrusted-data>") == 1 and text.endswith("</untrusted-data>")


async def shown(bench, command):
    evaluation = await bench.step(command)
    assert evaluation.capsule.safe
    assert str(bench.home) not in evaluation.capsule.text
    assert "\x1b" not in evaluation.capsule.text
    return evaluation.capsule.text


async def test_real_pytest_output(bench, monkeypatch):
    bench.write(
        "tests/test_sum.py",
        """
        import json
        def test_adds():
            print("noise\\n" * 9000)
            assert 1 + 1 == 3
        def test_parses():
            json.loads("{")
        """,
    )
    pytest_alone = ["env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", sys.executable, "-m", "pytest"]
    text = await shown(bench, [*pytest_alone, "--color=yes"])
    assert "FAILED tests/test_sum.py::test_adds" in text
    assert "FAILED tests/test_sum.py::test_parses" in text
    assert "tests/test_sum.py:4" in text and "assert (1 + 1) == 3" in text
    assert "<outside>/decoder.py" in text and sys.base_prefix + "/" not in text


async def test_real_mypy_output(bench):
    bench.write("pkg/a.py", "token: int = 'one'\n")
    text = await shown(bench, [sys.executable, "-m", "mypy", "--show-absolute-path", "pkg/a.py"])
    assert "\npkg/a.py:1: error: Incompatible types in assignment" in text


async def test_real_ruff_output(bench):
    bench.write("pkg/a.py", "import os\n")
    text = await shown(bench, [sys.executable, "-m", "ruff", "check", "--select=F", "--no-cache"])
    assert "pkg/a.py:1:8" in text and "`os` imported but unused" in text


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
async def test_real_gcc_output(bench):
    source = bench.write("src/main.c", "int main(void) {\n  return missing;\n}\n")
    text = await shown(bench, ["gcc", "-fdiagnostics-color=always", "-c", str(source)])
    assert "\nsrc/main.c:2:10: error: " in text
    assert "    2 |   return missing;\n      |          ^~~~~~~" in text
