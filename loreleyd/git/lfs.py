"""The content of a repository's Git LFS files, stored once however many checkouts show it."""

import contextlib
import hashlib
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import anyio.from_thread
import anyio.to_thread
import msgspec

from loreleyd.domain.errors import UsageError
from loreleyd.domain.value import Value
from loreleyd.git.command import Git, complaint, join_paths, shown, split_paths, without_credentials
from loreleyd.settings.campaign import is_url
from loreleyd.text.words import some_of

POINTER_LIMIT = 1024

_POINTER = re.compile(
    rb"version https://\S+/spec/v1\s+(ext-.*\s+)*oid sha256:(?P<oid>[0-9a-f]{64})\s+"
    rb"size (?P<size>\d+)\s*"
)
_CHUNK = 4 * 2**20


class LfsFile(Value):
    path: bytes  # a name need not be UTF-8
    blob: str  # the pointer that git holds
    oid: str
    size: int

    @property
    def name(self) -> str:
        return os.fsdecode(self.path)


async def filters_of(git: Git, paths: Iterable[str]) -> dict[str, str]:
    """The `filter` that the .gitattributes files in git's index give each path."""
    options = ("--cached", "--stdin", "-z", "filter")
    fields = split_paths(await git.output("check-attr", *options, stdin=join_paths(paths)))
    return dict(zip(fields[::3], fields[2::3], strict=True))


def parse_pointer(path: str, blob: str, content: bytes) -> LfsFile | None:
    """None for a file that was committed whole, which Git LFS checks out as it is."""
    pointer = _POINTER.fullmatch(content)
    if pointer is None:
        return None
    if pointer[1]:
        raise UsageError(f"{shown(path)} is stored with a Git LFS extension, which is not run.")
    return LfsFile(os.fsencode(path), blob, pointer["oid"].decode(), int(pointer["size"]))


class LfsStore:
    """It lies where git-lfs itself would put it in `git_dir`, so that git-lfs can fetch into it."""

    def __init__(self, git_dir: Path) -> None:
        self._git_dir = git_dir
        self._folder = git_dir / "lfs"
        self._list = self._folder / "files.msgpack"

    def find(self, path: str, blob: str | None) -> LfsFile | None:
        return self._files.get((path, blob))

    def content_of(self, file: LfsFile) -> Path:
        return _object_in(self._folder, file.oid)

    async def add(self, files: Sequence[LfsFile], source: str, commit: str) -> None:
        """Takes the files of `commit` from the repository at `source`, or raises UsageError."""
        self._folder.mkdir(exist_ok=True)
        if missing := self._missing(files):
            if is_url(source):
                await self._download(missing, source, commit)
            else:
                await self._copy(missing, Path(source), commit)
        self._files.update({(file.name, file.blob): file for file in files})
        draft = self._list.with_suffix(".draft")
        draft.write_bytes(msgspec.msgpack.encode(list(self._files.values())))
        draft.replace(self._list)

    @cached_property
    def _files(self) -> dict[tuple[str, str | None], LfsFile]:
        if not self._list.exists():
            return {}
        files = msgspec.msgpack.decode(self._list.read_bytes(), type=list[LfsFile])
        return {(file.name, file.blob): file for file in files}

    def _missing(self, files: Sequence[LfsFile]) -> list[LfsFile]:
        return [file for file in files if not self.content_of(file).exists()]

    async def _copy(self, files: Sequence[LfsFile], clone: Path, commit: str) -> None:
        """Never a link to the user's own file, which an unconfined child could then change."""
        git = Git.as_user(clone)
        git_dir = await git.text("rev-parse", "--path-format=absolute", "--git-common-dir")
        storage = Path(git_dir, await git.text("config", "--default=lfs", "lfs.storage"))

        def copy_all() -> None:
            for file in files:
                # After `git lfs prune`, the checked-out file may be the only copy.
                for original in (_object_in(storage, file.oid), clone / file.name):
                    if self._missing([file]):
                        self._take(file, original)

        await anyio.to_thread.run_sync(copy_all)
        if missing := self._missing(files):
            remote = (await git.text("remote")).split()
            origin = "origin" if "origin" in remote or not remote else remote[0]
            fetch = shlex.join(["git", "-C", str(clone), "lfs", "fetch", origin, commit[:12]])
            install = "" if shutil.which("git-lfs") else "Install git-lfs, then run"
            raise UsageError(
                f"The Git LFS content of {_names(missing)} is missing from {clone}, or damaged. "
                f"{install or 'Run'} `{fetch} --exclude=`."
            )

    def _take(self, file: LfsFile, original: Path) -> None:
        """Stores `original` if it is the file's content."""
        if not (original.is_file() and original.stat().st_size == file.size):
            return
        digest = hashlib.sha256()
        with self._draft() as draft:
            with original.open("rb") as source, draft.open("wb") as copy:
                while chunk := source.read(_CHUNK):
                    anyio.from_thread.check_cancelled()
                    digest.update(chunk)
                    copy.write(chunk)
            if digest.hexdigest() == file.oid:
                self.content_of(file).parent.mkdir(parents=True, exist_ok=True)
                draft.replace(self.content_of(file))

    @contextlib.contextmanager
    def _draft(self) -> Iterator[Path]:
        # The repository clears folders of this name that a crash has left.
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=self._git_dir) as folder:
            yield Path(folder, "content")

    async def _download(self, files: Sequence[LfsFile], url: str, commit: str) -> None:
        if not shutil.which("git-lfs"):
            raise UsageError(
                f"Git LFS stores {_names(files)}, and git-lfs is not installed. "
                "Install it, as with `apt install git-lfs`."
            )
        git = Git.as_user(self._git_dir, GIT_DIR=str(self._git_dir))
        settings = {"remote.origin.url": url, "lfs.storage": "lfs"}
        own_server = await git.attempt("config", f"--blob={commit}:.lfsconfig", "lfs.url")
        if own_server.ok:
            settings["lfs.url"] = os.fsdecode(own_server.stdout).strip()
        options = [word for name, value in settings.items() for word in ("-c", f"{name}={value}")]
        fetched = await git.attempt(
            *options, "lfs", "fetch", "--include=", "--exclude=", "origin", commit
        )
        if missing := self._missing(files):
            raise UsageError(
                f"The Git LFS content of {_names(missing)} cannot be fetched from "
                f"{without_credentials(url)}: {complaint(fetched)} From a clone that has it, run "
                "`git lfs push --all origin`."
            )


def _object_in(storage: Path, oid: str) -> Path:
    return storage / "objects" / oid[:2] / oid[2:4] / oid


def _names(files: Sequence[LfsFile]) -> str:
    return some_of([shown(file.name) for file in files])
