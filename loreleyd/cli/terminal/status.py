"""A campaign's status in words. It needs no rich, which would slow `status` down."""

from typing import get_args

from loreleyd import views
from loreleyd.domain.job import JobKind
from loreleyd.domain.verification import Verification
from loreleyd.text.sanitize import printable
from loreleyd.text.words import (
    count,
    elapsed,
    metrics,
    number,
    one_line,
    print_json,
    short,
    size,
    some_of,
)
from loreleyd.views.wording import (
    agent_totals,
    cost,
    doing,
    failure_counts,
    job_counts,
    lag_in_words,
    other_objectives,
    result_in_words,
    verdict_details,
    verdict_name,
    verifying,
)

Row = tuple[str, str | None]


def headline(status: views.Status) -> str:
    """One line, as for `systemctl status`."""
    parts = [state(status), jobs(status), gain(status), f"cost {cost(status)}"]
    return "; ".join(filter(None, [*parts, *(outage.message for outage in status.outages)]))


def print_status(status: views.Status, as_json: bool) -> None:
    if as_json:
        print_json(status)
    else:
        print(*status_lines(status), sep="\n")


def status_lines(status: views.Status) -> list[str]:
    best, several_agents = status.best, status.agents if len(status.agents) > 1 else []
    rows: list[Row] = [
        ("Campaign", status.name),
        ("Goal", one_line(status.goal, 200)),
        ("State", state(status)),
        ("Jobs", jobs(status)),
        ("Failures", ", ".join(f"{n} {reason}" for reason, n in failure_counts(status).items())),
        ("Rework", f"rescued {count(status.rescued, 'job')}" if status.rescued else None),
        ("Baseline", baseline(status)),
        (
            "Best",
            f"{short(best.commit)}  {metrics(best.metrics | best.estimates, 6)}" if best else None,
        ),
        ("To merge", to_merge(status)),
        ("Gain", gain(status)),
        ("Verified", verification(status)),
        ("Behind", behind(status)),
        ("Measuring", measuring(status)),
        ("Blocked", some_of(status.blocked_hosts, 10)),
        ("Archive", count(status.archive_size, "commit") if status.archive_size else None),
        ("Cost", cost(status)),
        *(("Agent", f"{each.name}: {agent_totals(status, each)}") for each in several_agents),
        ("Overshoot", status.spent.overshoot),
        ("Disk", _disk(status.disk)),
        *(("Host", _host(host)) for host in status.hosts),
        *(("Worker", worker(each, len(status.hosts) > 1)) for each in status.workers),
        *(("Outage", outage.message) for outage in status.outages),
        *(("Warning", warning) for warning in status.warnings),
    ]
    return aligned(rows)


def aligned(rows: list[Row]) -> list[str]:
    return [
        f"{label:<10}{printable(value).replace(chr(10), ' ')}" for label, value in rows if value
    ]


def state(status: views.Status) -> str:
    return f"{status.state}: {status.stop_reason}" if status.stop_reason else status.state


def jobs(status: views.Status) -> str:
    counts = ", ".join(f"{amount} {name}" for name, amount in job_counts(status).items() if amount)
    budget = f"{status.spent.agent_jobs} of {count(status.limits.max_jobs, 'agent job')} used"
    return f"{counts} ({budget})" if counts else f"none yet ({budget})"


def baseline(status: views.Status) -> str | None:
    if (root := status.baseline) is None:
        return None
    found = metrics(root.metrics, 6) if root.outcome == "passed" else f"fails: {root.summary}"
    name = status.primary.name if status.primary else ""
    if spread := root.spread.get(name):
        found = f"{one_line(found, 200)}  ({name} varies by {spread:.2g} from run to run)"
    return f"{short(root.commit)}  {one_line(found, 300)}"


def gain(status: views.Status) -> str | None:
    """Each objective, from the root to the commit to merge."""
    return result_in_words(status.result) if status.result else None


def to_merge(status: views.Status) -> str | None:
    """Only where it is not the best."""
    result = status.result
    if result is None or (status.best and status.best.commit == result.commit):
        return None
    return f"{short(result.commit)}, on {result.branch}; the next lines are about it"


def behind(status: views.Status) -> str | None:
    if status.behind is None or not status.behind.commits:
        return None
    return lag_in_words(status.behind.commits, status.behind.branch)


def measuring(status: views.Status) -> str | None:
    if not status.comparing:
        return None
    when = "at the next start" if status.state == "stopped" else "side by side"
    return f"{count(status.comparing, 'commit')} {when}"


def verification(status: views.Status) -> str | None:
    result = status.result
    if status.verifying or status.verification is None:
        return verifying(status)
    if result is None:
        return verdict(status.verification)
    return ": ".join(filter(None, [verdict_name(result), verdict_details(status, result)]))


def verdict(result: Verification) -> str:
    words = result.verdict.replace("_", " ")
    if result.commit:
        words += f": {short(result.commit)}"
    if result.gain is not None and result.interval:
        words += f" {'loses' if result.gain < 0 else 'gains'} {number(abs(result.gain))}"
        words += f" in {result.objective}" if result.objective else ""
        words += f", or {abs(result.gain / result.baseline):.1%}" if result.baseline else ""
        low, high = map(number, result.interval)
        spread = f"{result.confidence * 100:g}% interval of the gain: {low} to {high}"
        words += f" ({spread if low != high else 'the same in every round'})"
    return "; ".join(
        [words, *other_objectives(result), *filter(None, [one_line(result.note or "")])]
    )


def worker(each: views.Worker, name_host: bool) -> str:
    name = f"{each.host}/{each.worker}" if name_host else str(each.worker)
    if each.job_id is None:
        return f"{name}: idle"
    parts = [f"job {short(each.job_id)}" if each.kind in get_args(JobKind) else None, doing(each)]
    parts += [f"attempt {each.attempt}" if each.attempt else None, elapsed(each.started_at)]
    return f"{name}: {', '.join(filter(None, parts))}"


def _host(host: views.Host) -> str:
    parts = [host.name, f"pid {host.pid}", f"up {elapsed(host.started_at)}"]
    return ", ".join([*parts, "draining"] if host.draining else parts)


def _disk(disk: views.Disk) -> str | None:
    amounts = {
        f"in {disk.state_dir}": disk.state_bytes,
        "of database": disk.database_bytes,
        "free": disk.free_bytes,
    }
    return ", ".join(f"{size(amount)} {what}" for what, amount in amounts.items() if amount)
