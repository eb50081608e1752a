"""CMake, Meson, Autotools and plain make."""

import os
import posixpath
import re
import shlex

from loreleyd.cli.init.draft import Draft
from loreleyd.cli.init.folder import Folder
from loreleyd.cli.init.workload import warn_of_installed_copy, words_of
from loreleyd.rules.test_files import files_of_tests

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
BUILD_FILES = ("CMakeLists.txt", "meson.build", "configure", "configure.ac", *MAKEFILES)

_JOBS = min(8, len(os.sched_getaffinity(0)))
_DEFINES_TESTS = re.compile(r"(?i)\b(?:add_test|enable_testing|\w+_discover_tests)\b|\(CTest\)")
_OPTION = r"(?i:option)\s*\(\s*((?:\w+_)?(?:BUILD|ENABLE|WITH)_(?:UNIT_?)?{0}|\w+_{0})\s"


async def describe(draft: Draft) -> None:
    """Where a project has several, the makefile is often the one that only runs an example."""
    package = draft.package
    lists = package.texts("CMakeLists.txt", "*.cmake") if package.first("CMakeLists.txt") else {}
    has_make = package.first("configure", "configure.ac", *MAKEFILES)
    if lists and (not has_make or any(map(_DEFINES_TESTS.search, lists.values()))):
        _cmake(draft, lists)
    elif package.first("meson.build"):
        _meson(draft)
    else:
        _make(draft)
    warn_of_installed_copy(draft, "make", "ctest", "meson")


def _cmake(draft: Draft, lists: dict[str, str]) -> None:
    draft.kind = "CMake"
    draft.protect("CMakeLists.txt", "*.cmake", "CMakePresets.json")
    build = _build_folder(draft)
    draft.workload = draft.workload or _google_benchmark(lists, build)
    wanted = "TEST(?:S|ING)?"
    for word, option in (("bench", "BENCH(?:MARKS?)?"), ("example", "EXAMPLES?")):
        wanted += f"|{option}" if word in (draft.workload or "") else ""
    names = re.findall(_OPTION.format(f"(?:{wanted})"), lists["CMakeLists.txt"])
    options = "".join(
        f" -D{name}=ON" for name in names if not re.search("DISABLE|NO_|SKIP|FUZZ", name)
    )

    folders = {build: "Release"}
    if _tests_use_assert(draft.package):  # which a release build leaves out
        folders[f"{build}-debug"] = "Debug"
    for folder, build_type in folders.items():
        draft.add("compile", f"cmake -B {folder} -DCMAKE_BUILD_TYPE={build_type}{options}")
        draft.add("compile", f"cmake --build {folder} --parallel {_JOBS}")
    draft.keep = list(map(draft.package.from_top, folders))
    draft.add("test", f"ctest --test-dir {[*folders][-1]} --output-on-failure --no-tests=error")


def _build_folder(draft: Draft) -> str:
    """The one that the workload names, if it names one."""
    words = (word.removeprefix("./") for word in words_of(draft.workload or ""))
    named = [word.partition("/")[0] for word in words if re.match(r"\w[\w.-]*/", word)]
    choices = (*named[:1], "build", "loreleyd-build")
    return next(name for name in choices if not draft.package.matching(f"/{name}"))


def _tests_use_assert(package: Folder) -> bool:
    sources = files_of_tests(package.matching("*.c", "*.cc", "*.cpp"))
    return any(re.search(r"(?m)^\s*assert\s*\(", package.text(name)) for name in sources)


def _google_benchmark(lists: dict[str, str], build: str) -> str | None:
    for name, text in lists.items():
        linked = re.search(
            r"target_link_libraries\s*\(\s*([\w.-]+)\s[^)]*\bbenchmark(?:_main)?\b", text
        )
        if linked and name.endswith("CMakeLists.txt"):
            program = posixpath.join(build, posixpath.dirname(name), linked[1])
            return f"{shlex.quote(program)} --benchmark_min_time=0.2"
    return None


def _meson(draft: Draft) -> None:
    draft.kind = "Meson"
    draft.protect("meson.build", "meson.options", "meson_options.txt")
    build = _build_folder(draft)
    draft.add("compile", f"meson setup {build} --buildtype=release")
    draft.add("compile", f"meson compile -C {build}")
    draft.add("test", f"meson test -C {build} --print-errorlogs")


def _make(draft: Draft) -> None:
    package = draft.package
    draft.kind = "make"
    draft.protect(*filter(package.first, MAKEFILES), "*.mk")
    makefile = package.first(*MAKEFILES, "Makefile.in", "Makefile.am") or ""
    rules = re.findall(r"(?m)^([\w./ -]+):(?!=)", package.text(makefile))
    targets = {target for rule in rules for target in rule.split()}
    if package.first("configure", "configure.ac"):
        draft.protect("/configure", "/configure.ac", "Makefile.am", "Makefile.in")
        if not package.first("configure"):
            draft.add("compile", "autoreconf --install")
        draft.add("compile", "./configure")
        targets |= {"check"} if package.first("Makefile.am") else set()
    # A first target that runs the tests would report their failure as one of the build.
    if not rules or rules[0].strip() not in ("test", "check"):
        draft.add("compile", "make")
    for word in dict.fromkeys(words_of(draft.workload or "")):
        if "/" in word and (target := word.removeprefix("./")) in targets - set(package.files):
            draft.add("compile", f"make {shlex.quote(target)}")
    # In this order, since `tests` beside `test` often only builds them.
    if tests := next((name for name in ("test", "check", "tests") if name in targets), None):
        draft.add("test", f"make {tests}")
    if "lint" in targets:
        draft.checks.append(draft.step("lint", "make lint"))
    if not draft.workload and (bench := targets & {"bench", "benchmark"}):
        draft.advice.append(f"`make {min(bench)}` may build or run a benchmark to give to --bench.")
