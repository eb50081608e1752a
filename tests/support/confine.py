"""Runs shell commands in a sandbox that a JSON argument describes, and prints which succeeded."""

import json
import os
import sys
from pathlib import Path

import anyio

from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access, open_sandbox
from loreleyd.settings.sandbox import SandboxSettings


async def main(mode, hidden, readable, worktree, scripts):
    sandbox = await open_sandbox(
        SandboxSettings(mode=mode, readable=readable),
        hidden=list(map(Path, hidden)),
        needed=True,
    )
    succeeded = []
    for name, script in scripts.items():
        command = Command(argv=["sh", "-c", script], cwd=Path(worktree), env=child_environment())
        if (await run(sandbox.confine(command, Access(writable=[Path(worktree)])))).ok:
            succeeded.append(name)
    print(json.dumps({"uid": os.getuid(), "succeeded": succeeded}))


if __name__ == "__main__":
    anyio.run(lambda: main(**json.loads(sys.argv[1])))
