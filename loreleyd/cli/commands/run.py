"""`run`, `serve` and `demo`"""

import contextlib
import math
import os
import shlex
import signal
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import anyio
import typer

from loreleyd.cli.commands.deliver import propose
from loreleyd.cli.commands.options import DEFAULT_FILE, ConfigFile
from loreleyd.cli.commands.report import write_report
from loreleyd.cli.connection import load, override
from loreleyd.daemon import systemd
from loreleyd.daemon.service import other_owner, service_of
from loreleyd.domain.errors import CampaignError, UsageError, WrongState


def _cost_cap(text: str | None) -> dict[str, float | None]:
    if text is None:
        return {}
    if text.lower() == "none":
        return {"max_cost_usd": None}
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return {"max_cost_usd": float(text)}
    raise typer.BadParameter("should be a number above 0, or none", param_hint="'--max-cost-usd'")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib import metadata

        print("loreleyd", metadata.version("loreleyd"))
        raise typer.Exit


Workers = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="How many jobs run at once.")
]
MaxJobs = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Agent jobs over the campaign's life.")
]
MaxCost = Annotated[
    str | None,
    typer.Option(metavar="USD", help="A cap on its whole cost. It stays; `none` removes it."),
]
Rescore = Annotated[
    bool, typer.Option("--rescore", help="Measure the archive again with a changed evaluator.")
]


def version(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def run(
    file: ConfigFile = DEFAULT_FILE,
    workers: Workers = None,
    max_jobs: MaxJobs = None,
    max_cost_usd: MaxCost = None,
    rescore: Rescore = False,
) -> None:
    """Run until the budget is spent. Run again, it resumes."""
    _start(file, _cost_cap(max_cost_usd), rescore=rescore, workers=workers, max_jobs=max_jobs)


def serve(
    file: ConfigFile = DEFAULT_FILE,
    workers: Workers = None,
    max_jobs: MaxJobs = None,
    max_cost_usd: MaxCost = None,
    rescore: Rescore = False,
) -> None:
    """Run, and stay up when idle or out of budget."""
    caps = _cost_cap(max_cost_usd)
    _start(file, caps, stay=True, rescore=rescore, workers=workers, max_jobs=max_jobs)


def demo(
    folder: Annotated[
        Path | None,
        typer.Option("--dir", metavar="DIR", help="Default: a new temporary folder."),
    ] = None,
    jobs: Annotated[int | None, typer.Option(min=1, metavar="N", help="How many to run.")] = None,
) -> None:
    """Run a small campaign, with no key and no network."""
    from loreleyd.cli.demo.create import DEFAULT_JOBS, create_demo

    folder = folder or Path(tempfile.mkdtemp(prefix="loreleyd-demo-"))
    file = create_demo(folder, jobs or DEFAULT_JOBS)
    print(
        f"The demo campaign is {file}\n"
        "Its agent is no language model. It is a small program that mutates the code, sometimes\n"
        "breaks it, and mends it from the evaluator's report. Tests and measurements are real.\n"
    )
    _start(file, {})
    print(f"\n$ {shlex.join(['loreleyd', 'propose', '-c', str(file)])}")
    try:
        propose(file)
    except WrongState as error:  # a very short demo may have found no gain
        print(error)
    print()
    report = file.with_name("report.html")
    write_report(file, report)
    print(f"Explore it in a browser:\n  {shlex.join(['loreleyd', 'ui', '-c', str(file)])}")
    print(f"The report is {report}")


def _start(
    file: Path,
    caps: dict[str, float | None],
    *,
    stay: bool = False,
    rescore: bool = False,
    **flags: object,
) -> None:
    # Until the event loop takes the signals over, nothing has started that would need stopping.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))
    inherited = systemd.inherited_sockets()
    notifier = systemd.Notifier()
    settings = override(load(file), campaign=flags).with_flagged_caps(caps)
    service = service_of(file)
    if service and not systemd.directory("STATE_DIRECTORY") and not settings.state_dir.exists():
        raise UsageError(f"{file} is a service's campaign: systemctl start {service.unit}")
    if owner := other_owner(settings.state_dir):
        raise UsageError(f"{settings.state_dir} belongs to {owner}: run the campaign as that user")
    if paths := [name for name in (s.getsockname() for s in inherited) if isinstance(name, str)]:
        settings = override(settings, admin={"socket": Path(paths[0])})  # for the sandbox to hide

    from loreleyd.cli.foreground import Foreground
    from loreleyd.cli.terminal.summary import summary
    from loreleyd.cli.terminal.text import show

    foreground = Foreground(settings, notifier, stay=stay)
    anyio.run(foreground.run, rescore, inherited)
    if foreground.status and not foreground.hung_up:
        show(summary(foreground.status, settings, foreground.finished))
    sys.stdout.flush()
    if foreground.trouble:
        raise CampaignError(foreground.trouble)
