"""Puts the campaign's status together: its state, what it has spent, and what needs attention."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import get_args
from uuid import UUID

from msgspec.structs import replace

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.domain.budget import Limits
from loreleyd.domain.value import Metrics
from loreleyd.store import reports
from loreleyd.store.database import DatabaseUnavailable
from loreleyd.store.reports import RefTrouble
from loreleyd.store.state import State
from loreleyd.store.transaction import Tx

REFS_NAMED = 5
LOW_DISK_BYTES = 256 * 1024 * 1024


async def current_status(api: Api) -> views.Status:
    used = await api.disk.used()
    try:
        api.last_status = await api.read(lambda tx: _read(tx, api, used))
    except DatabaseUnavailable as error:
        if api.last_status is None:
            raise
        outage = views.Outage("database", f"{error}; this is the last status that was read")
        return replace(api.last_status, outages=[outage, *api.last_status.outages])
    return api.last_status


async def _read(tx: Tx, api: Api, used: int | None) -> views.Status:
    state, totals = tx.state, await reports.totals(tx)
    gone = None if api.controls else _own_host(api.campaign.settings.state_dir)
    hosts = await reports.hosts(tx, gone)
    counts = await reports.job_counts(tx)
    jobs = Counter(dict.fromkeys(get_args(views.JobStatus), 0))
    for count in counts:
        jobs[count.status] += count.count
    mode = _mode(api, state, hosts, busy=totals.running > 0)
    best = _best(state, totals.leader_metrics)
    disk = views.Disk(
        str(api.campaign.settings.state_dir), used, totals.database_bytes, api.disk.free()
    )
    return views.Status(
        name=state.name,
        goal=state.goal,
        root=state.root,
        objectives=state.objectives,
        state=mode,
        stop_reason=state.halt or (state.idle if mode in ("idle", "stopped") else None),
        jobs=dict(jobs),
        failures={count.failure_reason: count.count for count in counts if count.failure_reason},
        rescued=totals.rescued,
        archive_size=totals.archive_size,
        workers=await reports.workers(tx, gone),
        hosts=hosts,
        cost_usd=None if state.spending.unpriced_calls else state.spending.cost_usd,
        spent=_spent(state, totals.reserved_usd),
        limits=state.limits,
        baseline=_baseline(state),
        best=best,
        verification=state.verification,
        verifying=totals.verifying,
        warnings=list(_warnings(state, mode, best, disk)),
        outages=list(_outages(state, tx.now, hosts, await reports.refs_in_trouble(tx))),
        disk=disk,
        last_event=state.last_event,
    )


def _own_host(state_dir: Path) -> UUID | None:
    """With no daemon, this folder's host is gone, though a crash leaves its lease running."""
    try:
        return UUID((state_dir / "host").read_text())
    except FileNotFoundError:
        return None


def _mode(
    api: Api, state: State, hosts: Sequence[views.Host], *, busy: bool
) -> views.CampaignState:
    if not api.controls and not hosts:
        return "stopped"
    if api.controls.draining if api.controls else all(host.draining for host in hosts):
        return "draining"
    if state.paused or state.halt:
        return "paused"
    return "idle" if state.idle and not busy else "running"


def _spent(state: State, in_flight_usd: float) -> views.Spent:
    spending, limits = state.spending, state.limits
    return views.Spent(
        agent_jobs=state.agent_jobs,
        known_usd=spending.cost_usd,
        reserved_usd=spending.held_usd + in_flight_usd,
        unpriced_calls=spending.unpriced_calls,
        tokens=spending.tokens,
        hours=spending.seconds / 3600,
        overshoot="; ".join(_overshoot(limits, state)) or None,
    )


def _overshoot(limits: Limits, state: State) -> Iterator[str]:
    usd, tokens = state.spending.dearest_usd, state.spending.dearest_tokens
    if limits.max_cost_usd and limits.max_call_cost_usd:
        yield f"nothing, unless a call in flight costs more than ${limits.max_call_cost_usd:g}"
    elif limits.max_cost_usd and usd is None:
        yield "what the first call costs beyond max_cost_usd, since it runs alone"
    elif limits.max_cost_usd:
        yield f"what each call in flight costs beyond ${usd:g}, the dearest so far"
    if limits.max_tokens and tokens is None:
        yield "what the first call uses beyond max_tokens, since it runs alone"
    elif limits.max_tokens:
        yield f"what each call in flight uses beyond {tokens} tokens, the most so far"
    if limits.max_hours:
        yield "the time that the calls in flight and their evaluations take"


def _baseline(state: State) -> views.Baseline | None:
    if state.baseline is None:
        return None
    evaluation, spread = state.baseline.evaluation, state.baseline.spread
    return views.Baseline(
        state.root, evaluation.metrics, spread, evaluation.outcome, evaluation.summary
    )


def _best(state: State, metrics: Metrics) -> views.Best | None:
    if state.leader is None:
        return None
    before = state.baseline.evaluation.metrics if state.baseline else {}
    primary, direction = next(iter(state.objectives.items()), ("", "max"))
    gain = None
    if primary in metrics and primary in before:
        new, old = metrics[primary], before[primary]
        gain = new - old if direction == "max" else old - new
    return views.Best(state.leader, metrics, state.branch("best"), gain)


def _warnings(
    state: State, mode: views.CampaignState, best: views.Best | None, disk: views.Disk
) -> Iterator[str]:
    primary = next(iter(state.objectives), "")
    spread = state.baseline.spread.get(primary, 0) if state.baseline else 0
    checked = state.verification
    is_proven = checked and checked.verdict == "improved" and checked.commit == state.leader
    was_tried = checked and any(each.commit == state.leader for each in checked.finalists)
    advice = "" if was_tried else "; `loreleyd verify` tells"
    if best and best.gain and 0 < best.gain <= 2 * spread and not is_proven:
        yield (
            f"the gain in {primary} ({best.gain:.3g}) is within the baseline's spread"
            f" (two standard deviations are {2 * spread:.3g}) and may be noise{advice}"
        )
    if state.paused and mode == "stopped":
        yield "the campaign is paused; no job starts until `loreleyd resume`"
    if disk.free_bytes is not None and disk.free_bytes < LOW_DISK_BYTES:
        yield f"only {disk.free_bytes // 2**20} MiB are free under {disk.state_dir}"


def _outages(
    state: State, now: datetime, hosts: Sequence[views.Host], refs: Sequence[RefTrouble]
) -> Iterator[views.Outage]:
    for host in hosts:
        if host.outage:
            yield views.Outage("host", f"{host.name}: {host.outage}")
    provider = state.provider
    if provider.trouble:
        seconds = (provider.backoff_until - now).total_seconds() if provider.backoff_until else 0
        waiting = f"; the next call is in {seconds:.0f} s" if seconds > 0 else ""
        yield views.Outage("provider", f"the provider is unavailable: {provider.trouble}{waiting}")
    refused = [ref for ref in refs if not ref.checked_out]
    for ref in [ref for ref in refs if ref.checked_out][:REFS_NAMED]:
        message = f"{ref.name} is checked out, and moves once you switch to another branch"
        yield views.Outage("checked_out", message)
    if refused:
        more = f" and {len(refused) - 1} more" if len(refused) > 1 else ""
        yield views.Outage("push", f"cannot push {refused[0].name}{more}: {refused[0].error}")
