"""[scope]"""

from pydantic import PositiveInt

from loreleyd.settings.base import Section


class ScopeSettings(Section):
    editable: tuple[str, ...] = ()
    """Gitignore patterns of what agents may change; none means everything."""
    protected: tuple[str, ...] = ()
    """Gitignore patterns of what they may not; these win."""
    max_files: PositiveInt = 5000
    """The most files that one candidate may change."""
    max_bytes: PositiveInt = 50 * 1024 * 1024
    """The most bytes that the files it adds or changes may hold."""
