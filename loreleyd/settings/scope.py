"""[scope]"""

import re
from typing import Annotated

from pydantic import AfterValidator, PositiveInt

from loreleyd.settings.base import Section


def _usable_pattern(pattern: str) -> str:
    """Git passes over a pattern that it cannot use; here that would leave files unprotected."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    pattern = pattern if pattern.endswith("\\ ") else pattern.rstrip()
    pattern = pattern.lstrip()
    if {".", ".."} & set(pattern.removeprefix("!").split("/")) or "//" in pattern:
        raise ValueError(
            f"{pattern!r} can match nothing; write paths from the top of the repository, "
            'as in "/src/" or "**"'
        )
    try:
        usable = GitIgnoreSpecPattern(pattern).include is not None
    except (ValueError, re.error):
        usable = False
    if not usable or "\n" in pattern or pattern == "!":
        raise ValueError(f"{pattern!r} is not a gitignore pattern")
    return pattern


Pattern = Annotated[str, AfterValidator(_usable_pattern)]


class ScopeSettings(Section):
    editable: tuple[Pattern, ...] = ()
    """Gitignore patterns of what agents may change; none means everything."""
    protected: tuple[Pattern, ...] = ()
    """Gitignore patterns of what they may not; these win."""
    max_files: PositiveInt = 5000
    """The most files that one candidate may change."""
    max_bytes: PositiveInt = 50 * 1024 * 1024
    """The most bytes that the files it adds or changes may hold."""

    def excess(self, files: int, size: int) -> str | None:
        """Says which limit a change of so many files and bytes passes, if any."""
        if files > self.max_files:
            return f"{files} files are changed; scope.max_files allows {self.max_files}"
        if size > self.max_bytes:
            return f"the changed files hold {size} bytes; scope.max_bytes allows {self.max_bytes}"
        return None
