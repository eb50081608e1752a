"""Candidates and the archive."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from loreleyd import views
from loreleyd.cli.terminal.jobs import verdict_lines
from loreleyd.cli.terminal.text import block, facts, state, table
from loreleyd.text.words import count, metrics, moment, short


def candidates_table(candidates: Sequence[views.Candidate]) -> RenderableType:
    rows = [
        (
            short(each.commit),
            short(each.parent),
            short(each.job_id),
            state(each.state),
            Text("best", "bold green") if each.best else each.archive_status,
            metrics(each.metrics | each.estimates, 3),
            each.title,
        )
        for each in candidates
    ]
    return table(("commit", "parent", "job", "state", "archive", "metrics", "change"), rows)


def archive_table(entries: Sequence[views.ArchiveEntry]) -> RenderableType:
    rows = [
        (
            Text.assemble(short(entry.commit), (" best" if entry.best else "", "bold green")),
            str(entry.island),
            str(entry.cell),
            metrics(entry.metrics | entry.estimates, 4),
        )
        for entry in entries
    ]
    return table(("commit", "island", "cell", "metrics"), rows)


def candidate_story(each: views.CandidateDetail) -> Iterator[RenderableType]:
    marks = ("  best" if each.best else "") + ("  flagged by the judge" if each.flagged else "")
    yield Text.assemble((each.commit, "bold"), "  ", state(each.state), marks)
    reason = f": {each.archive_reason}" if each.archive_reason else ""
    yield facts(
        [
            ("Title", each.title),
            ("Because of", each.state_cause and short(each.state_cause)),
            ("Metrics", metrics(each.metrics | each.estimates)),
            (
                "Parent",
                each.parent
                and f"{short(each.parent)}  {metrics(each.parent_metrics | each.parent_estimates)}",
            ),
            ("Donor", each.donor and short(each.donor)),
            (
                "Job",
                f"{short(each.job_id)} ({each.kind}, island {each.island})"
                if each.job_id
                else None,
            ),
            ("Continues", short(each.continues) if each.continues else None),
            ("Archive", f"{each.archive_status}{reason}"),
            ("Branch", each.branch),
            ("Created", moment(each.created_at)),
        ]
    )
    texts = {
        "Change": each.diff_summary,
        "The agent's report": each.report,
        "Outcome": each.summary,
    }
    for title, text in texts.items():
        if text.strip():
            yield from (Text(f"\n{title}", "bold"), block(text))
    if each.verdict:
        yield from verdict_lines(each.verdict)


def change_lines(change: views.Change) -> Iterator[Text]:
    done = "Restored" if change.state == "active" else change.state.capitalize()
    commits = " ".join(map(short, change.commits))
    yield Text(f"{done} {count(len(change.commits), 'commit')}: {commits}")
    if change.cancelled_jobs:
        jobs = " ".join(map(short, change.cancelled_jobs))
        yield Text(f"Cancelled {count(len(change.cancelled_jobs), 'job')}: {jobs}")
    yield Text(f"Best is {short(change.best)}." if change.best else "There is no best now.")
