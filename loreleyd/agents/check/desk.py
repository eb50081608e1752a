"""The daemon's end of `loreleyd-check`: a folder through which one call asks and is answered.

It uses files, since an agent's own sandbox may forbid sockets. The agent can write only to
`requests`, where the daemon follows no link. One request is taken at a time, oldest first.
"""

import contextlib
import itertools
import os
import re
import shlex
import shutil
import sys
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path

import anyio
import anyio.to_thread
import msgspec

from loreleyd.agents.reading import read_file
from loreleyd.domain.value import Value
from loreleyd.system.background import running

PROGRAM = "loreleyd-check"
MOST_BYTES = 64 * 1024 * 1024
POLL_SECONDS = 0.1

_CLIENT = Path(__file__).with_name("client.py")
_REQUEST = re.compile(r"[0-9]{1,24}-[0-9a-f]{8}")
_MOST_LISTED = 1000
_MOST_ANSWERS = 100


class Answer(Value, kw_only=True):
    passed: bool
    summary: str
    gain: float | None = None  # of the primary objective, in its unit; positive is better
    interval: tuple[float, float] | None = None
    checks_left: int


class Task(Value, kw_only=True):
    """How the program is to read the agent's files."""

    worktree: str
    start: str  # the tree that the patch is taken from
    objects: str
    excluded: Sequence[str]  # gitignore patterns
    set_aside: Sequence[str]  # missing from the worktree, but not deleted by the agent
    folder_marks: Sequence[str]  # a new folder that holds one of these was made by a tool
    git: str = msgspec.field(default_factory=lambda: shutil.which("git") or "git")
    most_bytes: int = MOST_BYTES


class Desk:
    def __init__(self, folder: Path, answer: Callable[[bytes], Awaitable[Answer]]) -> None:
        """`folder` is to go on the agent's PATH. `answer` is given a patch."""
        self.folder = folder
        self.requests = folder / "requests"
        self._answers = folder / "answers"
        self._answer = answer
        self._answered: deque[str] = deque()

    @contextlib.asynccontextmanager
    async def open(self, task: Task, index: Path) -> AsyncIterator[None]:
        """`index` is git's, of the tree `task.start`. A check ends when the block does."""
        self.requests.mkdir(parents=True)
        self._answers.mkdir()
        shutil.copy2(index, self.folder / "index")  # git goes by the index's own time too
        (self.folder / "task.json").write_bytes(msgspec.json.encode(task))
        start = shlex.join([sys.executable, "-I", "-S", str(_CLIENT), str(self.folder)])
        (self.folder / PROGRAM).write_bytes(os.fsencode(f'#!/bin/sh\nexec {start} "$@"\n'))
        (self.folder / PROGRAM).chmod(0o755)
        try:
            async with running(self._serve):
                yield
        finally:
            with contextlib.suppress(OSError):
                (self.folder / "task.json").unlink()
            shutil.rmtree(self._answers, ignore_errors=True)

    async def _serve(self) -> None:
        while True:
            await anyio.sleep(POLL_SECONDS)
            with contextlib.suppress(OSError):  # such as a full disk, which must not end the call
                if name := self._oldest_request():
                    await self._attend_to(name)

    def _oldest_request(self) -> str | None:
        with os.scandir(self.requests) as entries:
            names = [
                entry.name
                for entry in itertools.islice(entries, _MOST_LISTED)
                if _REQUEST.fullmatch(entry.name) and entry.is_file(follow_symlinks=False)
            ]
        return min(set(names).difference(self._answered), default=None)

    async def _attend_to(self, name: str) -> None:
        patch = await anyio.to_thread.run_sync(read_file, self.requests / name, MOST_BYTES)
        answer = await self._answer(patch)
        unfinished = self._answers / "new"
        unfinished.write_bytes(msgspec.json.encode(answer))
        unfinished.rename(self._answers / name)
        self._answered.append(name)
        if len(self._answered) > _MOST_ANSWERS:
            (self._answers / self._answered.popleft()).unlink()
        (self.requests / name).unlink()
