"""[evaluator] and [verify]"""

from pydantic import Field, PositiveInt

from loreleyd.settings.base import Seconds, Section


class EvaluatorSettings(Section):
    plugin: str | None = None
    """`file.py:callable` or `package.module:callable`."""
    timeout_seconds: Seconds = 900
    """How long one run may take."""
    concurrency: PositiveInt = 1
    """How many evaluations may run at once on each host."""
    repeats: PositiveInt = 1
    """Runs in one evaluation; each metric is their mean."""
    baseline_runs: PositiveInt = 3
    """Evaluations of the root, from which the noise is measured."""

    @property
    def configured(self) -> bool:
        """Whether the section names something to run."""
        return self.plugin is not None


class VerifySettings(EvaluatorSettings):
    finalists: PositiveInt = 3
    """How many of the best candidates are measured again."""
    rounds: int = Field(10, ge=2)
    """How often each finalist and the root are measured."""
    confidence: float = Field(0.95, gt=0.5, lt=1)
    """The confidence of the interval."""
