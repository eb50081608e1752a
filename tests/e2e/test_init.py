"""`init` on small projects of each kind, with their real tools, and what its file then catches."""

import json
import os
import shlex
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from actors.components import assemble
from loreleyd.cli import trial
from loreleyd.cli.init.create import create_starter
from loreleyd.domain.brief import Brief
from loreleyd.settings.load import load_settings
from tests.support.repos import commit_files, git, make_repo, write_files

UNIT_TEST = """import unittest, lib
class Double(unittest.TestCase):
    def test_it(self):
        self.assertEqual(lib.double(3), 6)
"""
PYTHON = {"lib.py": "def double(n):\n    return 2 * n\n", "test_lib.py": UNIT_TEST}
PRINTS = "python3 -c 'import lib; print(lib.double(4))'"


class User:
    def __init__(self, folder, files, at=""):
        self.repo = make_repo(folder / "repo", files)
        self.here = self.repo / at
        self.env = os.environ | {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "XDG_STATE_HOME": str(folder / "state"),
            "LORELEYD_CAMPAIGN__LOCK_DIR": str(folder),
        }

    def with_venv(self):
        """It has no pytest, so the quicker unittest runs the tests."""
        venv.create(self.repo / ".venv", symlinks=True)
        return self

    def cli(self, *words, status=0):
        argv = [sys.executable, "-P", "-m", "loreleyd", *words]
        done = subprocess.run(argv, cwd=self.here, env=self.env, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout if status == 0 else done.stderr

    def init(self, *words):
        said = json.loads(self.cli("init", "--json", *words))
        assert said["passes"], said
        self.advice = "\n".join(said["advice"])
        return load_settings(self.here / "loreleyd.toml")

    def evaluate(self, files):
        """The outcome of a commit on the root. The commit is then undone."""
        write_files(self.repo, files)
        git(self.repo, "commit", "-qm", "Change", "--", *files)
        commit = git(self.repo, "rev-parse", "HEAD")
        git(self.repo, "reset", "-q", "--keep", "HEAD~")
        return json.loads(self.cli("evaluate", commit, "--json"))

    def profile(self):
        """What the profile that `init` has kept prints, on the user's own built copy."""
        evaluator = load_settings(self.here / "loreleyd.toml").evaluator
        env = self.env | evaluator.env
        return subprocess.check_output(evaluator.profile, cwd=self.repo, env=env, text=True)

    def failure_of(self, files):
        evaluation = self.evaluate(files)
        assert evaluation["outcome"] == "candidate_failed", evaluation
        return evaluation["capsule"]


def test_a_package_of_a_monorepo_with_an_installed_sibling(tmp_path):
    files = {
        "services/a/pyproject.toml": "",
        "services/a/src/lib/__init__.py": "from base import TWO\ndef double(n): return TWO * n\n",
        "services/a/tests/test_lib.py": UNIT_TEST,
        "services/a/bench.py": "import lib; print(sum(map(lib.double, range(99999))))\n",
        "services/b/pyproject.toml": "",
        "services/b/src/base/__init__.py": "TWO = 2\n",
        "services/b/tests/test_b.py": "assert False\n",
    }
    user = User(tmp_path, files, at="services/a").with_venv()
    [packages] = user.repo.glob(".venv/lib/*/site-packages")
    (packages / "a.pth").write_text(f"{user.here}/src\n{user.repo}/services/b/src\n")
    settings = user.init()
    assert settings.scope.editable == ("/services/a/src/",)
    assert "/services/a/bench.*" in settings.scope.protected
    assert settings.evaluator.steps[-1].measure == ("seconds",)
    assert "(double)" in user.profile()
    assert "4 != 6" in user.failure_of({"services/a/src/lib/__init__.py": "double = lambda n: 4"})
    assert "9 != 6" in user.failure_of({"services/b/src/base/__init__.py": "TWO = 3\n"})


def test_the_workload_reads_an_uncommitted_input_but_runs_the_checkout(tmp_path):
    main = "import lib\nprint(lib.double(int(input())))\n"
    user = User(tmp_path, {**PYTHON, "main.py": main}).with_venv()
    (user.repo / "my input").write_text("50\n")
    user.init("--bench", f".venv/bin/python {user.repo}/main.py < 'my input'")
    capsule = user.failure_of({"lib.py": "def double(n):\n    return 6\n"})
    assert "-100\n+6" in capsule


@pytest.mark.anyio
@pytest.mark.parametrize(("script", "other"), [("lib.py", []), ("main.py", ["main.py"])])
async def test_a_timed_script_is_editable_if_it_is_the_code_under_test(tmp_path, script, other):
    file = make_repo(tmp_path, {**PYTHON, "main.py": "import lib"}) / "loreleyd.toml"
    await create_starter(file, bench=f"python3 {script}")
    async with trial.scratch_state(load_settings(file)) as settings:
        components = await assemble(settings, *await trial.fetch(settings))
    assert components.always_protected == ["loreleyd.toml", *other]
    brief = await components.orientation.added_to(Brief(goal="Go."))
    assert list(brief.always_protected) == other  # the agent is told the same


def test_only_the_checks_that_the_root_passes_are_added(tmp_path):
    tools = "[tool.ruff.lint]\nselect = ['F']\n[tool.mypy]\nstrict = true\n[tool.flake8]\n"
    quick = "[tool.pytest.ini_options]\naddopts = '--disable-plugin-autoload'\n"
    user = User(tmp_path, {**PYTHON, "pyproject.toml": tools + quick})
    settings = user.init("--bench", PRINTS)
    assert [step.kind for step in settings.evaluator.steps] == ["lint", "test", "benchmark"]
    assert "mypy .` is left out: the root fails it" in user.advice
    assert "function calls" in user.profile()
    assert "F401" in user.failure_of({"lib.py": "import os\n" + PYTHON["lib.py"]})


def test_with_no_benchmark_it_offers_the_tests_own_time(tmp_path):
    user = User(tmp_path, PYTHON).with_venv()
    assert not user.init("--goal", "Less\nof it.").objectives
    offer = user.advice.partition("test suite itself: loreleyd init ")[2].splitlines()[0]
    settings = user.init(*shlex.split(offer))
    assert (settings.campaign.goal, settings.directions) == ("Less\nof it.", {"seconds": "min"})


@pytest.mark.parametrize("bench", ["echo took 0.01s", "date +%N"])
def test_output_that_varies_or_could_is_not_compared(tmp_path, bench):
    user = User(tmp_path, {"Makefile": "test:\n\ttrue\n"})
    step = user.init("--bench", bench).evaluator.steps[-1]
    assert (step.measure, step.compares_output) == (("seconds",), False)


def test_a_script_that_runs_a_benchmark_tool_is_not_timed_from_outside(tmp_path):
    script = "echo 'BenchmarkA-2 5 2000 ns/op 7 B/op'; echo 'BenchmarkB-2 5 8000 ns/op 7 B/op'"
    user = User(tmp_path, {"Makefile": "test:\n\ttrue\n", "bench.sh": script, "a.c": ""})
    user.init()
    assert user.evaluate({"a.c": "\n"})["metrics"]["seconds"] == pytest.approx(4e-6)


def test_a_tool_that_is_not_installed_is_named_before_anything_runs(tmp_path):
    files = {"package.json": '{"scripts": {"test": "true"}}', "pnpm-lock.yaml": ""}
    user = User(tmp_path, files)
    (tmp_path / "bin").mkdir()
    for program in ("git", "bwrap", "node"):
        os.symlink(subprocess.getoutput(f"command -v {program}"), tmp_path / "bin" / program)
    user.env["PATH"] = str(tmp_path / "bin")
    remedy = "pnpm is not on PATH. Install it, as with `npm install -g pnpm`"
    assert remedy in user.cli("init")
    assert remedy in user.cli("evaluate", status=2)


def test_a_member_of_an_npm_workspace_gets_its_own_version_of_a_dependency(tmp_path):
    def manifest(name, dependency, **more):
        return json.dumps({"name": name, "version": "1.0.0", "dependencies": dependency, **more})

    files = {
        ".npmrc": "offline=true\nupdate-notifier=false\n",
        "package.json": manifest("top", {"dep": "file:dep1"}, workspaces=["packages/*"]),
        "packages/a/package.json": manifest(
            "a", {"dep": "file:../../dep2"}, scripts={"test": "node t.js", "posttest": "false"}
        ),
        "packages/a/t.js": "require('assert').equal(require('./index'), 2)",
        "packages/a/index.js": "module.exports = require('dep')",
    }
    for version in (1, 2):
        files[f"dep{version}/package.json"] = json.dumps(
            {"name": "dep", "version": f"{version}.0.0"}
        )
        files[f"dep{version}/index.js"] = f"module.exports = {version}"
    user = User(tmp_path, files, at="packages/a")
    settings = user.init("--bench", "node -p 'require(\"./index\")'")
    assert settings.scope.editable == ("/packages/a/",) and "hooks are left out" in user.advice
    subprocess.run(settings.campaign.setup, cwd=user.repo, check=True)
    assert "Statistical profiling result" in user.profile()
    assert "7 == 2" in user.failure_of({"packages/a/index.js": "module.exports = 7"})


def test_a_failing_member_of_a_cargo_workspace_fails(tmp_path):
    crate = '[package]\nname = "{}"\nversion = "1.0.0"\nedition = "2021"\n'
    files = {
        "Cargo.toml": crate.format("tool") + '[workspace]\nmembers = ["part"]\n',
        "src/main.rs": 'fn main() { println!("1"); }',
        "part/Cargo.toml": crate.format("part"),
        "part/src/lib.rs": "pub fn two() -> u8 { 2 }",
        "part/tests/it.rs": "#[test] fn two() { assert_eq!(part::two(), 2); }",
    }
    user = User(tmp_path, files)
    assert user.init("--bench", "tool x").evaluator.steps[-1].command == (
        "target/release/tool",
        "x",
    )
    assert "two ... FAILED" in user.failure_of({"part/src/lib.rs": "pub fn two() -> u8 { 3 }"})


def test_go_finds_its_benchmarks_and_is_not_fooled_by_a_skipped_test(tmp_path):
    tests = """package m
import "testing"
func TestTwo(t *testing.T) { if Two(t) != 2 { t.Fatal("not two") } }
func BenchmarkTwo(b *testing.B) { for i := 0; i < b.N; i++ { Two(b) } }
"""
    code = 'package m\nimport "testing"\nfunc Two(t testing.TB) int {{ {} }}\n'
    files = {"go.mod": "module m\ngo 1.19\n", "m.go": code.format("return 2"), "m_test.go": tests}
    user = User(tmp_path, files)
    assert user.init().evaluator.steps[-1].geomean == {"seconds": "Benchmark*"}
    assert "Showing nodes accounting for" in user.profile()
    assert "TestTwo - was skipped" in user.failure_of({"m.go": code.format("t.Skip(); return 3")})


def test_cmakes_tests_are_switched_on_keep_their_asserts_and_win_over_a_demo(tmp_path):
    lists = """cmake_minimum_required(VERSION 3.10)
project(two C)
option(TWO_BUILD_TESTS "Tests" OFF)
add_executable(demo demo.c two.c)
if(TWO_BUILD_TESTS)
  enable_testing()
  add_executable(check tests/check.c two.c)
  add_test(NAME check COMMAND check)
endif()
"""
    check = "#include <assert.h>\nint two(void);\nint main(void) {\n  assert(two() == 2);\n}\n"
    files = {
        "CMakeLists.txt": lists,
        "Makefile": "test:\n\ttrue\n",
        "two.c": "int two(void) { return 2; }\n",
        "demo.c": "int main(void) { return 0; }\n",
        "tests/check.c": check,
    }
    user = User(tmp_path, files)
    user.init("--bench", "out/demo")
    assert "two() == 2" in user.failure_of({"two.c": "int two(void) { return 3; }\n"})


def test_a_program_that_make_builds_is_built_and_profiled(tmp_path):
    code = "int spin(void) { int n = 0; while (n < 999999) n++; return 0; }\n"
    code += "int main(void) { return spin(); }\n"
    user = User(tmp_path, {"Makefile": "test:\n\ttrue\nmain: main.c\n", "main.c": code})
    subprocess.run(["make", "main"], cwd=user.repo, check=True)
    assert not user.init("--bench", "./main").campaign.data
    assert "spin" in user.profile()


def test_doctor_says_which_faults_the_tests_miss(tmp_path):
    unguarded = 'def other(n):\n    """a == b"""\n    return n == 1  # or n == 2\n'
    user = User(tmp_path, PYTHON).with_venv()
    commit_files(user.repo, {"lib.py": f"def double(n):\n    return n + n\n{unguarded}"})
    user.init("--bench", PRINTS)
    user.env["LORELEYD_AGENT__BACKEND"] = "command"
    user.env["LORELEYD_AGENT__COMMAND"] = "true"
    [found] = [f for f in json.loads(user.cli("doctor", "--json")) if f["check"] == "tests"]
    assert found["status"] == "warning"
    assert "catch 1 of 2 faults" in found["message"] and "lib.py:5 (== to !=)" in found["message"]
