"""Takes a change apart into files and hunks, and puts it together again without some of them."""

import io
import re
from collections.abc import Collection

from loreleyd.domain.edit import EditedFile, Hunk
from loreleyd.git.changes import FileChange
from loreleyd.git.command import join_paths
from loreleyd.git.repository import Repository

LARGEST_FILE = 256 * 1024
MOST_HUNKS = 20  # in one file; with more, it is tried as a whole
_PLAIN = ("100644", "100755")
_HEADER = re.compile(rb"(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


class Edits:
    def __init__(self, repository: Repository, base: str, commit: str) -> None:
        self._repository = repository
        self._base = base
        self._commit = commit
        self._changes: dict[str, FileChange] = {}
        self.files: dict[str, EditedFile] = {}

    async def read(self) -> None:
        for change in await self._repository.changes(self._base, self._commit):
            self._changes[change.path] = change
            self.files[change.path] = await self._edited(change)

    async def without(self, places: Collection[tuple[str, int | None]]) -> str:
        """A commit on the same base. A place is a file's hunk, or with None all of the file."""
        entries = []
        for path in {path for path, _ in places}:
            change, hunks = self._changes[path], {hunk for at, hunk in places if at == path}
            blob = change.old_blob or "0" * 40
            if None not in hunks:
                text = self.files[path].without(hunks)
                blob = await self._repository.git.text("hash-object", "-w", "--stdin", stdin=text)
            entries.append(f"{change.old_mode or 0} {blob}\t{path}")
        with self._repository.scratch_index() as git:
            await git.output("read-tree", self._commit)
            await git.output("update-index", "-z", "--index-info", stdin=join_paths(entries))
            tree = await git.text("write-tree")
        return await self._repository.commit(tree, self._base, "Trimmed")

    async def _edited(self, change: FileChange) -> EditedFile:
        git, modes = self._repository.git, {change.old_mode, change.new_mode}
        blobs = list(filter(None, (change.old_blob, change.new_blob)))
        if not modes <= {*_PLAIN, None} or await self._repository.total_size(blobs) > LARGEST_FILE:
            return EditedFile(path=change.path)
        old = await git.output("cat-file", "blob", change.old_blob) if change.old_blob else b""
        new = await git.output("cat-file", "blob", change.new_blob) if change.new_blob else b""
        hunks = []
        if len(modes) == 1:
            lines = io.BytesIO(new).readlines()
            diff = await git.output("diff", "--unified=0", *blobs)
            hunks = [_hunk(header, lines) for header in _HEADER.finditer(diff)]
        few = tuple(hunks) if len(hunks) <= MOST_HUNKS else ()
        return EditedFile(path=change.path, old=old, new=new, hunks=few)


def _hunk(header: re.Match[bytes], new_lines: list[bytes]) -> Hunk:
    old_first, old_count, new_first, new_count = map(int, header.groups(b"1"))
    start = old_first - 1 if old_count else old_first  # an empty range names the line before it
    return Hunk(start, start + old_count, b"".join(new_lines[new_first - 1 :][:new_count]))
