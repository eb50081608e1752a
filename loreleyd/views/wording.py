"""Parts of the status in words, for the terminal and the report alike."""

from loreleyd import views
from loreleyd.text.words import count, duration, money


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
