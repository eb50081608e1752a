"""What the daemon itself costs, with an instant agent and evaluator and the sandbox off.

python -m tests.bench.overhead [job] [launch] [status] [long] [workers] [lfs]
"""

import asyncio
import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path
from random import Random
from statistics import median

import asyncpg

from loreleyd.postgres.cluster import socket_folder
from tests.bench.embedding import source_tree
from tests.support.campaigns import SCORE, Project, wait_until
from tests.support.repos import commit_files, git, use_lfs

ROUNDS = 3
JOBS = 100
AGES = (500, 5000)
TURNS = 9
TURN_SECONDS = 8
INSTANT = '[ "$LORELEYD_PHASE" = planning ] && echo "A plan" || { %s; }'
ADD_ONE = "read n < value.txt; echo $((n + 1)) > value.txt"


@contextlib.contextmanager
def campaign(files, coding=ADD_ONE, **limits):
    tree = {path: text for path, (_, text) in source_tree(files - 1, Random(0)).items()}
    with tempfile.TemporaryDirectory() as folder:
        project = Project(
            folder,
            files={**tree, "value.txt": "0\n"},
            agent={"command": ["sh", "-c", INSTANT % coding]},
            evaluator={"baseline_runs": None},
            campaign=limits,
        )
        git(project.repo, "gc", "--quiet")  # as a clone would be
        yield project


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def seconds_per_job(jobs):
    return (moment(jobs[-1]["finished_at"]) - moment(jobs[0]["started_at"])) / len(jobs)


def passed_jobs(project, count):
    jobs = project.json("jobs", "list")
    assert [job["status"] for job in jobs] == ["succeeded"] * count
    return jobs


def branch_count(project):
    return len(list(project.repo.glob(".git/refs/heads/loreleyd/test/job/*")))


def megabytes(pid, field="Rss"):
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(re.search(rf"(?m)^{field}: +(\d+)", rollup)[1]) * 1024 / 1e6


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for file in lists for child in file.read_text().split()]
    return children + [lower for child in children for lower in descendants(child)]


def show(what, values, unit, digits=1):
    low, middle, high = (f"{pick(values):.{digits}f}" for pick in (min, median, max))
    print(f"{what}: {middle}{unit} ({low} to {high})", flush=True)


def job():
    """From the first job's start until the last one's branch is on the remote."""
    for files in (10, 5000):
        ours, floors = [], []
        for _ in range(ROUNDS):
            with campaign(files, max_jobs=JOBS) as project:
                script = [Path(__file__).with_name("floor.sh"), project.repo, project.notes]
                floors.append(int(subprocess.check_output([*script, sys.executable, f"{JOBS}"])))
                project.cli("run")
                jobs = passed_jobs(project, JOBS)
                branch = project.repo / ".git/refs/heads/loreleyd/test/job" / jobs[-1]["id"]
                ours.append((branch.stat().st_mtime - moment(jobs[0]["started_at"])) / JOBS * 1e6)
        show(f"A job, {files} files", [time / 1000 for time in ours], " ms")
        show("  the floor", [time / 1000 for time in floors], " ms")
        show("  times the floor", [a / b for a, b in zip(ours, floors, strict=True)], "", 2)


def launch():
    times = []
    for _ in range(ROUNDS):
        with campaign(5000, max_jobs=1) as project:
            began = time.time()
            project.cli("run")
            times.append(moment(passed_jobs(project, 1)[0]["finished_at"]) - began)
    show("Launch to first result, 5000 files", times, " s")


def lfs(jobs=10):
    """In the sandbox. The first batch pays for the copy and the checkouts, and is not timed."""
    sizes = {"1 KB": 1000, "200 MB": 200 * 10**6}
    batches = {name: [] for name in sizes}
    with contextlib.ExitStack() as stack:
        projects = {name: stack.enter_context(campaign(10)) for name in sizes}
        for name, project in projects.items():
            use_lfs(project.repo)
            commit_files(project.repo, {"large.bin": os.urandom(sizes[name])})
            project.write_evaluator(f"assert os.stat('large.bin').st_size == {sizes[name]}{SCORE}")
            project.configure(sandbox={"mode": "required"})
        for total in range(jobs, (ROUNDS + 2) * jobs, jobs):
            for name, project in projects.items():
                project.configure(campaign={"max_jobs": total})
                project.cli("run")
                each = seconds_per_job(passed_jobs(project, total)[-jobs:])
                batches[name].append((each, megabytes_of_files(project)))
    for name, (first, *later) in batches.items():
        show(f"A job with an LFS file of {name}", [1000 * each for each, _ in later], " ms")
        print(f"  on disk, after each {jobs} jobs:", *(f"{mb:.1f} MB" for _, mb in (first, *later)))
    pairs = list(zip(*batches.values(), strict=True))[1:]
    show("Large against small", [large[0] / small[0] for small, large in pairs], " times", 2)


def megabytes_of_files(project):
    """In the state folder, without the database, whose log grows in steps of 16 MB."""
    usage = subprocess.check_output(["du", "-sB1", "--exclude=postgres", project.folder / "state"])
    return int(usage.split()[0]) / 1e6


def status():
    with campaign(5000, max_jobs=JOBS) as project, project.daemon() as daemon:
        wait_until(lambda: branch_count(project) == JOBS, 600)
        times = []
        for _ in range(20):
            began = time.perf_counter()
            project.cli("status")
            times.append(time.perf_counter() - began)
        show("status", times, " s", 2)
        beside = sum(megabytes(pid, "Pss") for pid in descendants(daemon.pid))
        print(f"The daemon's resident memory: {megabytes(daemon.pid):.0f} MB")
        print(f"  PostgreSQL and the reaper beside it, shared pages once: {beside:.0f} MB")


def long():
    """A young and an old campaign take turns, since a shared host's speed drifts over minutes."""
    with contextlib.ExitStack() as stack:
        projects, daemons = [], []
        for age in AGES:
            projects.append(stack.enter_context(campaign(10, max_jobs=2 * age + 1000)))
            daemons.append(stack.enter_context(projects[-1].daemon()))
            while branch_count(projects[-1]) < age - 200:
                assert daemons[-1].poll() is None
                time.sleep(2)
            paused(projects[-1])
        turns = [[take_turn(project) for project in projects] for _ in range(TURNS)]
        for daemon, own in zip(daemons, zip(*turns, strict=True), strict=True):
            show(f"Jobs {own[0][0]} to {own[-1][1]}", [turn[2] for turn in own], " ms")
            print(f"  resident memory: {megabytes(daemon.pid):.0f} MB")
        show("Old against young", [old[2] / young[2] for young, old in turns], " times", 2)
        load, count = asyncio.run(database_load(projects[-1])), branch_count(projects[-1])
    print("The database, for each job:", *(f"{n / count:.1f} {k}," for k, n in load.items()))


def paused(project):
    """Returns its jobs, once the last has ended and is pushed."""
    project.cli("pause")
    wait_until(lambda: not project.json("status")["jobs"]["running"])
    jobs = project.json("jobs", "list")
    assert {job["status"] for job in jobs} == {"succeeded"}
    wait_until(lambda: branch_count(project) == len(jobs))
    return jobs


def take_turn(project):
    """The count of jobs before and after, and the milliseconds of each."""
    before = branch_count(project)
    project.cli("resume")
    time.sleep(TURN_SECONDS)
    jobs = paused(project)
    return before, len(jobs), 1000 * seconds_per_job(jobs[before:])


async def database_load(project):
    sockets = str(socket_folder(project.settings.state_dir))
    connection = await asyncpg.connect(host=sockets, user="loreleyd", database="postgres")
    try:
        return await connection.fetchrow(
            """
            select xact_commit as transactions,
                active_time + idle_in_transaction_time as "ms in them",
                pg_database_size(datid) / 1000.0 as "KB"
            from pg_stat_database where datname is not null order by xact_commit desc
            """
        )
    finally:
        await connection.close()


def workers(count=32, rounds=10, seconds=10):
    """Counts the start, when all make their checkouts at once, and the end, when some wait."""
    coding = f'sleep {seconds}; {ADD_ONE}; echo "$LORELEYD_JOB_ID" > author.txt'
    with campaign(10, coding, workers=count, max_jobs=count * rounds) as project:
        project.cli("run")
        jobs = project.json("jobs", "list")
    paid = [job for job in jobs if job["kind"] != "merge"]
    assert [job["status"] for job in paid] == ["succeeded"] * count * rounds
    span = max(moment(job["finished_at"]) for job in paid) - moment(paid[0]["started_at"])
    print(f"{count} workers' share of time in a {seconds} s agent: {rounds * seconds / span:.1%}")
    middle = moment(paid[-count]["started_at"]) - moment(paid[count]["started_at"])
    print(f"  without the first and the last round: {(rounds - 2) * seconds / middle:.1%}")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (job, launch, status, long, workers, lfs)}
    for name in sys.argv[1:] or measures:
        measures[name]()
