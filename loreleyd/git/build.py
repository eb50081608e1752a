"""Remembers which commit a checkout holds already built, across restarts too."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from loreleyd.domain.value import Value
from loreleyd.git.listing import Listing, list_files, remove_newer


class Built(Value):
    commit: str
    recipe: str  # stands for the commands that built it


class Build:
    """Its notes are in `private`, where no child can write."""

    NOTE = "built.json"

    def __init__(self, path: Path, private: Path, keep: Sequence[str]) -> None:
        self.of: Built | None = None
        self._keep = keep
        self._path = path
        self._note = private / self.NOTE
        self._listing = private / "built.files"

    async def list_files(self) -> Listing:
        return await list_files(self._path, self._keep)

    def record(self, of: Built, files: Listing | None) -> None:
        """`files` is the state that `rewind` goes back to; None if a reset is as good."""
        self._listing.write_bytes(msgspec.msgpack.encode(files))
        self.of = of

    async def rewind(self) -> bool:
        """Removes what was written since the build. False if that does not bring it back."""
        try:
            files = msgspec.msgpack.decode(self._listing.read_bytes(), type=Listing)
        except (OSError, msgspec.DecodeError):
            return False
        return await remove_newer(self._path, self._keep, files)

    def mark_in_use(self) -> None:
        """A checkout that is in use when the daemon dies is not believed after the restart."""
        if self.of:
            self._note.unlink(missing_ok=True)

    def mark_idle(self) -> None:
        try:
            if self.of:
                self._note.write_bytes(msgspec.json.encode(self.of))
        except OSError:
            self.of = None

    def load(self) -> None:
        try:
            self.of = msgspec.json.decode(self._note.read_bytes(), type=Built)
        except (OSError, msgspec.DecodeError):
            self._note.unlink(missing_ok=True)
