"""What a campaign ranks its candidates by, and the limits that they must stay within."""

from typing import Literal

from loreleyd.domain.value import Metrics, Value

Direction = Literal["min", "max"]
Scores = tuple[float, ...]  # one for each objective, in order, signed so that higher is better


def is_judged(metric: str) -> bool:
    """Whether the judge gives this metric, and not the evaluator."""
    return metric.startswith("judge.")


class Objective(Value):
    name: str
    direction: Direction

    @property
    def sign(self) -> int:
        return 1 if self.direction == "max" else -1

    def gain(self, before: float, after: float) -> float:
        """Positive when `after` is better."""
        return after - before if self.direction == "max" else before - after


class MetricLimit(Value):
    """How much worse than the root a metric may get."""

    metric: Objective
    amount: float
    is_share: bool  # of the root's value; otherwise `amount` is in the metric's unit

    def __str__(self) -> str:
        return f"{100 * self.amount:g}%" if self.is_share else f"{self.amount:g}"

    def is_passed(self, root: float, value: float) -> bool:
        allowed = self.amount * abs(root) if self.is_share else self.amount
        return -self.metric.gain(root, value) > allowed + 1e-12 * abs(root)


class Objectives(Value):
    directions: dict[str, Direction] = {}  # the first is the primary objective
    limits: tuple[MetricLimit, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.directions)

    @property
    def all(self) -> list[Objective]:
        return [Objective(name, direction) for name, direction in self.directions.items()]

    @property
    def primary(self) -> Objective | None:
        return self.all[0] if self else None

    @property
    def watched(self) -> list[Objective]:
        """The objectives, and then the other metrics that have a limit."""
        limited = (limit.metric for limit in self.limits)
        return list(dict.fromkeys([*self.all, *limited]))

    @property
    def measured(self) -> list[Objective]:
        """The watched metrics that the evaluator gives, and so can be measured again."""
        return [metric for metric in self.watched if not is_judged(metric.name)]

    def missing_from(self, metrics: Metrics) -> list[str]:
        return [metric.name for metric in self.watched if metric.name not in metrics]

    def scores(self, metrics: Metrics) -> Scores | None:
        """None if a watched metric is missing."""
        if self.missing_from(metrics):
            return None
        return tuple(objective.sign * metrics[objective.name] for objective in self.all)
