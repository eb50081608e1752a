"""Plays a long campaign on a real store and repository, and prints how long its prompts are.

    python -m tests.bench.prompt_size [jobs]

The jobs are scripted: a third fail, a third gain nothing and a third gain. Each report has a
lesson and an untried idea of its own.
"""

import sys
import tempfile
import time
from pathlib import Path

import anyio

from loreleyd.agents.memory import whole_memory
from loreleyd.agents.prompts import Prompts
from loreleyd.campaign import briefs, queue
from loreleyd.domain.job import Job
from loreleyd.postgres.cluster import private_cluster
from tests.support.staged import open_stage

ROOT_SCORE = 500_000.0


def report_of(number):
    name = f"function_{number:04}"
    return (
        f"Hoist the lookup out of the loop in {name}\n\n"
        + f"It was repeated for each item that {name} reads, and now is done once. " * 4
        + f"\n\nLesson: most of the time in {name} goes to building strings."
        + f"\nUntried: give {name} a fast path for input that is plain ASCII."
    )


async def play(stage, number):
    base, report = (await stage.state()).leader, report_of(number)
    if number % 3 == 0:
        await stage.failed(base=base, report=report)
    else:
        score = ROOT_SCORE * 1.0005 ** (number // 3 + (number % 3 == 2))
        await stage.passed(round(score), base, report=report)


async def brief_of_a_new_job(stage):
    """With the leader and the two commits before it as its inspirations."""
    sql = "select commit from candidates where campaign_id = $1 order by number desc limit 3"
    base, shown = (await stage.state()).leader, tuple(await stage.sql(sql))
    job = await stage.write(queue.add, Job(kind="evolution", base_commit=base, inspirations=shown))
    lease, progress = await stage.write(queue.start, job, stage.host, 2)
    task = await stage.write(briefs.assemble, stage.settings, job, lease, progress)
    for _ in range(2):  # the first reads every report, as after a start
        began = time.perf_counter()
        brief = await stage.campaign.store.unlocked(
            briefs.updated, stage.campaign, lease, task.brief
        )
    seconds = time.perf_counter() - began
    await stage.write(queue.cancel, job)
    return brief, seconds


async def main(jobs=1000):
    with tempfile.TemporaryDirectory() as folder:
        async with (
            private_cluster(Path(folder, "cluster")) as dsn,
            open_stage(Path(folder), dsn, root_score=lambda _: ROOT_SCORE) as stage,
        ):
            # So that each measured campaign ends on the same kind of job.
            for number in range(1, jobs + 1):
                await play(stage, number + (jobs - 50) % 3 * 2 * (number > 50))
                if number in (50, jobs):
                    brief, seconds = await brief_of_a_new_job(stage)
                    prompt = Prompts(None).planning(brief)
                    print(
                        f"after {number} jobs: a prompt of {len(prompt.encode()):,} bytes,"
                        f" a memory of {len(whole_memory(brief.ideas).encode()):,} bytes,"
                        f" gathered in {1000 * seconds:.0f} ms",
                        flush=True,
                    )


if __name__ == "__main__":
    anyio.run(main, *map(int, sys.argv[1:]))
