"""Guesses which of the files that git does not track are data that the tests need."""

import re
from collections.abc import Sequence

from loreleyd.rules.test_files import TEST_PATTERNS, matching

# What tools make, what holds keys, and what belongs in a commit.
_NOT_DATA = (
    *(".*", "__pycache__/", "node_modules/", "venv/", "env/", "site-packages/", "*.egg-info/"),
    *("build/", "build-*/", "_build/", "cmake-build-*/", "dist/", "target/", "out/", "bin/"),
    *("obj/", "coverage*", "htmlcov/", "tmp/", "logs/", "loreleyd*", "*.lock", "*-lock.*"),
    *("*.o", "*.a", "*.d", "*.so", "*.so.*", "*.py", "*.pyc", "*.c", "*.cpp", "*.h", "*.class"),
    *("*.js", "*.map", "*.log", "*.orig", "*.bak", "*~", "*.gcda", "*.gcno", "*.prof"),
    *("*.env", "*.key", "*.pem", "*secret*", "*credential*"),
)


def may_be_data(untracked: Sequence[str]) -> list[str]:
    """A folder's name ends with a slash."""
    return sorted(set(untracked) - set(matching(_NOT_DATA, untracked)))


def needed_by(text: str, paths: Sequence[str]) -> list[str]:
    """Those that lie among the tests, or that `text`, of tests and commands, names as a path."""
    among_tests = set(matching(TEST_PATTERNS, paths))
    return [path.rstrip("/") for path in paths if path in among_tests or _is_named(path, text)]


def _is_named(path: str, text: str) -> bool:
    name = re.escape(path.rstrip("/").rpartition("/")[2])
    if "." in name:
        return bool(re.search(rf"(?<![\w.-]){name}(?![\w-])", text))
    # A plain word, such as `data`, counts only in quotes or next to a slash.
    return bool(re.search(rf"""["'/]{name}["'/]|(?<![\w.-]){name}/|/{name}(?![\w.-])""", text))
