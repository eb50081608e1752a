"""Parts of the status in words, for the terminal and the report alike."""

from loreleyd import views
from loreleyd.domain.candidate import Gain
from loreleyd.domain.verification import Verification
from loreleyd.text.sanitize import printable
from loreleyd.text.words import count, duration, money, number, one_line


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


def first_line(text: str) -> str:
    """Of an agent's report, which often opens with a Markdown heading."""
    lines = (line.strip("#*_ \t") for line in printable(text).splitlines())
    return one_line(next(filter(None, lines), ""), 160)


def title_of(kind: str, report: str) -> str:
    line = first_line(report)
    return f"Merge: {line}" if kind == "merge" and line else line


def gain_in_words(gain: float, interval: tuple[float, float] | None, before: float | None) -> str:
    """As a share of `before`, unless that is zero or unknown."""

    def amount(value: float) -> str:
        return f"{value / abs(before):.1%}" if before else number(value)

    low, high = interval or (gain, gain)
    if Gain(gain, (low, high)).finding == "unclear":
        return f"unclear: a gain of {amount(low)} to {amount(high)}"
    if gain == 0:
        return "no change"
    words = f"{amount(abs(gain))} {'better' if gain > 0 else 'worse'}"
    least, most = sorted(map(abs, (low, high)))
    return words if low == high else f"{words}, from {amount(least)} to {amount(most)}"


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
