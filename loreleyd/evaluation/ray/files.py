"""Carries the evaluator's own files to a node, where they keep their places among one another."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from loreleyd.domain.errors import UsageError
from loreleyd.evaluation.ray.order import File

SIZE_LIMIT = 64 * 1024 * 1024


def collect(sent: Sequence[str], withheld: Sequence[str]) -> list[File]:
    """Raises UsageError if they cannot be read, or are too large."""
    barred = [Path(path).resolve() for path in withheld]
    files, size = [], 0
    try:
        for path in dict.fromkeys(file for top in sent for file in _below(Path(top), barred)):
            size += path.stat().st_size
            if size > SIZE_LIMIT:
                raise UsageError(
                    f"The evaluator's files come to more than {SIZE_LIMIT // 2**20} MiB with "
                    f"{path}. Put large data on the nodes, and name it in sandbox.readable."
                )
            files.append(File(os.fsencode(path), path.read_bytes(), os.access(path, os.X_OK)))
    except OSError as error:
        raise UsageError(f"The evaluator's files cannot be sent to Ray: {error}.") from None
    return files


def _below(path: Path, barred: Sequence[Path]) -> Iterator[Path]:
    if any(map(path.resolve().is_relative_to, barred)):
        return
    if path.is_dir():
        for entry in sorted(path.iterdir()):
            # A link could lead anywhere, and dot-files are where keys and repositories are kept.
            if not (entry.is_symlink() or entry.name[0] == "." or entry.name == "__pycache__"):
                yield from _below(entry, barred)
    elif path.is_file():
        yield path


class Arrived:
    """The files on a node, each at its old path below `folder`."""

    def __init__(self, folder: Path, sent: Sequence[str], files: Sequence[File]) -> None:
        self.folder = folder
        self._sent = sent
        folder.mkdir()
        for file in files:
            path = folder / os.fsdecode(file.path).lstrip("/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.content)
            path.chmod(0o700 if file.executable else 0o600)

    def relocate(self, value: Any) -> Any:
        """Settings in which each path that was sent is replaced by its copy's."""
        match value:
            case dict():
                return {key: self.relocate(item) for key, item in value.items()}
            case list() | tuple():
                return [self.relocate(item) for item in value]
            case str() if self._was_sent(value) or self._was_sent(value.rpartition(":")[0]):
                return f"{self.folder}{value}"
        return value

    def _was_sent(self, path: str) -> bool:
        return any(map(Path(path).is_relative_to, self._sent))
