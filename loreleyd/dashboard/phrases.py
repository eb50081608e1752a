"""What the pages say about gains, failures and budgets."""

from datetime import datetime
from typing import NamedTuple

from loreleyd import views
from loreleyd.campaign.quarantine import Reach
from loreleyd.domain.candidate import Gain
from loreleyd.domain.result import Reading, Result
from loreleyd.store.read_models.progress import Step
from loreleyd.text.words import count, duration, money
from loreleyd.views import wording

_FAILURES = {
    "evaluator_failed": "evaluator error",
    "infrastructure_failed": "machine error",
    "agent_failed": "agent error",
    "scope_violation": "out of scope",
    "scope": "out of scope",
    "no_change": "no change",
    "no_gain": "no gain",
    "rework_deadline": "out of time",
    "merge_conflict": "conflict",
    "judge": "judge rejected",
    "candidate_failed": "check failed",
}
_PLACES: dict[str, str] = {
    "member": "holds a cell",
    "not_considered": "waits to be measured",
    "superseded": "lost its cell",
}


class Change(NamedTuple):
    amount: str  # with no sign
    way: str  # better or worse; up or down for a metric that is no objective; or same; or unclear
    unit: str = ""  # the metric, if the amount is no share
    spread: str = ""  # the interval, if the gain has one

    @property
    def tone(self) -> str:
        return {"better": "good", "worse": "bad"}.get(self.way, "quiet")

    def __str__(self) -> str:
        if self.way == "same":
            return "no change"
        return f"{self.amount} {self.way}".strip() + f" in {self.unit}" * bool(self.unit)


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
    gain: float | None,
    interval: tuple[float, float] | None,
    before: float | None,
    metric: str | None = None,
) -> Change | None:
    """The parts of `gain_in_words`, for a page to lay out."""
    if gain is None:
        return None
    low, high = interval or (gain, gain)
    say, unit = wording.scale_for(max(abs(low), abs(high), abs(gain)), before, metric or "")
    if Gain(gain, (low, high)).finding == "unclear":
        return Change("", "unclear", unit, f"{say(low)} to {say(high)}")
    if gain == 0:
        return Change("", "same")
    least, most = sorted(map(abs, (low, high)))
    spread = f"{say(least)} to {say(most)}" if low != high else ""
    return Change(say(abs(gain)), "better" if gain > 0 else "worse", unit, spread)


def reading_change(reading: Reading) -> Change | None:
    return change(reading.gain, reading.interval, reading.before)


def job_change(status: views.Status, job: views.JobFacts) -> Change | None:
    name = status.primary.name if status.primary else ""
    return change(job.gain, job.interval, job.base_estimates.get(name), name)


def step_change(status: views.Status, step: Step) -> Change | None:
    name, gain = status.primary.name if status.primary else "", step.gain
    return change(gain.gain, gain.interval, step.parent_estimates.get(name), name) if gain else None


def result_rows(result: Result) -> list[MetricRow]:
    return [MetricRow(r.name, r.before, r.after, reading_change(r)) for r in result.readings]


def attempt_rows(
    status: views.Status, job: views.JobDetail, attempt: views.AttemptDetail
) -> list[MetricRow]:
    estimates = job.estimates if attempt.commit == job.result_commit else {}
    before, after = job.base_metrics | job.base_estimates, attempt.metrics | estimates
    spread = status.baseline.spread if status.baseline else {}

    def compared(name: str) -> Change | None:
        is_noisy = name in status.noisy or spread.get(name)
        if name not in before or (is_noisy and name not in estimates):
            return None
        if status.primary and name == status.primary.name and estimates and job.gain is not None:
            return change(job.gain, job.interval, before[name])
        direction, rise = status.objectives.get(name), after[name] - before[name]
        found = change(-rise if direction == "min" else rise, None, before[name])
        if found and rise and direction is None:
            return found._replace(way="up" if rise > 0 else "down")
        return found

    return [
        MetricRow(name, before.get(name), value, compared(name)) for name, value in after.items()
    ]


def failure(reason: str, kind: str | None) -> str:
    """`reason` is a job's, or an attempt's outcome."""
    if reason == "candidate_failed" and kind and kind != "other":
        return _FAILURES.get(kind) or f"{spaced(kind)} failed"
    return _FAILURES.get(reason) or spaced(reason)


def place_in_archive(candidate: views.Candidate) -> str:
    place = _PLACES.get(candidate.archive_status, "holds no cell")
    return f"{place}: {candidate.archive_reason}" if candidate.archive_reason else place


def consequence(reach: Reach) -> str:
    """Of a quarantine or a discarding."""
    words = "Nothing else is built on it."
    if reach.commits:
        words = f"That takes out {count(reach.commits, 'more commit')}, built on it."
    if reach.jobs:
        words += f" It cancels {count(reach.jobs, 'job')}."
    return words + " The campaign loses its best commit." * reach.has_best


def totals(diff_summary: str) -> str:
    """The last line of git's summary."""
    return diff_summary.strip().rpartition("\n")[2].strip()


def when(time: datetime | None) -> str:
    if time is None:
        return ""
    local = time.astimezone()
    is_this_year = local.year == datetime.now().astimezone().year
    return f"{local:%b} {local.day}" + (f", {local:%H:%M}" if is_this_year else f", {local:%Y}")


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
