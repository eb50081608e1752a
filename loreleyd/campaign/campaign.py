"""One host's handle on a campaign: its settings, its store and its private repository."""

from dataclasses import dataclass
from functools import cached_property

import anyio

from loreleyd.campaign.archive import ArchiveKeeper
from loreleyd.campaign.memory import Memory
from loreleyd.git.embedding import Embedder
from loreleyd.git.repository import Repository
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
        """From the parent's embedding and the diff; only the root is read whole."""
        if parent and (known := await self.store.unlocked(candidates.embedding_of, parent)):
            return await self._embedder.step(known, parent, commit)
        return await self._embedder.whole(commit)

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
