"""What the search costs: embedding and admitting with real git, and one decision.

Run as `python -m tests.bench.embedding`.
"""

import os
import subprocess
import tempfile
import time
import timeit
from pathlib import Path
from random import Random
from statistics import median

import anyio

from loreleyd.git.embedding import Embedder
from loreleyd.git.repository import SUBMODULE_MODE, Repository
from loreleyd.rules.search.adaptive import RECENT
from loreleyd.rules.search.descriptors import DIMENSIONS, EMPTY_AGGREGATE, describe
from loreleyd.rules.search.model import WINDOW, Archive, Entry, Trial
from loreleyd.rules.search.policy import Search
from loreleyd.settings.search import SearchSettings
from tests.bench.landscapes import Independent
from tests.bench.search import Campaign

EDITS = 100
SIZES = (10, 5000, 50_000)
FILE_MODE = "100644"


def import_history(repository, steps):
    """Commits each {path: (mode, content) or None} on the one before. Returns the hashes."""
    stream = []
    for mark, step in enumerate(steps, 1):
        stream.append(b"commit refs/heads/history\nmark :%d\n" % mark)
        stream.append(b"committer Test <test@example.com> 0 +0000\ndata 0\n")
        for path, file in step.items():
            mode, content = file or (None, None)
            if mode is None:
                stream.append(os.fsencode(f"D {path}\n"))
            elif mode == SUBMODULE_MODE:
                stream.append(os.fsencode(f"M {mode} {content.decode()} {path}\n"))
            else:
                header = f"M {mode} inline {path}\ndata {len(content)}\n"
                stream.append(os.fsencode(header) + content + b"\n")
        stream.append(b"\nget-mark :%d\n" % mark)
    command = ["git", "--git-dir", repository.path, "fast-import", "--quiet", "--force"]
    return subprocess.check_output(command, input=b"".join(stream)).decode().split()


def source_tree(files, random):
    """Files of 100 lines and about 4 KB, 50 to a folder."""
    words = [f"name_{random.getrandbits(16):x}" for _ in range(5000)]
    lines = ["    {} = {}({})\n".format(*random.sample(words, 3)).encode() for _ in range(20_000)]
    return {
        f"package{n // 50}/module{n}.py": (FILE_MODE, b"".join(random.choices(lines, k=100)))
        for n in range(files)
    }


def one_line_edits(tree, count, random):
    tree, paths = dict(tree), list(tree)
    for number in range(count):
        path = random.choice(paths)
        tree[path] = FILE_MODE, tree[path][1] + b"    limit_%d = %d\n" % (number, number)
        yield {path: tree[path]}


async def embed_and_admit(folder, files, edits=EDITS):
    """Yields the seconds taken and the archive, for the root and then for each one-line edit."""
    repository = await Repository.open(folder)
    random = Random(0)
    tree = source_tree(files, random)
    commits = import_history(repository, [tree, *one_line_edits(tree, edits, random)])
    settings = SearchSettings()
    search = Search(settings, max_jobs=50, scales=(1.0,), root=commits[0])
    embedder, archive, history = Embedder(repository), Archive(), []
    for number, commit in enumerate(commits):
        start = time.perf_counter()
        if number == 0:
            root = aggregate = EMPTY_AGGREGATE
        else:
            aggregate = await embedder.step(aggregate, commits[number - 1], commit)
        vector = describe(
            settings, aggregate=aggregate, root_aggregate=root, metrics={}, descriptors=None
        )
        history.append(Entry(commit, 0, (float(number),), vector))
        archive = search.admit(archive, history[-1])
        if search.refit_due(archive):
            archive = search.refit(archive, history)
        yield time.perf_counter() - start, archive


def time_decisions():
    """With a full window of full-sized descriptors, on a leader that has stalled."""
    landscape = Independent(0)
    landscape.descriptor_size = DIMENSIONS
    campaign = Campaign(landscape, "adaptive", 4, jobs=1000).run()
    search, archive = campaign.search, campaign.archive
    trials, history = campaign.trials[-WINDOW:], list(campaign.entries.values())[-WINDOW:]
    futile = [Trial(t.number, 0, t.base, True, "passed", t.base) for t in trials[:RECENT]]
    trials = [*trials[RECENT:], *futile]
    calls = {
        "choose": lambda: search.choose(archive, trials, number=0, jobs_left=50),
        "next_merge": lambda: search.next_merge(archive, trials, merges_done=0),
        "admit": lambda: search.admit(archive, history[-1], leads=False),
        "refit": lambda: search.refit(archive, history),
    }
    for name, call in calls.items():
        print(f"{name}: {1000 * median(timeit.repeat(call, number=1, repeat=51)):.2f} ms")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        runs = [embed_and_admit(Path(folder, str(files)), files) for files in SIZES]
        # The sizes take turns, so that a busy moment weighs on all of them alike.
        rounds = [[(await anext(run))[0] for run in runs] for _ in range(1 + EDITS)]
    print("| Files | A one-line edit (median) |\n|---|---|")
    for files, (_, *edits) in zip(SIZES, zip(*rounds, strict=True), strict=True):
        print(f"| {files:,} | {1000 * median(edits):.1f} ms |", flush=True)
    time_decisions()


if __name__ == "__main__":
    anyio.run(main)
