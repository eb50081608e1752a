"""What the pages say about gains and budgets."""

import math
from typing import NamedTuple

from loreleyd import views
from loreleyd.domain.candidate import Gain
from loreleyd.domain.value import Metrics
from loreleyd.text.words import duration, money, number


class Change(NamedTuple):
    amount: str  # with no sign
    way: str  # better or worse; up or down for a metric that is no objective; or same; or unclear

    @property
    def tone(self) -> str:
        return {"better": "good", "worse": "bad"}.get(self.way, "quiet")

    def __str__(self) -> str:
        return "no change" if self.way == "same" else f"{self.amount} {self.way}".strip()


class MetricRow(NamedTuple):
    name: str
    before: float | None
    after: float
    change: Change | None  # None where the two readings were not taken side by side


class Budget(NamedTuple):
    name: str
    cap: str
    left: str
    share: float  # of the cap, that is left


def change(
    status: views.Status,
    name: str,
    before: Metrics,
    after: Metrics,
    interval: tuple[float, float] | None = None,
) -> Change | None:
    """`interval` is that of the gain, for the primary objective."""
    if name not in before or name not in after:
        return None
    old, new = before[name], after[name]
    if interval and Gain(0, interval).finding == "unclear":
        return Change("", "unclear")
    if new == old:
        return Change("", "same")
    ways = {"max": ("worse", "better"), "min": ("better", "worse"), None: ("down", "up")}
    way = ways[status.objectives.get(name)][new > old]
    share = abs((new - old) / old) if old else math.inf
    # A share says nothing when it is of next to nothing, or rounds to nothing.
    return Change(f"{share:,.1%}" if 0.0005 <= share < 100 else number(abs(new - old)), way)


def headline(status: views.Status) -> Change | None:
    """The primary objective, from the baseline to the best."""
    best, baseline, primary = status.best, status.baseline, status.primary
    if not (best and baseline and primary) or best.commit == status.root:
        return None
    return change(status, primary.name, baseline.metrics, best.estimates, best.interval)


def best_rows(status: views.Status, best: views.Best) -> list[MetricRow]:
    root = status.baseline.metrics if status.baseline else {}
    return _rows(status, root, best.metrics, best.estimates, best.interval)


def attempt_rows(
    status: views.Status, job: views.JobDetail, attempt: views.AttemptDetail
) -> list[MetricRow]:
    estimates = job.estimates if attempt.commit == job.result_commit else {}
    base = job.base_metrics | job.base_estimates
    return _rows(status, base, attempt.metrics, estimates, job.interval if estimates else None)


def _rows(
    status: views.Status,
    before: Metrics,
    readings: Metrics,
    estimates: Metrics,
    interval: tuple[float, float] | None,
) -> list[MetricRow]:
    after, primary = readings | estimates, status.primary
    spread = status.baseline.spread if status.baseline else {}

    def compared(name: str) -> Change | None:
        if name not in estimates and (name in status.noisy or spread.get(name)):
            return None
        is_primary = primary is not None and name == primary.name
        return change(status, name, before, after, interval if is_primary else None)

    return [
        MetricRow(name, before.get(name), value, compared(name)) for name, value in after.items()
    ]


def budgets(status: views.Status) -> list[Budget]:
    spent, limits = status.spent, status.limits
    caps = (
        ("Agent jobs", spent.agent_jobs, limits.max_jobs, _whole),
        ("Cost", spent.known_usd + spent.reserved_usd, limits.max_cost_usd, money),
        ("Tokens", spent.tokens, limits.max_tokens, _whole),
        ("Time", spent.hours, limits.max_hours, _hours),
    )
    return [
        Budget(name, say(cap), say(max(cap - used, 0)), max(1 - used / cap, 0) if cap else 0)
        for name, used, cap, say in caps
        if cap is not None
    ]


def spaced(name: str) -> str:
    return name.replace("_", " ")


def _whole(amount: float) -> str:
    return f"{amount:,.0f}"


def _hours(hours: float) -> str:
    return duration(hours * 3600)
