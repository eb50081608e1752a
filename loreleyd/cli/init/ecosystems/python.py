"""Python: the user's own environment, with the project imported from the checkout."""

import os
import posixpath
import re
import shlex
from pathlib import Path

from loreleyd.cli.init.draft import Draft
from loreleyd.cli.init.ecosystems.interpreter import Interpreter, find_interpreter, uses_poetry
from loreleyd.cli.init.folder import Folder
from loreleyd.rules.python_layout import PROJECT_FILES, import_path, importable
from loreleyd.rules.test_files import TEST_PATTERNS
from loreleyd.settings.evaluator import StepKind

# Through these a candidate could switch the tests off, whether or not they exist yet.
_PYTEST_FILES = ("/pytest.ini", "/pytest.toml", "/pytest.py", "/tox.ini", "conftest.py")
_SETTINGS = ("pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini", "pytest.toml")
_CHECKS: dict[str, tuple[StepKind, str, tuple[str, ...]]] = {
    "ruff": ("lint", "ruff check --no-fix", ("ruff.toml", ".ruff.toml")),
    "flake8": ("lint", "flake8", (".flake8",)),
    "pylint": ("lint", "pylint --recursive=y", ("pylintrc", ".pylintrc")),
    "mypy": ("typecheck", "mypy", ("mypy.ini", ".mypy.ini")),
    "pyright": ("typecheck", "pyright", ("pyrightconfig.json",)),
}
_NATIVE = ("*.c", "*.cc", "*.cpp", "*.pyx", "*.rs", "*.f90")
_COMPILES = re.compile(
    r"ext[_-]modules|Extension\(|cythonize|maturin|mesonpy|scikit.build|tool\.poetry\.build"
)
_WRITES_VERSION = re.compile(r"\b(?:write_to|version[_-]file)\s*=")
# pytest can take minutes to word thousands of failures, and an agent is shown only a few.
_EARLY_END = "--maxfail=50"
_BUILD_TOOLS = ".loreleyd-build"
_THROUGH_ENVIRONMENT = re.compile(r"^(?:(?:uv|poetry|pdm|pipenv) run (?!-)|\S*venv/bin/)")


async def describe(draft: Draft) -> None:
    package = draft.package
    python = await find_interpreter(package)
    folders = importable(package.files)
    paths = list(dict.fromkeys(map(import_path, folders))) or ["."]
    draft.kind = "Python"
    draft.env["PYTHONPATH"] = ":".join(dict.fromkeys([*paths, *_siblings(package, python)]))
    if python.environment:
        draft.kind += f" ({python.environment})"
        inherited = filter(os.path.isabs, os.get_exec_path())
        draft.env["PATH"] = ":".join(dict.fromkeys([f"{python.environment}/bin", *inherited]))
    if draft.workload:
        # Those tools would install the project anew, and PATH already leads to its environment.
        command = _THROUGH_ENVIRONMENT.sub("", draft.workload)
        draft.workload = re.sub(r"^(?=\S+\.py(?: |$))(?!\.?/)", "python3 ", command)

    draft.editable = [draft.anchored(f"/{folder}") for folder in folders]
    if not folders:
        draft.protect(*(f"/{name}" for name in PROJECT_FILES), *_PYTEST_FILES)
    if not folders or any(f"{path}/" in folders for path in paths):
        draft.protect("sitecustomize.py")
    _add_build(draft, python, paths[0])
    _add_tests(draft, python)
    _add_checks(draft, python, folders)


def _siblings(package: Folder, python: Interpreter) -> list[str]:
    """The repository's packages that are installed, and so would come from the user's copy."""
    sources = {Path(source).resolve() for source in python.sources if os.path.isabs(source)}
    paths = (package.top / import_path(folder) for folder in importable(package.all_files))
    return [
        os.path.relpath(path, package.path)
        for path in paths
        if path in sources or (path.name == "src" and path.parent in sources)
    ]


def _add_build(draft: Draft, python: Interpreter, source: str) -> None:
    """Every backend can make a wheel. Unpacked over the sources, it adds what they lack."""
    package = draft.package
    recipe = package.text("pyproject.toml") + package.text("setup.py")
    native = package.matching(*_NATIVE, *(f"!{pattern}" for pattern in TEST_PATTERNS))
    compiles = bool(native and _COMPILES.search(recipe))
    if not (compiles or _WRITES_VERSION.search(recipe)):
        return
    if compiles and draft.editable:
        homes = {draft.anchored("/" + "".join(file.partition("/")[:2])) for file in native}
        draft.editable += sorted(homes - set(draft.editable))
    requires = package.table("pyproject.toml", "build-system").get("requires", ["setuptools"])
    installer = "python3 -m pip install" if "pip" in python.tools else "uv pip install -p python3"
    draft.set_up(f"{installer} -q --target {_BUILD_TOOLS} build wheel {shlex.join(requires)}")
    draft.keep.append(package.from_top(_BUILD_TOOLS))
    if package.first("Cargo.toml"):
        draft.keep.append(package.from_top("target"))
        draft.env["CARGO_NET_OFFLINE"] = "true"
    tools, source = f"$PWD/{_BUILD_TOOLS}", shlex.quote(source)
    draft.add(
        "compile",
        f'out=$(mktemp -d) && PYTHONPATH="{tools}" PATH="{tools}/bin:$PATH"'
        ' pyproject-build --wheel --no-isolation --skip-dependency-check -o "$out"'
        f' && python3 -m zipfile -e "$out"/*.whl {source} && rm -r "$out" {source}/*.dist-info',
    )


def _add_tests(draft: Draft, python: Interpreter) -> None:
    package = draft.package
    texts = package.texts("test*.py", "*_test.py", "bench*.py")
    tests = [name for name in texts if not posixpath.basename(name).startswith("bench")]
    folder = next((n for n in ("tests", "test") if any(t.startswith(f"{n}/") for t in tests)), "")
    everything = "\n".join(texts.values())
    if "unittest" in everything and "pytest" not in everything and "pytest" not in python.tools:
        start = f" -s {folder}" if folder else ""
        start += " -t ." if f"{folder}/__init__.py" in package.files else ""
        draft.add("test", f"python3 -m unittest discover{start}")
    elif tests:
        # Tests may lie beside the code too, and the project may say where.
        is_everywhere = any(name.startswith(tuple(importable(package.files))) for name in tests)
        folder = "" if is_everywhere or "testpaths" in _settings(package) else folder
        untimed = " --benchmark-disable" if "pytest_benchmark" in python.tools else ""
        timed = [
            name for name, text in texts.items() if re.search(r"def test.*\bbenchmark\b", text)
        ]
        draft.add("test", f"python3 -m pytest -q {_EARLY_END} {folder}{untimed if timed else ''}")
        if "pytest" not in python.tools:
            draft.advice.append(f"pytest is not installed. Run `{_installer(package)}`.")
        if timed and not draft.workload:
            draft.workload = f"python3 -m pytest -q {shlex.join(timed)} --benchmark-only"


def _installer(package: Folder) -> str:
    if any(folder.first("uv.lock") for folder in package.upwards()):
        return "uv sync && loreleyd init --force"
    if uses_poetry(package):
        return "poetry install && loreleyd init --force"
    return "python3 -m pip install pytest"


def _settings(package: Folder) -> str:
    return "\n".join(map(package.text, _SETTINGS))


def _add_checks(draft: Draft, python: Interpreter, folders: list[str]) -> None:
    for tool, (kind, command, files) in _CHECKS.items():
        section = re.compile(rf"(?m)^\[(?:tool\.)?{tool}[].]")
        if not any(
            f.first(*files) or section.search(_settings(f)) for f in draft.package.upwards()
        ):
            continue
        draft.protect(*filter(draft.package.first, files))
        program = f"python3 -m {command}" if tool in python.tools else command
        draft.checks.append(draft.step(kind, f"{program} {shlex.join(folders) or '.'}"))
