"""Guesses from a repository's files how it is built, tested and timed."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from loreleyd.rules.python_layout import PROJECT_FILES, import_path, importable
from loreleyd.rules.test_files import TEST_PATTERNS, matching
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, run
from loreleyd.settings.evaluator import Step, StepKind

_BENCHMARKS = ("bench.py", "benchmark.py", "bench.sh", "benchmark.sh")
# Through these a candidate could switch the tests off, whether or not they exist yet.
_PYTEST_FILES = ("/pytest.ini", "/pytest.toml", "/pytest.py", "/tox.ini", "conftest.py")


@dataclass
class Survey:
    kind: str
    steps: list[Step] = field(default_factory=list)
    editable: list[str] = field(default_factory=list)
    protected: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    setup: list[str] = field(default_factory=list)
    keep: list[str] = field(default_factory=list)
    python: str = "python3"
    metric: str | None = None
    advice: list[str] = field(default_factory=list)

    def step(self, kind: StepKind, *command: str, hyperfine: str | None = None) -> None:
        self.steps.append(Step(kind=kind, command=command, hyperfine=hyperfine))


async def survey(top: Path, files: Sequence[str]) -> Survey:
    """`files` are those that are committed."""
    makefile = next((n for n in ("GNUmakefile", "makefile", "Makefile") if n in files), None)
    has_python = any(file.endswith(".py") for file in files)
    has_c = any(file.endswith((".c", ".cc", ".cpp")) for file in files)
    if "Cargo.toml" in files:
        found = _rust()
    elif "go.mod" in files:
        found = Survey("Go", protected=["/go.mod", "/go.sum"])
        found.step("compile", "go", "build", "./...")
        found.step("test", "go", "test", "-v", "./...")  # without -v it names no test that passes
    elif set(PROJECT_FILES) & set(files) or (has_python and not (has_c or "package.json" in files)):
        found = await _python(top, files)
    elif "package.json" in files:
        found = _node(files)
    elif makefile:
        found = _make(_text(top / makefile))
    elif "CMakeLists.txt" in files:
        found = _cmake()
    else:
        found = Survey("unknown")
    if not any(step.kind == "test" for step in found.steps):
        found.step("test", "./run-tests.sh")
        found.advice.append("No test command was found. Put yours in place of ./run-tests.sh.")
    present = [pattern for pattern in TEST_PATTERNS if matching([pattern], files)]
    # A pattern that only repeats what a folder's covers would lengthen the list for nothing.
    folders = [pattern for pattern in present if pattern.endswith("/")]
    rest = sorted(set(files) - set(matching(folders, files)))
    tests = folders + [pattern for pattern in present if matching([pattern], rest)]
    found.protected = list(dict.fromkeys([*tests, *found.protected]))
    _add_benchmark(found, top, files)
    return found


def _rust() -> Survey:
    found = Survey("Rust", protected=["Cargo.toml", "build.rs", "/.cargo/"], keep=["target"])
    found.step("compile", "cargo", "build", "--release")
    found.step("test", "cargo", "test", "--release")
    found.advice.append("Tests inside source files cannot be protected; those in tests/ are.")
    return found


def _node(files: Sequence[str]) -> Survey:
    found = Survey("JavaScript", protected=["package.json", "*.config.*"], keep=["node_modules"])
    locks = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn"}
    manager = next((program for lock, program in locks.items() if lock in files), "npm")
    found.setup = [
        manager,
        "ci" if manager == "npm" and "package-lock.json" in files else "install",
    ]
    found.step("test", manager, "test")
    return found


def _make(rules: str) -> Survey:
    found = Survey("make", protected=["Makefile", "*.mk"])
    found.step("compile", "make")
    # In this order, since `tests` beside `test` often only builds them.
    targets = [n for n in ("test", "check", "tests") if re.search(rf"(?m)^{n}\s*:(?!=)", rules)]
    if targets:
        found.step("test", "make", targets[0])
    return found


def _cmake() -> Survey:
    found = Survey("CMake", protected=["CMakeLists.txt", "*.cmake"])
    found.step("compile", "cmake", "-B", "build", "-DCMAKE_BUILD_TYPE=Release")
    found.step("compile", "cmake", "--build", "build")
    found.step("test", "ctest", "--test-dir", "build", "--output-on-failure", "--no-tests=error")
    return found


async def _python(top: Path, files: Sequence[str]) -> Survey:
    environments = (".venv", "venv", os.environ.get("VIRTUAL_ENV"))
    interpreters = (top / folder / "bin/python" for folder in environments if folder)
    python = next((str(each) for each in interpreters if each.exists()), "python3")
    folders = importable(files)
    paths = list(dict.fromkeys(map(import_path, folders))) or ["."]
    found = Survey("Python", python=python, env={"PYTHONPATH": ":".join(paths)})

    found.editable = [f"/{folder}" for folder in folders]
    if not found.editable:
        found.protected = [*(f"/{name}" for name in PROJECT_FILES), *_PYTEST_FILES]
    if not folders or any(f"{path}/" in folders for path in paths):
        found.protected.append("sitecustomize.py")

    tests = matching(["test*.py", "*_test.py"], files)
    folder = next((n for n in ("tests", "test") if matching([f"/{n}/"], tests)), None)
    probe = Command(argv=[python, "-c", "import pytest"], cwd=Path("/"), env=child_environment())
    has_pytest = (await run(probe)).ok
    texts = [_text(top / file) for file in tests[:50]]
    is_plain = any("unittest" in text for text in texts) and not any("pytest" in t for t in texts)
    if is_plain and not has_pytest:
        start = ["-s", folder] if folder else []
        start += ["-t", "."] if f"{folder}/__init__.py" in files else []
        found.step("test", python, "-m", "unittest", "discover", *start)
    elif tests:
        found.step("test", python, "-m", "pytest", "-q", *filter(None, [folder]))
        if not has_pytest:
            found.advice.append(f"{python} has no pytest. Install it, or name another interpreter.")
    return found


def _add_benchmark(found: Survey, top: Path, files: Sequence[str]) -> None:
    script = next((name for name in _BENCHMARKS if name in files), None)
    if script is None:
        return
    command = [found.python if script.endswith(".py") else "bash", script]
    if printed := re.search(r"METRIC ([\w./-]+) ?=", _text(top / script)):
        found.metric = printed[1]
        found.step("benchmark", *command)
        found.advice.append(f"Check that less of {found.metric} is better: see [[objectives]].")
    elif shutil.which("hyperfine"):
        found.metric = "seconds"
        timer = ("hyperfine", "--warmup", "1", "--export-json", "time.json", "-n", "seconds")
        found.step("benchmark", *timer, shlex.join(command), hyperfine="time.json")


def _text(file: Path) -> str:
    try:
        with file.open(errors="replace") as opened:
            return opened.read(2**20)
    except OSError:
        return ""
