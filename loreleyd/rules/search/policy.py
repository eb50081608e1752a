"""The search as the Scheduler calls it: pure functions of the archive and the recent jobs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from random import Random

from loreleyd.rules.search.adaptive import most_promising, stalled
from loreleyd.rules.search.archive import settle
from loreleyd.rules.search.inspirations import inspire
from loreleyd.rules.search.merges import MERGES_PER_JOB, next_donor
from loreleyd.rules.search.model import (
    WINDOW,
    Archive,
    Choice,
    Entry,
    Member,
    Merge,
    Ranking,
    Trial,
)
from loreleyd.rules.search.projection import fit, grid_side, locate
from loreleyd.settings.search import SearchSettings

__all__ = ["WINDOW", "Search"]

REFIT_EVERY = 8  # offers


class Search:
    """`trials` are always the last WINDOW jobs, oldest first, without the quarantined ones.

    `scales` holds each objective's unit: the size of its baseline, or 1. `root` is the campaign's
    root commit, which may have left the archive.
    """

    def __init__(
        self,
        settings: SearchSettings,
        *,
        max_jobs: int,
        scales: tuple[float, ...],
        root: str,
    ) -> None:
        self._settings = settings
        self._root = root
        self._rank = Ranking(tuple(abs(scale) or 1.0 for scale in scales))
        self._side = settings.grid or grid_side(max_jobs, settings.islands)
        self._max_merges = math.ceil(MERGES_PER_JOB * max_jobs)
        self._mixed_units = not settings.uses_embedding

    def admit(self, archive: Archive, entry: Entry) -> Archive:
        """Offers an entry its cell, and the lead if it beats the leader."""
        others = [member for member in archive.members if member.entry.commit != entry.commit]
        if archive.projection is None:
            taken = {member.cell for member in others}
            cell = next(cell for cell in count() if cell not in taken)
        else:
            [cell] = locate(archive.projection, [entry.vector])
        leading = [member.entry for member in others if member.entry.commit == archive.leader]
        leader = max([*leading, entry], key=lambda each: each.scores).commit
        return replace(
            archive,
            members=settle([*others, Member(entry, cell)], leader, self._rank),
            leader=leader,
            offered=archive.offered + (len(others) == len(archive.members)),
        )

    def refit_due(self, archive: Archive) -> bool:
        fitted = archive.projection
        if fitted is None:
            return archive.offered >= REFIT_EVERY
        return archive.offered - fitted.fitted_at >= REFIT_EVERY or fitted.side != self._side

    def refit(self, archive: Archive, history: Sequence[Entry]) -> Archive:
        """Fits the grid to recent passing entries, and has the members contest its cells."""
        return self._regrid(archive, [member.entry for member in archive.members], history)

    def rebuild(self, entries: Sequence[Entry], leader: str | None) -> Archive:
        """An archive from scratch. Entries come oldest first; `leader` keeps the lead in a tie."""
        islands = self._settings.islands
        unique = {e.commit: replace(e, island=e.island % islands) for e in entries}
        entries = list(unique.values())
        if not entries:
            return Archive()
        leader = max(entries, key=lambda entry: (entry.scores, entry.commit == leader)).commit
        archive = Archive(leader=leader, offered=len(entries))
        if self.refit_due(archive):
            return self._regrid(archive, entries, entries)
        return replace(archive, members=tuple(map(Member, entries, count())))

    def choose(
        self, archive: Archive, trials: Sequence[Trial], *, number: int, jobs_left: int
    ) -> Choice:
        """The base and inspirations of agent job `number`. The archive must not be empty."""
        random = Random(f"{self._settings.seed}:{number}")
        island = number % self._settings.islands
        head = self._head(archive)
        match self._settings.policy:
            case "root":
                return Choice(self._root, island, (), from_leader=self._root == head.commit)
            case "champion":
                base = head
            case "map-elites":
                base = _from_uniform_cell(archive, island, random) or head
            case "adaptive":
                head, base = self._adapt(archive, trials, island, jobs_left)
        entries = [member.entry for member in archive.members if member.entry.commit != self._root]
        inspirations = inspire(base, island, entries, trials, self._rank, random)
        return Choice(base.commit, island, inspirations, from_leader=base.commit == head.commit)

    def next_merge(
        self, archive: Archive, trials: Sequence[Trial], *, merges_done: int
    ) -> Merge | None:
        """The merge to run before the next agent job, if one is worth its evaluation."""
        enabled = self._settings.policy == "adaptive" and self._settings.merge
        if not enabled or not archive.members or merges_done >= self._max_merges:
            return None
        head = self._head(archive)
        donor = next_donor(head, trials, self._rank)
        return None if donor is None else Merge(head.commit, donor, head.island)

    def _regrid(
        self, archive: Archive, entries: Sequence[Entry], history: Sequence[Entry]
    ) -> Archive:
        if not entries:
            return archive
        projection = fit(
            [entry.vector for entry in history[-WINDOW:] or entries],
            side=self._side,
            offered=archive.offered,
            mixed_units=self._mixed_units,
        )
        cells = locate(projection, [entry.vector for entry in entries])
        members = settle(map(Member, entries, cells), archive.leader, self._rank)
        return replace(archive, members=members, projection=projection)

    def _head(self, archive: Archive) -> Entry:
        """The member to press on: the leader, or with several objectives the best on all."""
        entries = [member.entry for member in archive.members]
        if len(self._rank.scales) > 1:
            return max(entries, key=lambda e: (self._rank.score(e), e.commit == archive.leader))
        return max(entries, key=lambda e: (e.commit == archive.leader, e.scores))

    def _adapt(
        self, archive: Archive, trials: Sequence[Trial], island: int, jobs_left: int
    ) -> tuple[Entry, Entry]:
        """The island's leader, and the base: that leader unless it has stalled."""
        score = self._rank.score
        jobs = [trial for trial in trials if trial.donor is None]
        own_jobs = [job for job in jobs if job.island == island]
        entries = [member.entry for member in archive.members if member.entry.island == island]
        head = self._head(archive)
        if head.island != island:
            # An island follows its own best once that has beaten where the island started from.
            best = max(entries, key=score, default=head)
            if own_jobs and score(best) > score(own_jobs[0].base):
                head = best
            else:
                entries.append(head)
        if not stalled(own_jobs, self._rank):
            return head, head
        return head, most_promising(
            entries, jobs, self._rank, jobs_left=jobs_left, mixed_units=self._mixed_units
        )


def _from_uniform_cell(archive: Archive, island: int, random: Random) -> Entry | None:
    # Sorted, so that the draw does not depend on the order in which members were loaded.
    members = sorted(
        (member for member in archive.members if member.entry.island == island),
        key=lambda member: member.entry.commit,
    )
    if not members:
        return None
    cell = random.choice(sorted({member.cell for member in members}))
    return random.choice([member.entry for member in members if member.cell == cell])
