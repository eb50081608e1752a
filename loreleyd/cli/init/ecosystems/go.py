"""Go modules."""

import posixpath
import re
import shlex

from loreleyd.cli.init.draft import Draft
from loreleyd.cli.init.folder import Folder
from loreleyd.cli.init.workload import warn_of_installed_copy

_CACHE = ".loreleyd-go"
# Go's own cache is in the home folder, which is empty for each command in the sandbox. Every step
# would then compile the standard library again.
_WITH_CACHE = f'GOCACHE="$PWD/{_CACHE}"'
_GO_RUN = re.compile(r"go run (\.\S*|\S+\.go(?: \S+\.go)*)(.*)", re.DOTALL)


async def describe(draft: Draft) -> None:
    package = draft.package
    draft.kind = "Go"
    draft.programs.append("go")
    draft.protect("go.mod", "go.sum", "go.work", ".golangci.*")
    draft.keep = [package.from_top(_CACHE)]
    draft.add("compile", f"{_WITH_CACHE} go build ./...")
    if draft.workload:
        _build_workload(draft, draft.workload)
    elif folders := _folders_with_benchmarks(package):
        chosen = shlex.quote(f"./{min(folders)}") if len(folders) == 1 else "./..."
        draft.workload = f"go test -run '^$' -bench . -benchtime 200ms {chosen}"
    warn_of_installed_copy(draft, "go")
    if draft.workload and re.search(r"\b(?:go|make) ", draft.workload):
        draft.workload = f"export {_WITH_CACHE}; {draft.workload}"
    # Without -v it names no test that passes.
    draft.add("test", f"{_WITH_CACHE} go test -count=1 -v ./...")

    if any(each.matching("/.golangci.*") for each in package.upwards()):
        draft.checks.append(draft.step("lint", f"{_WITH_CACHE} golangci-lint run"))
    if "go vet" in package.automation:
        draft.checks.append(draft.step("lint", f"{_WITH_CACHE} go vet ./..."))


def _folders_with_benchmarks(package: Folder) -> set[str]:
    tests = package.texts("*_test.go", "!vendor/")
    return {posixpath.dirname(name) for name, text in tests.items() if "\nfunc Benchmark" in text}


def _build_workload(draft: Draft, command: str) -> None:
    """`go run` would time the linker, and a program that is not built here is not the candidate."""
    if run := _GO_RUN.fullmatch(command):
        program, source, arguments = f"{_CACHE}/workload", run[1], run[2]
    else:
        program = shlex.split(command)[0]
        arguments = command.partition(program)[2].lstrip("'\"")
        folder = _programs(draft.package).get(posixpath.basename(program))
        if folder is None or program.removeprefix("./") in draft.package.files:
            return
        program, source = f"{_CACHE}/{posixpath.basename(program)}", shlex.quote(f"./{folder}")
    draft.add("compile", f"{_WITH_CACHE} go build -o {shlex.quote(program)} {source}")
    draft.workload = shlex.quote(program) + arguments


def _programs(package: Folder) -> dict[str, str]:
    """The folder of each, by the name that `go build` gives it."""
    module = re.search(r"(?m)^module \S*?([^/\s]+)(?:/v\d+)?$", package.text("go.mod"))
    own_name = module[1] if module else package.path.name
    sources = package.texts("/*.go", "main.go", "**/cmd/**/*.go", "!*_test.go")
    mains = [name for name, text in sources.items() if re.search(r"(?m)^package main\b", text)]
    return {
        posixpath.basename(folder) or own_name: folder for folder in map(posixpath.dirname, mains)
    }
