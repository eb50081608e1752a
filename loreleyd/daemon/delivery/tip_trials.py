"""Puts sets of changes on the tip with git, and tests and measures them there."""

import random
from datetime import UTC, datetime

from msgspec.structs import replace

from actors.workbench import Workbench
from loreleyd.campaign.proposing.trials import Steps
from loreleyd.domain.campaign import Baseline, CampaignState, Standing
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.errors import WrongState
from loreleyd.domain.objectives import is_judged
from loreleyd.domain.verification import Verification
from loreleyd.git.combining import Conflict, with_step
from loreleyd.rules.measuring import faults, verifying
from loreleyd.rules.measuring.comparing import RECENT_COMPARISONS, with_round
from loreleyd.rules.measuring.worth import UNMEASURABLE, Worth, is_spent, worth_of
from loreleyd.settings.evaluator import VerifySettings
from loreleyd.text.words import one_line, some_of


class TipTrials:
    def __init__(self, bench: Workbench, state: CampaignState) -> None:
        self._bench = bench
        self._state = state
        self._repository = bench.components.repository
        self._settings = bench.components.settings
        self._built: dict[tuple[str, str], str | Conflict] = {}  # by base and step
        self._by_tree: dict[str, str] = {}  # so that a tree's checkout and build are used again
        self._recent: list[Comparison] = []

    async def commit_of(self, steps: Steps) -> str:
        built = await self._build(steps)
        assert isinstance(built, str)
        return built

    async def conflict(self, steps: Steps) -> str | None:
        built = await self._build(steps)
        if not isinstance(built, Conflict):
            return None
        return (
            f"it conflicts with the tip, or needs a change that is left out: {some_of(built.files)}"
        )

    async def failure(self, steps: Steps) -> str | None:
        if conflict := await self.conflict(steps):
            return conflict
        evaluation = await self._bench.evaluate(await self.commit_of(steps))
        if faults.is_fault(evaluation):  # which says nothing of the changes, so none is dropped
            raise WrongState(
                f"nothing is proposed, since the evaluator failed: {evaluation.summary}"
            )
        return None if evaluation.passed else f"it fails on the tip: {one_line(evaluation.summary)}"

    async def overwriting(self, earlier: Steps, step: str) -> str | None:
        base = await self.commit_of(earlier)
        tree = await with_step(self._repository, base, step, overwriting=True)
        if isinstance(tree, Conflict):
            return None
        return await self._repository.commit(tree, base, "Redone")

    async def worth(self, steps: Steps, without: Steps, most_rounds: int) -> Worth:
        epoch, commits = (
            self._state.epoch,
            [await self.commit_of(each) for each in (steps, without)],
        )
        ours, theirs = [await self._bench.evaluate(commit) for commit in commits]
        if commits[0] == commits[1]:
            return Worth(0.0)
        if not theirs.passed or any(map(is_judged, epoch.objectives.directions)):
            return UNMEASURABLE
        comparison = Comparison(commit=commits[0], against=commits[1])
        readings, max_seconds = (
            (ours.metrics, theirs.metrics),
            self._settings.search.measure_seconds,
        )
        while True:
            worth = worth_of(comparison, readings, epoch.objectives.all, epoch.noisy, self._recent)
            if worth.is_clear or is_spent(comparison, most_rounds, max_seconds):
                self._recent = [*self._recent, comparison][-RECENT_COMPARISONS:]
                return worth
            comparison = await self._with_round(comparison)

    async def verification(self, commit: str) -> Verification | None:
        """Against the tip. None if the campaign has no gain to verify."""
        tip, verify = self._bench.tip, self._settings.verify or VerifySettings()
        baseline = Baseline(evaluation=await self._bench.evaluate(tip))
        epoch = replace(self._state.epoch, root=tip, baseline=baseline)
        state = replace(self._state, epoch=epoch, standing=Standing(leader=commit))
        if verifying.obstacle(state):
            return None
        comparison = Comparison(commit=commit, against=tip, reason="verify")
        while not (evidence := verifying.Evidence([comparison], state, verify)).is_over:
            comparison = await self._with_round(comparison, whole=evidence.needs_whole_evaluations)
        return evidence.conclusion(verifying.blank(state, verify, datetime.now(UTC)))

    async def _with_round(self, comparison: Comparison, *, whole: bool = False) -> Comparison:
        order = random.sample([comparison.commit, comparison.against], 2)
        if comparison.reason == "verify":
            runs = await self._bench.verify(order, whole=whole)
        else:
            runs = await self._bench.round(order)
        ours, theirs = runs if order[0] == comparison.commit else runs[::-1]
        seconds = ours.seconds + theirs.seconds
        return with_round(comparison, ours, theirs, self._state.objectives, seconds)

    async def _build(self, steps: Steps) -> str | Conflict:
        built: str | Conflict = self._bench.tip
        for step in steps:
            if isinstance(built, Conflict):
                break
            if (built, step) not in self._built:
                self._built[built, step] = await self._add(built, step)
            built = self._built[built, step]
        return built

    async def _add(self, base: str, step: str) -> str | Conflict:
        tip, tree = self._bench.tip, await with_step(self._repository, base, step)
        if isinstance(tree, Conflict):
            return tree
        if tree == await self._repository.tree_of(tip):
            return tip
        if tree not in self._by_tree:
            self._by_tree[tree] = await self._repository.commit(tree, tip, "Trial")
        return self._by_tree[tree]
