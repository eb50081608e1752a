import os
import subprocess
import sys
import uuid
from pathlib import Path

import anyio
import pytest

from loreleyd.sandbox.run import Command, run
from loreleyd.text.excerpts import OUTPUT_LIMIT, head_and_tail
from tests.support.processes import processes_with

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("anyio_backend", ["asyncio", "trio"])]

# A grandchild that left the session and ignores SIGTERM, as does its parent.
STUBBORN = """trap '' TERM; setsid sh -c 'echo up; while :; do sleep 1; done' {marker} & {then}"""


def shell(script, **more):
    return Command(argv=["sh", "-c", script], cwd=Path("/"), env=dict(os.environ), **more)


async def test_input_output_and_status():
    finished = await run(shell("cat; echo oops >&2; exit 3", stdin=b"x" * 300_000))
    assert (finished.code, finished.stdout, finished.stderr) == (3, b"x" * 300_000, b"oops\n")


async def test_a_missing_program_is_a_value():
    finished = await run(Command(argv=["no-such-program"], cwd=Path("/"), env={}))
    assert finished.ending.startswith("could not start")
    assert "no-such-program" in finished.ending


async def test_a_flood_keeps_both_ends():
    finished = await run(shell("echo first; head -c 200000000 /dev/zero; echo last"))
    assert len(finished.stdout) <= OUTPUT_LIMIT
    assert finished.stdout.startswith(b"first\n")
    assert finished.stdout.endswith(b"last\n")
    assert len(head_and_tail("é" * 500, 101).encode()) <= 101


@pytest.mark.parametrize(("then", "timed_out"), [("exit 0", False), ("wait", True)])
async def test_nothing_outlives_an_exit_or_a_timeout(then, timed_out):
    marker = uuid.uuid4()
    script = STUBBORN.format(marker=marker, then=then)
    finished = await run(shell(script, timeout=0.5 if timed_out else None))
    assert finished.timed_out == timed_out
    assert not processes_with(marker)


async def test_cancelled_means_finished():
    marker = uuid.uuid4()
    with anyio.CancelScope() as scope:
        command = shell(STUBBORN.format(marker=marker, then="wait"))
        await run(command, on_stdout=lambda _: scope.cancel())
    assert scope.cancelled_caught
    assert not processes_with(marker)


async def test_nothing_outlives_the_daemons_kill():
    marker = uuid.uuid4()
    daemon = (
        "import anyio, os, sys; from loreleyd.sandbox.run import *\n"
        "command = Command(argv=['sh', '-c', sys.stdin.read()], cwd='/', env=dict(os.environ))\n"
        "anyio.run(lambda: run(command, on_stdout=lambda _: os.kill(os.getpid(), 9)))"
    )
    script = STUBBORN.format(marker=marker, then="wait")
    assert subprocess.run([sys.executable, "-c", daemon], input=script.encode()).returncode == -9
    with anyio.fail_after(10):
        while processes_with(marker):
            await anyio.sleep(0.05)
