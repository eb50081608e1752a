"""What needs an operator's attention, in words."""

from collections.abc import Iterator
from datetime import datetime

from loreleyd.domain.campaign import CampaignState
from loreleyd.text.words import duration, moment, number

SHORT_WAIT_SECONDS = 120  # up to which a wait is told as a duration, and not as a time of day


def doubt_about_gain(
    state: CampaignState, gain: float | None, interval: tuple[float, float] | None
) -> str | None:
    """For a leader whose gain over the root may be noise, and has not been verified."""
    primary, checked = state.objectives.primary, state.standing.verification
    if primary is None or gain is None or state.leader == state.root:
        return None
    if checked and checked.verdict == "improved" and checked.commit == state.leader:
        return None
    was_tried = checked and any(each.commit == state.leader for each in checked.finalists)
    advice = "" if was_tried else "; `loreleyd verify` tells"
    if interval is None:
        return f"the gain in {primary.name} has yet to be measured beside the root{advice}"
    low, high = interval
    if low > 0 or low == high:
        return None
    return (
        f"the gain in {primary.name} ({number(gain)}) may be noise:"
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
