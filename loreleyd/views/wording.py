"""Words that the terminal, the dashboard and the report have in common."""

from collections.abc import Callable

from loreleyd import views
from loreleyd.domain.candidate import Gain
from loreleyd.domain.result import Reading, Result
from loreleyd.domain.verification import Verification
from loreleyd.text.words import count, duration, first_line, money, number, one_line

_MEASUREMENTS = {
    "baseline": "measuring the root",
    "recheck": "checking the root again",
    "rescore": "measuring a commit again",
    "compare": "measuring side by side",
    "verify": "verifying",
}


def cost(status: views.Status) -> str:
    spent, limits = status.spent, status.limits
    words = money(status.cost_usd)
    if status.cost_usd is None and spent.known_usd:
        words = f"at least {money(spent.known_usd)}"
    if spent.unpriced_calls:
        words += f" ({count(spent.unpriced_calls, 'call')} gave no price)"
    if limits.max_cost_usd:
        words += f", cap {money(limits.max_cost_usd)}"
    if spent.tokens or limits.max_tokens:
        words += f", {count(spent.tokens, 'token')}"
        words += f" of {limits.max_tokens:,}" if limits.max_tokens else ""
    if limits.max_hours:
        words += f", {duration(spent.hours * 3600)} of {duration(limits.max_hours * 3600)}"
    return words


def agent_totals(status: views.Status, agent: views.AgentTotals) -> str:
    words = f"{count(agent.jobs, 'job')}, {agent.passed} passed, cost {money(agent.cost_usd)}"
    if agent.gain is None or status.primary is None:
        return words
    return f"{words}, gained {number(agent.gain)} in {one_line(status.primary.name, 100)}"


def job_counts(status: views.Status) -> dict[str, int]:
    """By status, with the merges that were skipped apart from the jobs that failed."""
    skipped = sum(status.skipped_merges.values())
    return status.jobs | {"failed": status.jobs["failed"] - skipped, "skipped": skipped}


def failure_counts(status: views.Status) -> dict[str, int]:
    skipped = status.skipped_merges
    counts = {reason: n - skipped.get(reason, 0) for reason, n in status.failures.items()}
    return {reason: amount for reason, amount in counts.items() if amount}


def job_state(job: views.JobFacts) -> str:
    """One word. A pass that has been taken out is no longer shown as a success."""
    if job.skipped:
        return "skipped"
    return job.state if job.result_commit and job.state != "active" else job.status


def submitted_goal(job: views.JobFacts) -> str:
    """What an operator knows their own job by, whatever its change has come to be called."""
    return first_line(job.goal) if job.kind == "manual" and job.goal else ""


def doing(worker: views.Worker) -> str:
    return _MEASUREMENTS.get(worker.kind or "") or (worker.phase or "starting").replace("_", " ")


def resumed(status: views.Status) -> str:
    if status.why_no_job:
        return f"No longer paused, but no job can start: {status.why_no_job}."
    if status.state == "stopped":
        return "No longer paused. Jobs wait for a daemon to start."
    return "Resumed."


def gain_in_words(
    gain: float, interval: tuple[float, float] | None, before: float | None, metric: str = ""
) -> str:
    """As a share of `before` where that says something, and otherwise as an amount of `metric`."""
    low, high = interval or (gain, gain)
    amount, unit = scale_for(max(abs(low), abs(high), abs(gain)), before, metric)
    unit = f" in {unit}" if unit else ""
    if Gain(gain, (low, high)).finding == "unclear":
        return f"unclear: a gain of {amount(low)} to {amount(high)}{unit}"
    if gain == 0:
        return "no change"
    words = f"{amount(abs(gain))} {'better' if gain > 0 else 'worse'}{unit}"
    least, most = sorted(map(abs, (low, high)))
    return words if low == high else f"{words}, from {amount(least)} to {amount(most)}"


def scale_for(size: float, before: float | None, metric: str) -> tuple[Callable[[float], str], str]:
    """How to write amounts of this size, and their unit if they need one.

    A share says nothing when it is of next to nothing, or rounds to nothing.
    """
    if before and 0.0005 <= abs(size / before) < 100:
        return lambda value: f"{value / abs(before):,.1%}", ""
    return number, one_line(metric, 100)


def job_gain(job: views.JobFacts) -> str | None:
    """Over its base."""
    metric, before = next(iter(job.base_estimates.items()), ("", None))  # the primary objective
    return None if job.gain is None else gain_in_words(job.gain, job.interval, before, metric)


def reading_in_words(reading: Reading) -> str:
    name, after = one_line(reading.name, 100), number(reading.after)
    if reading.before is None or reading.gain is None:
        return f"{name} {after}"
    change = gain_in_words(reading.gain, reading.interval, reading.before)
    return f"{name} {number(reading.before)} -> {after} ({change})"


def result_in_words(result: Result) -> str:
    if result.verdict == "failed":
        return "it failed when it was run again"
    readings = [reading_in_words(each) for each in result.readings]
    has_gain = result.readings and result.readings[0].gain is not None
    return "; ".join(readings if has_gain else ["it passes", *readings])


def verdict_name(result: Result | Verification) -> str:
    return "not verified" if result.verdict == "unverified" else result.verdict.replace("_", " ")


def verdict_details(status: views.Status, result: Result) -> str:
    """How the verdict was reached, and its note. It may be empty."""
    checked, how = status.verification, None
    if checked and result.verdict not in ("unverified", "failed"):
        how = f"{count(checked.rounds, 'round')} beside the root"
        how += " on the held-out evaluator" * checked.held_out
        intervals = [each.interval for each in result.readings if each.interval]
        if any(low != high for low, high in intervals):
            how += f", with a {100 * checked.confidence:g}% interval"
    return "; ".join(filter(None, [how, one_line(result.note or "")]))


def verifying(status: views.Status) -> str | None:
    if not status.verifying:
        return None
    rounds = f", {count(status.verified_rounds, 'round')} so far" if status.verified_rounds else ""
    waits_for = status.verification_waits_for
    return (f"waits for {waits_for}" if waits_for else "under way") + rounds


def other_objectives(result: Verification) -> list[str]:
    """What the verified commit does to the objectives after the first, and to limited metrics."""
    return [
        f"{one_line(each.name, 100)} {number(each.baseline)} -> {number(each.value)}"
        f" ({gain_in_words(each.gain, each.interval, each.baseline)})"
        for each in result.objectives
        if each.name != result.objective
    ]


def lag_in_words(behind: int, branch: str) -> str:
    return f"the root is {count(behind, 'commit')} behind {branch}; `loreleyd rebase` catches up"
