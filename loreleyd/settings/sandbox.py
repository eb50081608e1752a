"""[sandbox]"""

from typing import Annotated, Literal

from loreleyd.settings.base import AnyCase, FilePath, Section


class SandboxSettings(Section):
    mode: Annotated[Literal["auto", "required", "off"], AnyCase] = "auto"
    """Whether agents and evaluators are confined by bubblewrap."""
    readable: tuple[FilePath, ...] = ()
    """More paths that they may read."""
    writable: tuple[FilePath, ...] = ()
    """More paths that they may write."""
    hidden: tuple[FilePath, ...] = ()
    """More paths that they may not see."""
