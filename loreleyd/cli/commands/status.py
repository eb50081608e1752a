"""`status`"""

from typing import TYPE_CHECKING

from loreleyd.cli.commands.options import DEFAULT_FILE, AsJson, ConfigFile
from loreleyd.cli.connection import ask

if TYPE_CHECKING:
    from loreleyd import views
    from loreleyd.settings.root import Settings


def status(file: ConfigFile = DEFAULT_FILE, as_json: AsJson = False) -> None:
    """Show what the campaign is doing and has gained."""
    from loreleyd.cli.terminal.status import print_status

    print_status(ask(file, lambda client: client.status(), unstarted=never_run), as_json)


def never_run(settings: "Settings") -> "views.Status":
    from typing import get_args

    from loreleyd import views
    from loreleyd.domain.budget import Limits

    campaign = settings.campaign
    return views.Status(
        name=campaign.name,
        goal=campaign.goal,
        root=campaign.root,
        objectives=settings.directions,
        state="stopped",
        stop_reason="it has never run",
        jobs=dict.fromkeys(get_args(views.JobStatus), 0),
        failures={},
        rescued=0,
        archive_size=0,
        workers=[],
        hosts=[],
        cost_usd=0.0,
        spent=views.Spent(0, 0.0, 0.0, 0, 0, 0.0, None),
        limits=Limits(
            max_jobs=campaign.max_jobs,
            patience=campaign.patience,
            max_cost_usd=campaign.max_cost_usd,
            max_tokens=campaign.max_tokens,
            max_hours=campaign.max_hours,
        ),
        baseline=None,
        best=None,
        verification=None,
        verifying=False,
        verified_rounds=None,
        noisy=[],
        comparing=0,
        flaky_tests=[],
        warnings=[],
        outages=[],
        disk=views.Disk(str(settings.state_dir), None, 0, None),
        last_event=0,
        epoch=1,
        behind=None,
    )
