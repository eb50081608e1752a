"""What `run` says as it ends."""

import os
import shlex
from collections.abc import Iterator

from msgspec.structs import replace
from rich.text import Text

from loreleyd import views
from loreleyd.cli.terminal import status as words
from loreleyd.cli.terminal.text import plain
from loreleyd.domain.result import Result
from loreleyd.settings.campaign import is_url
from loreleyd.settings.root import Settings
from loreleyd.text.words import count, short
from loreleyd.views.wording import cost, result_in_words


def summary(status: views.Status, settings: Settings, finished: bool) -> Iterator[Text]:
    result = status.result
    yield Text()
    if result is None:
        yield Text("Nothing better than the starting commit was found yet.", "bold")
    else:
        is_best = status.best and status.best.commit == result.commit
        which = "Best is" if is_best else "The commit to merge is"
        yield plain(f"{which} {short(result.commit)}: {result_in_words(result)}", "bold")
    unfinished = status.jobs.get("running", 0) + status.jobs.get("queued", 0)
    if len(status.hosts) <= 1:  # the status was read just before this host requeued its jobs
        status = replace(status, jobs=status.jobs | {"running": 0, "queued": unfinished})
    jobs = words.jobs(status)
    if status.rescued:
        jobs += f"; {status.rescued} passed after rework"
    rows: list[words.Row] = [
        ("Verified", words.verification(status)),
        ("Measuring", words.measuring(status)),
        ("Jobs", jobs),
        ("Waiting", f"{count(unfinished, 'job')} for the next start" if unfinished else None),
        ("Cost", cost(status)),
        ("Stopped", status.stop_reason if finished else "on request; start it again to resume"),
        *(("Warning", outage.message) for outage in status.outages),
        *(("Warning", warning) for warning in status.warnings),
    ]
    yield from map(plain, words.aligned(rows))
    yield Text()
    if result:
        yield Text(f"See the {'verified ' * (result.verdict == 'improved')}change:")
        yield from (plain(f"  {line}", "cyan") for line in _how_to_see(result, status, settings))
    yield Text("Next:")
    yield plain(f"  {_our_command(settings, *_next_command(status, finished))}", "cyan")


def _next_command(status: views.Status, finished: bool) -> list[str]:
    if status.result:
        return ["propose"]
    return ["jobs", "list"] if finished else ["run"]


def _how_to_see(result: Result, status: views.Status, settings: Settings) -> list[str]:
    kinds = {outage.kind for outage in status.outages}
    if "push" in kinds:  # the remote may not have it
        return [_our_command(settings, "candidates", "diff", short(result.commit))]
    target = short(result.commit) if "checked_out" in kinds else result.branch
    if is_url(settings.remote):
        fetch = shlex.join(["git", "fetch", _without_login(settings.remote), result.branch])
        return [fetch, f"git diff {short(status.root)} {short(result.commit)}"]
    place = [] if os.path.realpath(settings.remote) == os.getcwd() else ["-C", settings.remote]
    return [shlex.join(["git", *place, "diff", short(status.root), target])]


def _our_command(settings: Settings, *arguments: str) -> str:
    by_default = str(settings.file) == os.path.abspath("loreleyd.toml")
    return shlex.join(["loreleyd", *arguments, *([] if by_default else ["-c", str(settings.file)])])


def _without_login(url: str) -> str:
    scheme, found, rest = url.partition("://")
    host, slash, path = rest.partition("/")
    return (
        f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"
        if scheme.startswith("http") and found
        else url
    )
