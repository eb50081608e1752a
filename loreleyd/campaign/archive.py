"""Keeps the stored archive: loads it, applies the pure search, and writes back what changed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from loreleyd.campaign import headline, standing
from loreleyd.campaign.entries import Entries
from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.candidate import Candidate
from loreleyd.rules.eligibility import obstacle
from loreleyd.rules.search.model import WINDOW, Archive, Entry, Member, Projection, Trial
from loreleyd.rules.search.policy import Search
from loreleyd.settings.search import SearchSettings
from loreleyd.store import archive as cells
from loreleyd.store import candidates
from loreleyd.store.transaction import Tx


class ArchiveKeeper:
    def __init__(self, settings: SearchSettings) -> None:
        self._settings = settings
        self._entries = Entries(settings)

    def search(self, state: CampaignState) -> Search:
        scales = tuple(
            state.epoch.root_metrics.get(each.name, 1.0) for each in state.objectives.all
        )
        max_jobs = state.budget.limits.max_jobs
        return Search(self._settings, max_jobs=max_jobs, scales=scales, root=state.root)

    async def load(self, tx: Tx) -> Archive:
        rows, stored = await cells.members(tx), await cells.projection(tx)
        entries = await self._entries.of(tx, rows)
        return Archive(
            members=tuple(Member(entries[row.commit], row.cell) for row in rows),
            projection=msgspec.msgpack.decode(stored, type=Projection) if stored else None,
            leader=tx.state.leader,
            offered=tx.state.standing.offered,
        )

    async def trials(self, tx: Tx) -> list[Trial]:
        return await self._entries.trials(tx, await cells.recent_jobs(tx, WINDOW))

    async def offer(self, tx: Tx, candidate: Candidate, twins: Iterable[Candidate] = ()) -> None:
        """Offers a cell to one that has none, unless it is still being measured."""
        if not candidate.is_active or not await self._eligible(tx, [candidate]):
            return
        if twin := next((each for each in twins if each.archive_status == "member"), None):
            reason = f"the same tree as {twin.commit[:12]}"
            await cells.unseat(tx, [candidate.commit], "rejected", reason)
            return
        state, before = tx.state, await self.load(tx)
        entry = (await self._entries.of(tx, [candidate]))[candidate.commit]
        if not state.objectives:
            archive = _alone(entry) if before.leader in (None, state.root) else before
        else:
            search = self.search(state)
            archive = search.admit(before, entry)
            if search.refit_due(archive):
                history = await self._entries.of(tx, await cells.competitors(tx, WINDOW))
                archive = search.refit(archive, [*history.values(), entry])
        await self._save(tx, before, archive, offered=[entry.commit])

    async def rebuild(self, tx: Tx, *, favourite: str | None = None) -> None:
        """Makes the archive anew, after scores have changed or candidates have come or gone.

        The `favourite`, or else the leader, leads in a tie.
        """
        lineage = await candidates.lineage(tx)
        measured = [each for each in lineage if each.is_active and each.metrics is not None]
        eligible = await self._eligible(tx, measured)
        before = await self.load(tx)
        entries = list((await self._entries.of(tx, eligible)).values())
        if tx.state.objectives:
            archive = self.search(tx.state).rebuild(entries, favourite or before.leader)
        else:
            passes = [entry for entry in entries if entry.commit != tx.state.root] or entries
            archive = _alone(passes[0]) if passes else Archive()
        newcomers = [each.commit for each in eligible if not each.competes]
        await self._save(tx, before, archive, offered=newcomers)

    async def _eligible(self, tx: Tx, active: Sequence[Candidate]) -> list[Candidate]:
        """Those that can be placed now. The ledger is told why any other never will be."""
        described = await self._entries.described(tx, [each.commit for each in active])
        eligible = []
        for each in active:
            reason = obstacle(each, tx.state.epoch)
            if not reason and tx.state.objectives and each.commit not in described:
                reason = "the evaluator did not give what search.descriptors asks for"
            if reason and reason != each.archive_reason:
                await cells.unseat(tx, [each.commit], "not_applicable", reason)
            elif not reason and each.scores is not None:
                eligible.append(each)
        return eligible

    async def _save(
        self, tx: Tx, before: Archive, after: Archive, offered: Iterable[str] = ()
    ) -> None:
        old, new = _seats(before), _seats(after)
        if gone := old.keys() - new.keys():
            await cells.unseat(tx, gone, "superseded", "it lost its cell")
        if refused := set(offered) - new.keys():
            await cells.unseat(tx, refused, "rejected", "its cell holds one as good")
        if moved := {commit: seat for commit, seat in new.items() if old.get(commit) != seat}:
            await cells.seat(tx, moved)
        if after.projection != before.projection:
            stored = msgspec.msgpack.encode(after.projection) if after.projection else None
            await cells.save_projection(tx, stored)
        if old != new:
            tx.emit("archive_changed", admitted=list(new.keys() - old.keys()), evicted=list(gone))
        await standing.set_leader(tx, after.leader, after.offered)
        if after.leader != before.leader:
            await headline.follow_leader(tx)


def _alone(entry: Entry) -> Archive:
    return Archive(members=(Member(replace(entry, island=0), 0),), leader=entry.commit)


def _seats(archive: Archive) -> dict[str, tuple[int, int]]:
    return {m.entry.commit: (m.entry.island, m.cell) for m in archive.members}
