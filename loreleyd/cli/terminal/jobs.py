"""Jobs in a table, and one job's whole story."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from loreleyd import views
from loreleyd.cli.terminal.text import block, facts, plain, state, table
from loreleyd.domain.job import SKIPPED_MERGE
from loreleyd.domain.verdict import Verdict
from loreleyd.text.words import (
    NOTHING,
    count,
    duration,
    elapsed,
    metrics,
    moment,
    money,
    number,
    one_line,
    score_and_threshold,
    short,
    size,
)
from loreleyd.views.wording import job_gain, job_state, submitted_goal


def jobs_table(jobs: Sequence[views.Job]) -> RenderableType:
    rows = [
        (
            short(job.id),
            job.kind,
            state(job_state(job)),
            str(len(job.attempts)),
            _time(job) or NOTHING,
            NOTHING if job.cost_usd is None else money(job.cost_usd),
            "; ".join(filter(None, [_title(job), _result(job)])),
        )
        for job in jobs
    ]
    return table(("job", "kind", "status", "tries", "time", "cost", "change and result"), rows)


def failed_table(failures: Sequence[views.FailedCandidate]) -> RenderableType:
    rows = [
        (
            short(failed.id),
            str(failed.island),
            _what_ended(failed),
            state(failed.state),
            "no" if failed.cannot_continue else "yes",
            "; ".join(filter(None, [failed.title, one_line(failed.summary, 100)])),
        )
        for failed in failures
    ]
    return table(("job", "island", "failure", "state", "continuable", "change and summary"), rows)


def _what_ended(failed: views.FailedCandidate) -> str:
    if failed.kind == "merge" and failed.failure_reason in SKIPPED_MERGE:
        return "skipped merge"
    return failed.failure_kind or failed.failure_reason


def story(job: views.JobDetail) -> Iterator[RenderableType]:
    yield Text.assemble((f"Job {job.id}  ", "bold"), state(job_state(job)))
    yield facts(
        [
            ("Title", job.title),
            ("Kind", f"{job.kind}, island {job.island}"),
            ("Waits for", job.waits_for),
            ("Phase", job.phase if job.status == "running" else None),
            ("Goal", job.goal),
            ("Base", f"{short(job.base_commit)}  {metrics(job.base_metrics | job.base_estimates)}"),
            ("Donor", job.donor_commit and short(job.donor_commit)),
            ("Inspired by", " ".join(map(short, job.inspirations))),
            ("Continues", short(job.continues) if job.continues else None),
            ("Retries", short(job.retries) if job.retries else None),
            (
                "Result",
                job.result_commit
                and f"{short(job.result_commit)}  {metrics(job.metrics | job.estimates)}",
            ),
            ("Gain", job_gain(job)),
            ("Failure", job.failure_reason and f"{_failure(job)}, in {job.failure_stage}"),
            ("Why", job.failure_summary),
            ("Started", moment(job.started_at) if job.started_at else None),
            ("Host", job.host),
            ("Time", _time(job)),
            ("Cost", money(job.cost_usd)),
            ("Continued by", " ".join(map(short, job.continued_by))),
            ("Retried by", " ".join(map(short, job.retried_by))),
        ]
    )
    if job.plan:
        yield from (Text("\nPlan", "bold"), block(job.plan))
    for attempt in job.attempts:
        yield from _attempt(attempt)
    if job.calls:
        yield from (Text("\nAgent calls", "bold"), _calls(job.calls))


def verdict_lines(verdict: Verdict) -> Iterator[RenderableType]:
    results = verdict.criterion_results
    passed = f"{sum(result.passed for result in results)}/{len(results)} criteria passed"
    total = "" if all(r.binary for r in results) else f", total {verdict.weighted_total:.2f}"
    yield Text(f"  Judge, verdict {verdict.iteration} of {verdict.max_iterations}: {passed}{total}")
    for result in results:
        got, needed = score_and_threshold(result.score, result.threshold)
        score = "" if result.binary else f" {got} (needs {needed}, weight {number(result.weight)})"
        notes = f": {one_line(result.notes, 2000)}" if result.notes else ""
        mark = state("passed" if result.passed else "failed")
        yield Text.assemble("    ", mark, f"  {one_line(result.name)}{score}{notes}")
    yield from _section("Critique", verdict.critique)
    if verdict.counter_proposal:
        proposal = (f"{key}: {value}" for key, value in verdict.counter_proposal.items())
        yield from _section("Counter-proposal", "\n".join(proposal))


def _attempt(attempt: views.AttemptDetail) -> Iterator[RenderableType]:
    kind = f" ({one_line(attempt.failure_kind)})" if attempt.failure_kind else ""
    took = elapsed(attempt.started_at, attempt.finished_at)
    yield Text.assemble(
        (f"\nAttempt {attempt.number}  ", "bold"),
        state(attempt.outcome),
        f"{kind}  {took}, of which evaluation {duration(attempt.evaluation_seconds)}",
    )
    yield from _section("The agent's report", attempt.report)
    if attempt.diff:
        yield Text(f"  Diff from the base{'' if attempt.diff_complete else ' (cut)'}", "dim")
        yield block(attempt.diff, diff=True)
    else:
        yield from _section("Change", attempt.diff_summary)
    found = metrics(attempt.metrics) if attempt.metrics else ""
    yield from _section("Outcome", "\n".join(filter(None, [attempt.summary, found])))
    yield from _section("Warnings", "\n".join(attempt.warnings))
    yield from _section("Flaky tests, not held against it", "\n".join(attempt.flaky_tests))
    if attempt.capsule is None:
        yield from _section("Details", attempt.details)
    if attempt.verdict:
        yield from verdict_lines(attempt.verdict)
    if attempt.capsule:
        title = "The capsule, as the agent saw it" if attempt.reworked else "The capsule"
        yield from _section(title, attempt.capsule.text)
    yield from _section("Artifacts", "\n".join(map(_artifact, attempt.artifacts)))
    if attempt.outcome != "passed" or attempt.decision:
        yield from _section("Reworked" if attempt.reworked else "Not reworked", attempt.decision)


def _section(title: str, text: str) -> Iterator[Text]:
    if text.strip():
        yield from (plain(f"  {title}", "dim"), block(text))


def _artifact(artifact: views.ArtifactInfo) -> str:
    kept = "no content" if artifact.size is None else size(artifact.size)
    return one_line(f"{artifact.key} ({kept}, {artifact.visibility}) {artifact.summary or ''}")


def _calls(calls: Sequence[views.Call]) -> RenderableType:
    rows = [
        (
            call.phase,
            str(call.attempt),
            state(call.status),
            NOTHING if call.status == "lost" else elapsed(call.started_at, call.finished_at),
            _tokens(call),
            money(call.cost_usd),
            one_line(call.model or call.backend),
        )
        for call in calls
    ]
    return table(("phase", "attempt", "status", "time", "used", "cost", "agent"), rows)


def _tokens(call: views.Call) -> str:
    if call.input_tokens is None and call.output_tokens is None:
        return NOTHING
    return count((call.input_tokens or 0) + (call.output_tokens or 0), "token")


def _time(job: views.JobFacts) -> str | None:
    has_run = job.started_at and job.status != "queued"
    return elapsed(job.started_at, job.finished_at) if has_run else None


def _result(job: views.Job) -> str:
    if job.result_commit:
        found = metrics(job.metrics | job.estimates, 2) if job.metrics else short(job.result_commit)
        return f"{found} ({gain})" if (gain := job_gain(job)) else found
    if job.failure_reason:
        return _failure(job)
    return f"waits for {job.waits_for}" if job.waits_for else job.phase or NOTHING


def _title(job: views.Job) -> str:
    return ": ".join(dict.fromkeys(filter(None, [submitted_goal(job), job.title])))


def _failure(job: views.JobFacts) -> str:
    kind = f" ({job.failure_kind})" if job.failure_kind not in (None, job.failure_reason) else ""
    return one_line(f"{job.failure_reason}{kind}")
