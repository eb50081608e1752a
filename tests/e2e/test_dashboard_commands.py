"""`loreleyd ui` and `loreleyd report`, with real daemons coming and going on a private database."""

import re
import signal
import socket
import subprocess
from urllib.parse import urljoin, urlsplit

import aiohttp
import anyio.to_thread
import pytest
from playwright.async_api import expect

from tests.support.campaigns import Project
from tests.support.dashboard import needs_chromium, next_link, open_page, running_ui
from tests.support.postgres import skip_without_postgres
from tests.support.repos import git

pytestmark = pytest.mark.anyio


@needs_chromium
async def test_an_open_page_outlives_daemons_and_keeps_none_from_starting(tmp_path):
    skip_without_postgres()
    project = Project(tmp_path, files={"value.txt": "10\n"})
    with running_ui(project.argv("ui")) as (process, link):
        async with open_page() as page:
            await page.goto(link)
            await expect(page.locator("h1")).to_have_text("Nothing to show yet")
            await page.evaluate("window.neverReloaded = true")

            with project.daemon() as daemon:
                await expect(page.locator("#gain")).to_contain_text("10 → 11", timeout=120_000)
                await expect(page.locator("#state")).to_have_text("idle")
                daemon.kill()
            await expect(page.locator("#state")).to_have_text("stopped")

            # However busy the page is, the lock comes free.
            ask = "() => fetch('jobs').catch(() => {})"  # some may still wait when `ui` ends
            await page.evaluate(f"window.busy = setInterval({ask}, 700)")
            await anyio.to_thread.run_sync(project.cli, "run", "--max-jobs", "2")
            await page.evaluate("clearInterval(window.busy)")
            await expect(page.locator("#gain")).to_contain_text("20.0% better")
            await expect(page.locator("#state")).to_have_text("stopped")
            assert await page.evaluate("window.neverReloaded")

            assert page.errors == []
            process.send_signal(signal.SIGINT)
            await expect(page.locator("#offline")).to_contain_text("out of date")
            assert process.wait(60) == 0

            project.cli("report", "-o", tmp_path / "report.html")
            await page.goto((tmp_path / "report.html").as_uri())
            assert all("net::" in error for error in page.errors), page.errors  # `ui` was gone
            page.errors.clear()
            await expect(page.locator("#steps .delta")).to_have_text(
                ["10.0% better", "9.1% better"]
            )
            await expect(page.locator("#diff .gi")).to_have_text("+12")
            await expect(page.locator(".card").first).to_have_css("border-top-width", "1px")

    project.cli("report", "-o", tmp_path / "REPORT.MD")
    markdown = (tmp_path / "REPORT.MD").read_text()
    assert markdown.startswith("## test: `score` 20.0% better\n\n> Raise the score.\n")
    assert "**not verified**" in markdown and "| Add one | 9.1% better |" in markdown
    [patch] = re.findall(r"```diff\n(.*?)```", markdown, re.DOTALL)
    [command] = re.findall(r"^git (diff .*)", markdown, re.MULTILINE)
    assert git(project.repo, *command.split()).endswith("-10\n+12")
    subprocess.run(["git", "apply", "--check"], cwd=project.repo, input=patch.encode(), check=True)
    assert "cannot write" in project.cli("report", "-o", tmp_path / "no/r.md", status=2).stderr


async def test_only_the_browser_that_used_the_link_is_let_in(tmp_path):
    project = Project(tmp_path)
    with running_ui(project.argv("ui")) as (process, link):
        async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:

            async def ask(url, method="GET", **headers):
                async with http.request(method, url, headers=headers, allow_redirects=False) as got:
                    return got

            assert (await ask(link[:-1])).status == (await ask(link + "é")).status == 401
            entered = await ask(link)
            assert (entered.status, (await ask(link)).status) == (303, 401)
            assert (await ask(next_link(process))).status == 303

            page, cookie = urljoin(link, entered.headers["Location"]), entered.cookies["loreleyd"]
            assert cookie["httponly"] and len(cookie["path"]) > 16
            own = {"Cookie": f"loreleyd={cookie.value}"}
            assert ((await ask(page)).status, (await ask(page, **own)).status) == (401, 200)
            pause, origin = urljoin(page, "../api/v1/pause"), urljoin(link, "/")[:-1]
            assert (await ask(pause, "POST", **own)).status == 403
            assert (await ask(pause, "POST", Origin="http://127.0.0.1", **own)).status == 403
            assert (await ask(pause, "POST", Origin=origin, **own)).status == 503  # never run
    assert urlsplit(link).hostname == "127.0.0.1"
    assert not (tmp_path / "state").exists()


def test_mistakes_get_one_clear_line(tmp_path):
    project = Project(tmp_path)
    assert ".html or .md" in project.cli("report", "-o", tmp_path / "r.pdf", status=2).stderr
    assert "not been run" in project.cli("report", "-o", tmp_path / "r.md", status=1).stderr
    assert not list(tmp_path.glob("r.*"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = project.cli("ui", "--port", taken.getsockname()[1], status=2)
    assert "choose another --port" in refused.stderr
