"""Asks the user's repository whether it still holds a commit. None means that it did not answer."""

import os
import tempfile
from pathlib import Path

from loreleyd.git.command import Git, GitError
from loreleyd.git.repository import Repository
from loreleyd.git.source import fetch_all
from loreleyd.settings.campaign import is_url

_SECONDS = 120.0


async def has(repository: Repository, source: str, commit: str) -> bool | None:
    """Whether or not a ref leads to it. The private `repository` must have the commit."""
    if not is_url(source):
        return await folder_has(Path(source), commit)
    if (is_reached := await reaches(repository, source, commit)) is not False:
        return is_reached
    # Only a repository that lacks the commit really asks the server for it.
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=repository.path) as folder:
        await Git.sealed(Path(folder)).attempt("init", "--bare", "--template=")
        fetched = await Git.as_user(Path(folder), GIT_DIR=folder).attempt(
            "fetch", "--quiet", "--depth=1", "--no-tags", "--", source, commit, timeout=_SECONDS
        )
    if b"not our ref" in fetched.stderr:
        return False
    return fetched.ok or None


async def folder_has(folder: Path, commit: str) -> bool | None:
    kind = await _ask_folder(folder, "cat-file", "--batch-check=%(objecttype)", stdin=commit)
    return None if kind is None else kind == "commit"


async def reaches(repository: Repository, source: str, commit: str) -> bool | None:
    """Whether a ref leads to it."""
    if not is_url(source):
        left = await _ask_folder(Path(source), "rev-list", "-1", commit, "--not", "--all")
        return await folder_has(Path(source), commit) if left is None else not left
    client = Git.as_user(repository.path, GIT_DIR=str(repository.path))
    listing = await client.attempt("ls-remote", "--", source, timeout=_SECONDS)
    if not listing.ok:
        return None
    tips = b"".join(b"^%s\n" % tip for tip in listing.stdout.split()[::2])
    unreached = ("rev-list", "-1", "--ignore-missing", commit, "--stdin")
    try:
        if await repository.git.text(*unreached, stdin=tips):  # by the tips that are here
            await fetch_all(client, source)
            return not await repository.git.text(*unreached, stdin=tips)
    except GitError:
        return None
    return True


async def descends(repository: Repository, commit: str, ancestor: str) -> bool:
    return (await repository.git.attempt("merge-base", "--is-ancestor", ancestor, commit)).ok


async def _ask_folder(folder: Path, *args: str, stdin: str = "") -> str | None:
    answer = await Git.as_user(Path("/")).attempt(
        "-C", str(folder), *args, stdin=stdin.encode(), timeout=_SECONDS
    )
    return os.fsdecode(answer.stdout).strip() if answer.ok else None
