"""Prometheus metrics, made anew from the store for each scrape."""

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, get_args

from aiohttp import web

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.api.routing import Routes
from loreleyd.api.status import current_status
from loreleyd.store.read_models.counts import COUNTS, samples

if TYPE_CHECKING:
    from prometheus_client import Metric

routes = Routes()

_HELP = {
    "jobs": "Jobs, by kind and status.",
    "job_failures_total": "Failed jobs, by reason and stage.",
    "candidates_total": "Commits entered in the ledger, by the kind of their job.",
    "attempts_total": "Attempts, by outcome, kind of failure and evaluator.",
    "rework_decisions_total": "Attempts that did not pass, by whether they were reworked.",
    "capsules_total": "Diagnostic capsules, by whether they passed policy.",
    "capsule_decisions_total": "Projections, redactions and omissions made in capsules.",
    "failed_candidates": "Failed jobs that made an attempt, by the state that they are in.",
    "continuations": "Jobs that continue a failed one, by status, stage and place in the archive.",
    "ledger_entries": "Candidates, by state and place in the archive.",
    "branches": "The campaign's branches: kept, pruned, or waiting to be pushed or deleted.",
    "calls_total": "Agent and judge calls that have ended.",
    "call_seconds_total": "Time spent in those calls.",
}


class Family(NamedTuple):
    name: str  # a counter if it ends in _total
    help: str
    labels: tuple[str, ...]
    samples: Iterable[tuple[list[str], float]]


class _Scrape(list[Family]):
    def collect(self) -> Iterator["Metric"]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

        for family in self:
            kind = CounterMetricFamily if family.name.endswith("_total") else GaugeMetricFamily
            metric = kind(f"loreleyd_{family.name}", family.help, labels=family.labels)
            for labels, value in family.samples:
                metric.add_metric(labels, value)
            yield metric


@routes.get("/metrics", media="text/plain", prefix="")
async def metrics(api: Api) -> web.Response:
    """Counters and gauges of the whole campaign, in Prometheus's text format."""
    from prometheus_client import generate_latest  # a daemon that nobody scrapes never loads it

    scrape = _Scrape(_from_status(await current_status(api)))
    restarts = api.controls.restarts if api.controls else None
    scrape.append(_single("actor_restarts_total", "Restarts of this daemon's actors.", restarts))
    for count in COUNTS:
        found = await api.read(functools.partial(samples, count=count))
        scrape.append(Family(count.name, _HELP[count.name], count.labels, found))
    headers = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
    return web.Response(body=api.secrets.content(generate_latest(scrape)), headers=headers)


def _from_status(status: views.Status) -> Iterator[Family]:
    spent, disk = status.spent, status.disk
    states = [([state], state == status.state) for state in get_args(views.RunState)]
    yield Family("state", "1 for the state that the campaign is in.", ("state",), states)
    kinds = {outage.kind for outage in status.outages}
    outages = [([kind], kind in kinds) for kind in get_args(views.OutageKind)]
    yield Family("outage", "1 while an outage of this kind lasts.", ("kind",), outages)
    objectives = [
        ([name, label], values[name])
        for label, values in (
            ("baseline", status.baseline.metrics if status.baseline else {}),
            ("best", status.best.estimates if status.best else {}),
        )
        for name in status.objectives
        if name in values
    ]
    yield Family("objective", "Each objective's value.", ("name", "of"), objectives)
    yield _single("hosts", "Daemons that are alive.", len(status.hosts))
    yield _single("workers", "Their workers.", len(status.workers))
    yield _single("workers_busy", "Those at work.", sum(bool(w.job_id) for w in status.workers))
    yield _single("archive_size", "Members of the archive.", status.archive_size)
    yield _single("jobs_rescued_total", "Jobs that passed only after rework.", status.rescued)
    yield _single("cost_usd_total", "What calls are known to have cost.", spent.known_usd)
    yield _single("unpriced_calls_total", "Calls whose cost is unknown.", spent.unpriced_calls)
    yield _single("tokens_total", "Input and output tokens.", spent.tokens)
    yield _single("state_bytes", "The size of this host's state folder.", disk.state_bytes)
    yield _single("database_bytes", "The size of the database.", disk.database_bytes)


def _single(name: str, help: str, value: float | None) -> Family:
    return Family(name, help, (), [] if value is None else [([], value)])
