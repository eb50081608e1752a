"""Embeds the trees of a repository: each from its diff with one that is embedded already."""

from collections import OrderedDict
from collections.abc import Iterable

import anyio.to_thread

from loreleyd.git.repository import SUBMODULE_MODE, FileChange, Repository
from loreleyd.rules.search.descriptors import (
    BLOB_LIMIT,
    Counts,
    embed_blob,
    embed_file,
    pack,
    unpack,
)

CACHED_BLOBS = 2048  # about 1 KiB each
BATCH = 256  # files between two chances to be cancelled


class Embedder:
    """Aggregates are sums of integers, so every route to a tree gives exactly the same."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._cache: OrderedDict[str, Counts] = OrderedDict()
        self._one_thread = anyio.CapacityLimiter(1)  # guards the cache

    async def step(self, parent_aggregate: bytes, parent: str, commit: str) -> bytes:
        total, changes = unpack(parent_aggregate), await self._repository.changes(parent, commit)
        for start in range(0, len(changes), BATCH):
            batch = changes[start : start + BATCH]
            total = await anyio.to_thread.run_sync(
                self._add, total, batch, limiter=self._one_thread
            )
        return pack(total)

    def _add(self, total: Counts, changes: list[FileChange]) -> Counts:
        sides = [
            (sign, change.path, mode, blob)
            for change in changes
            for sign, mode, blob in (
                (-1, change.old_mode, change.old_blob),
                (+1, change.new_mode, change.new_blob),
            )
            if blob is not None
        ]
        blobs = self._embed(blob for _, _, mode, blob in sides if mode != SUBMODULE_MODE)
        for sign, path, mode, blob in sides:
            # A submodule's id names a commit of another repository: there is nothing to read.
            counts = embed_blob(blob, b"") if mode == SUBMODULE_MODE else blobs[blob]
            total = total + sign * embed_file(path, counts)
        return total

    def _embed(self, ids: Iterable[str]) -> dict[str, Counts]:
        wanted = dict.fromkeys(ids)
        blobs = {blob: self._cache.pop(blob) for blob in wanted if blob in self._cache}
        if missing := [blob for blob in wanted if blob not in blobs]:
            contents = self._repository.read_blobs(missing, BLOB_LIMIT)
            for blob, content in zip(missing, contents, strict=True):
                blobs[blob] = embed_blob(blob, content)
        self._cache.update(blobs)
        while len(self._cache) > CACHED_BLOBS:
            self._cache.popitem(last=False)
        return blobs
