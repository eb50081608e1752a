"""`adaptive` against `champion` on independent wins, through the real daemon, git and PostgreSQL.

The agent is simulated: it plays the draws of `landscapes.Independent` on 40 real files.

    python -m tests.bench.search_live
"""

import dataclasses
import json
import statistics
import sys
import tempfile
from pathlib import Path

from tests.bench.landscapes import SITES, Independent
from tests.support.campaigns import Project

SEEDS = range(2000, 2005)
JOBS = 96
WORKERS = 4
SECONDS_PER_UNIT = 2  # long enough that the daemon's own time is a small part of a job

AGENT = f"""
import json, os, pathlib, time

notes = pathlib.Path(os.environ["NOTES"])
draws = json.loads((notes / "draws.json").read_text())
started = [line.split()[0] for line in open(notes / "calls") if "planning" in line]
job = draws["jobs"][started.index(os.environ["LORELEYD_JOB_ID"])]
time.sleep(job["duration"] * {SECONDS_PER_UNIT})
for site, strength in job["edits"].items():
    file, headroom = pathlib.Path(f"site{{site}}"), draws["headroom"][int(site)]
    value = float(file.read_text().split()[0])
    change = {{"win": headroom - value, "loss": -headroom}}.get(job["outcome"], 0)
    written = "broken" if job["outcome"] == "fail" else value + strength * change
    file.write_text(f"{{written}} by job {{job['number']}}\\n")
"""
EVALUATOR = """
values = [file.read_text().split()[0] for file in context.worktree.glob("site*")]
if "broken" in values:
    return EvalFail("other", "a file is broken")
return EvalPass("a sum", metrics={"score": sum(map(float, values))})
"""


def gain_and_merges(seed, policy):
    landscape = Independent(seed)
    jobs = [dataclasses.asdict(landscape.job(number)) for number in range(JOBS)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "agent.py").write_text(AGENT)
        project = Project(
            folder,
            files={f"site{site}": "0.0 at the start\n" for site in range(SITES)},
            coding=f"{sys.executable} -IS {folder}/agent.py",
            evaluate=EVALUATOR,
            campaign={"workers": WORKERS, "max_jobs": JOBS},
            search={"policy": policy, "seed": seed},
        )
        draws = {"jobs": jobs, "headroom": landscape.headroom}
        (project.notes / "draws.json").write_text(json.dumps(draws))
        project.cli("run")
        assert len(project.calls()) == 2 * JOBS
        merges = [job for job in project.json("jobs", "list") if job["kind"] == "merge"]
        evaluated = sum(bool(job["attempts"]) for job in merges)
        return project.json("status")["best"]["metrics"]["score"], evaluated


def main():
    print("| Seed | `champion` | `adaptive` | Ratio | Merges evaluated |\n|---|---|---|---|---|")
    rows = []
    for seed in SEEDS:
        champion, _ = gain_and_merges(seed, "champion")
        adaptive, merges = gain_and_merges(seed, "adaptive")
        rows.append((champion, adaptive, merges))
        show(seed, *rows[-1])
    show("Mean", *map(statistics.mean, zip(*rows, strict=True)))


def show(label, champion, adaptive, merges):
    ratio = adaptive / champion
    print(f"| {label} | {champion:.1f} | {adaptive:.1f} | {ratio:.2f} | {merges:.0f} |", flush=True)


if __name__ == "__main__":
    main()
