"""[search]"""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt, field_validator

from loreleyd.settings.base import AnyCase, Seconds, Section


class SearchSettings(Section):
    policy: Annotated[Literal["adaptive", "map-elites", "champion", "root"], AnyCase] = "adaptive"
    """How the base of each job is chosen."""
    merge: bool = True
    """Whether `adaptive` merges parallel wins into the leader."""
    islands: PositiveInt = 1
    """How many archives evolve side by side."""
    seed: int = 0
    """Makes sampling reproducible."""
    descriptors: Literal["embedding", "evaluator"] | tuple[str, ...] = "embedding"
    """What places a commit on the grid: "embedding", "evaluator", or a list of metric names."""
    grid: int | None = Field(None, ge=1, le=16)
    """Cells along each side of an island's grid; by default sized to `campaign.max_jobs`."""
    measure_seconds: Seconds = 1200
    """How long a change may be measured beside its base, if a metric is noisy."""

    @field_validator("descriptors", mode="before")
    @classmethod
    def _check_descriptors(cls, value: object) -> object:
        """Gives one message, where the union would give one for each of its arms."""
        if isinstance(value, str) and value.strip().lower() in ("embedding", "evaluator"):
            return value.strip().lower()
        if isinstance(value, list | tuple) and value and all(isinstance(n, str) for n in value):
            return value
        raise ValueError('write "embedding", "evaluator", or a list of metric names')

    @property
    def uses_embedding(self) -> bool:
        return self.descriptors == "embedding"
