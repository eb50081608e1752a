"""Turns comparisons into numbers that can be ranked: effects chained from the root's baseline."""

from msgspec.structs import replace

from loreleyd.domain.campaign import CampaignState, Epoch, Headline
from loreleyd.domain.candidate import Candidate, Gain
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.objectives import Objectives
from loreleyd.domain.value import Metrics
from loreleyd.rules.measuring.comparing import keeps_failing
from loreleyd.rules.measuring.effects import applied, gain_of


def as_read(candidate: Candidate, parent: Candidate | None, objectives: Objectives) -> Candidate:
    """For the root, and wherever no metric is noisy: the candidate's own readings are believed."""
    read, primary = candidate.metrics or {}, objectives.primary
    estimates = {each.name: read[each.name] for each in objectives.watched if each.name in read}
    before = (parent and parent.estimates) or {}
    gain = None
    if primary and primary.name in estimates and primary.name in before:
        exact = primary.gain(before[primary.name], estimates[primary.name])
        gain = Gain(exact, (exact, exact))
    return replace(candidate, estimates=estimates, scores=objectives.scores(estimates), gain=gain)


def chained(
    candidate: Candidate, comparison: Comparison, against: Candidate, epoch: Epoch
) -> Candidate:
    """A noisy metric that no round could read counts as unchanged."""
    objectives, base = epoch.objectives, against.estimates or {}
    candidate = as_read(candidate, against, objectives)
    estimates = dict(candidate.estimates or {})
    for name in epoch.noisy:
        if name in base:
            credit = comparison.credits.get(name)
            estimates[name] = applied(credit, base[name]) if credit else base[name]
    gain, primary = candidate.gain, objectives.primary
    if primary and primary.name in epoch.noisy:
        effect = comparison.effects.get(primary.name)
        gain = gain_of(effect, primary, base[primary.name]) if effect else None
    return replace(
        candidate,
        estimates=estimates,
        scores=objectives.scores(estimates),
        gain=gain if against.commit == candidate.parent else None,
        failure=failure_in(comparison),
    )


def failure_in(comparison: Comparison) -> str | None:
    if keeps_failing(comparison.rounds):
        return f"it keeps failing when measured again: {comparison.failure}"
    return None


def expected_headline(leader: Metrics, earlier: Metrics, earlier_headline: Metrics) -> Metrics:
    """The new leader's estimates, less the luck that was found in an earlier leader's."""
    return {
        name: value + earlier_headline.get(name, 0) - earlier.get(name, 0)
        for name, value in leader.items()
    }


def headline_of(comparison: Comparison, leader: Candidate, epoch: Epoch) -> Headline | None:
    """From a comparison of the leader with the root. None until that can give an interval."""
    primary, root = epoch.objectives.primary, epoch.root_metrics
    effect = comparison.effects.get(primary.name) if primary else None
    if primary is None or effect is None or primary.name not in root:
        return None
    measured = {
        name: applied(each, root[name])
        for name, each in comparison.effects.items()
        if name in epoch.noisy
    }
    return Headline(
        commit=leader.commit,
        estimates=(leader.estimates or {}) | measured,
        gain=gain_of(effect, primary, root[primary.name]),
    )


def of_leader(
    state: CampaignState, leader: Candidate
) -> tuple[Metrics, float | None, tuple[float, float] | None]:
    """Its estimates, and its gain over the root with an interval if there is one yet."""
    headline, primary = state.standing.headline, state.objectives.primary
    if headline and headline.commit == leader.commit:
        return headline.estimates, headline.gain.gain, headline.gain.interval
    estimates, root = leader.estimates or {}, state.epoch.root_metrics
    if primary is None or primary.name not in estimates or primary.name not in root:
        return estimates, None, None
    gain = primary.gain(root[primary.name], estimates[primary.name])
    return estimates, gain, None if primary.name in state.epoch.noisy else (gain, gain)
