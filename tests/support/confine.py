"""Runs shell commands in a sandbox that a JSON argument describes, and prints how each ended."""

import json
import os
import sys
from pathlib import Path

import anyio

from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access
from loreleyd.settings.sandbox import SandboxSettings


async def main(worktree, scripts, hidden=(), access=None, **settings):
    sandbox = await open_sandbox(SandboxSettings(**settings), hidden=list(map(Path, hidden)))
    report = {"uid": os.getuid(), "succeeded": [], "output": {}, "blocked": [], "endings": {}}
    for name, script in scripts.items():
        command = Command(argv=["sh", "-c", script], cwd=Path(worktree), env=child_environment())
        access_of = Access(writable=[Path(worktree)], **access or {})
        finished = await run(sandbox.confine(command, access_of))
        report["succeeded"] += [name] if finished.ok else []
        report["output"][name] = (finished.stdout + finished.stderr).decode()
        report["blocked"] += finished.blocked_hosts
        report["endings"][name] = finished.ending
    print(json.dumps(report))


if __name__ == "__main__":
    anyio.run(lambda: main(**json.loads(sys.argv[1])))
