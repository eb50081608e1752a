"""The report to hand on: one HTML file that needs nothing else, or Markdown for a pull request."""

import base64
import hashlib
import shlex
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from markupsafe import Markup

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.api.status import current_status
from loreleyd.dashboard.changes import Line, line_to_result
from loreleyd.dashboard.render import render_data
from loreleyd.domain.value import Value
from loreleyd.store.read_models import jobs as job_views
from loreleyd.store.read_models import progress
from loreleyd.store.read_models.paging import Window
from loreleyd.store.transaction import Tx
from loreleyd.text.sanitize import redact

# Markdown has to fit the 65,536 characters of a pull request's description.
MOST_STEPS = {"html": 500, "md": 40}
PATCH_BYTES = 4 * 1024 * 1024  # read, so that the summary counts more than is shown


class Report(Value):
    results: list[progress.Result]
    line: Line
    usage: list[views.UsageRow]
    diff: str
    diff_summary: str
    diff_complete: bool
    checks: list[str]  # the evaluator's commands, if it is made of steps


async def report(api: Api, form: str) -> str:
    """`form` is `html` or `md`. All of it is about one commit: the one to merge."""
    status, campaign = await current_status(api), api.campaign
    diff = None
    if result := status.result:
        for commit in (status.root, result.commit):
            await campaign.restore(commit)
        diff = await campaign.repository.diff(status.root, result.commit, limit=PATCH_BYTES)
    checks = [redact(shlex.join(step.command)) for step in campaign.settings.evaluator.steps]

    async def read(tx: Tx) -> Report:
        return Report(
            results=await progress.results(tx),
            line=await line_to_result(tx, status, MOST_STEPS[form]),
            usage=(await job_views.usage(tx, Window(10), "phase")).items,
            diff=diff.patch.decode(errors="replace") if diff else "",
            diff_summary=diff.summary if diff else "",
            diff_complete=diff.complete if diff else True,
            checks=checks,
        )

    style = (Path(__file__).with_name("static") / "style.css").read_text(encoding="utf-8")
    return await render_data(
        api,
        f"report.{form}",
        status,
        await api.read(read),
        style=Markup(style),
        style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        written=datetime.now(UTC),
        version=version("loreleyd"),
    )
