"""Every button of the dashboard, pressed in Chromium through `loreleyd ui`."""

import contextlib
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from loreleyd import dashboard
from loreleyd.cli.connection import connect
from tests.support.dashboard import needs_chromium, open_page, running_ui, texts
from tests.support.parts import chain, ended, parts_project, raising, steered
from tests.support.repos import git

pytestmark = [pytest.mark.anyio, needs_chromium]
MEASURING = 240_000  # ms


def labels_in_templates():
    files = Path(dashboard.__file__).with_name("templates").glob("*.html")
    found = (re.findall(r'action\("([^"]+)"|>([\w ]+)</button>', f.read_text()) for f in files)
    return {"".join(groups) for each in found for groups in each}


@pytest.mark.parametrize("has_daemon", [True, False], ids=["daemon", "no daemon"])
async def test_every_button_does_what_it_says(tmp_path, dsn, has_daemon):
    project, pressed = parts_project(tmp_path, dsn, rework={"enabled": False}), set()

    async def press(label, toast=None, *, agree=False, within=None):
        pressed.add(label)
        await page.evaluate("document.getElementById('toast').textContent = ''")
        await (within or page).get_by_role("button", name=label, exact=True).click()
        if agree:
            await page.locator("#agree").click()
        if toast:
            await expect(page.locator("#toast")).to_contain_text(toast, timeout=MEASURING)

    async def ask(question):
        async with connect(project.settings) as api:
            return await question(api)

    async def cancel_newest():
        [job] = await ask(lambda api: api.jobs(status="queued"))
        await page.goto(f"{home}job?id={job.id}")
        awaited = "the campaign is paused" if has_daemon else "a daemon to start"
        await expect(page.locator("#now")).to_contain_text(awaited)
        await press("Cancel the job", "Cancelled.", agree=True)
        await expect(page.locator(".tags")).to_have_text("cancelled")
        return job

    async with contextlib.AsyncExitStack() as daemon_stack:
        daemon, client = await daemon_stack.enter_async_context(steered(project))
        first, second = await chain(client, *raising("a", "b", to=5000))
        failed = await ended(client, (await client.submit("Fail.\nDo: ln -s / link")).id)
        await daemon.finished()
        if not has_daemon:
            await daemon_stack.aclose()
        with running_ui(project.argv("ui")) as (_, link):
            async with open_page() as page:
                await page.goto(link)
                home = page.url
                await page.goto(link)  # it is used up, but this browser is signed in
                await expect(page).to_have_url(home)
                assert "401" in page.errors.pop()

                await page.get_by_label("Hint").fill("Leave c alone.")
                await press("Add the hint", "The hint")
                assert [h.text for h in await ask(lambda api: api.hints())] == ["Leave c alone."]
                await expect(page.locator("#hints li")).to_contain_text("Leave c alone.")
                await press("Clear all", "cleared", agree=True)
                await expect(page.locator("#hints li")).to_have_count(0)
                await press("Verify", "has ended")
                await expect(page.locator("#verified")).to_contain_text("Improved")
                assert project.branches()["loreleyd/test/verified"] == second.result_commit
                async with page.expect_download() as download:
                    await page.get_by_role("link", name="Report").click()
                assert "Raise b" in (await (await download.value).path()).read_text()

                await page.goto(f"{home}changes")
                await page.get_by_label("Keep: Raise a").uncheck()
                await press("Propose", "proposal is below")
                assert await texts(page, ".proposed .title") == ["Raise b"]
                assert await texts(page, ".dropped .title") == ["Raise a"]
                log = git(project.repo, "log", "--format=%s", "main..loreleyd/test/proposal")
                assert log == "Raise b"

                await page.goto(home)
                await press("Pause", "Paused")
                await page.goto(f"{home}jobs")
                await page.get_by_text("Submit a job of your own").click()
                await page.get_by_label("Goal").fill("My own")
                await press("Submit", "queued")
                assert (await cancel_newest()).goal == "My own"
                await press("Retry", "queued again")
                assert (await cancel_newest()).retries

                for label in ("Continue", "Evaluate again"):
                    await page.goto(f"{home}failed")
                    row = page.locator(f"#job-{failed.id}")
                    await press(label, "queued", agree=True, within=row)
                    assert (await cancel_newest()).continues == failed.id
                for job in (failed, first):
                    await page.goto(f"{home}job?id={job.id}")
                    await press("Discard")
                    await press("Go back")
                    await press("Quarantine", "Quarantined", agree=job is first)
                    await expect(page.locator(".tags")).to_contain_text("quarantined")
                    await press("Discard", "Discarded", agree=True)
                    await expect(page.locator(".tags")).to_contain_text("discarded")
                    await press("Restore", "Restored")
                assert project.branches()["loreleyd/test/best"] == second.result_commit

                await page.goto(home)
                await press("Resume", "no job can start: max_jobs (0) is spent")
                if has_daemon:
                    await press("Drain", "Draining", agree=True)
                    await daemon.drained()
    assert labels_in_templates() - pressed == (set() if has_daemon else {"Drain"})
