"""Runs small real campaigns under injected faults, and audits each one when it has finished.

    python -m tests.bench.chaos [--faults 200] [--seed 0]

The seed fixes which faults come, in what order and after what delay. What the daemon is doing at
that moment still varies from run to run.
"""

import argparse
import contextlib
import ctypes
import os
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from loreleyd.postgres.cluster import socket_folder
from loreleyd.sandbox.reaper import PR_SET_CHILD_SUBREAPER
from tests.bench.chaos_audit import RESULTS, Audit
from tests.bench.chaos_campaign import HOOKS, LEASE_SECONDS, make_project, users_own
from tests.support.campaigns import wait_until
from tests.support.hosts import TRAPS, Host, is_finished, lay_traps, trap
from tests.support.server import CRASH, SHUTDOWN, Database, tcp_server

STALL_SECONDS = 300
CALLING = "select from calls where status = 'running'"
SETUPS = {"one host": 1, "two hosts": 2, "private database": 1}
AT_STEPS = [("kill in transaction", *each) for each in TRAPS]
AT_STEPS += [("kill in push", hook) for hook in HOOKS]
AT_RANDOM = [
    *[("kill at random",)] * 6,
    *[("restart database",), ("crash database",)] * 2,
    ("kill while starting",),
    ("kill without database",),
    ("freeze",),
    ("refuse pushes",),
    ("stop at once",),
]
# Each with the status of the call that shows it to have run its course.
MISHAPS = {
    "agent timeout": "timed_out",
    "agent crash": "failed",
    "provider outage": "unavailable",
    "flaky test": None,
    "evaluator crash": None,
}
FAULTS = AT_STEPS + AT_RANDOM + [(name,) for name in MISHAPS] * 3


class Trial:
    """One campaign. A fault's method returns False if the campaign finished before it struck."""

    def __init__(self, folder, setup, server, jobs, rng):
        self._rng, self._server = rng, server
        self._is_private = setup == "private database"
        shared = None if self._is_private else server.new_database()
        self._project = make_project(folder, shared and shared.dsn, jobs)
        self._hosts = [Host(self._project, f"host-{n}") for n in range(SETUPS[setup])]
        self._sockets = socket_folder(folder / "host-0")
        self._database = shared or Database(f"postgresql://loreleyd@/postgres?host={self._sockets}")
        self._seen = []

    def run(self, faults, figures):
        """Takes faults off the list. Returns the violations."""
        before = users_own(self._project)
        with contextlib.ExitStack() as running:
            for host in self._hosts:
                running.enter_context(host)
            lay_traps(self._database)
            while faults and self._strike(*faults[0]):
                figures[f"fault: {faults.pop(0)[0]}"] += 1
            self._happens(lambda: False)
            self._check_for_strays()
            audit = Audit(self._project, self._database, self._seen)
            violations = list(audit.violations())  # while a private database still runs
            for host in self._hosts:
                host.stop()
        self._check_for_strays()
        figures.update(audit.figures())
        touched = [] if users_own(self._project) == before else ["the user's checkout was touched"]
        return violations + touched

    def _strike(self, kind, *details):
        for host in self._hosts:
            host.row(self._database)
        self._check_for_strays()
        self._seen += [row for row in self._database.rows(RESULTS) if row not in self._seen]
        if kind in MISHAPS:
            return self._mishap(kind)
        if not details:  # a moment counts as random only once work is under way
            if not self._happens(lambda: self._database.rows(CALLING)):
                return False
            time.sleep(self._rng.uniform(0, 0.5))
        return getattr(self, "_" + kind.replace(" ", "_"))(*details) is not False

    def _mishap(self, kind):
        """The agent or the evaluator does it to itself, so no daemon has to be started."""
        ended_so = f"select from calls where status = '{MISHAPS[kind]}'"
        before = len(self._database.rows(ended_so))
        note = self._project.notes / kind.replace(" ", "-")
        note.touch()
        self._happens(lambda: not note.exists())
        if MISHAPS[kind]:
            self._happens(lambda: len(self._database.rows(ended_so)) > before)
        return not note.exists()

    def _stop_at_once(self):
        host = self._rng.choice(self._hosts)
        host.stop()
        host.start()

    def _kill_at_random(self):
        host = self._rng.choice(self._hosts)
        host.kill()
        host.start()

    def _kill_while_starting(self):
        host = self._rng.choice(self._hosts)
        host.stop()
        host.start()
        time.sleep(self._rng.uniform(0.3, 1.5))
        host.kill()
        host.start()

    def _kill_in_transaction(self, step, moment):
        with trap(self._database, step, moment) as is_held:
            struck = self._kill_when(is_held)
        return struck and self._start_all()

    def _kill_in_push(self, hook):
        held = self._project.notes / f"held-{hook}"
        held.unlink(missing_ok=True)
        with self._note(f"trap-{hook}"):
            if struck := self._kill_when(held.exists):
                self._check_for_strays()  # or the push would go on when the trap opens
        return struck and self._start_all()

    def _restart_database(self, how=SHUTDOWN):
        pause = self._rng.choice([0, 0.5, 1, LEASE_SECONDS + 1])
        if self._is_private:  # its daemon starts it again
            pid = int((self._sockets / "postmaster.pid").read_text().split()[0])
            os.kill(pid, how)
            wait_until(lambda: not Path(f"/proc/{pid}").exists())
        else:
            with self._server.away(how):
                time.sleep(pause)

    def _crash_database(self):
        self._restart_database(CRASH)

    def _kill_without_database(self):
        if self._is_private:
            self._crash_database()
            return self._kill_at_random()
        with self._server.away(CRASH):
            self._kill_at_random()
            return time.sleep(self._rng.uniform(0, 2))

    def _freeze(self):
        with self._rng.choice(self._hosts).frozen():
            time.sleep(LEASE_SECONDS + 2)

    def _refuse_pushes(self):
        with self._note("refuse"):
            refused = "select from refs where error is not null"
            return self._happens(lambda: self._database.rows(refused))

    def _happens(self, condition):
        """Waits for it, or for the campaign's end."""
        deadline = time.monotonic() + STALL_SECONDS
        while not condition():
            if is_finished(self._database):
                return False
            for host in self._hosts:
                assert host.process.poll() is None, f"a daemon has exited: see {host.log}"
            assert time.monotonic() < deadline, f"{self._project.folder} has stalled"
            time.sleep(0.3)
        return True

    def _kill_when(self, is_held):
        if not self._happens(is_held):
            return False
        for host in self._hosts:
            host.kill()
        return True

    def _start_all(self):
        for host in self._hosts:
            host.start()
        return True

    @contextlib.contextmanager
    def _note(self, name):
        (self._project.notes / name).touch()
        yield
        (self._project.notes / name).unlink()

    def _check_for_strays(self):
        """Whatever a dead daemon leaves becomes this process's child, and must soon end."""
        ours = {self._server.pid, *(host.process.pid for host in self._hosts)}
        deadline = time.monotonic() + 20
        while strays := [pid for pid in _children() - ours if not os.waitpid(pid, os.WNOHANG)[0]]:
            left = Path(f"/proc/{strays[0]}/cmdline").read_text()
            assert time.monotonic() < deadline, f"a process was left behind: {left!r}"
            time.sleep(0.05)


def _children():
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, IndexError):
            parents[int(stat.parent.name)] = int(stat.read_bytes().rpartition(b")")[2].split()[1])
    return {pid for pid, parent in parents.items() if parent == os.getpid()}


def deal(count, rng):
    """From shuffled decks, so that every kind comes before any comes much more often."""
    faults = []
    while len(faults) < count:
        faults += rng.sample(FAULTS, len(FAULTS))
    return faults[:count]


def torment(lane, faults, folder, seed, jobs):
    """Runs campaigns of one set-up until the faults are used up, in a process of its own."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    setup = list(SETUPS)[lane % len(SETUPS)]
    figures, violations, rng = Counter(), [], random.Random(f"{seed} {lane}")
    with tcp_server() as server:
        while faults:
            figures["campaigns"] += 1
            place = folder / f"{lane}-{setup.replace(' ', '-')}-{figures['campaigns']}"
            found = Trial(place, setup, server, jobs, rng).run(faults, figures)
            violations += found
            print(f"{place.name} has finished; {len(faults)} faults to go", *found, sep="\n  ")
    return figures, violations


def run(faults, seed, jobs, lanes):
    folder = Path(tempfile.mkdtemp(prefix="loreleyd-chaos-", dir="/tmp"))
    print(f"{len(faults)} faults; if this fails, the evidence is in {folder}")
    figures, violations = Counter(), []
    with ProcessPoolExecutor(lanes) as pool:
        runs = [
            pool.submit(torment, lane, faults[lane::lanes], folder, seed, jobs)
            for lane in range(lanes)
        ]
        for done in as_completed(runs):
            if error := done.exception():
                traceback.print_exception(error)
            counts, found = ({}, [repr(error)]) if error else done.result()
            figures.update(counts)
            violations += found
    for name, count in [*sorted(figures.items()), ("violations", len(violations))]:
        print(f"{count:6}  {name}")
    if not violations:
        shutil.rmtree(folder)
    return 1 if violations else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=30, help="the budget of each campaign")
    parser.add_argument("--lanes", type=int, default=6, help="campaigns that run side by side")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these faults, once each")
    options = parser.parse_args()
    named = {", ".join(fault): fault for fault in FAULTS}
    if unknown := set(options.only or ()) - named.keys():
        parser.error(f"{min(unknown)!r} is none of: {'; '.join(named)}")
    faults = [named[name] for name in options.only or ()]
    faults = faults or deal(options.faults, random.Random(options.seed))
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(run(faults, options.seed, options.jobs, options.lanes))


if __name__ == "__main__":
    main()
