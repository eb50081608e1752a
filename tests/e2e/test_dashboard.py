"""The dashboard and the HTML report in real Chromium, over a real store and admin API."""

import re
from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from playwright.async_api import expect

from loreleyd.campaign import results
from loreleyd.campaign.measuring import verification
from loreleyd.dashboard import pages
from loreleyd.domain.budget import Limits
from loreleyd.domain.job import Failure
from loreleyd.domain.usage import Usage
from loreleyd.domain.verification import Verification
from loreleyd.store import hints, hosts
from tests.support.dashboard import Play, needs_chromium, open_dashboard, texts
from tests.support.staged import failing

pytestmark = [pytest.mark.anyio, needs_chromium]

VIEWS = ("./", "changes", "jobs", "archive", "lineage", "lineage?mode=provenance", "failed")
HOSTILE = "\"'><script>alert(1)</script><img src=x onerror=f()>|```[a](b) x@y"
SECRET = "sk-<only>-for-this-test"
TOO_WIDE = """document.documentElement.scrollWidth <= innerWidth ? [] : [
    "the page", ...[...document.querySelectorAll("main *")]
        .filter((each) => each.getBoundingClientRect().right > innerWidth)
        .map((each) => each.outerHTML.slice(0, 80))
]"""


async def colour(locator):
    value = await locator.evaluate("element => getComputedStyle(element).color")
    red, green, blue = map(int, re.findall(r"\d+", value))
    return "green" if green > red else "amber" if green > 1.5 * blue else "red"


async def wider_than_a_phone(page):
    await page.set_viewport_size({"width": 360, "height": 700})
    too_wide = await page.evaluate(TOO_WIDE)
    await page.set_viewport_size({"width": 1280, "height": 800})
    return too_wide


async def test_each_view_shows_the_campaign_and_each_verdict_has_its_badge(tmp_path, dsn):
    async with open_dashboard(tmp_path, dsn) as (stage, page):
        jobs = await Play(stage).everything()
        checked = Verification(
            verdict="improved", commit=(await stage.state()).leader, gain=7.5, interval=(6, 9),
            baseline=0,
            confidence=0.95, rounds=10, held_out=False, finished_at=datetime.now(UTC),
        )  # fmt: skip
        await stage.change_state(verification=checked, limits=Limits(max_cost_usd=10))

        await page.goto("./")
        gain, verified, cost, counts = await texts(page, ".tile")
        assert gain.endswith("7.5 better score 0 → 7.5 Interval 6 to 9 bytes is 85")
        assert verified == "Verified Improved 10 rounds beside the root, with a 95% interval"
        assert cost.startswith("Cost $2.50")
        assert counts == "Jobs 6 of 8 passed Rework rescued 2 jobs · 1 taken out"
        assert "Cost $7.50 of $10.00" in await texts(page, "#budget li")
        assert await texts(page, "#failures li") == ["Judge rejected 1", "Test failed 1"]
        for figure in ("#by-jobs", "#by-cost"):
            await expect(page.locator(f"{figure} circle:visible")).to_have_count(6)
            # The flagged candidate has the top score, and still sets no record.
            line = await page.locator(f"{figure} .record path:visible").bounding_box()
            flagged = await page.locator(f"{figure} .out circle:visible").bounding_box()
            assert flagged["y"] + flagged["height"] < line["y"]
        await page.locator("#by-jobs .best circle:visible").click()
        await expect(page).to_have_url(re.compile(str(jobs["merge"])))

        await page.get_by_role("link", name="Archive").press("Enter")
        await expect(page.locator(".heat .shade-5:has(i) b")).to_have_text("8")
        front = await page.locator(".pareto .wide .front title").all_text_contents()
        assert [tip.partition(": ")[2] for tip in front] == [
            "score 1, bytes 40",
            "score 5, bytes 80",
            "score 8, bytes 85",
        ]

        await expect(page.locator(".pareto .wide .root title")).to_contain_text("The root")

        await page.goto("lineage")
        await expect(page.locator(".lineage .wide circle")).to_have_count(6)  # with the root
        await expect(page.locator(".lineage .attempt, .lineage .donor")).to_have_count(0)
        await expect(page.locator(".lineage .wide .trunk")).to_have_count(4)
        await page.get_by_role("link", name="Provenance").click()
        for mark, amount in {"attempt": 4, "reworks": 2, "continues": 1, "donor": 1}.items():
            await expect(page.locator(f".lineage .wide path.{mark}")).to_have_count(amount)
        members = await stage.sql("select commit from archive_cells where campaign_id = $1")
        await expect(page.locator(".lineage .wide circle.member")).to_have_count(len(members))

        await page.goto(f"job?id={jobs['plain']}")
        assert await texts(page, ".timeline h2") == [
            "Plan",
            "Attempt 1 test failed",
            "Attempt 2 passed",
        ]
        assert await texts(page, "#attempt-1 .capsule pre") == ["test_sum: 3 != 4"]
        assert await texts(page, "#attempt-2 tbody tr") == [
            "score 0 2 2 better",
            "bytes 99 90 9.1% better",
        ]
        assert await colour(page.locator("#attempt-2 .gi")) == "green"
        assert await colour(page.locator("#attempt-2 .gd")) == "red"
        assert not re.search("judg|criteri|verdict|badge", await page.content())

        for tone, words in {
            "red": "1/3 criteria passed, iteration 1/3",
            "amber": "2/3 criteria passed, iteration 1/3, flagged",
            "green": "3/3 criteria passed, iteration 2/3",
        }.items():
            await page.goto(f"job?id={jobs[tone]}")
            await expect(page.locator(".badge").last).to_have_text(words)
            assert await colour(page.locator(".badge").last) == tone
        first = page.locator("#attempt-1 .verdict")
        await expect(first.locator("blockquote")).to_be_hidden()
        await first.locator("summary").press("Enter")
        await expect(first.locator("blockquote")).to_contain_text("its key is hard to follow")
        assert (await texts(first, "li"))[1:] == [
            "✓ tests weight 1 0.80 needs 0.60",
            "✓ scope weight 1 0.70 needs 0.60",
        ]
        await expect(first.locator("dl")).to_contain_text("Key it by the token alone.")
        score = await first.locator(".gauge.bad rect:not(.track)").bounding_box()
        threshold = await first.locator(".gauge.bad line").bounding_box()
        assert score["width"] / (threshold["x"] - score["x"]) == pytest.approx(0.4 / 0.6, abs=0.02)

        ground = "getComputedStyle(document.body).backgroundColor"
        light = await page.evaluate(ground)
        await page.emulate_media(color_scheme="dark")
        assert await page.evaluate(ground) != light


async def test_a_page_goes_from_empty_to_a_result_by_itself_and_its_buttons_act(tmp_path, dsn):
    async with open_dashboard(tmp_path, dsn) as (stage, page):
        play = Play(stage)
        for view in reversed(VIEWS):
            assert (await page.goto(view)).ok
        await expect(page.locator(".empty")).to_contain_text("No candidate to plot yet")
        await page.get_by_role("button", name="Drain").focus()

        failed = await play.fails()
        await expect(page.locator("#jobs")).to_contain_text("0 of 1 passed")
        await expect(page.locator("#gain")).to_contain_text("None yet")
        assert "Nothing better" in await (await page.request.get("report.html")).text()
        assert "nothing better" in await (await page.request.get("report.md")).text()
        lease = await play.start()
        await stage.call(lease, Usage())
        await expect(page.locator("#workers .tag")).to_have_text(["coding", "idle"])
        await stage.publish(lease, await play.attempt(lease, 1, {"score": 3}))
        await expect(page.locator("#gain")).to_contain_text("0 → 3")
        await expect(page.get_by_role("button", name="Drain")).to_be_focused()

        await page.get_by_role("button", name="Pause").press("Enter")
        await expect(page.locator("#state")).to_have_text("paused")
        await expect(page.get_by_role("button", name="Resume")).to_be_focused()
        assert (await stage.state()).health.paused

        await page.goto("failed")
        await page.get_by_role("button", name="Discard").click()
        await page.get_by_role("button", name="Go back").click()
        await page.get_by_role("button", name="Continue").click()
        await expect(page.locator("#question")).to_contain_text(f"{str(failed)[:8]}, “Cache the")
        await page.locator("#agree").click()
        await expect(page.locator("tbody")).to_contain_text(
            re.compile(r"continued by \w+ \(queued")
        )
        await expect(page.locator(".why")).to_contain_text("already continuing it")
        queued = "select continues from jobs where campaign_id = $1 and status = 'queued'"
        assert await stage.sql(queued) == [failed]
        await page.get_by_role("button", name="Quarantine").click()
        await expect(page.locator("#toast")).to_contain_text("cancel that job first")
        assert "409" in page.errors.pop()  # which the browser logs

        await page.goto(f"job?id={lease.job_id}")
        await page.get_by_role("button", name="Quarantine").click()
        await expect(page.locator("#question")).to_contain_text("Nothing else is built on it")
        await page.locator("#agree").click()
        await expect(page.locator(".tags")).to_contain_text("quarantined")
        assert (await stage.state()).leader == stage.root

        await page.goto("jobs")
        await page.get_by_text("Submit a job of your own").click()
        await page.get_by_label("Goal").fill("Half typed")
        await page.locator(f"#job-{failed} a").focus()
        await page.locator(f"#job-{failed}").hover()
        await play.fails()
        await expect(page.locator(".switch")).to_contain_text("Failed 2")
        await expect(page.locator("tbody tr")).to_have_count(3)  # none moves under the pointer
        await page.mouse.move(0, 0)
        await expect(page.locator("tbody tr")).to_have_count(4)
        await expect(page.locator(f"#job-{failed} a")).to_be_focused()
        await page.get_by_role("button", name="Submit").dblclick()
        await expect(page.locator("tbody tr").first).to_contain_text("Half typed")
        await expect(page.locator("tbody tr")).to_have_count(5)
        await page.get_by_label("Search").fill("half TY")
        await page.keyboard.press("Enter")
        await expect(page.locator(".jobs .title")).to_have_text(["Half typed"])

        for address, status in {"job?id=ffffffffff": 404, "jobs?before=x": 400}.items():
            answer = await page.request.get(address)
            assert (answer.status, "Go to the overview" in await answer.text()) == (status, True)


async def test_pages_lead_both_ways_and_a_dead_hosts_jobs_only_wait(tmp_path, dsn, monkeypatch):
    monkeypatch.setattr(pages, "ROWS", 2)
    async with open_dashboard(tmp_path, dsn) as (stage, page):
        play = Play(stage)
        first, commit = await play.passes({"score": 1})
        for score in (2, 3, 4):
            await play.passes({"score": score}, commit)
        lease = await play.start(commit)
        gain = {"gain": 1, "interval": [0.5, 1.5]}
        await stage.sql("update scores set gain = $2 where campaign_id = $1", gain)
        await page.goto("changes")
        assert await texts(page, "#steps .last") == [
            "1 better in score 0.5 to 1.5",  # the root's score is 0
            "100.0% better 50.0% to 150.0%",
        ]
        await page.goto(f"job?id={first}")
        await page.get_by_role("button", name="Quarantine").click()
        await expect(page.locator("#question")).to_contain_text(
            "3 more commits, built on it. It cancels 1 job. The campaign loses its best"
        )

        await page.goto("jobs")
        seen = []
        for way in ("Older", "Older", "Newer", "Newer"):
            seen.append(await texts(page, ".jobs a.id"))
            await page.goto(await page.get_by_role("link", name=way).get_attribute("href"))
        assert seen[2] == [str(first)[:8]] and seen[3] == seen[1]
        assert await texts(page, ".jobs a.id") == seen[0]

        await stage.write(verification.request)
        await page.goto("./")
        await expect(page.locator("#verified")).to_contain_text("waits for running jobs")
        await stage.write(hosts.leave, stage.host)
        await page.goto("jobs?status=queued")
        [row] = await texts(page, "tbody tr")
        assert row.startswith(str(lease.job_id)[:8]) and "queued" in row
        assert "waits for a daemon to start" in row and not re.search(r"\d\.\ds", row)
        await expect(page.locator(".switch")).not_to_contain_text("Running")


async def test_a_failing_root_a_crashed_job_and_a_cut_diff_are_told_as_they_are(tmp_path, dsn):
    root_fails = {"root_score": lambda _: failing(), "campaign": {"require_baseline": False}}
    async with open_dashboard(tmp_path, dsn, **root_fails) as (stage, page):
        play = Play(stage)
        crash = Failure(reason="agent_failed", stage="coding", summary="It crashed.")
        await stage.write(results.fail, await play.start(), crash, None)
        lease = await play.start()
        record = await play.attempt(lease, 1, {"score": 12})
        await stage.publish(lease, replace(record, patch_complete=False))

        await page.goto("./")
        await expect(page.locator("#gain .big")).to_have_text("It passes")
        await expect(page.locator("#gain")).to_contain_text("The root fails · score is 12")
        await page.get_by_role("button", name="Verify").click()
        await expect(page.locator("#verified .big")).to_have_text("Waiting")
        await page.goto("failed")
        await expect(page.locator("#unlisted")).to_contain_text("1 job that failed before any")
        await page.goto(f"job?id={lease.job_id}")
        assert await texts(page, ".diff summary, .diff .stat") == ["lexer.py", "1 file changed"]


async def test_untrusted_text_stays_text_in_every_view_and_in_both_reports(
    tmp_path, dsn, monkeypatch
):
    monkeypatch.setenv("SOME_API_KEY", SECRET)
    async with open_dashboard(tmp_path, dsn) as (stage, page):
        dialogs = []
        page.on("dialog", dialogs.append)

        def say(text):  # a secret is hidden in a link too, which then leads nowhere
            return f"{HOSTILE} {'' if text.endswith('.svg') else SECRET} {text}"

        jobs = await Play(stage, say).everything()
        await stage.change_state(halt=HOSTILE, flaky_tests=(HOSTILE,), blocked_hosts=(HOSTILE,))
        await stage.write(hints.add, HOSTILE)
        await stage.sql("update jobs set agent = $2 || number % 2 where campaign_id = $1", HOSTILE)
        await stage.sql("update jobs set goal = $2 where campaign_id = $1 and listed", HOSTILE)
        await stage.sql("update hosts set outage = $2 where campaign_id = $1", HOSTILE)
        file = tmp_path / "report.html"
        file.write_bytes(await (await page.request.get("report.html")).body())

        stories = [f"job?id={jobs[name]}" for name in ("red", "green")]
        for view in (file.as_uri(), *VIEWS, *stories):
            answer = await page.goto(view)
            text = await page.locator("main").text_content()
            assert HOSTILE in text and "for-this-test" not in text, view
            await expect(page.locator("body script, img[src=x], [onerror]")).to_have_count(0)
            assert await wider_than_a_phone(page) == [], view
            for card in ("#flaky", "#blocked", "#hints", "#agents") if view == "./" else ():
                await expect(page.locator(card)).to_contain_text(HOSTILE)
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        for field in (
            *("h1", "#goal", "#plan", "p.prose", ".report", ".details", ".capsule", ".alert.warn"),
            *(".diff summary", ".gi", ".artifacts a", ".criteria .text", "blockquote", ".metrics"),
        ):
            await expect(page.locator(field).first).to_contain_text(HOSTILE)

        # Even when its address is opened, an SVG artifact is only downloaded.
        link = page.locator(".artifacts a").first
        await link.evaluate("link => link.removeAttribute('download')")
        async with page.expect_download() as download:
            await link.click()
        assert b"<script>" in (await (await download.value).path()).read_bytes()
        assert dialogs == []

        markdown = await (await page.request.get("report.md")).text()
        assert "for-this-test" not in markdown
        await page.goto("about:blank")
        await page.set_content(MarkdownIt("commonmark").enable("table").render(markdown))
        await expect(page.locator("script, img, a")).to_have_count(0)
        for place in ("blockquote", "table >> nth=1 >> td >> nth=1", "details pre"):
            await expect(page.locator(place)).to_contain_text(HOSTILE)
        await page.locator("code").evaluate_all("all => all.forEach(code => code.remove())")
        assert "@" not in await page.locator("body").text_content()
