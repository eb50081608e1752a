"""[judge]"""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt

from loreleyd.model import Criterion
from loreleyd.settings.agent import CallSettings
from loreleyd.settings.base import AnyCase, Section


class CriterionSettings(Section):
    name: str
    description: str
    weight: PositiveFloat = 1.0
    threshold: float = Field(0.6, ge=0, le=1)
    binary: bool = False

    def as_value(self) -> Criterion:
        return Criterion(**self.model_dump())


class JudgeSettings(CallSettings):
    criteria: tuple[CriterionSettings, ...] = ()
    """What is graded."""
    max_iterations: PositiveInt = 3
    """How many verdicts one job may get."""
    fail_action: Annotated[Literal["retry", "flag", "stop"], AnyCase] = "retry"
    """What a failing verdict leads to."""
