"""Writes a proposal's commits, with messages that can go into the user's history as they are."""

import textwrap
from collections.abc import Mapping, Sequence

from loreleyd.campaign.proposing.bundles import Bundle, steps_of
from loreleyd.campaign.proposing.source import Authored
from loreleyd.daemon.delivery.tip_trials import TipTrials
from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.proposal import ProposedChange
from loreleyd.git.repository import Repository
from loreleyd.git.upstream import Committer
from loreleyd.text.commit_message import message, slug
from loreleyd.text.words import count, number, one_line, short
from loreleyd.views.wording import gain_in_words

TO_REPRODUCE = "To reproduce, run `loreleyd evaluate` on this commit and on its parent."
WRITTEN_BY = "Generated-by: a coding agent, run by loreleyd"


class ProposalCommits:
    def __init__(
        self,
        repository: Repository,
        committer: Committer,
        trials: TipTrials,
        state: CampaignState,
        bundles: Sequence[Bundle],
        authors: Mapping[str, Authored],
    ) -> None:
        """`authors` is by step."""
        self._repository = repository
        self._committer = committer
        self._trials = trials
        self._state = state
        self._bundles = bundles
        self._authors = authors
        self._stacks: dict[tuple[int, ...], str] = {}

    async def stack(self, numbers: tuple[int, ...]) -> str:
        """Those bundles on the tip, one commit each."""
        if not numbers:
            return await self._trials.commit_of([])
        if numbers not in self._stacks:
            built = await self._trials.commit_of(steps_of(self._bundles, numbers))
            self._stacks[numbers] = await self._committer.commit(
                await self._repository.tree_of(built),
                await self.stack(numbers[:-1]),
                await self._message(self._bundles[numbers[-1]]),
            )
        return self._stacks[numbers]

    async def change(self, number: int) -> ProposedChange:
        bundle = self._bundles[number]
        gain, needs = bundle.worth.gain, bundle.needs
        is_stacked = needs and self._bundles[needs[-1]].needs == needs[:-1]
        return ProposedChange(
            title=self._lead(bundle).title,
            jobs=tuple(self._authors[step].job for step in bundle.steps),
            branch=self._branch(bundle),
            commit=await self.stack((*needs, number)),
            gain=gain.gain if gain else None,
            interval=gain.interval if gain else None,
            base=bundle.worth.base,
            needs=tuple(self._branch(self._bundles[each]) for each in needs),
            builds_on=self._branch(self._bundles[needs[-1]]) if is_stacked else None,
            reasons=self._reasons(bundle),
            evidence=await self._evidence(bundle),
        )

    async def _message(self, bundle: Bundle) -> str:
        jobs = [self._authors[step].job for step in bundle.steps]
        words = self._lead(bundle).title, self._reasons(bundle), await self._evidence(bundle)
        return message(*words, jobs=jobs, more=[WRITTEN_BY])

    def _lead(self, bundle: Bundle) -> Authored:
        """The last is the one that made the others pay."""
        return self._authors[bundle.steps[-1]]

    def _branch(self, bundle: Bundle) -> str:
        lead = self._lead(bundle)
        return self._state.branch(f"change/{slug(lead.title, lead.job)}")

    def _reasons(self, bundle: Bundle) -> str:
        others = [self._authors[step] for step in bundle.steps[:-1]]
        told = (f"Together with: {each.title}\n{each.reasons}".strip() for each in others)
        return "\n\n".join(filter(None, [self._lead(bundle).reasons, *told]))

    async def _evidence(self, bundle: Bundle) -> str:
        worth, primary = bundle.worth, self._state.objectives.primary
        where = short(await self._trials.commit_of([]))
        where += f" with {count(len(bundle.needs), 'change')} that this needs" * bool(bundle.needs)
        if worth.gain is None or worth.base is None or primary is None:
            return textwrap.fill(f"The evaluator passes it on {where}.", 72)
        after = worth.base + primary.sign * worth.gain.gain
        found = gain_in_words(worth.gain.gain, worth.gain.interval, worth.base)
        how = f" in {count(worth.rounds, 'side-by-side round')}, with a 95% interval"
        text = (
            f"{one_line(primary.name, 100)}: {number(worth.base)} -> {number(after)} ({found})."
            f" Measured on {where}{how if worth.rounds else ''}."
        )
        return f"{textwrap.fill(text, 72)}\n{TO_REPRODUCE}"
