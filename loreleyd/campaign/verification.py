"""Measures the finalists and the root again, and says whether the gain is real.

What is measured here goes into the campaign's `verification` and the `verified` branch, and nowhere
else: no score, cell, leader or prompt depends on it.
"""

import random
from collections.abc import Mapping, Sequence
from statistics import mean
from uuid import UUID

from msgspec.structs import replace

from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.verification import Finalist, Verification
from loreleyd.rules.comparison import conclude
from loreleyd.rules.search.finalists import choose_finalists
from loreleyd.settings.evaluator import VerifySettings
from loreleyd.settings.root import Settings, is_judged
from loreleyd.store import contenders, hosts, jobs, refs
from loreleyd.store.jobs import NewJob
from loreleyd.store.state import State
from loreleyd.store.transaction import Tx

Runs = Mapping[str, Sequence[Evaluation]]


def obstacle(state: State) -> str | None:
    """Why there is nothing that a verification could tell."""
    if state.baseline is None:
        return "there is no baseline to compare with yet; `loreleyd run` takes it"
    primary = next(iter(state.objectives), None)
    if not state.baseline.evaluation.passed:
        return None  # then passing is the gain
    if primary is None:
        return "the campaign has no objective and its root passes, so there is no gain to verify"
    if is_judged(primary):
        return f"{primary} is the judge's, who never sees the root, so there is no gain to verify"
    return None


def is_due(state: State, settings: Settings) -> bool:
    has_news = state.last_candidate > state.verified_at_candidate
    return settings.verify is not None and has_news and not obstacle(state)


async def request(tx: Tx) -> UUID:
    tx.state.verified_at_candidate = tx.state.last_candidate
    for job in await jobs.all_open(tx):
        if job.kind == "verify":
            return job.id
    return await jobs.add(tx, NewJob(kind="verify", base_commit=tx.state.root))


async def leave_as_found(tx: Tx, idle: str | None) -> None:
    """After a verification outside a daemon: an interrupted one is dropped, not left waiting."""
    if len(await hosts.alive(tx)) > 1:
        return  # the other hosts see to both
    for job in await jobs.all_open(tx):
        if job.kind == "verify":
            await jobs.cancel(tx, job.id)
            tx.state.verified_at_candidate = 0
    tx.state.idle = idle


async def begin(tx: Tx, settings: Settings) -> list[str]:
    """What to measure: every round holds the root and each finalist once, in a random order."""
    state, verify = tx.state, settings.verify or VerifySettings()
    state.verified_at_candidate = state.last_candidate
    finalists = choose_finalists(
        await contenders.everyone(tx), root=state.root, leader=state.leader, places=verify.finalists
    )
    if not finalists:
        await _store(tx, replace(_blank(tx, verify), note="there is no candidate to verify"))
        return []
    field = [state.root, *finalists]
    return [commit for _ in range(verify.rounds) for commit in random.sample(field, len(field))]


async def record(tx: Tx, settings: Settings, runs: Runs) -> None:
    state = tx.state
    result = _blank(tx, settings.verify or VerifySettings())
    failures = {commit: _failure(own, result.objective) for commit, own in runs.items()}
    root_failure = failures.pop(state.root)
    finalists = [Finalist(commit=commit, failure=why) for commit, why in failures.items()]
    finalists.sort(key=lambda finalist: finalist.commit != state.leader)
    result = replace(result, finalists=tuple(finalists), root_failure=root_failure)

    failed_before = state.baseline and not state.baseline.evaluation.passed
    if failed_before and runs[state.root][0].outcome == "candidate_failed":
        result = _by_passing(result)
    elif root_failure:
        result = replace(result, note=f"the root could not be measured: {root_failure}")
    elif result.objective:
        result = _by_gain(result, runs, state)
    else:
        result = replace(result, note="the root passes too, and there is no objective to compare")
    await _store(tx, result)


def _blank(tx: Tx, verify: VerifySettings) -> Verification:
    measured = [name for name in list(tx.state.objectives)[:1] if not is_judged(name)]
    return Verification(
        verdict="no_evidence",
        objective=measured[0] if measured else None,
        confidence=verify.confidence,
        rounds=verify.rounds,
        held_out=verify.configured,
        finished_at=tx.now,
    )


def _failure(runs: Sequence[Evaluation], objective: str | None) -> str | None:
    for run in runs:
        if not run.passed:
            return run.summary or run.outcome
        if objective and objective not in run.metrics:
            return f"the evaluator reported no metric named {objective}"
    return None


def _by_passing(result: Verification) -> Verification:
    """Against a root that is meant to fail, to pass every round is the whole gain."""
    winner = next((each.commit for each in result.finalists if not each.failure), None)
    if winner is None:
        return replace(result, root_failure=None, note="the root fails, and so does every finalist")
    note = f"it passed all {result.rounds} rounds, and the root fails"
    return replace(result, verdict="improved", commit=winner, root_failure=None, note=note)


def _by_gain(result: Verification, runs: Runs, state: State) -> Verification:
    objective = result.objective or ""
    sign = 1 if state.objectives[objective] == "max" else -1

    def samples(commit: str) -> list[float]:
        return [sign * run.metrics[objective] for run in runs[commit]]

    passing = {each.commit: samples(each.commit) for each in result.finalists if not each.failure}
    result = replace(result, baseline=sign * mean(samples(state.root)))
    if not passing:
        return replace(result, note="every finalist failed when run again")
    found = conclude(
        samples(state.root), passing, tested=len(result.finalists), confidence=result.confidence
    )
    measured = {
        commit: Finalist(commit=commit, gain=estimate.gain, interval=estimate.interval)
        for commit, estimate in found.finalists.items()
    }
    note = None
    if found.verdict == "improved" and state.leader in measured.keys() - {found.commit}:
        note = "the campaign's best did less well when run again"
    elif any(each.failure and each.commit == state.leader for each in result.finalists):
        note = "the campaign's best failed when run again"
    return replace(
        result,
        verdict=found.verdict,
        commit=found.commit,
        gain=found.gain,
        interval=found.interval,
        finalists=tuple(measured.get(each.commit, each) for each in result.finalists),
        note=note,
    )


async def _store(tx: Tx, result: Verification) -> None:
    tx.state.verification = result
    branch = tx.state.branch("verified")
    await refs.want(tx, branch, result.commit if result.verdict == "improved" else None)
    tx.emit("verified", verdict=result.verdict, commit=result.commit, gain=result.gain)
