"""Works out from a repository's files which package is meant, and how it is built and tested."""

import re
from collections.abc import Awaitable, Callable

from loreleyd.cli.init import workload
from loreleyd.cli.init.draft import Draft
from loreleyd.cli.init.ecosystems import go, javascript, native, python, rust
from loreleyd.cli.init.folder import Folder
from loreleyd.cli.init.profile import add_profile
from loreleyd.rules.python_layout import PROJECT_FILES
from loreleyd.rules.test_files import TEST_PATTERNS, matching

Describe = Callable[[Draft], Awaitable[None]]

NO_TESTS = "./run-tests.sh"
_NATIVE = ("*.c", "*.cc", "*.cpp", "*.cxx", "*.h", "*.hpp")


async def survey(here: Folder, bench: str | None) -> Draft:
    """`bench` is the user's command, as it is typed in that folder."""
    package = next(each for each in here.upwards() if _is_package(each) or not each.name)
    draft = Draft(package, bench)
    if bench is not None:
        workload.adopt(draft, bench, here)
    else:
        workload.find_script(draft)
    if describe := _ecosystem(package):
        await describe(draft)
    if not any(step.kind == "test" for step in draft.steps):
        draft.add("test", NO_TESTS)
    workload.make_benchmark(draft)
    if package.name and not draft.editable:
        draft.editable = [draft.anchored("/")]
    add_profile(draft)
    workload.let_agents_edit_program(draft)
    tests = map(draft.anchored, _test_patterns(package))
    draft.protected = list(dict.fromkeys([*tests, *draft.protected]))
    return draft


def _is_package(folder: Folder) -> bool:
    """A makefile alone may be that of the manual, and a CMakeLists.txt a part of the one above."""
    if folder.matching("/__init__.py") or matching(TEST_PATTERNS, [f"{folder.name}/x"]):
        return False
    if folder.first("Cargo.toml", "go.mod", "package.json", *PROJECT_FILES):
        return True
    if re.search(r"(?im)^\s*project\s*\(", folder.text("CMakeLists.txt")):
        return True
    has_own_tests = folder.matching("*_test.go") or (
        folder.matching("/tests/", "/test/") and folder.first("requirements.txt", *native.MAKEFILES)
    )
    return bool(has_own_tests)


def _ecosystem(package: Folder) -> Describe | None:
    is_built = bool(package.matching(*_NATIVE) and package.first(*native.BUILD_FILES))
    # Other projects keep a pyproject.toml too, for the settings of their tools.
    is_python = bool(
        package.first("setup.py")
        or package.table("pyproject.toml", "build-system")
        or (package.first(*PROJECT_FILES) and not is_built and package.matching("*.py"))
    )
    if is_python and (package.matching("test_*.py") or not package.first("Cargo.toml", "go.mod")):
        return python.describe
    if package.first("Cargo.toml"):
        return rust.describe
    if package.matching("*.go") and any(each.first("go.mod") for each in package.upwards()):
        return go.describe
    has_script = javascript.has_tests(package)
    if package.first("package.json") and (has_script or not is_built):
        return (
            python.describe
            if package.matching("test_*.py") and not has_script
            else javascript.describe
        )
    if package.matching("*.py") and not is_built:
        return python.describe
    return native.describe if package.first(*native.BUILD_FILES) else None


def _test_patterns(package: Folder) -> list[str]:
    present = [pattern for pattern in TEST_PATTERNS if package.matching(pattern)]
    # A pattern that only repeats what a folder's covers would lengthen the list for nothing.
    folders = [pattern for pattern in present if pattern.endswith("/")]
    rest = sorted(set(package.files) - set(package.matching(*folders)))
    return folders + [pattern for pattern in present if matching([pattern], rest)]
