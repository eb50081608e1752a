"""Which files outside a commit count as part of the evaluator."""

import pytest

from loreleyd.evaluation import fingerprint
from loreleyd.evaluation.fingerprint import EvaluatorFiles
from loreleyd.evaluation.named_files import inputs_of
from tests.support.campaigns import Project
from tests.support.commits import Commits
from tests.support.evaluators import Bench
from tests.support.repos import git, write_files

FILES = ("bench.sh", "in.csv", "my data", "out.json", "w/run.sh", "w/runs", "bin/mine")
INSTALLED = {"env/bin/python3": "\0ELF", "env/bin/pytest": "#!python3", "bin/gcc": "\0ELF"}


@pytest.mark.parametrize(
    ("argv", "env", "inputs"),
    [
        (["sh", "@/bench.sh", "--input=@/in.csv", "@/missing", "@/w"], {}, ["bench.sh", "in.csv"]),
        (["sh", "-c", "./main < '@/my data' >> @/out.json"], {}, ["my data"]),
        (["sh", "-c", '~/bench.sh "$HOME/in.csv"'], {}, ["bench.sh", "in.csv"]),
        (["sh", "-c", "sh ${TOOLS}/bench.sh"], {"TOOLS": "@"}, ["bench.sh"]),
        (["./main"], {"DATA": "@/in.csv", "BENCH_LOG": "@/out.json"}, ["in.csv"]),
        (["hyperfine", "--export-json", "@/out.json", "@/bench.sh"], {}, ["bench.sh"]),
        (["./main", "-o", "@/out.json", "--layout", "@/in.csv"], {}, ["in.csv"]),
        (["sh", "@/w/run.sh", "@/w/runs"], {}, ["w/run.sh"]),
        (["@/bin/mine", "@/bin/gcc", "@/env/bin/pytest", "/bin/sh", "/dev/null"], {}, ["bin/mine"]),
    ],
)
def test_a_commands_inputs(tmp_path, monkeypatch, argv, env, inputs):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_files(tmp_path, dict.fromkeys(FILES, "text") | INSTALLED)
    argv = [word.replace("@", str(tmp_path)) for word in argv]
    env = {name: value.replace("@", str(tmp_path)) for name, value in env.items()}
    assert inputs_of(argv, env, [tmp_path / "w"]) == {tmp_path / name for name in inputs}


def fingerprints(project):
    found = EvaluatorFiles(project.settings.evaluator, project.settings).fingerprints
    return {name.split(" ", 2)[2]: digest for name, digest in found.items()}


def test_imports_are_followed_through_a_plugins_folders(tmp_path):
    project = Project(tmp_path, evaluate="import json, helper\nfrom tools.timing import clock")
    project.configure(evaluator={"python_paths": ["lib"]})
    sources = {
        "helper.py": "import importlib; importlib.import_module('late')",
        "late.py": "import helper, evaluate; this is no Python",
        "unused.py": "",
        "lib/tools/__init__.py": "",
        "lib/tools/timing.py": "from . import units\nfrom .deep.er import X",
        "lib/tools/units.py": "",
        "lib/tools/deep/er.py": "from ..shared import *",
        "lib/tools/shared.py": "",
        "lib/tools/unused.py": "",
    }
    write_files(tmp_path, sources)
    before = fingerprints(project)
    assert set(before) == {name.removeprefix("lib/") for name in sources if "unused" not in name}
    write_files(tmp_path, {"lib/tools/units.py": "SCALE = 1000"})
    assert [name for name, _ in fingerprints(project).items() - before.items()] == [
        "tools/units.py"
    ]


def test_the_users_copy_of_the_candidates_code_is_left_out(tmp_path):
    project = Project(tmp_path, evaluator={"plugin": "repo/evaluate.py:plugin"})
    plugin = """import sys, helper
def plugin(context):
    sys.path.insert(0, str(context.worktree))
    import mylib
"""
    write_files(project.repo, {"evaluate.py": plugin, "helper.py": "", "mylib.py": ""})
    assert list(fingerprints(project)) == ["helper.py"]


def test_a_key_is_left_out_and_a_large_file_is_sampled(tmp_path, monkeypatch):
    monkeypatch.setattr(fingerprint, "_MOST_BYTES", 4)
    project = Project(tmp_path, campaign={"setup": ["cp", tmp_path / "data", "."]})
    project.configure(evaluator={"env": {"API_KEY": tmp_path / "key"}})
    digests = set()
    for text in ("abcdef", "Abcdef", "abcdeF", "abccdef", "abc"):
        write_files(tmp_path, {"data": text, "key": text})
        [digest] = fingerprints(project).values()
        digests.add(digest)
    assert len(digests) == 5


@pytest.mark.anyio
async def test_an_edit_under_a_running_campaign_may_mend_it_but_mixes_no_scores(tmp_path):
    script = tmp_path / "bench.sh"
    script.write_text("exit 1")
    steps = [{"kind": "benchmark", "command": ["sh", script]}]
    commits = await Commits(tmp_path, steps, sandbox={"mode": "required"}).start()
    assert not (await commits.evaluate(commits.root)).passed
    script.write_text("echo METRIC score=1000")
    assert (await commits.evaluate(commits.root)).metrics == {"score": 1000}

    candidate = await commits.candidate(1)
    script.write_text("echo METRIC score=1")
    for refused in (await commits.evaluate(candidate), *await commits.round(candidate)):
        assert (refused.outcome, refused.metrics) == ("infrastructure_failed", {})
        assert f"{script} was changed" in refused.summary
    script.write_text("echo METRIC score=1000")
    assert (await commits.evaluate(candidate)).metrics == {"score": 1000}


def test_what_the_first_release_stored_for_steps_still_matches(tmp_path):
    steps = [{"kind": "benchmark", "command": ["sh", "/opt/bench.sh"], "hyperfine": "t.json"}]
    assert Bench(tmp_path).evaluator(steps=steps).settings_fingerprint() == (
        "0f211978796b0c5306a0133ac62465cee20774003364a975f8820b1abf8b86e4"
    )


def test_an_edited_script_outside_the_repository_needs_a_rescore(tmp_path):
    script = tmp_path / "bench.sh"
    script.write_text("echo METRIC score=$(cat value.txt)")
    steps = [{"kind": "benchmark", "command": ["sh", script]}]
    project = Project(tmp_path, evaluator={"plugin": None, "steps": steps})
    project.cli("run")
    script.write_text("echo METRIC score=-$(cat value.txt)")

    refusal = project.cli("run", "--max-jobs", "2", status=2).stderr
    assert f"the evaluator's file {script} changed" in refusal and "--rescore" in refusal
    project.cli("run", "--rescore")
    assert git(project.repo, "show", "loreleyd/test/best:value.txt") == "0"
