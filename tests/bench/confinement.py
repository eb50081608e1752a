"""What the sandbox adds to a command: `true`, with and without it in turn.

python -m tests.bench.confinement
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import anyio

from loreleyd.agents.hosts import provider_hosts
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.agent import CallSettings
from loreleyd.settings.sandbox import SandboxSettings

PAIRS = 100


def processor_seconds(pid):
    """Of a process and all below it, those that have ended included."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return own + sum(map(processor_seconds, children))


async def milliseconds(sandbox, access):
    """On the clock, and of processor time."""
    used, started = processor_seconds(os.getpid()), time.perf_counter()
    command = Command(argv=["true"], cwd=access.writable[0], env=child_environment())
    assert (await run(sandbox.confine(command, access))).ok
    took = time.perf_counter() - started
    return took * 1000, (processor_seconds(os.getpid()) - used) * 1000


async def main(folder):
    sandbox = await open_sandbox(SandboxSettings(), hidden=[])
    providers = provider_hosts(CallSettings(command=["true"]), {})
    for name, hosts in {"an evaluator": (), "an agent": providers}.items():
        access = Access(writable=[folder], hosts=hosts)
        clock, processor = [], []
        for _ in range(PAIRS):
            confined = await milliseconds(sandbox, access)
            bare = await milliseconds(Sandbox(), access)
            clock.append(confined[0] - bare[0])
            processor.append(confined[1] - bare[1])
        print(
            f"{name}: {mean(processor):.0f} ms of processor time; on the clock, a median of"
            f" {median(clock):.0f} ms at a load of {os.getloadavg()[0]:.1f}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        anyio.run(main, Path(folder))
