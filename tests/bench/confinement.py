"""What the sandbox adds to a command: `true`, with and without it in turn.

python -m tests.bench.confinement
"""

import tempfile
import time
from pathlib import Path
from statistics import quantiles

import anyio

from loreleyd.agents.hosts import provider_hosts
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.agent import CallSettings
from loreleyd.settings.sandbox import SandboxSettings

PAIRS = 200


async def milliseconds(sandbox, access):
    started = time.perf_counter()
    command = Command(argv=["true"], cwd=access.writable[0], env=child_environment())
    assert (await run(sandbox.confine(command, access))).ok
    return (time.perf_counter() - started) * 1000


async def main(folder):
    sandbox = await open_sandbox(SandboxSettings(), hidden=[])
    providers = provider_hosts(CallSettings(command=["true"]), {})
    for name, hosts in {"an evaluator": (), "an agent": providers}.items():
        access = Access(writable=[folder], hosts=hosts)
        added = [
            await milliseconds(sandbox, access) - await milliseconds(Sandbox(), access)
            for _ in range(PAIRS)
        ]
        tenths = quantiles(added, n=10)
        print(f"{name}: median {tenths[4]:.0f} ms, 9 in 10 under {tenths[8]:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        anyio.run(main, Path(folder))
