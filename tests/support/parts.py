"""A campaign whose score is the sum of its files, and whose agent does what its goal says."""

import contextlib

from loreleyd.api.client import connect
from loreleyd.cli.serving import start_daemon
from tests.support.campaigns import Project

# A goal holds a line such as `Do: echo 5 > a; echo Raise a`.
OBEY = """
order=$(sed -n 's/^Do: //p' "$NOTES/prompt-$LORELEYD_JOB_ID-coding-$LORELEYD_ATTEMPT" | head -1)
eval "$order"
"""
FILES = dict.fromkeys("abcdef", "0\n") | {"test.sh": "exit 0\n"}
# With this many digits, equal readings prove the metric deterministic.
SUM = "echo METRIC score=$(cat a b c d e f | awk '{sum += $1} END {print 100000 + sum}')"


def parts_project(folder, dsn, **sections):
    steps = [
        {"kind": "test", "command": ["sh", "test.sh"]},
        {"kind": "benchmark", "command": ["sh", "-c", SUM]},
    ]
    project = Project(
        folder,
        dsn=dsn,
        files=FILES,
        coding=OBEY,
        campaign={"max_jobs": 0},
        evaluator={"plugin": None, "steps": steps, "baseline_runs": 2},
    )
    project.configure(**sections)
    return project


@contextlib.asynccontextmanager
async def steered(project):
    """A daemon in this process, and a client of it."""
    async with start_daemon(project.settings) as daemon, connect(daemon.socket) as client:
        await daemon.ready()
        yield daemon, client


async def ended(client, job_id):
    async with contextlib.aclosing(client.events(after=0)) as events:
        async for event in events:
            if event.type == "job_finished" and event.data["job_id"] == str(job_id):
                break
    return await client.job(job_id)


async def chain(client, *orders):
    """One job for each order, built on the one before."""
    jobs = []
    for order in orders:
        base = jobs[-1].result_commit if jobs else None
        job = await ended(client, (await client.submit(f"Obey.\nDo: {order}", base=base)).id)
        assert job.status == "succeeded", job.failure_summary
        jobs.append(job)
    return jobs


def raising(*names, to=1):
    return [f"echo {to} > {name}; echo Raise {name}" for name in names]
