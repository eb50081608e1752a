"""When a verification has measured enough, and what it concludes.

Each finalist has a comparison with the root, which keeps its rounds from one verification to the
next. Every look at the evidence is a chance to be fooled by noise. So the error that `confidence`
allows is shared out beforehand: among the finalists, among the looks of one verification, and
among all the verifications that may follow.
"""

import functools
import math
from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from msgspec.structs import replace

from loreleyd.domain.campaign import CampaignState, Headline
from loreleyd.domain.candidate import Candidate, Gain
from loreleyd.domain.comparison import Comparison, Effect
from loreleyd.domain.objectives import Objective, is_judged
from loreleyd.domain.value import Value
from loreleyd.domain.verification import Finalist, ObjectiveResult, Verification
from loreleyd.rules.eligibility import limit_passed
from loreleyd.rules.measuring.comparing import keeps_failing
from loreleyd.rules.measuring.determinism import has_many_digits
from loreleyd.rules.measuring.effects import applied, difference, effect_of, gain_of, noise_of
from loreleyd.rules.measuring.estimates import headline_of
from loreleyd.rules.measuring.faults import MOST_TRIES
from loreleyd.rules.measuring.student import t_quantile
from loreleyd.settings.evaluator import VerifySettings

LOOKS = (5, 10, 15, 22, 33, 50, 75, 100)  # the rounds after which it may stop
FEWEST_ROUNDS = 2
ROUNDS_TO_PASS = 10  # where the root fails, and passing is the gain

# Shares of the allowed error. The interval's lower end is the claim that people make.
UPPER_END = 0.25
LOWER_END_IF_ROUNDS_ARE_SET = 0.75
LOWER_END = 0.15
LOWER_END_OF_ALL_REPEATS = 0.25
# A finalist is given up once its gain is surely below this many standard deviations of one run.
TOO_SMALL_TO_FIND = 0.6


def obstacle(state: CampaignState) -> str | None:
    """Why there is nothing that a verification could tell."""
    baseline, primary = state.epoch.baseline, state.objectives.primary
    if baseline is None:
        return "there is no baseline to compare with yet; `loreleyd run` takes it"
    if not baseline.evaluation.passed:
        return None  # then passing is the gain
    if primary is None:
        return "the campaign has no objective and its root passes, so there is no gain to verify"
    if is_judged(primary.name):
        return (
            f"{primary.name} is the judge's, who never sees the root, so there is no gain to verify"
        )
    return None


def is_due(state: CampaignState, *, is_configured: bool) -> bool:
    """Whether a campaign that has nothing else to do verifies of its own accord."""
    has_news = state.counters.candidates > state.standing.verified_at
    return (is_configured or bool(state.epoch.noisy)) and has_news and not obstacle(state)


def blank(state: CampaignState, settings: VerifySettings, now: datetime) -> Verification:
    """The result of one that has measured nothing."""
    primary = state.objectives.primary
    return Verification(
        verdict="no_evidence",
        objective=primary.name if primary and not is_judged(primary.name) else None,
        confidence=settings.confidence,
        rounds=0,
        held_out=settings.configured,
        finished_at=now,
    )


class Evidence(Value, dict=True):  # for the cached property
    """One verification, as far as it has come. The leader's comparison is the first."""

    comparisons: Sequence[Comparison]
    state: CampaignState
    settings: VerifySettings

    @property
    def rounds(self) -> int:
        """In this verification."""
        return max(len(each.this_look) for each in self.comparisons)

    @property
    def in_the_running(self) -> list[Comparison]:
        return [each for each in self.comparisons if not self._failure(each)]

    @property
    def needs_whole_evaluations(self) -> bool:
        """Every commit must pass its tests on a fresh checkout before rounds leave them out."""
        return not all(
            any(one.ours is not None for one in each.this_look) and self._root_has_passed
            for each in self.in_the_running
        )

    @property
    def is_over(self) -> bool:
        running, settings = self.in_the_running, self.settings
        if not running or self._root_failure:
            return True
        if settings.rounds:
            return self.rounds >= settings.rounds
        if self.rounds < FEWEST_ROUNDS:
            return False
        seconds = sum(each.seconds for each in running[0].this_look)
        if seconds + seconds / self.rounds > settings.max_seconds:
            return True
        if self._passing_is_the_gain:
            return self.rounds >= ROUNDS_TO_PASS
        if self._primary is None or all(self._is_exact(each, self._primary) for each in running):
            return True
        return self.rounds >= LOOKS[-1] or (self.rounds in LOOKS and self._is_clear())

    def conclusion(self, blank: Verification) -> Verification:
        finalists = [Finalist(commit=c.commit, failure=self._failure(c)) for c in self.comparisons]
        result = replace(blank, rounds=self.rounds, finalists=tuple(finalists))
        if self._passing_is_the_gain:
            return self._by_passing(result)
        if why := self._root_failure:
            return replace(result, root_failure=why, note=f"the root could not be measured: {why}")
        if self._primary is None:
            return replace(result, note="the root passes too, and there is no objective to compare")
        return self._by_gain(result, self._primary)

    def headline_for(self, leader: Candidate) -> Headline | None:
        """These rounds are the best measure of the leader, if they ran the campaign's evaluator."""
        comparison, epoch = self.comparisons[0], self.state.epoch
        if (
            self.settings.differs_from_campaigns
            or not epoch.noisy
            or comparison.commit != leader.commit
        ):
            return None
        effects = {each.name: self._effect(comparison, each) for each in epoch.objectives.measured}
        measured = {name: effect for name, effect in effects.items() if effect}
        return headline_of(replace(comparison, effects=measured), leader, epoch)

    @property
    def _primary(self) -> Objective | None:
        primary = self.state.objectives.primary
        return None if primary is None or is_judged(primary.name) else primary

    @property
    def _root_has_passed(self) -> bool:
        return any(one.theirs is not None for each in self.comparisons for one in each.this_look)

    @property
    def _passing_is_the_gain(self) -> bool:
        baseline = self.state.epoch.baseline
        return bool(baseline and not baseline.evaluation.passed and not self._root_has_passed)

    @property
    def _root_failure(self) -> str | None:
        if self._root_has_passed or self._passing_is_the_gain or self.rounds < MOST_TRIES:
            return None
        return self.comparisons[0].failure_against

    def _failure(self, comparison: Comparison) -> str | None:
        """One failed run is bad luck."""
        if comparison.tip_failure:
            return comparison.tip_failure
        rounds = comparison.this_look
        failures = sum(each.ours is None for each in rounds)
        is_telling = failures == len(rounds) or self._passing_is_the_gain
        if (is_telling and failures >= MOST_TRIES) or keeps_failing(rounds):
            return comparison.failure
        return None

    def _is_exact(self, comparison: Comparison, metric: Objective) -> bool:
        """Whether the readings have never varied, and that is no accident of a coarse timer."""
        pairs = comparison.pairs(metric.name)
        if len(pairs) < 2 or any(
            difference(reading, first, False)
            for pair in pairs
            for reading, first in zip(pair, pairs[0], strict=True)
        ):
            return False
        was_exact = metric.name not in self.state.epoch.noisy
        return has_many_digits(pairs[0]) or (
            was_exact and len(pairs) >= (self.settings.rounds or LOOKS[0])
        )

    def _effect(self, comparison: Comparison, metric: Objective) -> Effect | None:
        return self._effects.get((comparison.commit, metric.name))

    @functools.cached_property
    def _effects(self) -> dict[tuple[str, str], Effect]:
        """By commit and metric, for those that have been read."""
        effects = {}
        for metric in self.state.objectives.measured:
            read = [
                (each, pairs) for each in self.comparisons if (pairs := each.pairs(metric.name))
            ]
            if not read:
                continue
            noise = noise_of(metric, [pairs for _, pairs in read])
            for each, pairs in read:
                effects[each.commit, metric.name] = (
                    Effect(difference(*pairs[0], False))
                    if self._is_exact(each, metric)
                    else effect_of(pairs, noise, borrow=False)
                )
        return effects

    def _gain(self, comparison: Comparison, metric: Objective) -> Gain | None:
        if (effect := self._effect(comparison, metric)) is None:
            return None
        error, repeat = 1 - self.settings.confidence, comparison.look
        if repeat > 1:  # the shares of the second, the third and so on add up to the whole
            lower = LOWER_END_OF_ALL_REPEATS / (repeat * (repeat - 1))
        else:
            lower = LOWER_END_IF_ROUNDS_ARE_SET if self.settings.rounds else LOWER_END
        error /= len(self.comparisons) * (1 if self.settings.rounds else len(LOOKS))
        upper = UPPER_END / repeat**2  # or repeating would come to say `regressed` by chance
        tails = (lower * error, upper * error)
        return gain_of(effect, metric, _root_mean(comparison, metric), tails)

    def _result(self, comparison: Comparison, metric: Objective) -> ObjectiveResult | None:
        effect, gain = self._effect(comparison, metric), self._gain(comparison, metric)
        if effect is None or gain is None:
            return None
        baseline = _root_mean(comparison, metric)
        return ObjectiveResult(
            name=metric.name,
            baseline=baseline,
            value=applied(effect, baseline),
            gain=gain.gain,
            interval=gain.interval,
        )

    def _results(self, comparison: Comparison) -> list[ObjectiveResult]:
        found = (self._result(comparison, metric) for metric in self.state.objectives.measured)
        return [result for result in found if result]

    def _limit_passed(self, comparison: Comparison) -> str | None:
        """Noise alone must not disqualify, so the metric must also be surely worse."""
        worse = [result for result in self._results(comparison) if result.interval[1] < 0]
        root, ours = {r.name: r.baseline for r in worse}, {r.name: r.value for r in worse}
        return limit_passed(self.state.objectives, root, ours)

    def _is_clear(self) -> bool:
        """The first finalist must have an answer. If that is no gain, so must another or all."""
        answers = [self._answer(each) for each in self.in_the_running]
        return answers[0] is not None and (any(answers) or None not in answers)

    def _answer(self, comparison: Comparison) -> bool | None:
        """Whether it is a gain; None while more rounds may tell."""
        primary = self._primary
        assert primary is not None
        effect, gain = self._effect(comparison, primary), self._gain(comparison, primary)
        if effect is None or gain is None:
            return None
        if gain.finding != "unclear" or self._limit_passed(comparison):
            return gain.finding == "better" and not self._limit_passed(comparison)
        one_run = effect.error * math.sqrt(len(comparison.pairs(primary.name)) / 2)
        at_most = primary.sign * effect.mean + t_quantile(0.02, effect.freedom) * effect.error
        return False if at_most < TOO_SMALL_TO_FIND * one_run else None

    def _by_passing(self, result: Verification) -> Verification:
        if not self.in_the_running:
            return replace(result, note="the root fails, and so does every finalist")
        winner = self.in_the_running[0]
        passes = sum(each.ours is not None for each in winner.this_look)
        share = "all" if passes == self.rounds else f"{passes} of"
        note = f"it passed {share} {self.rounds} rounds, and the root fails"
        return replace(result, verdict="improved", commit=winner.commit, note=note)

    def _by_gain(self, result: Verification, primary: Objective) -> Verification:
        finalists, gains = [], {}
        for each in self.comparisons:
            failure = self._failure(each) or self._limit_passed(each)
            if failure or (gain := self._gain(each, primary)) is None:
                finalists.append(Finalist(commit=each.commit, failure=failure or each.failure))
            else:
                gains[each.commit] = gain
                finalists.append(
                    Finalist(commit=each.commit, gain=gain.gain, interval=gain.interval)
                )
        result = replace(result, finalists=tuple(finalists))
        if not gains:
            return replace(result, note="every finalist failed when run again")
        commit = _winner(gains)
        winner = next(each for each in self.comparisons if each.commit == commit)
        gain, leader = gains[commit], self.state.leader
        note = None
        if gain.finding == "better" and leader in gains.keys() - {commit}:
            note = "the campaign's best did less well when run again"
        elif any(each.failure and each.commit == leader for each in finalists):
            note = "the campaign's best failed when run again"
        return replace(
            result,
            verdict="improved"
            if gain.finding == "better"
            else ("regressed" if gain.finding == "worse" else "no_evidence"),
            commit=commit,
            gain=gain.gain,
            interval=gain.interval,
            baseline=_root_mean(winner, primary),
            rounds=len(winner.rounds),
            objectives=tuple(self._results(winner)),
            note=note,
        )


def _winner(gains: dict[str, Gain]) -> str:
    """The first, which has the whole campaign's evidence behind it, unless it is clearly beaten."""

    def rank(commit: str) -> tuple[bool, bool]:
        return gains[commit].finding == "better", gains[commit].finding != "worse"

    first = next(iter(gains))
    top = max(gains, key=lambda commit: (rank(commit), gains[commit].gain))
    is_beaten = rank(top) > rank(first) or gains[top].gain > gains[first].interval[1]
    return top if is_beaten else first


def _root_mean(comparison: Comparison, metric: Objective) -> float:
    readings = [theirs for _, theirs in comparison.pairs(metric.name)]
    return readings[0] if len(set(readings)) == 1 else fmean(readings)
