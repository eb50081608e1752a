"""What needs an operator's attention, in words."""

from collections.abc import Iterator
from datetime import datetime

from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.result import Result
from loreleyd.text.words import duration, moment, number, short

SHORT_WAIT_SECONDS = 120  # up to which a wait is told as a duration, and not as a time of day


def doubt_about_gain(result: Result) -> str | None:
    """For a result whose gain over the root may be noise, or has been disproved."""
    if result.verdict in ("failed", "regressed"):
        what = "failed" if result.verdict == "failed" else "was worse than the root"
        return f"the best commit, {short(result.commit)}, {what} when verified; do not merge it"
    primary = next(iter(result.readings), None)
    if result.verdict == "improved" or primary is None or primary.gain is None:
        return None
    advice = "; `loreleyd verify` tells" if result.verdict == "unverified" else ""
    if primary.interval is None:
        return f"the gain in {primary.name} has yet to be measured beside the root{advice}"
    low, high = primary.interval
    if low > 0 or low == high:
        return None
    return (
        f"the gain in {primary.name} ({number(primary.gain)}) may be noise:"
        f" it lies between {number(low)} and {number(high)}{advice}"
    )


def provider_troubles(state: CampaignState, now: datetime) -> Iterator[str]:
    for name, provider in state.budget.providers.items():
        if provider.set_aside:
            yield f"{name} gets no jobs until `loreleyd resume`: {provider.set_aside}"
        if provider.set_aside or not provider.trouble:
            continue
        until, waiting = provider.backoff_until or now, ""
        seconds = (until - now).total_seconds()
        if seconds > SHORT_WAIT_SECONDS:
            waiting = f"; the next call is at {moment(until)}, in {duration(seconds)}"
        elif seconds > 0:
            waiting = f"; the next call is in {seconds:.0f} s"
        yield f"the provider is unavailable ({name}): {provider.trouble}{waiting}"
