"""Puts the campaign's status together: its state, what it has spent, and what needs attention."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args
from uuid import UUID

from msgspec.structs import replace

from loreleyd import views
from loreleyd.campaign.activity import read_activity
from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.result import Result
from loreleyd.domain.value import Value
from loreleyd.rules.budget import overshoots
from loreleyd.rules.measuring.estimates import of_leader
from loreleyd.rules.status import doubt_about_gain, provider_troubles
from loreleyd.rules.upstream import upstream_warnings
from loreleyd.store import candidates, comparisons
from loreleyd.store.read_models import agents, epochs, overview
from loreleyd.store.transaction import Tx
from loreleyd.text.words import some_of

REFS_NAMED = 5
LOW_DISK_BYTES = 256 * 1024 * 1024


class Reader(Value, kw_only=True):
    """What only the process that asks can know."""

    is_daemon: bool
    gone: UUID | None  # this folder's host, if no daemon runs on it
    draining: bool
    disk: views.Disk
    behind: views.Behind | None = None


async def read_status(tx: Tx, reader: Reader) -> views.Status:
    state, totals = tx.state, await overview.totals(tx)
    activity, hosts = await read_activity(tx, reader.gone), await overview.hosts(tx, reader.gone)
    jobs = Counter(dict.fromkeys(get_args(views.JobStatus), 0))
    failures, skipped = Counter[str](), Counter[str]()
    for count in await overview.job_counts(tx):
        jobs[count.status] += count.count
        if count.failure_reason:
            failures[count.failure_reason] += count.count
            skipped[count.failure_reason] += count.count * count.skipped
    jobs.update(running=-activity.interrupted, queued=activity.interrupted)
    mode = _mode(state, reader, hosts, busy=bool(activity.running))
    result = await epochs.result(tx, state)
    verify_waits = (activity.waits_for[job.id] for job in activity.waiting if job.kind == "verify")
    best, spending = _best(state, await candidates.get(tx, state.leader)), state.budget.spending
    return views.Status(
        name=state.name,
        goal=state.goal,
        root=state.root,
        objectives=state.objectives.directions,
        state=mode,
        stop_reason=state.health.halt
        or (state.health.idle if mode in ("idle", "stopped") else None),
        jobs=dict(jobs),
        failures=dict(failures.most_common()),
        rescued=totals.rescued,
        archive_size=totals.archive_size,
        workers=await overview.workers(tx, reader.gone),
        hosts=hosts,
        cost_usd=None if spending.unpriced_calls else spending.cost_usd,
        spent=_spent(state, totals.reserved_usd),
        limits=state.budget.limits,
        baseline=_baseline(state),
        best=best,
        verification=state.standing.verification,
        verifying=totals.verified_rounds is not None,
        verified_rounds=totals.verified_rounds,
        noisy=list(state.epoch.noisy),
        comparing=await comparisons.count_waiting(tx),
        flaky_tests=list(state.epoch.flaky_tests),
        warnings=list(_warnings(state, mode, result, reader.disk)),
        outages=list(_outages(tx, hosts, await overview.refs_in_trouble(tx))),
        disk=replace(reader.disk, database_bytes=totals.database_bytes),
        last_event=state.last_event,
        epoch=state.epoch.number,
        behind=reader.behind,
        agents=await agents.totals(tx),
        result=result,
        skipped_merges=dict(+skipped),
        taken_out=totals.taken_out,
        why_no_job=activity.why_no_job,
        verification_waits_for=next(verify_waits, None),
        blocked_hosts=list(state.epoch.blocked_hosts),
    )


def _mode(
    state: CampaignState, reader: Reader, hosts: Sequence[views.Host], *, busy: bool
) -> views.RunState:
    if not reader.is_daemon and not hosts:
        return "stopped"
    if reader.draining if reader.is_daemon else all(host.draining for host in hosts):
        return "draining"
    if state.health.paused or state.health.halt:
        return "paused"
    return "idle" if state.health.idle and not busy else "running"


def _spent(state: CampaignState, in_flight_usd: float) -> views.Spent:
    spending = state.budget.spending
    return views.Spent(
        agent_jobs=state.counters.agent_jobs,
        known_usd=spending.cost_usd,
        reserved_usd=spending.held_usd + in_flight_usd,
        unpriced_calls=spending.unpriced_calls,
        tokens=spending.tokens,
        hours=spending.seconds / 3600,
        overshoot="; ".join(overshoots(state.budget)) or None,
    )


def _baseline(state: CampaignState) -> views.Baseline | None:
    if (baseline := state.epoch.baseline) is None:
        return None
    run = baseline.evaluation
    return views.Baseline(state.root, run.metrics, baseline.spread, run.outcome, run.summary)


def _best(state: CampaignState, leader: Candidate | None) -> views.Best | None:
    if leader is None:
        return None
    estimates, gain, interval = of_leader(state, leader)
    branch = state.branch("best")
    return views.Best(leader.commit, leader.metrics or {}, branch, gain, interval, estimates)


def _warnings(
    state: CampaignState, mode: views.RunState, result: Result | None, disk: views.Disk
) -> Iterator[str]:
    if result and (doubt := doubt_about_gain(result)):
        yield doubt
    if flaky := state.epoch.flaky_tests:
        yield f"flaky tests, which both failed and passed on one commit: {some_of(flaky)}"
    yield from upstream_warnings(state)
    if state.health.paused and mode == "stopped":
        yield "the campaign is paused; no job starts until `loreleyd resume`"
    if disk.free_bytes is not None and disk.free_bytes < LOW_DISK_BYTES:
        yield f"only {disk.free_bytes // 2**20} MiB are free under {disk.state_dir}"


def _outages(
    tx: Tx, hosts: Sequence[views.Host], refs: Sequence[overview.RefTrouble]
) -> Iterator[views.Outage]:
    for host in hosts:
        if host.outage:
            yield views.Outage("host", f"{host.name}: {host.outage}")
    for trouble in provider_troubles(tx.state, tx.now):
        yield views.Outage("provider", trouble)
    refused = [ref for ref in refs if not ref.checked_out]
    for ref in [ref for ref in refs if ref.checked_out][:REFS_NAMED]:
        message = f"{ref.name} is checked out, and moves once you switch to another branch"
        yield views.Outage("checked_out", message)
    if refused:
        more = f" and {len(refused) - 1} more" if len(refused) > 1 else ""
        yield views.Outage("push", f"cannot push {refused[0].name}{more}: {refused[0].error}")
