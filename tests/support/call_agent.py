"""Makes one confined agent call, described by a JSON argument, and prints how it went."""

import json
import sys
import uuid
from pathlib import Path

import anyio
import msgspec

from loreleyd.agents.agent import Agent, Call
from loreleyd.domain.usage import Meter
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.settings.agent import CallSettings
from loreleyd.settings.sandbox import SandboxSettings


async def main(settings, scratch, worktree, cap=None, **call):
    async def within_cap(usage):
        return cap is None or usage.input_tokens < cap

    sandbox = await open_sandbox(SandboxSettings(), hidden=[], needed=True)
    agent, meter = Agent(CallSettings(**settings), sandbox, Path(scratch)), Meter()
    agent.check()
    call["readable"] = [Path(path) for path in call.get("readable", ())]
    call = Call(
        worktree=Path(worktree), job_id=uuid.uuid4(), attempt=1, on_usage=within_cap, **call
    )
    print(msgspec.json.encode([await agent.call(call, meter), meter]).decode())


if __name__ == "__main__":
    anyio.run(lambda: main(**json.loads(sys.argv[1])))
