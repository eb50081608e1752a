"""Finds a revision in the user's repository, and fetches it with the tags of its history."""

import os
import re
from pathlib import Path

from loreleyd.domain.errors import UsageError
from loreleyd.git.command import Git, GitError, complaint, without_credentials
from loreleyd.settings.campaign import is_url

FULL_HASH = re.compile(r"[0-9a-f]{40}")

_LISTING_SECONDS = 120.0


async def fetch_revision(git_dir: Path, source: str, rev: str) -> str:
    git = Git.as_user(git_dir, GIT_DIR=str(git_dir))
    if not is_url(source):
        source = os.path.abspath(source)
        commit = await _resolve_in_folder(Path(source), rev)
    else:
        commit = await _resolve_at_url(git, source, rev)
    if not FULL_HASH.fullmatch(commit):
        raise _sha256(source)
    await _fetch(git, source, f"+{commit}:refs/roots/{commit}")
    return commit


async def fetch_all(git: Git, url: str) -> None:
    await _fetch(git, url, "+refs/heads/*:refs/seen/heads/*", "+refs/tags/*:refs/seen/tags/*")


async def _resolve_in_folder(folder: Path, rev: str) -> str:
    if not folder.is_dir():
        raise UsageError(f"The repository {folder} does not exist; check campaign.repo.")
    git = Git.as_user(folder)
    place = await git.attempt("rev-parse", "--show-prefix")
    if not place.ok:
        raise UsageError(f"{folder} is not a usable git repository: {complaint(place)}")
    if place.stdout.strip():
        top = await git.text("rev-parse", "--show-toplevel")
        raise UsageError(
            f"{folder} is not a git repository but a folder inside one; set campaign.repo to {top}."
        )
    # Two steps, because a suffix would become part of an expression such as ":/fix typo".
    named = await git.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", rev)
    if named.ok:
        peeled = named.stdout.decode().strip() + "^{commit}"
        found = await git.attempt("rev-parse", "--verify", "--quiet", peeled)
        if found.ok and not peeled.startswith("^"):
            return found.stdout.decode().strip()
    if not await git.text("rev-list", "--all", "--max-count=1"):
        raise _no_commits(str(folder))
    raise _unknown(str(folder), rev)


async def _resolve_at_url(git: Git, url: str, rev: str) -> str:
    listing = await git.attempt("ls-remote", "--", url, timeout=_LISTING_SECONDS)
    if not listing.ok:
        raise UsageError(
            f"The repository {without_credentials(url)} cannot be read: {complaint(listing)}"
        )
    fields = [os.fsdecode(field) for field in listing.stdout.split()]
    refs = dict(zip(fields[1::2], fields[::2], strict=True))
    if not refs:
        raise _no_commits(url)
    if not FULL_HASH.fullmatch(fields[0]):
        raise _sha256(url)
    for name in (rev, f"refs/{rev}", f"refs/tags/{rev}", f"refs/heads/{rev}"):
        if name in refs:
            return refs.get(name + "^{}", refs[name])
    if re.fullmatch(r"[0-9a-fA-F]{4,40}", rev):
        await fetch_all(git, url)
        found = await git.attempt("rev-parse", "--verify", "--quiet", rev + "^{commit}")
        if found.ok:
            return found.stdout.decode().strip()
    raise _unknown(url, rev)


async def _fetch(git: Git, source: str, *refspecs: str) -> None:
    """By itself, git also fetches each tag that points into the history that is then here."""
    options = ("--quiet", "--no-recurse-submodules", "--update-shallow", "--prune")
    fetched = await git.attempt("fetch", *options, "--", source, *refspecs)
    if not fetched.ok and b"promisor remote" in fetched.stderr:
        raise UsageError(
            f"{without_credentials(source)} is a partial clone that lacks part of its history. "
            "Set campaign.repo to a full or shallow clone, or to the URL that it came from."
        )
    if not fetched.ok:
        raise GitError(f"Fetching {without_credentials(source)} failed: {complaint(fetched)}")


def _no_commits(source: str) -> UsageError:
    return UsageError(f"The repository {without_credentials(source)} has no commits; make one.")


def _unknown(source: str, rev: str) -> UsageError:
    return UsageError(f"{rev!r} names no commit in {without_credentials(source)}.")


def _sha256(source: str) -> UsageError:
    return UsageError(
        f"The repository {without_credentials(source)} uses SHA-256 object names, which are not "
        "supported. Convert a copy to SHA-1 with git fast-export and git fast-import."
    )
