"""Checks a finished chaos campaign against the logs of its agent, evaluator and remote."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from loreleyd.rules.health import MOST_INTERRUPTIONS
from tests.bench.chaos_campaign import CALL_USD, SECRET, expected_ending
from tests.support.repos import git

RESULTS = """
    select id::text, status, result_commit, failure_reason, finished_at from jobs
    where finished_at is not null
"""


class Call(NamedTuple):
    started: float
    host: str
    nonce: str
    finished: bool


class Audit:
    def __init__(self, project, database, seen):
        """`seen` is every row of RESULTS that was read at any time during the run."""
        self._project, self._database, self._seen = project, database, seen
        self._all_jobs = database.rows("""
            select *, id::text as name, (select count(*) from attempts where job_id = jobs.id) tries
            from jobs where listed
        """)
        # Such a job only holds an edit that came in after another host had taken its job over.
        self._jobs = [job for job in self._all_jobs if job["failure_stage"] != "taken_over"]
        self._events = database.rows("select *, extract(epoch from at) as time from events")
        [self._state] = database.column("select state from campaigns")
        self._leader = self._state["standing"]["leader"]
        self._scores = dict(self._log("evaluator"))
        self._passed = {commit for commit, score in self._scores.items() if score != "failed"}
        self._calls = defaultdict(list)
        ended = {line[-1] for line in self._log("agent") if line[0] == "end"}
        for edge, time, host, job, phase, attempt, nonce in self._log("agent"):
            if edge == "start":
                call = Call(float(time), host, nonce, nonce in ended)
                self._calls[job, phase, int(attempt)].append(call)

    def violations(self):
        checks = (self._results, self._outcomes, self._edits, self._repeats, self._remote)
        for check in (*checks, self._budget):
            yield from check()
        for prompt in self._project.notes.glob("prompt-*"):
            if SECRET in (text := prompt.read_text()) or "\x1b" in text:
                yield f"{prompt.name} holds the evaluator's raw output"

    def figures(self):
        repeated = [call for calls in self._calls.values() for call in calls[:-1]]
        return Counter(
            {
                "jobs": len(self._jobs),
                "jobs published": sum(job["status"] == "succeeded" for job in self._jobs),
                "jobs requeued": len(self._data("job_requeued")),
                "jobs failed for five interruptions": sum(map(_was_given_up, self._jobs)),
                "agent calls": sum(map(len, self._calls.values())),
                "edits": len(self._edits_made()),
                "edits set apart after a takeover": len(self._all_jobs) - len(self._jobs),
                "calls gone on with: cut off": sum(not call.finished for call in repeated),
                "calls made again: finished on a lost host": sum(c.finished for c in repeated),
            }
        )

    def _results(self):
        final = self._database.rows(RESULTS)
        yield from (f"a result was lost or changed: {r}" for r in self._seen if r not in final)
        endings = Counter(data["job_id"] for data in self._data("job_finished"))
        if endings != Counter(job["name"] for job in self._all_jobs):
            yield "the jobs did not end exactly once each"
        if sorted(event["id"] for event in self._events) != list(range(1, len(self._events) + 1)):
            yield "an event is missing"
        ledger = self._database.rows("""
            select commit, parent, metrics_of(campaign_id, commit) as metrics
            from candidates where number > 0
        """)
        results = [job["result_commit"] for job in self._jobs if job["status"] == "succeeded"]
        if sorted(results) != sorted(row["commit"] for row in ledger):
            yield "the ledger and the jobs that succeeded differ"
        for row in ledger:
            if self._scores.get(row["commit"]) != f"{row['metrics']['score']:g}":
                yield f"{row['commit']} is recorded with a score that the evaluator did not give"
            if row["parent"] not in self._passed:
                yield f"the parent of {row['commit']} did not pass"

    def _outcomes(self):
        requeues = Counter(data["job_id"] for data in self._data("job_requeued"))
        for job in self._jobs:
            name, ending = job["name"], (job["failure_reason"], job["tries"])
            if _was_given_up(job):
                is_right = requeues[name] >= MOST_INTERRUPTIONS - 1
            elif job["kind"] == "merge":
                is_right = ending in ((None, 1), ("no_change", 1))
            else:
                is_right = ending == expected_ending(name)
            if not is_right:
                yield f"job {name} ended as {ending}: {job['failure_summary']}"
            elif job["result_commit"] and job["kind"] != "merge":
                work = git(self._project.repo, "show", f"{job['result_commit']}:step-{name}")
                if work.split()[-1] != self._calls[name, "coding", job["tries"]][-1].nonce:
                    yield f"job {name} published something other than its agent's last work"

    def _edits_made(self):
        return [line[-1] for line in self._log("agent") if line[0] == "edit"]

    def _edits(self):
        """Each call adds its nonce to a file, so the stored diffs must hold them all."""
        attempts = self._database.rows("""
            select commit, status, attempts.patch from attempts join jobs on jobs.id = job_id
            where attempts.patch_complete
        """)
        kept = {
            line.removeprefix("+")
            for row in attempts
            if row["commit"] in self._scores or row["status"] == "failed"
            for line in row["patch"].decode().splitlines()
        }
        for nonce in set(self._edits_made()) - kept:
            yield f"the edit {nonce} was neither evaluated nor left to be continued"

    def _repeats(self):
        """Only the disk of a host that has lost its lease can hide a finished call."""
        lapsed = {d["job_id"] for d in self._data("job_requeued") if "lapsed" in d["reason"]}
        for key, calls in self._calls.items():
            for call, later in pairwise(calls):
                if call.finished and not (key[0] in lapsed and later.host != call.host):
                    yield f"a finished call was paid for twice: {key}"
        for event in self._events:
            match event["type"], event["data"]:
                case "call_finished", {"job_id": job, "phase": "planning", "status": "ok"}:
                    key = job, "planning", 1
                case "phase", {"job_id": job, "phase": "evaluating", "attempt": attempt}:
                    key = job, "coding", attempt
                case _:
                    continue
            if any(call.started > event["time"] for call in self._calls.get(key, ())):
                yield f"a checkpointed call was made again: {key}"

    def _remote(self):
        repo = self._project.repo
        wanted = {
            f"loreleyd/test/job/{job['name']}": job["result_commit"]
            for job in self._jobs
            if job["result_commit"]
        }
        if self._project.branches() != {**wanted, "loreleyd/test/best": self._leader}:
            yield "the remote's branches are not the results"
        objects = git(repo, "cat-file", "--batch-all-objects", "--batch-check").splitlines()
        commits = {line.split()[0] for line in objects if " commit " in line}
        yield from (
            f"{commit} is on the remote, and never passed" for commit in commits - self._passed
        )
        best = [new for _, new, name in self._log("remote") if name.endswith("/best")]
        scores = [int(self._scores[commit]) for commit in best if commit in self._passed]
        if scores != sorted(scores):
            yield f"best moved backwards: {scores}"
        if self._scores[self._leader] != str(
            max(int(self._scores[commit]) for commit in wanted.values())
        ):
            yield "best is not the best"

    def _budget(self):
        paid = {job["name"] for job in self._jobs if job["kind"] != "merge"}
        budget = self._project.sections["campaign"]["max_jobs"]
        if len(paid) != budget or not {job for job, _, _ in self._calls} <= paid:
            yield f"{len(paid)} jobs were paid for, on a budget of {budget}"
        if halt := self._state["health"]["halt"]:
            yield f"the campaign halted: {halt}"
        ledger = self._database.rows("select *, job_id::text as job from calls")
        entered = Counter((row["job"], row["phase"], row["attempt"]) for row in ledger)
        for key, calls in self._calls.items():
            if len(calls) > entered[key]:
                yield f"a call is missing from the usage ledger: {key}"
        if any(row["status"] == "running" for row in ledger):
            yield "a call is still open in the usage ledger"
        priced = sum(row["cost_usd"] == CALL_USD for row in ledger)
        if self._state["budget"]["spending"]["cost_usd"] != priced * CALL_USD:
            yield "the campaign's cost is not the sum of its calls"

    def _data(self, kind):
        return [event["data"] for event in self._events if event["type"] == kind]

    def _log(self, name):
        return [line.split() for line in (self._project.notes / name).read_text().splitlines()]


def _was_given_up(job):
    return job["failure_stage"] == "interrupted"
