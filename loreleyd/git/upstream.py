"""Reads the user's own repository: its branch, how far that has moved, and who the user is."""

import os
from pathlib import Path

from loreleyd.git.command import Git, GitError, complaint
from loreleyd.git.repository import Repository
from loreleyd.settings.campaign import is_url

SECONDS = 30
_OF_A_SIGNER = r"^(user\.|gpg\.|commit\.gpgsign$)"


async def branch_named(repository: Repository, source: str, rev: str) -> str | None:
    """The branch that `rev` stands for, as HEAD does. None for a tag, a hash or one of ours."""
    git = Git.as_user(repository.path)
    asked: tuple[str, ...]
    if is_url(source):
        asked = ("ls-remote", "--symref", "--", source, rev, f"refs/heads/{rev}")
    else:
        asked = ("-C", source, "rev-parse", "--symbolic-full-name", rev)
    found = await git.attempt(*asked, timeout=SECONDS)
    for word in os.fsdecode(found.stdout).split() if found.ok else ():
        if word.startswith(("refs/heads/", "refs/remotes/")):
            name = word.split("/", 2)[2]
            return None if name.startswith("loreleyd/") else name
    return None


async def commits_ahead(source: str, root: str, branch: str) -> int | None:
    """None if that cannot be told without the network."""
    if is_url(source) or not os.path.isdir(source):
        return None
    found = await Git.as_user(Path(source)).attempt(
        "rev-list", "--count", "--end-of-options", f"{root}..{branch}", "--", timeout=SECONDS
    )
    return int(found.stdout) if found.ok else None


class Committer:
    """Commits in the private repository with the user's name and key, where those are set."""

    def __init__(self, repository: Repository, options: list[str], *, signs: bool) -> None:
        self._repository = repository
        self._options = options
        self._signs = signs

    @classmethod
    async def of(cls, repository: Repository, source: str) -> "Committer":
        git = Git.as_user(repository.path)
        place = [] if is_url(source) else ["-C", source]
        found = await git.attempt(*place, "config", "-z", "--get-regexp", _OF_A_SIGNER)
        entries = (each.partition("\n") for each in os.fsdecode(found.stdout).split("\0") if each)
        settings = {"user.name": "loreleyd", "user.email": "loreleyd@localhost"}
        settings |= {key: value for key, _, value in entries}
        signs = await git.attempt(*place, "config", "--type=bool", "commit.gpgsign")
        options = [word for key, value in settings.items() for word in ("-c", f"{key}={value}")]
        return cls(repository, options, signs=signs.stdout.strip() == b"true")

    async def commit(self, tree: str, parent: str, message: str) -> str:
        path = self._repository.path
        made = await Git.as_user(path, GIT_DIR=str(path)).attempt(
            *self._options,
            *("commit-tree", *["-S"] * self._signs, "-p", parent, tree),
            stdin=f"{message}\n".encode(),
            timeout=4 * SECONDS,
        )
        if not made.ok:
            how = "signed, as commit.gpgsign asks" if self._signs else "made"
            raise GitError(f"a proposed commit could not be {how}: {complaint(made)}")
        commit = made.stdout.decode().strip()
        await self._repository.keep(commit)
        return commit
