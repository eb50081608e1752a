"""Work that calls no agent: the baseline, a second look at the root, duels and rescoring."""

import random
from collections.abc import Sequence
from statistics import mean, stdev
from typing import cast

from msgspec.structs import replace

from loreleyd.campaign import health, verification
from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.assignment import Measurement
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.job import Lease, Purpose
from loreleyd.domain.value import Metrics
from loreleyd.rules.comparison import DUEL_ROUNDS, challenger_wins
from loreleyd.settings.root import Settings, is_judged
from loreleyd.store import archive, attempts, candidates, jobs
from loreleyd.store.candidates import NewCandidate
from loreleyd.store.hosts import Host
from loreleyd.store.jobs import OpenJob
from loreleyd.store.state import Baseline
from loreleyd.store.transaction import Tx

Runs = dict[str, list[Evaluation]]


async def start(
    tx: Tx, settings: Settings, job: OpenJob, host: Host, worker: int
) -> Measurement | None:
    """What to measure is decided only now; a measurement that is no longer needed just ends."""
    commits = await _commits(tx, settings, job)
    if not commits:
        await jobs.finish(tx, job)
        return None
    await jobs.set_commits(tx, job.id, commits)
    lease, _ = await jobs.start(tx, job, host.id, worker)
    return Measurement(
        lease=lease,
        purpose=cast(Purpose, job.kind),
        subjects=tuple(
            Subject(commit=commit, goal=settings.campaign.goal, kind=job.kind) for commit in commits
        ),
    )


async def record(
    tx: Tx, campaign: Campaign, lease: Lease, evaluations: Sequence[Evaluation]
) -> None:
    job = await jobs.held(tx, lease)
    if job is None:
        return
    runs: Runs = {}
    for commit, evaluation in zip(job.commits, evaluations, strict=True):
        runs.setdefault(commit, []).append(evaluation)
    await jobs.finish(tx, job)
    match job.kind:
        case "baseline":
            await _record_baseline(tx, campaign, runs[tx.state.root])
        case "recheck":
            _record_recheck(tx, evaluations[0])
        case "rescore":
            await _record_rescore(tx, job.base_commit, evaluations[0])
        case "duel":
            await _record_duel(tx, campaign, job.base_commit, runs)
        case "verify":
            await verification.record(tx, campaign.settings, runs)
    await campaign.archive.offer_pending(tx)


async def _commits(tx: Tx, settings: Settings, job: OpenJob) -> list[str]:
    match job.kind:
        case "baseline":
            is_measured = any(not is_judged(name) for name in tx.state.objectives)
            return [job.base_commit] * (settings.evaluator.baseline_runs if is_measured else 1)
        case "duel":
            return await _duel_order(tx, job)
        case "verify":
            return await verification.begin(tx, settings)
    return [job.base_commit]


async def _duel_order(tx: Tx, job: OpenJob) -> list[str]:
    challenger, leader = job.base_commit, tx.state.leader or ""
    rows = await archive.scored(tx, [challenger, leader])
    scores = {row.commit: row.scores or () for row in rows}
    if len(scores) < 2 or scores[challenger] <= scores[leader]:
        return []
    shuffle = random.Random(job.number).sample
    return [commit for _ in range(DUEL_ROUNDS) for commit in shuffle([challenger, leader], 2)]


async def _record_baseline(tx: Tx, campaign: Campaign, runs: Sequence[Evaluation]) -> None:
    state = tx.state
    failed = next((run for run in runs if not run.passed), None)
    evaluation = replace(failed or replace(runs[0], metrics=_means(runs)), artifacts=())
    if problem := baseline_problem(campaign.settings, evaluation):
        return health.halt(tx, problem)
    spread = {
        name: stdev(run.metrics[name] for run in runs)
        for name in (evaluation.metrics if len(runs) > 1 and not failed else ())
    }
    state.baseline = Baseline(evaluation=evaluation, spread=spread)
    tree = await campaign.repository.tree_of(state.root)
    await attempts.remember(tx, tree, evaluation)
    if evaluation.passed:
        embedding = await candidates.embedding_of(tx, state.root)
        root = NewCandidate(
            commit=state.root, tree=tree, evaluation=evaluation, embedding=embedding
        )
        await candidates.add(tx, root)
        await _record_rescore(tx, state.root, evaluation)  # it has a card already, after a rescore
    return tx.emit("baseline", passed=evaluation.passed, metrics=evaluation.metrics, spread=spread)


def baseline_problem(settings: Settings, evaluation: Evaluation) -> str | None:
    """Why no campaign can be run from a root with this outcome."""
    if evaluation.outcome == "candidate_failed":
        if not settings.campaign.require_baseline:
            return None
        return (
            f"the baseline fails: {evaluation.summary} (`loreleyd evaluate` shows more;"
            " set campaign.require_baseline = false if the root is meant to fail)"
        )
    if not evaluation.passed:
        return f"the baseline could not be evaluated: {evaluation.summary}"
    descriptors = settings.search.descriptors
    wanted = [*settings.directions, *(() if isinstance(descriptors, str) else descriptors)]
    if missing := [n for n in wanted if n not in evaluation.metrics and not is_judged(n)]:
        return (
            f"the baseline has no metric named {missing[0]};"
            f" the evaluator reported {', '.join(evaluation.metrics) or 'none'}"
        )
    if descriptors == "evaluator" and not evaluation.descriptors:
        return 'search.descriptors is "evaluator", but the baseline has no behavior_descriptors'
    return None


def _record_recheck(tx: Tx, evaluation: Evaluation) -> None:
    baseline = tx.state.baseline
    if evaluation.passed or (baseline and evaluation.outcome == baseline.evaluation.outcome):
        tx.state.faults_in_a_row = 0
    elif not tx.state.faults_in_a_row:
        health.halt(tx, f"the root no longer ends as it did for the baseline: {evaluation.summary}")
    else:
        health.halt(
            tx,
            f"the evaluator failed on {tx.state.faults_in_a_row} jobs in a row,"
            f" and now on the root too: {evaluation.summary}",
        )


async def _record_rescore(tx: Tx, commit: str, evaluation: Evaluation) -> None:
    if evaluation.passed:
        await candidates.rescore(tx, commit, evaluation.metrics, evaluation.descriptors)
        await archive.offer_again(tx, commit)
    else:
        reason = f"it failed when rescored: {evaluation.summary}"
        await archive.unseat(tx, [commit], "not_applicable", reason)


async def _record_duel(tx: Tx, campaign: Campaign, challenger: str, runs: Runs) -> None:
    """Fresh means replace both scores, so a lucky first score stands in nobody's way."""
    state = tx.state
    [leader] = runs.keys() - {challenger}
    if leader != state.leader or not await archive.scored(tx, [challenger]):
        return  # an operator took one of them out meanwhile
    primary, direction = next(iter(state.objectives.items()))
    sign = 1 if direction == "max" else -1
    samples = {
        commit: [sign * run.metrics[primary] for run in own]
        for commit, own in runs.items()
        if all(run.passed and primary in run.metrics for run in own)
    }
    won = challenger in samples and (
        leader not in samples or challenger_wins(samples[challenger], samples[leader])
    )
    for commit in samples.keys() - {state.root}:  # the root's score stays the baseline
        await candidates.rescore(tx, commit, _means(runs[commit]))
    if challenger in samples:
        await campaign.archive.reseat(tx, [leader, challenger], challenger if won else leader)
    else:
        await archive.unseat(tx, [challenger], "not_applicable", "it failed when measured again")
    tx.emit("duel", challenger=challenger, leader=leader, won=won)


def _means(runs: Sequence[Evaluation]) -> Metrics:
    shared = [name for name in runs[0].metrics if all(name in run.metrics for run in runs)]
    # Not fmean, whose rounding would turn a deterministic value into a slightly different one.
    return {name: mean(run.metrics[name] for run in runs) for name in shared}
