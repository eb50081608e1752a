"""The values that the search reads and returns. It keeps nothing between calls."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import truediv
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from loreleyd.domain.candidate import Candidate
from loreleyd.domain.lineage import Lineage

Vector = NDArray[np.float64]

WINDOW = 256  # how many recent jobs a decision reads, so that its cost ignores the campaign's age


@dataclass(frozen=True)
class Entry:
    """A commit that passed with every objective."""

    commit: str
    island: int
    scores: tuple[float, ...]  # signed so that higher is better; the primary objective first
    vector: Vector = field(compare=False, repr=False)  # the descriptor, not projected


@dataclass(frozen=True)
class Member:
    entry: Entry
    cell: int  # within its island


class Projection(msgspec.Struct, frozen=True):
    """Maps a descriptor to a cell. An axis measures in standard deviations from the centre."""

    centre: tuple[float, ...]
    axes: tuple[tuple[float, ...], ...]  # at most two
    side: int
    fitted_at: int  # the archive's `offered` at the time


@dataclass(frozen=True)
class Archive:
    members: tuple[Member, ...] = ()  # no commit twice
    projection: Projection | None = None  # until the first fit, each member has a cell to itself
    leader: str | None = None  # always a member
    offered: int = 0


@dataclass(frozen=True)
class Trial:
    """An agent's job or a merge, as the search sees it."""

    number: int
    island: int
    base: Entry
    from_leader: bool
    state: Literal["running", "passed", "failed"]
    result: Entry | None = None
    donor: str | None = None  # set for a merge
    conflict: bool = False  # a merge that git refused, so it was never evaluated
    withdrawn: bool = False  # a merge that an operator cancelled


def lineage_of(trials: Sequence[Trial]) -> Lineage:
    """A job is newer than its base and its donor, so this is whole for what the trials made."""
    return Lineage(
        Candidate(commit=trial.result.commit, parent=trial.base.commit, donor=trial.donor)
        for trial in trials
        if trial.result
    )


@dataclass(frozen=True)
class Choice:
    base: str
    island: int
    inspirations: tuple[str, ...]
    from_leader: bool


@dataclass(frozen=True)
class Merge:
    """Apply to `base` the one step that led to `donor`."""

    base: str
    donor: str
    island: int


@dataclass(frozen=True)
class Ranking:
    """Turns several objectives into one score, each in units of its baseline."""

    scales: tuple[float, ...]

    def score(self, entry: Entry) -> float:
        return float(sum(map(truediv, entry.scores, self.scales)))

    def gain(self, trial: Trial) -> float:
        """How far a job got beyond its base; nothing if it fell short, failed or is running."""
        if trial.result is None:
            return 0.0
        return max(0.0, self.score(trial.result) - self.score(trial.base))
