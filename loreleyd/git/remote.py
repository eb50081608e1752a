"""Pushes commits, by hash, to branches of the repository where results are published."""

import os
import re
from collections.abc import Iterable, Mapping

import msgspec

from loreleyd.git.command import Git, complaint, without_credentials
from loreleyd.git.repository import Repository
from loreleyd.sandbox.run import Finished
from loreleyd.settings.campaign import is_url

PUSH_SECONDS = 300.0

# Overrides a local repository's own settings, which might let a push rewrite the user's files.
_CAREFUL_RECEIVER = (
    "--receive-pack=git -c receive.denyCurrentBranch=refuse -c receive.denyDeleteCurrent=refuse "
    "-c receive.autogc=false receive-pack"
)
_CHECKED_OUT = re.compile(r"currently checked out|deletion of the current branch")
_BAD_BRANCH = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|(^|/)([./]|$)|\.lock(/|$)|\.$")


class PushFailure(msgspec.Struct, frozen=True):
    reason: str
    checked_out: bool = False
    needs_the_user: bool = False  # trying again will not help


class Remote:
    def __init__(self, repository: Repository, url: str, *, timeout: float = PUSH_SECONDS) -> None:
        self._repository = repository
        self._url = url if is_url(url) else os.path.abspath(url)
        self._timeout = timeout
        self._git = Git.as_user(repository.path, GIT_DIR=str(repository.path))

    async def push(
        self, refs: Mapping[str, str | None], expected: Mapping[str, str | None] | None = None
    ) -> dict[str, PushFailure]:
        """Points each branch at its commit, or deletes it for None. Returns those that failed.

        Given `expected`, a branch moves only from the commit named there.
        """
        failures = {}
        # Either of these mistakes would make git give up on all the branches.
        for branch, commit in refs.items():
            if _BAD_BRANCH.search(branch):
                failures[branch] = PushFailure(f"{branch!r} is not a valid branch name")
            elif commit and not await self._repository.has(commit):
                failures[branch] = PushFailure(f"the commit {commit} is not on this host")
        sendable = {branch: commit for branch, commit in refs.items() if branch not in failures}
        if sendable:
            force = ["--force"]
            if expected is not None:
                force = [f"--force-with-lease=refs/heads/{b}:{expected[b] or ''}" for b in sendable]
            failures |= _failures(sendable, await self._send(sendable, *force))
        return failures

    async def read(self, branches: Iterable[str]) -> dict[str, str | None]:
        """Where each branch is, or None if it is absent. Empty if the remote cannot be read."""
        names = {f"refs/heads/{branch}": branch for branch in branches}
        listing = await self._git.attempt(
            "ls-remote", "--heads", "--", self._url, *names, timeout=self._timeout
        )
        fields = [os.fsdecode(field) for field in listing.stdout.split()]
        found = dict(zip(fields[1::2], fields[::2], strict=False))
        return {branch: found.get(name) for name, branch in names.items()} if listing.ok else {}

    async def check(self, commit: str) -> str | None:
        """Why pushing would fail, as far as can be told without changing anything."""
        finished = await self._send({"loreleyd/check": commit}, "--force", "--dry-run")
        if not finished.ok:
            return complaint(finished)
        if not is_url(self._url):
            # A dry run writes nothing, so it does not notice a read-only repository.
            dot_git = os.path.join(self._url, ".git")
            folder = dot_git if os.path.isdir(dot_git) else self._url
            if os.path.isdir(folder) and not os.access(folder, os.W_OK):
                return f"{folder} is not writable"
        blocker = await self._git.attempt(
            "ls-remote", "--", self._url, "refs/heads/loreleyd", timeout=self._timeout
        )
        if blocker.stdout:
            return "its branch 'loreleyd' leaves no room for branches under loreleyd/; rename it"
        return None

    async def _send(self, refs: Mapping[str, str | None], *extra: str) -> Finished:
        options = ["--porcelain", "--no-verify", "--no-follow-tags", "--no-signed"]
        options += ["--recurse-submodules=no", *extra]
        if not is_url(self._url) or self._url.startswith("file://"):
            options.append(_CAREFUL_RECEIVER)
        refspecs = [f"{commit or ''}:refs/heads/{branch}" for branch, commit in refs.items()]
        return await self._git.attempt(
            "push", *options, "--", self._url, *refspecs, timeout=self._timeout
        )


def _failures(refs: Mapping[str, str | None], finished: Finished) -> dict[str, PushFailure]:
    lines = re.findall(r"(?m)^(.)\t\S*:refs/heads/(\S+)\t(.*)$", os.fsdecode(finished.stdout))
    results = {branch: (flag, summary) for flag, branch, summary in lines}
    failures = {}
    for branch in refs:
        flag, summary = results.get(branch, ("!", ""))
        if _CHECKED_OUT.search(summary):
            failures[branch] = PushFailure(
                f"{branch} is checked out there", checked_out=True, needs_the_user=True
            )
        elif flag == "!":
            reason = f"{without_credentials(summary)} {complaint(finished)}"
            failures[branch] = PushFailure(reason.strip())
    return failures
