"""Measures the finalists and the root again, and says whether the gain is real."""

import random
from collections.abc import Mapping, Sequence
from statistics import mean
from uuid import UUID

from loreleyd.evaluation.comparison import conclude
from loreleyd.model import Evaluation
from loreleyd.settings.evaluator import VerifySettings
from loreleyd.settings.root import Settings
from loreleyd.store import archive, jobs, refs
from loreleyd.store.jobs import NewJob
from loreleyd.store.state import Finalist, State, Verification
from loreleyd.store.transaction import Tx


def is_due(state: State, settings: Settings) -> bool:
    has_news = state.last_candidate > state.verified_at_candidate
    return settings.verify is not None and has_news and state.baseline is not None


async def request(tx: Tx, settings: Settings) -> UUID:
    tx.state.verified_at_candidate = tx.state.last_candidate
    for job in await jobs.all_open(tx):
        if job.kind == "verify":
            return job.id
    return await jobs.add(tx, NewJob(kind="verify", base_commit=tx.state.root))


async def order(tx: Tx, settings: Settings) -> list[str]:
    """Every round holds the root and each finalist once, in a random order."""
    state, verify = tx.state, settings.verify or VerifySettings()
    ranked = sorted(
        (row for row in await archive.considered(tx) if row.commit != state.root),
        key=lambda row: (row.commit == state.leader, row.scores),
        reverse=True,
    )
    field = [state.root, *(row.commit for row in ranked[: verify.finalists])]
    return [commit for _ in range(verify.rounds) for commit in random.sample(field, len(field))]


async def record(tx: Tx, settings: Settings, runs: Mapping[str, Sequence[Evaluation]]) -> None:
    state, verify = tx.state, settings.verify or VerifySettings()
    objective, direction = next(iter(state.objectives.items()))
    sign = 1 if direction == "max" else -1
    samples = {
        commit: [sign * run.metrics[objective] for run in own]
        for commit, own in runs.items()
        if all(run.passed and objective in run.metrics for run in own)
    }
    root = samples.pop(state.root)
    found = conclude(root, samples, tested=len(runs) - 1, confidence=verify.confidence)
    state.verification = Verification(
        verdict=found.verdict,
        commit=found.commit,
        gain=found.gain,
        interval=found.interval,
        objective=objective,
        baseline=sign * mean(root),
        confidence=verify.confidence,
        rounds=verify.rounds,
        held_out=verify.configured,
        finalists=tuple(
            Finalist(commit=commit, gain=estimate.gain, interval=estimate.interval)
            for commit, estimate in found.finalists.items()
        ),
        finished_at=tx.now,
    )
    await refs.want(
        tx, state.branch("verified"), found.commit if found.verdict == "improved" else None
    )
    tx.emit("verified", verdict=found.verdict, commit=found.commit, gain=found.gain)
