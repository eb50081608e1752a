"""Turns the command that is to get faster into a benchmark step."""

import os
import re
import shlex
from pathlib import Path

from loreleyd.cli.init.draft import Draft
from loreleyd.cli.init.folder import Folder
from loreleyd.domain.errors import UsageError
from loreleyd.evaluation.programs import programs_of
from loreleyd.rules.python_layout import importable
from loreleyd.rules.test_files import TEST_PATTERNS, matching

RESULTS = "loreleyd-results.json"
SECONDS = "seconds"

_SCRIPTS = {".py": "python3", ".sh": "bash", ".js": "node", ".mjs": "node"}
_BUILT = ("build*/", "cmake-build*/", "target/", "dist/", "node_modules/", ".venv/", "venv/")
_NOT_THE_PRODUCT = ("example*/", "bench*.*", "package.json", "*akefile")
_IMPORT = r"""(?m)^\s*(?:import [\w., ]*|from [\w.]*)\b{0}\b|["']\.[./\w]*/{0}(?:\.\w+)?["']"""
_OUTPUT_OPTION = re.compile(r">+|-o|--out(?:put)?(?:-\w+)?|--export-\w+")
_WORD = re.compile(r"""'[^']*'|"[^"$`\\]*"|>+|[^\s'"|&;<>()=]+""")
# These repeat their work for a fixed time, so how long they take says nothing. Each has the option
# that has it write its results, unless it prints them, and the names of its times.
_TIMING_TOOLS = (
    (r"\bgo test\b.* -bench\b", "", "Benchmark*"),
    (r"\bcargo (?:\+\S+ )?bench\b", "", "*"),
    (r"\bpytest\b.* --benchmark-(?:only|enable)", "--benchmark-json=", "*"),
    (r"\bvitest bench\b", "--outputJson=", "*"),
    (r"^hyperfine\b", "--export-json=", "*"),
    (r" --benchmark_[a-z_]+=", "--benchmark_out=", "*"),
)


def words_of(command: str) -> list[str]:
    """Good enough to look for paths in, whatever the shell will make of the rest."""
    return [word.strip("'\"") for word in _WORD.findall(command)]


def adopt(draft: Draft, command: str, typed_in: Folder) -> None:
    """Has each path lead into the checkout, and has the checkout show what is not committed."""
    try:
        if not shlex.split(command):
            raise ValueError("it is empty")
    except ValueError as error:
        raise UsageError(f"--bench takes a command, as you would type it: {error}") from None
    previous = ""

    def relocated(found: re.Match[str]) -> str:
        nonlocal previous
        word, is_output = found[0].strip("'\""), bool(_OUTPUT_OPTION.fullmatch(previous))
        is_on_path = not previous and "/" not in word
        previous = word or "''"
        place = word if is_on_path else _place(draft, word, typed_in, is_output)
        return found[0] if place == word else shlex.quote(place)

    draft.workload = _WORD.sub(relocated, command.strip())


def _place(draft: Draft, word: str, typed_in: Folder, is_output: bool) -> str:
    path = Path(os.path.abspath(typed_in.path / os.path.expanduser(word)))
    if not (word and os.path.exists(path)):
        return word
    if not path.is_relative_to(typed_in.top):
        is_system = path in typed_in.top.parents or path.parts[1] in ("dev", "proc", "usr", "bin")
        if is_output or is_system:
            return word
        draft.readable.append(str(path))
        return str(path)
    name = os.path.relpath(path, typed_in.top)
    is_committed = name == "." or any(
        f"{file}/".startswith(f"{name}/") for file in typed_in.all_files
    )
    if not (is_committed or is_output or _is_built(path, name)):
        draft.data.append(name)
    if typed_in == draft.package and not word.startswith(("/", "~")):
        return word
    return os.path.join(".", os.path.relpath(path, draft.package.path))


def _is_built(path: Path, name: str) -> bool:
    if matching(_BUILT, [f"{name}/"]):
        return True
    if not (path.is_file() and os.access(path, os.R_OK | os.X_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def find_script(draft: Draft) -> None:
    for ending, interpreter in _SCRIPTS.items():
        if script := draft.package.first(f"bench{ending}", f"benchmark{ending}"):
            draft.workload = f"{interpreter} {script}"
            return


def make_benchmark(draft: Draft) -> None:
    if draft.workload is None:
        return
    draft.metric = SECONDS
    for tool, option, times in _TIMING_TOOLS:
        if re.search(tool, draft.workload):
            step = draft.step(
                "benchmark", f"{draft.workload} {option}{RESULTS}" if option else draft.workload
            )
            results = draft.package.from_top(RESULTS) if option else None
            draft.benchmark = step.model_copy(
                update={"results": results, "geomean": {SECONDS: times}}
            )
            return
    draft.benchmark = draft.step("benchmark", draft.workload)
    scripts = "\n".join(draft.package.text(word) for word in words_of(draft.workload)[:2])
    printed = re.findall(r"METRIC ([\w./-]+) ?=", scripts)
    if SECONDS in printed:
        return
    if printed and not draft.is_workload_given:
        draft.metric = printed[0]
        draft.advice.append(f"Check that less of {draft.metric} is better: see [[objectives]].")
    else:
        draft.benchmark = draft.benchmark.model_copy(update={"measure": (SECONDS,)})


def let_agents_edit_program(draft: Draft) -> None:
    """A script that a step runs is protected, which is wrong if it is the project itself."""
    package = draft.package
    if not (draft.benchmark and draft.benchmark.measure):
        return
    tests = "\n".join(package.texts(*TEST_PATTERNS).values())
    declared = str([package.table("package.json").get(key) for key in ("main", "bin")])
    scripts = set(programs_of(draft.benchmark.command)) & set(package.files)
    for script in sorted(scripts - set(package.matching(*TEST_PATTERNS, *_NOT_THE_PRODUCT))):
        stem = re.escape(Path(script).stem)
        if (
            re.search(_IMPORT.format(stem), tests)
            or script.startswith(tuple(importable(package.files)))
            or script in declared
        ):
            draft.editable = [*(draft.editable or ["*"]), f"/{package.from_top(script)}"]


def warn_of_installed_copy(draft: Draft, *builders: str) -> None:
    """For a project that is compiled: only what the checkout builds holds a candidate's change."""
    words = words_of(draft.workload or "")
    runs_own = any(word in builders or word.endswith(".sh") for word in words) or any(
        "/" in word
        and not word.startswith("/")
        and word.removeprefix("./") not in draft.package.files
        for word in words
    )
    if words and not runs_own and words[0].removeprefix("./") not in draft.package.files:
        draft.advice.append(
            "The benchmark names nothing that the checkout builds, so it may time an installed"
            " copy. Give the program's path in the build folder."
        )
