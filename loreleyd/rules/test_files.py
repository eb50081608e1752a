"""Tells the files that hold tests, and which tests they hold, by the habits of most languages."""

import re
from collections.abc import Sequence

from pathspec import GitIgnoreSpec

from loreleyd.domain.tests_run import Case

_TESTS = (
    *("tests/", "test/", "__tests__/", "/spec/", "testdata/"),
    *("test_*.*", "*_test.*", "*.test.*", "*.spec.*", "test.*", "tests.*", "conftest.py"),
)
_BENCHMARKS = ("bench/", "benches/", "benchmark/", "benchmarks/", "/bench.*", "/benchmark.*")
TEST_PATTERNS = (*_TESTS, *_BENCHMARKS)

# Where the tests begin in a file that also holds other things: Rust, CMake, vitest and Python.
_FIRST_TEST = re.compile(
    r"#\[cfg\((?:all\()?test\b|#\[[\w:]*test\b|\badd_test ?\(|import\.meta\.vitest"
    r"|^ *(?:async )?def test|^class \w+\(.*TestCase\)",
    re.MULTILINE,
)


def matching(patterns: Sequence[str], files: Sequence[str]) -> list[str]:
    return list(GitIgnoreSpec.from_lines(patterns).match_files(files))


def text_of_tests(text: str, *, is_test_file: bool) -> str:
    """The part of a file that defines tests."""
    if is_test_file:
        return text
    first = _FIRST_TEST.search(text)
    return text[first.start() :] if first else ""


def files_of_tests(paths: Sequence[str]) -> set[str]:
    return set(matching(_TESTS, paths))


class ChangedFiles:
    """The root's files that a candidate changed or deleted.

    `old_tests` has, by path, the root's text of the tests in those whose tests changed.
    """

    def __init__(self, paths: Sequence[str], old_tests: dict[str, str]) -> None:
        self.has_tests = bool(old_tests)
        self._paths = set(paths)
        self._modules = {module for path in paths for module in _module_names(path)}
        text = "\n".join(old_tests.values())
        self._words = {*re.findall(r"\w+", text), *re.findall(r"[\w-]+", text)}
        self._titles = {title for _, title in re.findall(r"""(["'`])(.{1,300}?)\1""", text)}

    def hold(self, case: Case) -> bool:
        """Runners say more or less of where a test is, so its name counts too."""
        if case.file in self._paths or case.suite in self._paths:
            return True
        name = case.name_without_parameters
        # A Python doctest is named after its module, which is also its suite.
        if "." in name and case.suite in self._modules:
            return True
        if " " in name:  # a title, after those of the groups around it
            words = case.name.split(" ")
            return any(" ".join(words[n:]) in self._titles for n in range(len(words)))
        return re.split(r"::|\.", name)[-1] in self._words


def _module_names(path: str) -> list[str]:
    """All that a Python file may be imported as, since any folder may be in `sys.path`."""
    parts = path.removesuffix(".py").split("/")
    return [".".join(parts[n:]) for n in range(len(parts))] if path.endswith(".py") else []
