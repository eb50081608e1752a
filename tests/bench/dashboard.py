"""Times each view in Chromium on a campaign of 10,000 jobs: `pytest -s tests/bench/dashboard.py`.

The rows are copies of two real jobs: half pass after one rework, and half fail. A time runs from
asking `loreleyd ui` for the page until it has loaded and been painted; it is the median of five.
"""

import contextlib
import os
import statistics
import time

import anyio
import pytest

from loreleyd.cli.ui.relay import LINGER_SECONDS
from loreleyd.daemon.opening import open_campaign
from tests.bench.admin import COPIES, JOBS
from tests.support.campaigns import INCREMENT, Project, wait_until
from tests.support.dashboard import open_page, running_ui

VIEWS = ("./", "changes", "jobs", "archive", "lineage", "lineage?mode=provenance", "failed", "job")
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
FAILS_SECOND = f"{INCREMENT}; grep -q 1 value.txt || echo x > value.txt"


async def fill(project):
    async def copy(tx):
        for statement in COPIES:
            await tx.execute(statement, project.root)
        await tx.execute("update jobs set finished_at = now() where campaign_id = $1")
        await tx._connection.execute("analyze")
        return await tx.value("select id from jobs where campaign_id = $1 order by number desc")

    async with open_campaign(project.settings) as campaign:
        return await campaign.store.write(copy)


async def median_ms(page, url, rest):
    seconds = []
    for _ in range(5):
        await page.goto("about:blank")
        await anyio.sleep(rest)
        started = time.perf_counter()
        assert (await page.goto(url)).ok
        await page.evaluate(PAINTED)
        seconds.append(time.perf_counter() - started)
    return 1000 * statistics.median(seconds)


@pytest.mark.anyio
@pytest.mark.timeout(900)
@pytest.mark.parametrize("mode", ["running", "stopped"])
async def test_ten_thousand_jobs(tmp_path, mode):
    project = Project(
        tmp_path, coding=FAILS_SECOND, campaign={"max_jobs": 2}, rework={"enabled": False}
    )
    project.cli("run")
    job = await fill(project)
    with running_ui(project.argv("ui")) as (_, link):
        async with open_page() as page:
            await page.goto(link)
            assert f"of {JOBS + 2:,} passed" in await page.locator("#jobs").inner_text()
            urls = [f"{page.url}{view}{f'?id={job}' * (view == 'job')}" for view in VIEWS]
            print(f"\n{mode}\n{'view':<26}{'time':>9}{'load':>7}")
            # After the longer rest the database has stopped, and each view has to start it again.
            rest = 0.2 if mode == "running" else LINGER_SECONDS + 1
            with project.daemon() if mode == "running" else contextlib.nullcontext() as daemon:
                wait_until(lambda: not daemon or project.settings.socket.exists())
                for view, url in zip(VIEWS, urls, strict=True):
                    median = await median_ms(page, url, rest)
                    print(f"{view:<26}{median:6.0f} ms{os.getloadavg()[0]:7.1f}")
