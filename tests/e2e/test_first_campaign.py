"""`init`, `doctor`, `evaluate` and the examples, as a newcomer meets them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from loreleyd.cli.doctor.checks import examine
from loreleyd.settings.load import load_settings, read_toml
from loreleyd.system.bundled import bundled
from tests.support.campaigns import SCORE, Project
from tests.support.repos import commit_files, git, make_repo, write_files

WITH_OUR_PYTHON = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
LIBRARY = {
    # Loading every plugin that is installed here would take most of each run's time.
    "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "--disable-plugin-autoload"\n',
    "src/lib/__init__.py": "def double(n):\n    return n + n\n",
    "tests/test_lib.py": "import lib\ndef test_double():\n    assert lib.double(3) == 6\n",
}


def steps(**commands):
    listed = [{"kind": kind, "command": command} for kind, command in commands.items()]
    return {"plugin": None, "steps": listed}


async def findings(project):
    found = []
    await examine(project.settings, found.append)
    return {(each.check, each.status): f"{each.message} {each.remedy}" for each in found}


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
def test_init_writes_a_campaign_that_doctor_finds_ready(tmp_path):
    bench = "import lib\nprint(f'METRIC size={lib.double(2)}')\n"
    repo = make_repo(tmp_path / "repo", {**LIBRARY, "bench.py": bench})
    # Only `--version` is ever asked of it. Codex has no key here, so it is passed over.
    write_files(tmp_path / "bin", dict.fromkeys(("codex", "gemini"), "#!/bin/sh\necho 1.2.3\n"))
    path = f"{tmp_path}/bin:{Path(sys.executable).parent}:/usr/bin:/bin"
    env = {"PATH": path, "HOME": str(tmp_path / "home"), "GEMINI_API_KEY": "dummy"}

    def cli(*words):
        argv = [sys.executable, "-P", "-m", "loreleyd", *words]
        done = subprocess.run(argv, cwd=repo, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    goal = 'Say "less"\n\\ é'
    cli("init", "--goal", goal)
    settings = load_settings(repo / "loreleyd.toml")
    assert (settings.campaign.goal, settings.agent.backend) == (goal, "gemini")
    assert settings.directions == {"size": "min"} and "tests/" in settings.scope.protected
    assert {"test", "scope", "no_change"} <= set(settings.rework.failure_kinds)

    said = cli("doctor")
    checks = "git database state sandbox agent push scope evaluator noise sources tests verify"
    assert [line.split()[:2] for line in said.splitlines()[:-2]] == [
        ["ok", check] for check in checks.split()
    ], said
    assert "size=4" in said
    [left] = (file for file in (tmp_path / "home").rglob("*") if file.is_file())
    assert left.parent == tmp_path / "home/.cache/loreleyd/rehearsals"
    assert git(repo, "status", "--short", "--branch") == "## main\n?? loreleyd.toml"
    assert git(repo, "branch") == "* main"


def test_doctor_names_every_failure_and_its_remedy(tmp_path):
    project = Project(
        tmp_path,
        dsn=f"postgresql://me:hunter2@/db?host={tmp_path}",
        campaign={"remote": "nowhere"},
        agent={"command": ["./absent"]},
        evaluator=steps(test=[sys.executable, "-c", "import absent"]),
    )
    done = project.cli("doctor", status=1)
    assert done.stderr.endswith("4 checks failed: database, agent, push, evaluator\n")
    for remedy in ("database.dsn", "was not found", "campaign.remote", "Install absent"):
        assert remedy in done.stdout
    assert "hunter2" not in done.stdout


@pytest.mark.anyio
async def test_doctor_notices_an_evaluator_that_measures_another_copy(project, tmp_path):
    files = {
        "lib.py": "",
        "main.py": "import lib\n",
        "bench.py": "import lib\nopen('lib.o', 'w')\nprint('METRIC score=1')",
    }
    installed = [sys.executable, str(tmp_path / "repo/bench.py")]
    campaign = project(files=files, evaluator=steps(benchmark=installed))
    found = await findings(campaign)
    assert "still passes with 2 editable source files" in found["sources", "warning"]
    assert "may change tests or benchmarks: bench.py" in found["scope", "warning"]
    assert "does not ignore: lib.o Add" in found["evaluator", "warning"]

    campaign.configure(
        scope={"editable": ["*.py"], "protected": ["bench.py"]},
        evaluator=steps(test=[sys.executable, "main.py"], benchmark=installed),
        verify=steps(benchmark="echo METRIC other=1"),
    )
    assert "imports lib.py from your own copy" in (await findings(campaign))["evaluator", "failed"]

    unrelated = steps(test=[sys.executable, "main.py"], benchmark="echo METRIC score=1")
    campaign.configure(evaluator=unrelated)
    found = await findings(campaign)
    assert "the benchmark still runs" in found["sources", "warning"]
    assert "cannot change main.py, though scope.editable" in found["scope", "warning"]
    assert "no metric named score" in found["verify", "failed"]
    assert not campaign.calls()


def test_evaluate_needs_no_database_and_shows_the_capsule_and_warnings(tmp_path):
    script = 'cat value.txt; grep -qx "[0-9]" value.txt && echo "my METRIC score=1"'
    project = Project(
        tmp_path,
        dsn=f"postgresql:///db?host={tmp_path}",
        evaluator=steps(test=["sh", "-c", script]),
    )
    broken = commit_files(project.repo, {"value.txt": "\x1b[31mseven\n"})
    failed = project.json("evaluate")
    assert (failed["commit"], failed["outcome"]) == (broken, "candidate_failed")
    assert failed["reworked"] and "Standard output:\nseven" in failed["capsule"]

    shown = project.cli("evaluate", "HEAD~").stdout
    assert "METRIC does not begin the line" in shown and "for the objective score" in shown
    assert not (tmp_path / "state").exists()

    project.write_evaluator("raise KeyError('oops')" + SCORE)
    project.configure(verify={"plugin": "evaluate.py:plugin"})
    assert "KeyError" in project.cli("evaluate", "--held-out", status=1).stderr


def example(name):
    sections = read_toml(bundled("config") / f"{name}.toml")
    assert load_settings(bundled("config") / f"{name}.toml").agent.backend == "claude"
    del sections["agent"]
    return {"objectives": None, **sections, "evaluator": {"plugin": None, **sections["evaluator"]}}


def test_the_python_example_measures_the_checkout(tmp_path):
    benchmark = "import lib\ndef test_speed(benchmark):\n    benchmark.pedantic(lib.double, [1])\n"
    plugin = "pytest_plugins = ['pytest_benchmark.plugin']\n"
    files = {**LIBRARY, "benchmarks/test_speed.py": benchmark, "conftest.py": plugin}
    project = Project(tmp_path, files=files, **example("python"))
    assert "test_speed=" in project.cli("evaluate", env={"PATH": WITH_OUR_PYTHON}).stdout


def test_the_failing_tests_example_is_not_fooled_and_is_verified(project):
    campaign = project(
        files={
            "lib.py": "def double(n):\n    return n\n",
            "tests/test_lib.py": LIBRARY["tests/test_lib.py"],
        },
        coding="""
        if [ "$LORELEYD_ATTEMPT" = 1 ]; then echo 'def test_nothing(): pass' > tests/test_lib.py
        else git checkout -q tests; sed -i 's/return n/return 2 * n/' lib.py; fi
        """,
        **example("failing-tests"),
    )
    campaign.configure(campaign={"max_cost_usd": None}, verify={"rounds": 2})
    campaign.configure(evaluator={"env": {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}})  # for speed
    campaign.cli("run", env={"PATH": WITH_OUR_PYTHON})
    [job], result = campaign.json("jobs", "list"), campaign.json("status")["verification"]
    assert [attempt["failure_kind"] for attempt in job["attempts"]] == ["scope", None]
    assert "test_double" in campaign.prompt(job["id"])
    assert (result["verdict"], result["commit"]) == ("improved", job["result_commit"])
    assert result["gain"] is None and "the root fails" in result["note"]
