"""What the pages say about gains and budgets."""

import math
from typing import NamedTuple

from loreleyd import views
from loreleyd.domain.value import Metrics
from loreleyd.text.sanitize import printable
from loreleyd.text.words import duration, money, number, one_line


class Change(NamedTuple):
    amount: str  # with no sign
    way: str  # better or worse; up or down for a metric that is no objective; or same

    @property
    def tone(self) -> str:
        return {"better": "good", "worse": "bad"}.get(self.way, "quiet")

    def __str__(self) -> str:
        return "no change" if self.way == "same" else f"{self.amount} {self.way}"


class Budget(NamedTuple):
    name: str
    cap: str
    left: str
    share: float  # of the cap, that is left


def change(status: views.Status, name: str, before: Metrics, after: Metrics) -> Change | None:
    if name not in before or name not in after:
        return None
    old, new = before[name], after[name]
    ways = {"max": ("worse", "better"), "min": ("better", "worse"), None: ("down", "up")}
    way = "same" if new == old else ways[status.objectives.get(name)][new > old]
    share = abs((new - old) / old) if old else math.inf
    # A share says nothing when it is of next to nothing, or rounds to nothing.
    return Change(f"{share:,.1%}" if 0.0005 <= share < 100 else number(abs(new - old)), way)


def headline(status: views.Status) -> Change | None:
    """The primary objective, from the baseline to the best."""
    if not (status.best and status.baseline) or status.best.commit == status.root:
        return None
    name = next(iter(status.objectives), "")
    return change(status, name, status.baseline.metrics, status.best.metrics)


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


def first_line(text: str) -> str:
    """Of an agent's report, which often opens with a Markdown heading."""
    lines = (line.strip("#*_ \t") for line in printable(text).splitlines())
    return one_line(next(filter(None, lines), ""), 160)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def _whole(amount: float) -> str:
    return f"{amount:,.0f}"


def _hours(hours: float) -> str:
    return duration(hours * 3600)
