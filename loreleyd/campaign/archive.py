"""Keeps the stored archive: loads it, applies the pure search, and writes back what changed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from loreleyd.campaign.entries import Entries
from loreleyd.rules.search.model import WINDOW, Archive, Entry, Member, Projection, Trial
from loreleyd.rules.search.policy import Search
from loreleyd.settings.search import SearchSettings
from loreleyd.store import archive as cells
from loreleyd.store import candidates, jobs, refs
from loreleyd.store.archive import Offered
from loreleyd.store.jobs import NewJob
from loreleyd.store.state import State
from loreleyd.store.transaction import Tx


class ArchiveKeeper:
    def __init__(self, settings: SearchSettings) -> None:
        self._settings = settings
        self._entries = Entries(settings)

    def search(self, state: State) -> Search:
        baseline = state.baseline.evaluation.metrics if state.baseline else {}
        scales = tuple(baseline.get(name, 1.0) for name in state.objectives)
        return Search(
            self._settings, max_jobs=state.limits.max_jobs, scales=scales, root=state.root
        )

    async def load(self, tx: Tx) -> Archive:
        rows, stored = await cells.members(tx), await cells.projection(tx)
        entries = await self._entries.of(tx, rows)
        return Archive(
            members=tuple(Member(entries[row.commit], row.cell) for row in rows),
            projection=msgspec.msgpack.decode(stored, type=Projection) if stored else None,
            leader=tx.state.leader,
            offered=tx.state.offered,
        )

    async def trials(self, tx: Tx) -> list[Trial]:
        return await self._entries.trials(tx, await cells.recent_jobs(tx, WINDOW))

    async def offer_pending(self, tx: Tx) -> None:
        """Offers each newly published or restored candidate a cell."""
        for offered in await cells.waiting(tx):
            if reason := await self._obstacle(tx, offered):
                await cells.unseat(tx, [offered.commit], "not_applicable", reason)
            elif offered.twin:
                reason = f"the same tree as {offered.twin[:12]}"
                await cells.unseat(tx, [offered.commit], "rejected", reason)
            else:
                await self._admit(tx, (await self._entries.of(tx, [offered]))[offered.commit])

    async def reseat(self, tx: Tx, commits: Sequence[str], leader: str) -> None:
        """Has commits whose scores were just replaced contest their cells again."""
        before = archive = await self.load(tx)
        entries = await self._entries.of(tx, await cells.scored(tx, commits))
        for commit in sorted(entries, key=lambda commit: commit != leader):
            archive = self.search(tx.state).admit(archive, entries[commit], leads=commit == leader)
        await self._save(tx, before, archive)

    async def rebuild(self, tx: Tx) -> None:
        """Makes the archive anew from the active candidates that have been offered a cell."""
        before = await self.load(tx)
        rows = await cells.considered(tx)
        entries = list((await self._entries.of(tx, rows)).values())
        if tx.state.objectives:
            archive = self.search(tx.state).rebuild(entries, before.leader)
        else:
            passes = [entry for entry in entries if entry.commit != tx.state.root] or entries
            archive = _alone(passes[0]) if passes else Archive()
        await self._save(tx, before, archive)

    async def _obstacle(self, tx: Tx, offered: Offered) -> str | None:
        if offered.scores is None:
            metrics = await candidates.metrics_of(tx, offered.commit)
            missing = [name for name in tx.state.objectives if name not in metrics]
            return f"it has no value for {', '.join(missing)}"
        if tx.state.objectives and not await self._entries.can_describe(tx, offered.commit):
            return "the evaluator did not give what search.descriptors asks for"
        return None

    async def _admit(self, tx: Tx, entry: Entry) -> None:
        state, before = tx.state, await self.load(tx)
        if not state.objectives:
            archive = _alone(entry) if before.leader in (None, state.root) else before
            return await self._save(tx, before, archive, offered=[entry.commit])

        leader = next((m.entry for m in before.members if m.entry.commit == before.leader), None)
        leads = leader is None or entry.scores > leader.scores
        if leads and leader and is_noisy(state):
            leads = False
            await jobs.add(tx, NewJob(kind="duel", base_commit=entry.commit))
        search = self.search(state)
        archive = search.admit(before, entry, leads=leads)
        if search.refit_due(archive):
            history = await self._entries.of(tx, await cells.considered(tx, WINDOW))
            archive = search.refit(archive, [*history.values(), entry])
        return await self._save(tx, before, archive, offered=[entry.commit])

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
        tx.state.offered, tx.state.leader = after.offered, after.leader
        if old != new:
            tx.emit("archive_changed", admitted=list(new.keys() - old.keys()), evicted=list(gone))
        if after.leader != before.leader:
            await _announce_best(tx, after.leader)


def is_noisy(state: State) -> bool:
    """Whether the primary objective varied between the runs of the baseline."""
    primary = next(iter(state.objectives), "")
    return bool(state.baseline and state.baseline.spread.get(primary))


async def _announce_best(tx: Tx, leader: str | None) -> None:
    branch = tx.state.branch("best")
    # The root is the user's own commit: it is news, and gets the branch, only after a best fell.
    if leader == tx.state.root and not await refs.wanted(tx, branch):
        return
    await refs.want(tx, branch, leader)
    metrics = await candidates.metrics_of(tx, leader) if leader else {}
    tx.emit("best_changed", commit=leader, metrics=metrics)


def _alone(entry: Entry) -> Archive:
    return Archive(members=(Member(replace(entry, island=0), 0),), leader=entry.commit)


def _seats(archive: Archive) -> dict[str, tuple[int, int]]:
    return {m.entry.commit: (m.entry.island, m.cell) for m in archive.members}
