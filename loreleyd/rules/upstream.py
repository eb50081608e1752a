"""Which revision stands for the user's branch as it is today, and what to say when it has moved."""

from collections.abc import Iterator

from loreleyd.domain.campaign import CampaignState
from loreleyd.settings.root import Settings
from loreleyd.text.words import count, short


def tip_revision(settings: Settings, state: CampaignState) -> str:
    """A campaign that started from a tag or a hash has no tip but its root."""
    return settings.campaign.follow or state.upstream.branch or state.root


def may_follow(state: CampaignState) -> bool:
    """A rebase lifts a halt, which must not happen unasked once there is a baseline to spend on."""
    if state.epoch.baseline is None:
        return state.epoch.number > 1
    return not (state.health.paused or state.health.halt)


def upstream_warnings(state: CampaignState) -> Iterator[str]:
    upstream, carrying = state.upstream, state.carrying
    if upstream.trouble:
        yield f"the campaign stays on {short(state.root)}: {upstream.trouble}"
    if upstream.moving_to:
        yield f"the root moves to {short(upstream.moving_to)} once the running jobs have ended"
    if carrying.waiting:
        yield f"git has yet to carry {count(len(carrying.waiting), 'change')} over to the best"
    if carrying.to_redo:
        waiting = count(len(carrying.to_redo), "change")
        yield f"the next agent jobs will redo {waiting} that git could not carry over"
