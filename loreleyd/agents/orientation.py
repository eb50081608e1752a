"""What a prompt says of the root: its guides for agents, and what is always protected."""

import codecs
import os
import re
from collections.abc import Sequence

import anyio.to_thread
from msgspec.structs import replace

from loreleyd.domain.brief import Brief, Guide
from loreleyd.git.repository import Repository
from loreleyd.git.scope import CI_CONFIGURATION, find_violations
from loreleyd.settings.scope import ScopeSettings
from loreleyd.text.sanitize import sanitize

GUIDE_NAMES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
GUIDES_BYTES = 16 * 1024  # for all of them


class Orientation:
    """`fixed` are the paths that the campaign and its evaluator depend on.

    Guides are read from the root, so that no candidate can instruct the agents that come after it.
    """

    def __init__(
        self, repository: Repository, root: str, scope: ScopeSettings, fixed: Sequence[str]
    ) -> None:
        self._repository = repository
        self._root = root
        self._scope = scope
        self._fixed = fixed
        self._known: dict[str, tuple[tuple[Guide, ...], tuple[str, ...]]] = {}

    async def added_to(self, brief: Brief) -> Brief:
        root = brief.root or self._root
        if root not in self._known:
            self._known = {root: (await self._guides(root), await self._protected(root))}
        guides, protected = self._known[root]
        return replace(brief, guides=guides, always_protected=protected)

    async def _guides(self, root: str) -> tuple[Guide, ...]:
        names: dict[str, str] = {}  # by blob, since one is often a link to another, or a copy
        for name in await self._repository.tracked(root, GUIDE_NAMES):
            found = await self._repository.git.text(
                "cat-file", "--batch-check", "--follow-symlinks", stdin=f"{root}:{name}".encode()
            )
            if blob := re.match(r"(\w+) blob ", found):
                names.setdefault(blob[1], name)
        return await anyio.to_thread.run_sync(self._read, names) if names else ()

    def _read(self, names: dict[str, str]) -> tuple[Guide, ...]:
        share, guides = GUIDES_BYTES // len(names), []
        contents = self._repository.read_blobs(names, 4 * share)
        for name, content in zip(names.values(), contents, strict=True):
            is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            text = content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
            whole = sanitize(text, limit=16 * share).strip().encode()
            shown = whole[:share].decode(errors="ignore")
            if shown:
                is_cut = len(whole) > share or len(content) == 4 * share
                guides.append(Guide(name=name, text=shown, is_cut=is_cut))
        return tuple(guides)

    async def _protected(self, root: str) -> tuple[str, ...]:
        """Those that the root has, since a list of all that could be would only distract."""
        files = {change.path: change for change in await self._repository.changes(None, root)}
        paths = [path for path in map(os.path.normpath, self._fixed) if path in files]
        for place in CI_CONFIGURATION:
            inside = [files[path] for path in files if f"{path}/".startswith(f"{place}/")]
            if inside and all(find_violations(self._scope, (), [one], {}, {}) for one in inside):
                paths.append(place if place in files else f"{place}/")
        return tuple(dict.fromkeys(paths))
