"""Measures the finalists and the root again, round by round, and says whether the gain is real.

What is measured here goes into the verdict, the `verified` branch and the gain that is shown for
the leader, and nowhere else: no score, cell, leader or prompt depends on it.
"""

import random
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from loreleyd.campaign import health, queue, standing
from loreleyd.domain.assignment import Measurement
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.errors import WrongState
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Job, Lease
from loreleyd.domain.verification import Verification
from loreleyd.rules.measuring.comparing import reopened, with_round
from loreleyd.rules.measuring.verifying import Evidence, blank, obstacle
from loreleyd.rules.search.finalists import choose_finalists
from loreleyd.rules.upstream import tip_revision
from loreleyd.settings.evaluator import VerifySettings
from loreleyd.settings.root import Settings
from loreleyd.store import candidates, comparisons, hosts, jobs
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx


async def request(tx: Tx) -> Job:
    """Queues a verification, unless one is open already."""
    if why := obstacle(tx.state):
        raise WrongState(why)
    standing.mark_verified(tx, tx.state.counters.candidates)
    for job in await jobs.all_open(tx):
        if job.kind == "verify":
            return job
    return await queue.add(tx, Job(kind="verify", base_commit=tx.state.root))


async def leave_as_found(tx: Tx, idle: str | None) -> None:
    """After a verification outside a daemon: an interrupted one is dropped, not left waiting."""
    if len(await hosts.alive(tx)) > 1:
        return  # the other hosts see to both
    for job in await jobs.all_open(tx):
        if job.kind == "verify":
            await queue.cancel(tx, job)
            standing.mark_verified(tx, 0)
    health.set_idle(tx, idle)


async def begin(
    tx: Tx, settings: Settings, host: Host, job: Job, lease: Lease
) -> Measurement | None:
    """One that was interrupted goes on with the rounds that it has."""
    state, verify = tx.state, settings.verify or VerifySettings()
    standing.mark_verified(tx, state.counters.candidates)
    finalists = choose_finalists(
        await candidates.lineage(tx), root=state.root, leader=state.leader, places=verify.finalists
    )
    if not finalists:
        await _finish(
            tx,
            job,
            replace(blank(tx.state, verify, tx.now), note="there is no candidate to verify"),
        )
        return None
    await jobs.set_commits(tx, job.id, finalists)
    found = []
    for commit in finalists:
        comparison = await comparisons.get(tx, commit, "verify", host.verifier) or Comparison(
            commit=commit, against=state.root, reason="verify", evaluator=host.verifier
        )
        found.append(comparison if comparison.is_open else reopened(comparison))
        await comparisons.save(tx, found[-1])
    return await _go_on(tx, settings, job, lease, found)


async def record(
    tx: Tx,
    settings: Settings,
    host: Host,
    job: Job,
    task: Measurement,
    runs: Mapping[str, Evaluation],
    seconds: float,
) -> Measurement | None:
    stored = [await comparisons.get(tx, commit, "verify", host.verifier) for commit in job.commits]
    found = [each for each in stored if each]
    if task.on_tip:
        found = [_tried(each, runs[each.commit]) if each.commit in runs else each for each in found]
        for each in found:
            await comparisons.save(tx, each)
    # After an outage the same round may be handed in twice.
    elif task.number > max(len(each.this_look) for each in found):
        for index, each in enumerate(found):
            if each.commit in runs:
                ours, theirs = runs[each.commit], runs[each.against]
                found[index] = with_round(each, ours, theirs, tx.state.objectives, seconds)
                await comparisons.save(tx, found[index])
        await jobs.count_round(tx, job.id, task.number)
        tx.emit("verify_round", rounds=task.number)
    return await _go_on(tx, settings, job, task.lease, found)


async def _go_on(
    tx: Tx, settings: Settings, job: Job, lease: Lease, found: Sequence[Comparison]
) -> Measurement | None:
    verify = settings.verify or VerifySettings()
    evidence = Evidence(found, tx.state, verify)
    if not evidence.is_over:
        commits = [tx.state.root, *(each.commit for each in evidence.in_the_running)]
        random.shuffle(commits)
        task = Measurement.of(lease, "verify", commits, settings.campaign.goal)
        return replace(
            task, is_round=not evidence.needs_whole_evaluations, number=evidence.rounds + 1
        )
    result = evidence.conclusion(blank(tx.state, verify, tx.now))
    winner = next((each for each in found if each.commit == result.commit), None)
    if winner and result.verdict == "improved" and not winner.is_tried_on_tip:
        task = Measurement.of(lease, "verify", [winner.commit], settings.campaign.goal)
        return replace(task, on_tip=tip_revision(settings, tx.state))
    if winner and winner.tip_note:
        result = replace(result, note="; ".join(filter(None, [result.note, winner.tip_note])))
    for each in found:
        await comparisons.save(tx, replace(each, is_open=False))
    leader = await candidates.get(tx, tx.state.leader)
    if leader and (headline := evidence.headline_for(leader)):
        standing.set_headline(tx, headline)
    await _finish(tx, job, result)
    return None


def _tried(comparison: Comparison, on_tip: Evaluation) -> Comparison:
    has_failed = on_tip.outcome == "candidate_failed"
    return replace(
        comparison,
        is_tried_on_tip=True,
        tip_failure=on_tip.summary if has_failed else None,
        tip_note=None if has_failed or on_tip.passed else on_tip.summary,
    )


async def _finish(tx: Tx, job: Job, result: Verification) -> None:
    await queue.finish(tx, job)
    await standing.set_verification(tx, result)
    tx.emit("verified", verdict=result.verdict, commit=result.commit, gain=result.gain)
