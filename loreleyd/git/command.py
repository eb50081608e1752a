"""Starts git, either sealed off from all configuration or as the user would run it."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from loreleyd.domain.errors import CampaignError
from loreleyd.sandbox.run import Command, Finished, run
from loreleyd.text.excerpts import head_and_tail

TIMEOUT_SECONDS = 1800.0

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SEALED = {
    "LC_ALL": "C",
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_AUTHOR_NAME": "loreleyd",
    "GIT_AUTHOR_EMAIL": "loreleyd@localhost",
    "GIT_COMMITTER_NAME": "loreleyd",
    "GIT_COMMITTER_EMAIL": "loreleyd@localhost",
}
_NO_PROMPTS = {
    "LC_ALL": "C",
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
}
# A daemon started from a hook or an alias inherits these, and they point at another repository.
_NOT_INHERITED = {
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
    "SSH_ASKPASS",
}


class GitError(CampaignError):
    """A git command failed."""


class Git:
    """Git with one working directory and one environment."""

    def __init__(self, cwd: Path, env: Mapping[str, str]) -> None:
        self._cwd = cwd
        self._env = env

    @classmethod
    def sealed(cls, git_dir: Path) -> "Git":
        """Reads no configuration but `git_dir`'s, so no hook, filter or monitor can run."""
        path = os.environ.get("PATH", os.defpath)
        return cls(git_dir, _SEALED | {"PATH": path, "GIT_DIR": str(git_dir)})

    @classmethod
    def as_user(cls, cwd: Path, **env: str) -> "Git":
        """Has the user's configuration and credentials, but never asks a question."""
        inherited = {key: value for key, value in os.environ.items() if key not in _NOT_INHERITED}
        return cls(cwd, inherited | _NO_PROMPTS | env)

    def on_files(self, work_tree: Path, index: Path) -> "Git":
        places = {"GIT_WORK_TREE": str(work_tree), "GIT_INDEX_FILE": str(index)}
        return Git(work_tree, {**self._env, **places})

    async def attempt(
        self,
        *args: str,
        stdin: bytes = b"",
        timeout: float = TIMEOUT_SECONDS,
        keep: int | None = None,
    ) -> Finished:
        command = Command(
            argv=["git", *args], cwd=self._cwd, env=self._env, stdin=stdin, timeout=timeout
        )
        return await run(command, keep=keep)

    async def output(self, *args: str, stdin: bytes = b"", keep: int | None = None) -> bytes:
        finished = await self.attempt(*args, stdin=stdin, keep=keep)
        if not finished.ok:
            raise GitError(f"git {args[0]} failed: {complaint(finished)}")
        return finished.stdout

    async def text(self, *args: str, stdin: bytes = b"") -> str:
        return os.fsdecode(await self.output(*args, stdin=stdin)).strip()


def complaint(finished: Finished) -> str:
    """Git's own words on one line, fit to be shown and stored."""
    words = " ".join(readable(finished.stderr).split())
    if finished.timed_out or not words:
        words = f"git {finished.ending}. {words}".strip()
    return head_and_tail(words, 2000).replace("\n", " ")


def readable(output: bytes) -> str:
    """Without credentials, and without control characters for a terminal or database to meet."""
    return _CONTROLS.sub(" ", without_credentials(output.decode(errors="replace")))


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub("", text)


def join_paths(paths: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)


def split_paths(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def shown(path: str) -> str:
    """A file name of any bytes and length as one short, printable line."""
    if len(path) > 200:
        path = f"{path[:100]}...{path[-97:]}"
    return path if path.isprintable() else repr(path)
