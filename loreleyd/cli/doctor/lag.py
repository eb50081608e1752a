"""The check of how far a campaign that has begun is behind the user's branch."""

from loreleyd.cli.connection import connect
from loreleyd.cli.doctor.findings import Finding
from loreleyd.daemon.state_folder import NotStarted
from loreleyd.domain.errors import CampaignError
from loreleyd.settings.root import Settings
from loreleyd.text.words import short
from loreleyd.views.wording import lag_in_words


async def examine_lag(settings: Settings) -> Finding | None:
    try:
        async with connect(settings) as client:
            status = await client.status()
    except NotStarted:
        return None
    except CampaignError as error:
        return Finding("root", "skipped", str(error))
    if status.behind and status.behind.commits:
        return Finding("root", "warning", lag_in_words(status.behind.commits, status.behind.branch))
    return Finding("root", "ok", f"the campaign is on {short(status.root)}")
