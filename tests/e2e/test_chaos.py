"""A short chaos run: a kill at each step of publishing, and the faults that come at random."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.postgres import skip_without_postgres

FAULTS = [
    *(
        f"kill in transaction, {step}, {moment}"
        for step in ("ledger", "archive", "push record")
        for moment in ("before commit", "in commit")
    ),
    "kill in push, pre-receive",
    "kill in push, reference-transaction",
    "kill in push, post-receive",
    "kill in transaction, plan, before commit",
    "kill at random",
    "crash database",
    "kill in transaction, draft, before commit",
    "stop at once",
    "agent timeout",
    "provider outage",
    "flaky test",
    "evaluator crash",
]


@pytest.mark.timeout(900)
def test_a_campaign_keeps_every_promise_under_faults():
    skip_without_postgres()
    options = ["--lanes", "1", "--jobs", "6", "--seed", "1", "--only", *FAULTS]
    done = subprocess.run(
        [sys.executable, "-m", "tests.bench.chaos", *options],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    struck = [int(line.split()[0]) for line in done.stdout.splitlines() if " fault: " in line]
    assert sum(struck) == len(FAULTS)
