"""Turns a patch from a running agent into a tree, by way of a checkout that no agent can reach."""

import os

from loreleyd.git.checkout import CheckoutPool, Snapshot
from loreleyd.git.command import GitError, complaint
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.scope import ScopeSettings

APPLY_SECONDS = 120


class Staging:
    def __init__(self, checkouts: CheckoutPool, sandbox: Sandbox, scope: ScopeSettings) -> None:
        self._checkouts = checkouts
        self._sandbox = sandbox
        self._scope = scope

    async def snapshot(self, base: str, start: str, patch: bytes) -> Snapshot:
        """The patch is applied in the sandbox, and the files are then read as an agent's are."""
        if not patch:
            return Snapshot(start)
        async with self._checkouts.lease() as checkout:
            await checkout.reset(base, start)
            command = Command(
                argv=["git", "apply", "--whitespace=nowarn"],
                cwd=checkout.path,
                env={
                    "PATH": os.environ.get("PATH", os.defpath),
                    "GIT_CONFIG_NOSYSTEM": "1",
                    "GIT_CONFIG_GLOBAL": os.devnull,
                },
                stdin=patch,
                timeout=APPLY_SECONDS,
            )
            objects = self._checkouts.repository.objects
            access = Access(writable=[checkout.path], readable=[objects], offline=True)
            finished = await run(self._sandbox.confine(command, access))
            if not finished.ok:
                raise GitError(f"git apply failed: {complaint(finished)}")
            return await checkout.snapshot(self._scope)
