"""The profiles that this host has taken, so that each base is profiled once."""

import contextlib
import hashlib
import os
from collections import defaultdict
from collections.abc import Awaitable, Callable
from pathlib import Path

import anyio
import structlog

from loreleyd.domain.evaluation import Evaluation

log = structlog.get_logger()

FAILURES_TO_GIVE_UP = 3  # in a row; a profile that hangs holds up every evaluation
MOST_KEPT = 500


class ProfileCache:
    """A failure is remembered only until a restart, by when its cause may have been mended."""

    def __init__(self, folder: Path, recipe: object) -> None:
        """`recipe` is all that a profile depends on, apart from the commit."""
        self._folder = folder
        self._recipe = repr(recipe)
        self._taking: defaultdict[str, anyio.Lock] = defaultdict(anyio.Lock)
        self._unsaved: dict[str, str] = {}
        self._failures_in_a_row = 0

    async def get(self, commit: str, take: Callable[[], Awaitable[Evaluation]]) -> str:
        """Empty if there is none to be had."""
        file = self._folder / hashlib.sha256(f"{commit} {self._recipe}".encode()).hexdigest()
        async with self._taking[commit]:
            with contextlib.suppress(OSError, UnicodeError):
                return file.read_text(encoding="utf-8")
            if commit in self._unsaved or self._failures_in_a_row >= FAILURES_TO_GIVE_UP:
                return self._unsaved.get(commit, "")
            taken = await take()
            if not taken.passed:
                self._note_failure(commit, taken.summary)
                return ""
            self._failures_in_a_row = 0
            try:
                self._save(file, taken.details)
            except OSError:
                self._unsaved[commit] = taken.details
            return taken.details

    def _note_failure(self, commit: str, why: str) -> None:
        self._unsaved[commit] = ""
        self._failures_in_a_row += 1
        log.warning("evaluator.profile failed, so jobs go without it", base=commit[:12], why=why)
        if self._failures_in_a_row == FAILURES_TO_GIVE_UP:
            log.warning("evaluator.profile keeps failing, and is not run again until a restart")

    def _save(self, file: Path, text: str) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for old in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-MOST_KEPT]:
            old.unlink()
        unfinished = file.with_suffix(".new")
        unfinished.write_text(text, encoding="utf-8")
        unfinished.replace(file)
