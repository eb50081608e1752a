"""Makes `evaluator.profile` of the workload, with the profiler that suits its program."""

import os
import re
import shlex
import shutil

from loreleyd.cli.init.draft import Draft, argv_of

_FILE = ".loreleyd-profile"
_QUIET = "> /dev/null"
_CALLGRIND = f"valgrind -q --tool=callgrind --callgrind-out-file={_FILE}"
# The second table shows the phases of a run, its imports among them.
_PYTHON_TABLE = (
    f"import pstats; pstats.Stats('{_FILE}')"
    ".sort_stats('tottime').print_stats(25).sort_stats('cumtime').print_stats(30)"
)
# Variables that are set first, the program, and the rest of the line.
_COMMAND = re.compile(r"((?:export \S+; |\w+=\S* )*)(\S+)(.*)", re.DOTALL)


def add_profile(draft: Draft) -> None:
    parts = _COMMAND.fullmatch(draft.workload or "")
    if not (parts and draft.benchmark and (command := _profiling(draft, parts[2], parts[3]))):
        return
    folder = draft.package.name  # unlike a step, it always starts at the top
    draft.profile = argv_of(
        (f"cd {shlex.quote(folder)} && " if folder else "") + parts[1] + command
    )


def _profiling(draft: Draft, program: str, rest: str) -> str | None:
    name = os.path.basename(program)
    if " --benchmark-only" in rest:  # pytest-benchmark switches other profilers off
        return f"{program}{rest} --benchmark-cprofile=tottime"
    if re.fullmatch(r"python[\d.]*", name):
        return _python(program, rest)
    if draft.kind.startswith("Python"):
        script = shutil.which(program, path=draft.env.get("PATH"))
        is_python = script and "python" in draft.package.text(script)[:300]
        return _python("python3", f" {shlex.quote(str(script))}{rest}") if is_python else None
    if name == "node":
        record = f"{program} --prof --no-logfile-per-isolate --logfile={_FILE}{rest}"
        return f"({record}) {_QUIET} && {program} --prof-process {_FILE}"
    if name == "go":
        if not rest.startswith(" test") or "..." in rest:  # it profiles one package at a time
            return None
        record = f"go{rest} -cpuprofile {_FILE} -o {_FILE}.test"
        return f"{record} {_QUIET} && go tool pprof -top {_FILE}"
    if name == "cargo" and rest.startswith(" run"):
        runner = shlex.quote(f"target.'cfg(all())'.runner = '{_CALLGRIND}'")
        return _native(draft, f"cargo --config {runner}{rest}")
    is_built = "/" in program and not program.startswith("/")
    if is_built and program.removeprefix("./") not in draft.package.files:
        # Callgrind cannot follow the signals with which Go interrupts its goroutines.
        steady = "GODEBUG=asyncpreemptoff=1 " if draft.kind == "Go" else ""
        return _native(draft, f"{steady}{_CALLGRIND} {program}{rest}")
    return None


def _python(python: str, rest: str) -> str | None:
    before = ""
    if inline := re.match(r""" -c ('[^']*'|"(?:[^"\\]|\\.)*")(?=\s|$)""", rest):
        before, rest = (
            f"printf %s {inline[1]} > {_FILE}.py && ",
            f" {_FILE}.py{rest[inline.end() :]}",
        )
    elif re.match(r" -(?!m )", rest):
        return None
    record = f"{before}{python} -m cProfile -o {_FILE}{rest}"
    return f'({record}) {_QUIET} && {python} -c "{_PYTHON_TABLE}"'


def _native(draft: Draft, record: str) -> str | None:
    """Not perf, which most kernels deny to all but root."""
    if not shutil.which("callgrind_annotate"):
        draft.advice.append("For agents to get a profile, install valgrind and run `init --force`.")
        return None
    return f"({record}) {_QUIET} && callgrind_annotate --auto=no {_FILE}"
