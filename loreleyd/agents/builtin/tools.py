"""The agent's tools. Their docstrings are what the model reads."""

import contextlib
import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pydantic_ai.exceptions import ToolFailed

from loreleyd.sandbox.run import Command, run
from loreleyd.text.excerpts import head_and_tail

RESULT_LIMIT = 24 * 1024
FILE_LIMIT = 16 * 1024 * 1024


class Tools:
    def __init__(self, root: Path, env: Mapping[str, str], readable: Sequence[Path] = ()) -> None:
        self._root = root.resolve()
        self._env = env
        self._readable = [path.resolve() for path in readable]

    def read(self, path: str, first_line: int = 1, lines: int = 400) -> str:
        """Read part of a text file, or list a folder."""
        with self._opening(path, *self._readable) as file:
            if file.is_dir():
                names = sorted(entry.name + "/" * entry.is_dir() for entry in file.iterdir())
                return _bounded("\n".join(names))
            content = _content(file).decode(errors="replace").removesuffix("\n").split("\n")
        start = max(first_line, 1) - 1
        wanted = content[start : start + max(lines, 1)]
        sizes = itertools.accumulate(len(line.encode()) + 1 for line in wanted)
        shown = wanted[: max(1, sum(size <= RESULT_LIMIT for size in sizes))]
        end = start + len(shown)
        more = f"\n[lines {start + 1} to {end} of {len(content)}]" if end < len(content) else ""
        return _bounded("\n".join(shown)) + more

    async def search(self, pattern: str, path: str = ".") -> str:
        """Find the lines that match an extended regular expression, in a file or below a folder."""
        with self._opening(path, *self._readable) as place:
            where = os.path.relpath(place, self._root)
        skipped = [f"--exclude-dir={name}" for name in (".git", ".venv", "node_modules", "target")]
        return await self._run(["grep", "-rnIE", *skipped, "-e", pattern, "--", where], 60)

    def edit(self, path: str, old: str, new: str) -> str:
        """Replace the text `old`, which must occur exactly once in the file, with `new`."""
        with self._opening(path) as file:
            content, before, after = _content(file), old.encode(), new.encode()
            if b"\r\n" in content and b"\r" not in before + after:
                windows = before.replace(b"\n", b"\r\n")
                if windows in content:
                    before, after = windows, after.replace(b"\n", b"\r\n")
            count = content.count(before)
            if count != 1:
                raise ToolFailed(
                    f"`old` occurs {count} times in {path}, so nothing was changed. "
                    "Read the file and copy a passage that occurs once."
                )
            file.write_bytes(content.replace(before, after))
        return f"Edited {path}."

    def write(self, path: str, content: str) -> str:
        """Create a file, or replace all of it."""
        with self._opening(path) as file:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode())
        return f"Wrote {path}."

    async def shell(self, command: str, timeout_seconds: int = 300) -> str:
        """Run a shell command at the top of the repository. Nothing that it starts outlives it."""
        return await self._run(["sh", "-c", f"exec 2>&1\n{command}"], timeout_seconds)

    async def _run(self, argv: list[str], timeout: int) -> str:
        command = Command(argv=argv, cwd=self._root, env=self._env, timeout=max(timeout, 1))
        finished = await run(command, keep=RESULT_LIMIT)
        output = (finished.stdout + finished.stderr).decode(errors="replace")
        return f"{output}[{argv[0]} {finished.ending}]"

    @contextlib.contextmanager
    def _opening(self, path: str, *beyond: Path) -> Iterator[Path]:
        try:
            file = Path(os.path.realpath(self._root / path))
            if not any(map(file.is_relative_to, (self._root, *beyond))):
                raise ToolFailed(f"{path} is outside the repository.")
            yield file
        except (OSError, ValueError) as error:
            raise ToolFailed(str(error)) from error


def _content(file: Path) -> bytes:
    if file.stat().st_size > FILE_LIMIT or not file.is_file():
        raise ToolFailed(f"{file.name} is not a plain file of at most {FILE_LIMIT} bytes.")
    return file.read_bytes()


def _bounded(text: str) -> str:
    return head_and_tail(text, RESULT_LIMIT) or "[nothing]"
