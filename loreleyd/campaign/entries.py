"""Turns stored rows into the search's values, with a bounded cache of descriptors."""

from collections.abc import Collection, Sequence
from typing import Literal

import numpy as np

from loreleyd.domain.candidate import HAS_COMPETED, Candidate
from loreleyd.rules.search.descriptors import describe
from loreleyd.rules.search.model import WINDOW, Entry, Trial, Vector
from loreleyd.settings.search import SearchSettings
from loreleyd.store import archive, candidates
from loreleyd.store.archive import PastJob, Seat
from loreleyd.store.transaction import Tx

CACHED_VECTORS = 8 * WINDOW
_NOWHERE = np.zeros(1)


class Entries:
    def __init__(self, settings: SearchSettings) -> None:
        self._settings = settings
        self._cache: dict[str, Vector] = {}
        self._cached_for: str | None = None

    async def of(self, tx: Tx, rows: Sequence[Seat | Candidate]) -> dict[str, Entry]:
        vectors = await self._vectors(tx, {row.commit for row in rows})
        return {
            row.commit: self._entry(row.commit, row.island, row.scores or (), vectors)
            for row in rows
        }

    async def described(self, tx: Tx, commits: Collection[str]) -> Collection[str]:
        """Those that have a place on the grid."""
        return await self._vectors(tx, commits)

    async def trials(self, tx: Tx, jobs: Sequence[PastJob]) -> list[Trial]:
        commits = {commit for job in jobs for commit in (job.base_commit, job.result_commit)}
        vectors = await self._vectors(tx, [commit for commit in commits if commit])
        return [
            Trial(
                number=job.number,
                island=job.island,
                base=self._entry(job.base_commit, job.base_island, job.base_scores, vectors),
                from_leader=job.from_leader,
                state=_state(job),
                result=self._entry(job.result_commit, job.island, job.result_scores, vectors)
                if job.result_commit and job.result_scores and job.result_status in HAS_COMPETED
                else None,
                donor=job.donor_commit,
                conflict=job.conflict,
                withdrawn=job.withdrawn,
            )
            for job in jobs
        ]

    def _entry(
        self, commit: str, island: int, scores: tuple[float, ...], vectors: dict[str, Vector]
    ) -> Entry:
        return Entry(commit, island % self._settings.islands, scores, vectors.get(commit, _NOWHERE))

    async def _vectors(self, tx: Tx, commits: Collection[str]) -> dict[str, Vector]:
        if self._cached_for != tx.state.root:  # an embedding's vector is measured from the root
            self._cache, self._cached_for = {}, tx.state.root
        found = {commit: self._cache[commit] for commit in commits if commit in self._cache}
        if missing := [commit for commit in commits if commit not in found]:
            root = await candidates.embedding_of(tx, tx.state.root)
            for row in await archive.features(tx, missing):
                vector = describe(
                    self._settings,
                    aggregate=row.embedding,
                    root_aggregate=root,
                    metrics=row.metrics,
                    descriptors=row.descriptors,
                )
                if vector is not None:
                    found[row.commit] = vector
            # Only an embedding never changes; what an evaluator said can be measured again.
            if self._settings.uses_embedding:
                if len(self._cache) > CACHED_VECTORS:
                    self._cache.clear()
                self._cache.update(found)
        return found


def _state(job: PastJob) -> Literal["running", "passed", "failed"]:
    """A job's result is not known while its change is still being measured."""
    if job.status in ("queued", "running") or job.result_status == "not_considered":
        return "running"
    return "passed" if job.status == "succeeded" else "failed"
