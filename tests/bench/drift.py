"""The real daemon, timing a real loop by the wall clock, under a load that comes and goes.

    python -m tests.bench.drift [--seeds 10] [--source FOLDER]

Each scripted change alters how often the loop turns, so its true gain is known. `--source` names
a checkout of another version of loreleyd, to run in place of this one.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from random import Random

from tests.support.campaigns import Project
from tests.support.repos import git, write_files

# In hundredths of the root's work. 0 changes a comment.
GAINS = (20, 12, 8, 5, 3, -4, -10, -15, 0, 0, 0, 0)
PARTS = (25, 15, 10, 8, 6, 6, 5, 5, 5, 5, 5, 5)
LEAST_KEPT = 0.85
BENCHMARK = """
import glob, time
turns = 30_000 * sum(int(open(part).readline()) for part in glob.glob("part-*"))
began = time.perf_counter()
for _ in range(turns):
    pass
print(f"METRIC seconds={time.perf_counter() - began:.6f}")
"""
NEXT_CHANGE = """
n=0; until mkdir "$NOTES/taken-$n" 2>/dev/null; do n=$((n + 1)); done
sleep 3; cp "$NOTES/change-$n"/* .; echo "Change $n"
"""


@contextlib.contextmanager
def changing_load(random):
    """Every 2 to 10 seconds, between none and two busy processes for each core take over."""
    done = threading.Event()

    def vary():
        while not done.is_set():
            count = random.choice([0, 0, 1, 2]) * os.cpu_count()
            busy = [
                subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True)
                for _ in range(count)
            ]
            done.wait(random.uniform(2, 10))
            for process in busy:
                process.kill()
                process.wait()

    thread = threading.Thread(target=vary)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def make_project(folder, random):
    parts = {f"part-{n}": f"{work}\n" for n, work in enumerate(PARTS)}
    step = {"kind": "benchmark", "command": [sys.executable, "-IS", "bench.py"]}
    project = Project(
        folder,
        files={"bench.py": BENCHMARK, **parts},
        coding=NEXT_CHANGE,
        campaign={"workers": 2, "max_jobs": len(GAINS)},
        objectives=[{"name": "seconds", "direction": "min"}],
        evaluator={"plugin": None, "steps": [step], "baseline_runs": None},
    )
    for place, n in enumerate(random.sample(range(len(GAINS)), len(GAINS))):
        text = f"{PARTS[n] - GAINS[n]}\n# changed\n"
        write_files(project.notes / f"change-{place}", {f"part-{n}": text})
    return project


def true_gain(project, commit):
    texts = (git(project.repo, "show", f"{commit}:part-{n}") for n in range(len(PARTS)))
    return 1 - sum(int(text.split()[0]) for text in texts) / sum(PARTS)


def campaign(seed, source):
    """Prints a row. Returns the share of the gain kept, and whether the claim held the truth."""
    env = {"PYTHONPATH": source} if source else {}
    with tempfile.TemporaryDirectory() as folder:
        project = make_project(folder, Random(seed))
        with changing_load(Random(f"load {seed}")):
            project.cli("run", env=env)
        status = json.loads(project.cli("status", "--json", env=env).stdout)
        truth = true_gain(project, status["best"]["commit"])
    best, baseline = status["best"], status["baseline"]["metrics"]["seconds"]
    low, high = (end / baseline for end in best.get("interval") or [best["gain"]] * 2)
    kept = 100 * truth / sum(gain for gain in GAINS if gain > 0)
    claim = f"{best['gain'] / baseline:.1%} ({low:.1%} to {high:.1%})"
    print(f"| {seed} | {truth:.0%} | {kept:.0%} | {claim} |", flush=True)
    return kept, low <= truth <= high


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--source")
    options = parser.parse_args()
    print(
        "| Seed | True gain of `best` | Share of what was possible | Claimed |\n|---|---|---|---|"
    )
    kept, held = zip(
        *(campaign(seed, options.source) for seed in range(options.seeds)), strict=True
    )
    if sum(kept) < LEAST_KEPT * len(kept) or not all(held):
        sys.exit("Missed the target")


if __name__ == "__main__":
    main()
