"""Gives each of a job's calls the brief as it stands then, and the campaign's memory as a file."""

import contextlib
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

import anyio.to_thread
from msgspec.structs import replace

from actors import messages as m
from actors.runtime import Mailbox
from loreleyd.agents.memory import whole_memory
from loreleyd.agents.orientation import Orientation
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.brief import Brief


class Briefing:
    def __init__(self, orientation: Orientation, scratch: Path) -> None:
        self._orientation = orientation
        self._scratch = scratch

    @contextlib.asynccontextmanager
    async def for_call(self, job: Assignment, scheduler: Mailbox) -> AsyncIterator[Brief]:
        """The file lies outside the worktree, where it cannot become part of a change."""
        brief = await scheduler.ask(m.UpdateBrief(job.lease, job.brief)) or job.brief
        brief = await self._orientation.added_to(brief)
        if not brief.ideas:
            yield brief
            return
        self._scratch.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(
            prefix="memory-", dir=self._scratch, ignore_cleanup_errors=True
        ) as folder:
            file = Path(folder, "memory.txt")
            await anyio.to_thread.run_sync(
                lambda: file.write_text(whole_memory(brief.ideas), encoding="utf-8")
            )
            yield replace(brief, memory_file=str(file))
