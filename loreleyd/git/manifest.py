"""Remembers the files of a checkout, so that one walk finds everything that a child did.

Git's own tools take a walk each for changed and for new files, compare times to the second, and
overlook a `.git` in a tracked folder. A file's change time cannot be set by the child.
"""

import os
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

import anyio.lowlevel
import msgspec

from loreleyd.git.files import claim_folder, grant

Stamp = tuple[int, int, int]  # change time, inode, size

_UNVERIFIED: Stamp = (0, 0, -1)
_FOLDER: Stamp = (0, 0, -2)


class Survey(msgspec.Struct):
    touched: list[str] = []  # tracked, and perhaps changed
    missing: list[str] = []  # tracked, and gone
    strays: list[str] = []  # not tracked; a folder stands for all that is in it


class Manifest:
    def __init__(self, root: Path, keep: Sequence[str]) -> None:
        self._root = root
        self._keep = frozenset(keep)
        self._above_keep = {str(parent) for path in keep for parent in PurePosixPath(path).parents}
        self._folders: dict[str, dict[str, Stamp]] = {"": {}}
        self._unsettled: set[str] = set()  # folders with news in or below them

    def track(self, path: str) -> None:
        """Until it is stamped, the file counts as touched."""
        self._unsettle(path)
        stamp = _UNVERIFIED
        while path:
            path, _, name = path.rpartition("/")
            self._folders.setdefault(path, {})[name] = stamp
            stamp = _FOLDER

    def forget(self, path: str) -> None:
        self._unsettle(path)
        folder, _, name = path.rpartition("/")
        del self._folders[folder][name]
        if folder and not self._folders[folder]:
            del self._folders[folder]
            self.forget(folder)

    def stamp(self, paths: Iterable[str]) -> int:
        """Takes these files to be as git wrote them, and returns their latest change time."""
        latest = 0
        for path in paths:
            folder, _, name = path.rpartition("/")
            info = os.lstat(f"{self._root}/{path}")
            self._folders[folder][name] = (info.st_ctime_ns, info.st_ino, info.st_size)
            latest = max(latest, info.st_ctime_ns)
        return latest

    def tracks(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return name in self._folders.get(folder, {})

    def size(self, path: str) -> int:
        """As stamped; negative if it is not known."""
        folder, _, name = path.rpartition("/")
        return self._folders.get(folder, {}).get(name, _UNVERIFIED)[2]

    async def survey(self, *, whole: bool = True) -> Survey:
        """Also gives back to their owner any tracked folders that were locked.

        Unless `whole`, it passes over folders where nothing was found or noted since the last time.
        """
        claim_folder(self._root)
        survey = Survey()
        pending = [("", "." in self._keep)]
        seen = 0
        while pending:
            folder, kept = pending.pop()
            below = self._survey_folder(folder, kept, survey)
            below = [path for path in below if whole or path in self._unsettled]
            pending += [(path, kept or path in self._keep) for path in below]
            # In a thread, every system call would queue for the interpreter's lock.
            seen += len(self._folders.get(folder, ()))
            if seen > 1000:
                seen = 0
                await anyio.lowlevel.checkpoint()
        self._unsettled.clear()
        for path in (*survey.touched, *survey.missing, *survey.strays):
            self._unsettle(path)
        return survey

    def _unsettle(self, path: str) -> None:
        while (path := path.rpartition("/")[0]) and path not in self._unsettled:
            self._unsettled.add(path)

    def _survey_folder(self, folder: str, kept: bool, survey: Survey) -> list[str]:
        known = self._folders.get(folder, {})
        prefix = f"{folder}/" if folder else ""
        below = []
        descriptor = os.open(f"{self._root}/{folder}", os.O_RDONLY | os.O_DIRECTORY)
        try:
            names = os.listdir(descriptor)
            for name in names:
                info = os.lstat(name, dir_fd=descriptor)
                stamp = known.get(name)
                if stamp == (info.st_ctime_ns, info.st_ino, info.st_size):
                    continue
                path = prefix + name
                is_folder = stat.S_ISDIR(info.st_mode)
                if is_folder and (stamp is _FOLDER or (not stamp and path in self._above_keep)):
                    grant(f"{self._root}/{path}", info.st_mode, stat.S_IRWXU)
                    below.append(path)
                elif stamp is None:
                    is_kept = kept or (path in self._keep and not stat.S_ISLNK(info.st_mode))
                    if not is_kept and path != ".git":
                        survey.strays.append(path)
                elif is_folder or stamp is _FOLDER:
                    survey.strays.append(path)
                    survey.missing += self._files_at(path)
                else:
                    survey.touched.append(path)
        finally:
            os.close(descriptor)
        for name in known.keys() - names:
            survey.missing += self._files_at(prefix + name)
        return below

    def _files_at(self, path: str) -> list[str]:
        files, pending = [], [path]
        while pending:
            path = pending.pop()
            if path in self._folders:
                pending += [f"{path}/{name}" for name in self._folders[path]]
            else:
                files.append(path)
        return files
