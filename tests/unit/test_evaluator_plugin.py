"""Loading and running a plugin, and what becomes of one that misbehaves."""

import glob
import os
import pickle
import shutil

import anyio
import pytest

from loreleyd.domain.errors import UsageError
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.settings.sandbox import SandboxSettings
from tests.support.evaluators import SUBJECT, Bench
from tests.support.processes import processes_with

pytestmark = pytest.mark.anyio

HANG = """
import signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
subprocess.Popen(["sh", "-c", "sleep 300; :", os.getcwd()], start_new_session=True)
open("started", "w").close()
time.sleep(300)
"""


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def python(version):
    found = glob.glob(os.path.expanduser(f"~/.pyenv/versions/{version}.*/bin/python"))
    return found[0] if found else shutil.which(f"python{version}") or pytest.skip(f"no {version}")


async def test_an_evaluator_written_for_loreley_runs_unchanged(bench):
    bench.write(
        bench.campaign / "checks" / "gate.py",
        """
        import loreley.core.worker.evaluator as upstream
        from loreley.core.worker.evaluator import EvalFail, EvalPass, EvaluationContext

        class Gate:
            def evaluate(self, context: EvaluationContext):
                if not (context.worktree / "pyproject.toml").exists():
                    return EvalFail(kind="validation", summary="pyproject.toml is missing")
                metric = upstream.EvaluationMetric("size", 3, "kB", False)
                return EvalPass(summary=context.payload["job"]["goal"], metrics=metric)
        """,
    )
    evaluator = bench.evaluator(plugin="checks.gate.Gate", python_paths=["."])
    await evaluator.check()
    assert evaluator.own_files() == [bench.campaign / "checks" / "gate.py"]
    failed = await bench.run(evaluator)
    assert (failed.failure_kind, failed.repairable) == ("validation", True)
    bench.write("pyproject.toml", "")
    passed = await bench.run(pickle.loads(pickle.dumps(evaluator)))
    assert (passed.summary, passed.metrics) == ("Go faster.", {"size": 3})
    assert not list(bench.campaign.rglob("__pycache__"))


async def test_python_3_10_needs_nothing_installed(bench):
    body = "EvalPass('ok', {'minor': sys.version_info.minor})"
    assert (await bench.returning(body, python=python("3.10"))).metrics == {"minor": 10}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise EvaluationError('timed out')", "raised EvaluationError: timed out"),
        ("sys.exit(0)", "raised SystemExit"),
        ("os._exit(0)", "exited with status 0 without returning a result"),
        ("import ctypes; ctypes.string_at(0)", "signal 11"),
        ("return None", "not NoneType"),
        ("return EvalFail('style', 'x')", "'style' is not one of"),
        ("return EvalPass('ok', {'a': float('nan')})", "'a' is nan"),
        ("return EvalPass('ok', {'a': float('inf')})", "'a' is inf"),
        ("return EvaluationResult('ok', [EvaluationMetric('a', True)])", "'a' is True"),
        ("return {'summary': 'ok', 'metrics': {'a': '12'}}", "'a' is '12'"),
        ("return EvalPass('ok', [{'name': 'a', 'value': 1}] * 2)", "given twice"),
        ("return EvalPass('ok', {'a\\0': 1})", "control characters"),
        ("return EvalPass('ok', {'a' * 9_000_000: 1})", "larger than 8 MiB"),
        ("return {'outcome_kind': 'fine'}", "'fine' is not one of"),
    ],
)
async def test_a_broken_evaluator_is_recorded_under_its_true_reason(bench, body, cause):
    evaluation = await bench.run(bench.plugin(body))
    assert evaluation.outcome == "evaluator_failed"
    assert cause in evaluation.summary
    assert (evaluation.repairable, evaluation.capsule, evaluation.metrics) == (False, None, {})


async def test_one_that_hangs_times_out_and_leaves_no_process(bench):
    evaluation = await bench.run(bench.plugin(HANG, timeout_seconds=1))
    assert evaluation.outcome == "infrastructure_failed"
    assert "timed out after 1 s" in evaluation.summary
    assert not processes_with(bench.checkout)


@pytest.mark.parametrize("anyio_backend", ["asyncio", "trio"])
async def test_cancelling_leaves_no_process_and_no_file(bench, anyio_backend):
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(bench.plugin(HANG).evaluate, bench.checkout, SUBJECT)
        while not (bench.checkout / "started").exists():
            await anyio.sleep(0.02)
        assert processes_with(bench.checkout)
        tasks.cancel_scope.cancel()
    assert not processes_with(bench.checkout)
    assert list(bench.scratch.iterdir()) == []


async def test_noise_threads_and_detached_children_do_not_disturb_the_result(bench):
    body = """
        import threading, time
        threading.Thread(target=time.sleep, args=[300]).start()
        subprocess.Popen(["sh", "-c", "sleep 300; :", os.getcwd()], start_new_session=True)
        for _ in range(200):
            os.write(1, b"x " * 500_000)
        print('{"outcome": "passed", "metrics": {"a": 9}}')
        return EvalFail("test", "it really failed")
    """
    evaluation = await bench.run(bench.plugin(body))
    assert (evaluation.outcome, evaluation.summary) == ("candidate_failed", "it really failed")
    [output] = evaluation.artifacts
    assert output.visibility == "human_only" and len(output.content) <= 2**20
    assert "x x" not in evaluation.capsule.text
    assert not processes_with(bench.checkout)


async def test_a_checkout_shadows_nothing_and_can_still_be_measured(bench):
    for name in ("json", "traceback", "evaluate", "sitecustomize"):
        bench.write(f"{name}.py", "raise SystemExit('shadowed')")
    bench.write("loreleyd/__init__.py", "N = 3")
    bench.write("actors/__init__.py", "N = 4")
    body = """
        code = "import actors, loreleyd; print(actors.N * loreleyd.N)"
        measured = subprocess.check_output([sys.executable, "-S", "-c", code])
        return EvalPass("ok", {"n": int(measured)})
    """
    assert (await bench.run(bench.plugin(body, env={"PYTHONPATH": "."}))).metrics == {"n": 12}
    raising = bench.plugin("sys.path.insert(0, os.getcwd()); raise KeyError('mine')")
    assert "KeyError: 'mine'" in (await bench.run(raising)).details


async def test_measuring_the_users_own_copy_is_warned_of(bench):
    bench.write(bench.campaign / "solver.py", "N = 1")
    bench.write("solver.py", "N = 2")
    evaluation = await bench.returning("EvalPass('ok', {'n': __import__('solver').N})")
    assert "solver.py was imported from the plugin's folder" in evaluation.warnings[0]


async def test_a_plugin_may_spawn_workers(bench):
    body = """
        import multiprocessing
        if context is None:
            return 7
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            return EvalPass("ok", {"n": pool.apply(plugin, [None])})
    """
    evaluator = bench.plugin(body, python=python("3.10"), timeout_seconds=60)
    assert (await bench.run(evaluator)).metrics == {"n": 7}


async def test_only_named_variables_are_passed_and_they_are_secrets(bench, monkeypatch):
    monkeypatch.setenv("LICENCE", "opensesame")
    monkeypatch.setenv("UNNAMED", "elsewhere")
    body = """
        names = ("LICENCE", "UNNAMED", "MY_KEY", "MODE")
        said = " ".join(os.environ.get(name, "unset") for name in names)
        print(said)
        return EvalFail("test", said, said, {"key": "a", "kind": "log", "mime_type": "text/plain",
                                             "inline_payload": said, "summary": said})
    """
    env = {"MY_KEY": "abracadabra", "MODE": "release"}
    evaluation = await bench.run(bench.plugin(body, pass_env=["LICENCE"], env=env))
    assert evaluation.summary == "[redacted] unset [redacted] release"
    assert "opensesame" not in repr(evaluation) and "abracadabra" not in repr(evaluation)


@pytest.mark.parametrize(
    ("source", "settings", "message"),
    [
        ("", {"plugin": "absent.py:f"}, "absent.py is not there"),
        ("", {"plugin": "absent.module:f"}, "finds no module absent.module"),
        ("", {}, "does not define plugin"),
        ("plugin = 3", {}, "not callable"),
        ("def plugin(:", {}, "SyntaxError"),
        ("import absent", {}, "No module named 'absent'"),
        ("class plugin: evaluation_protocol = 'phased-v1'", {}, r"phased evaluator \(phased-v1"),
        ("from loreley.core.worker.evaluator import EvaluationPreparation", {}, "phased"),
        ("", {"python": "./no-python"}, "no-python could not start"),
        ("", {"python": "true"}, "not a Python interpreter"),
    ],
)
async def test_check_gives_one_clear_message(bench, source, settings, message):
    bench.write(bench.campaign / "evaluate.py", source)
    with pytest.raises(UsageError, match=message) as caught:
        await bench.evaluator(**{"plugin": "evaluate.py:plugin", **settings}).check()
    assert "\n" not in str(caught.value)


async def test_check_refuses_an_old_interpreter(bench):
    old = bench.write(bench.campaign / "old", "#!/bin/sh\necho '[[3, 9], []]'")
    old.chmod(0o755)
    with pytest.raises(UsageError, match=r"Python 3\.9, and it needs 3\.10"):
        await bench.plugin("pass", python="./old").check()


async def test_check_lets_a_plugin_import_its_checkout(bench):
    source = "import sys; sys.path.insert(0, '.'); from solver import plugin"
    bench.write(bench.campaign / "evaluate.py", source)
    bench.write("solver.py", "plugin = lambda context: {'summary': 'ok'}")
    evaluator = bench.evaluator(plugin="evaluate.py:plugin")
    await evaluator.check()
    assert (await bench.run(evaluator)).passed


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
async def test_in_the_sandbox(tmp_path):
    sandbox = await open_sandbox(SandboxSettings(), hidden=[], needed=True)
    bench = Bench(tmp_path, sandbox)
    private = bench.write(tmp_path / "private.txt", "x")
    body = f"""
        open("built", "w").close()
        return EvalPass("ok", {{"seen": int(os.path.exists({str(private)!r})),
                                "writable": int(os.access(__file__, os.W_OK))}})
    """
    evaluator = bench.plugin(body, python=python("3.10"))
    await evaluator.check()
    assert (await bench.run(evaluator)).metrics == {"seen": 0, "writable": 0}
    assert "signal 11" in (await bench.step("kill -SEGV $$")).summary
    assert (await bench.step(["./absent"])).outcome == "infrastructure_failed"
    bench.write("odd", "#!/no/such/shell").chmod(0o755)
    assert (await bench.step(["./odd"])).outcome == "infrastructure_failed"


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
async def test_a_plugin_in_the_home_folder_is_shown_without_the_rest(tmp_path, monkeypatch):
    bench = Bench(tmp_path)
    monkeypatch.setenv("HOME", str(bench.campaign))
    bench.write(bench.campaign / "diary.txt", "x")
    bench.sandbox = await open_sandbox(SandboxSettings(), hidden=[], needed=True)
    evaluation = await bench.returning("EvalPass(str(os.listdir(os.environ['HOME'])))")
    assert evaluation.summary == "['evaluate.py']"
