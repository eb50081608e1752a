"""[search]"""

from typing import Annotated, Literal

from pydantic import PositiveInt

from loreleyd.settings.base import AnyCase, Section


class SearchSettings(Section):
    policy: Annotated[Literal["adaptive", "map-elites", "champion", "root"], AnyCase] = "adaptive"
    """How the base of each job is chosen."""
    merge: bool = True
    """Whether `adaptive` merges parallel wins into the leader."""
    islands: PositiveInt = 1
    """How many archives evolve side by side."""
    seed: int = 0
    """Makes sampling reproducible."""
