"""Takes a daemon's requests to propose and to rebase, and follows a branch by itself."""

from collections.abc import Sequence

import anyio

from actors.workbench import Workbenches
from loreleyd import views
from loreleyd.campaign import rebasing
from loreleyd.campaign.campaign import Campaign
from loreleyd.daemon.delivery import proposing
from loreleyd.daemon.delivery.tip import require_sound
from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.errors import CampaignError, WrongState
from loreleyd.domain.proposal import Proposal
from loreleyd.git.combining import merged_changes
from loreleyd.rules import dispatch
from loreleyd.rules.carrying import REST_PER_REBASE_SECOND
from loreleyd.rules.upstream import may_follow, tip_revision
from loreleyd.text.words import one_line


class Desk:
    def __init__(
        self, campaign: Campaign, workbenches: Workbenches, *, only_measures: bool
    ) -> None:
        self._campaign = campaign
        self._workbenches = workbenches
        self._only_measures = only_measures
        self._turn = anyio.Lock()

    async def propose(self, onto: str | None, without: Sequence[str]) -> Proposal:
        async with self._turn:
            await self._settled()
            return await proposing.propose(self._campaign, self._workbenches, onto, without)

    async def rebase(self, revision: str | None) -> views.Rebase:
        """Returns once the changes are carried over, or nothing more can be done about that."""
        store = self._campaign.store
        async with self._turn:
            state = await store.state()
            if state.epoch.baseline is None and state.epoch.number == 1:
                raise WrongState("the campaign has not begun; it starts from campaign.root")
            revision = revision or tip_revision(self._campaign.settings, state)
            await self._move_to(await self._workbenches.fetch(revision, state.root), state)
            await self._settled()
        return await store.unlocked(rebasing.report, state.root)

    async def follow(self, branch: str) -> None:
        """A tip that fails is not tried again, and a busy branch is not chased."""
        store, settings, refused = self._campaign.store, self._campaign.settings, None
        while True:
            began = anyio.current_time()
            try:
                async with self._turn:
                    state = await store.state()
                    tip = await self._workbenches.fetch(branch, state.root)
                    if tip != refused and may_follow(state):
                        refused = tip
                        await self._move_to(tip, state)
                        refused = None
                        await self._settled()
            except CampaignError as error:
                await store.write(rebasing.note_trouble, one_line(error, 500))
            rest = REST_PER_REBASE_SECOND * (anyio.current_time() - began)
            await anyio.sleep(max(settings.campaign.follow_seconds, rest))

    async def _move_to(self, tip: str, state: CampaignState) -> None:
        campaign = self._campaign
        if tip == (state.upstream.moving_to or state.root):
            if state.upstream.trouble:
                await campaign.store.write(rebasing.note_trouble, None)
            return
        async with self._workbenches.on(tip) as bench:
            await require_sound(campaign, bench)
        changes = await campaign.store.unlocked(rebasing.unmerged_changes)
        for change in changes:
            await campaign.restore(change.commit)
        merged = await merged_changes(campaign.repository, state.root, tip, changes)
        await campaign.store.write(rebasing.request, tip, merged)

    async def _settled(self) -> None:
        has_judge = self._campaign.settings.judge is not None

        def is_settled(state: CampaignState) -> bool:
            if state.upstream.moving_to:
                return False
            if state.epoch.baseline is None:
                return state.epoch.number == 1 or state.health.halt is not None
            now = dispatch.Situation(
                state=state, only_measures=self._only_measures, has_judge=has_judge
            )
            return not dispatch.may_carry(now) or state.health.idle is not None

        await self._campaign.store.wait_until(is_settled)
