"""How far the root is behind the user's branch. Git is not asked for every status."""

import math
from collections.abc import Awaitable, Callable
from typing import Any

import anyio

from loreleyd import views
from loreleyd.git.upstream import commits_ahead
from loreleyd.rules.upstream import tip_revision
from loreleyd.settings.root import Settings
from loreleyd.store.transaction import Tx

FRESH_SECONDS = 2


class Lag:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._found: views.Behind | None = None
        self._root, self._at = "", -math.inf

    async def look(self, read: Callable[[Any], Awaitable[Any]]) -> views.Behind | None:
        root, branch = await read(self._ends)
        if root != self._root or anyio.current_time() > self._at + FRESH_SECONDS:
            self._root, self._at = root, anyio.current_time()
            repo = self._settings.campaign.repo
            commits = await commits_ahead(repo, root, branch) if branch != root else None
            self._found = None if commits is None else views.Behind(branch, commits)
        return self._found

    async def _ends(self, tx: Tx) -> tuple[str, str]:
        return tx.state.root, tip_revision(self._settings, tx.state)
