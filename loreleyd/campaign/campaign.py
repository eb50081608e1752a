"""One host's handle on a campaign: its settings, its store and its private repository."""

import contextlib
from dataclasses import dataclass
from functools import cached_property

import anyio

from loreleyd.campaign.archive import ArchiveKeeper
from loreleyd.campaign.memory import Memory
from loreleyd.domain.errors import CampaignError
from loreleyd.git.embedding import Embedder
from loreleyd.git.repository import Repository
from loreleyd.rules.search.descriptors import EMPTY_AGGREGATE
from loreleyd.settings.root import Settings
from loreleyd.store import candidates
from loreleyd.store.database import Store


@dataclass
class Campaign:
    settings: Settings
    store: Store
    repository: Repository

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(self.repository)

    @cached_property
    def pushing(self) -> anyio.Lock:
        return anyio.Lock()

    @cached_property
    def archive(self) -> ArchiveKeeper:
        return ArchiveKeeper(self.settings.search)

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.settings.search)

    async def embed(self, commit: str, parent: str | None) -> bytes:
        """From the diff with the parent, or else with another commit whose embedding is known.

        Only differences between embeddings are used. So the first root's is taken to be zero, and
        no tree is ever read whole.
        """
        if parent and (known := await self.store.unlocked(candidates.embedding_of, parent)):
            return await self._embedder.step(known, parent, commit)
        if other := await self.store.unlocked(candidates.embedded_near, commit):
            with contextlib.suppress(CampaignError):  # a new host cannot fetch a rewritten root
                await self.restore(other.commit)
                return await self._embedder.step(other.embedding, other.commit, commit)
        return EMPTY_AGGREGATE

    async def restore(self, commit: str) -> None:
        """Makes a commit of the ledger present on this host, whichever host made it."""
        packs = []
        oldest = commit
        while not await self.repository.has(oldest):
            step = await self.store.unlocked(candidates.pack_of, oldest)
            if step is None:
                await self.repository.fetch_root(self.settings.campaign.repo, oldest)
                break
            packs.append(step.pack)
            oldest = step.parent
        for pack in reversed(packs):
            await self.repository.unpack(pack)
        if packs:
            await self.repository.keep(commit)
