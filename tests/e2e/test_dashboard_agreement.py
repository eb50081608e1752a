"""The views, the reports and the terminal against git and `--json`, on one eventful campaign."""

import re

import anyio.to_thread
import pytest
from playwright.async_api import expect

from tests.support.dashboard import needs_chromium, open_page, running_ui, texts
from tests.support.parts import ended, parts_project, steered
from tests.support.repos import commit_files, git
from tests.support.steering import Operator

pytestmark = [pytest.mark.anyio, needs_chromium]

TEST = "! grep -q bad f\n"
REWORKED = (
    "if [ $LORELEYD_ATTEMPT = 1 ]; then echo bad > f; echo Take a wrong turn;"
    " else echo 0 > f; echo 20000 > a; printf '## Summary\\nRaise a'; fi"
)
VERIFIED = "loreleyd/test/verified"


async def play(project):
    """Rework, a merge, a conflict, a failure, a quarantine, a rebase and a finalist that fails."""
    commit_files(project.repo, {"test.sh": TEST, "old.txt": "Some notes.\n"})
    async with steered(project) as (daemon, client):

        async def job(goal, order, base="best"):
            done = await ended(client, (await client.submit(f"{goal}\nDo: {order}", base=base)).id)
            await daemon.finished()
            return done

        await job("First", REWORKED, "root")
        await job("Beside", "echo 6000 > b; mv old.txt new.txt; echo Raise b", "root")
        await job("Rival", "echo 3000 > a; echo Raise a less", "root")
        await job("Hopeless", "echo bad > f; echo Spoil f")
        cheat = await job("Cheat", "echo 9000 > d; echo Raise d")
        await client.act_on_candidate(cheat.result_commit, "quarantine")
        await daemon.finished()
        git(project.repo, "branch", "first-epoch", "loreleyd/test/best")
        commit_files(project.repo, {"README": "Moved on.\n"})
        await client.rebase()
        await job("Last", "echo 1000 > e; echo Raise e")
        commit_files(project.repo, {"test.sh": f"grep -qx 0 e && {TEST}"})
        await client.verify()
        await daemon.finished()


async def test_every_title_count_and_gain_agrees_with_git_and_the_json(tmp_path, dsn):
    project = parts_project(tmp_path, dsn, rework={"max_attempts": 1})
    await play(project)
    repo, operator = project.repo, Operator(project)

    def ask():
        said = [operator("status"), operator("jobs", "list"), project.cli("run").stdout]
        return operator.json("status"), operator.json("jobs", "list"), *said

    status, jobs, status_text, jobs_text, summary = await anyio.to_thread.run_sync(ask)

    def score(commit):
        return 100_000 + sum(int(git(repo, "show", f"{commit}:{name}")) for name in "abcdef")

    def gain(commit, base=None):
        before = score(base or f"{commit}^")
        return f"{(score(commit) - before) / before:.1%} better"

    def subject(commit):
        return git(repo, "log", "-1", "--format=%s", commit)

    root, result = status["root"], git(repo, "rev-parse", VERIFIED)
    line = git(repo, "rev-list", "--reverse", f"{root}..{result}").split()
    passed = [job for job in jobs if job["result_commit"]]
    [skipped] = [job for job in jobs if job["skipped"]]
    [failed] = [job for job in jobs if job["status"] == "failed" and not job["skipped"]]
    headline = gain(result, root)
    assert list(map(subject, line)) == ["Raise a", "Raise b"] and headline == "26.0% better"
    assert subject(status["best"]["commit"]) == "Raise e"  # which failed its verification
    assert (status["result"]["commit"], status["result"]["branch"]) == (result, VERIFIED)
    assert [job["title"] for job in passed] == [subject(job["result_commit"]) for job in passed]
    assert (skipped["title"], failed["title"]) == ("Raise a less", "Hopeless")

    for text in (status_text, summary):
        assert f"({headline})" in text and "27.0%" not in text
        assert f"{len(passed)} succeeded, 1 failed, 1 skipped" in text
    assert f"The commit to merge is {result[:10]}" in summary and VERIFIED in summary
    for job, row in zip(jobs, jobs_text.splitlines()[1:], strict=True):
        assert job["title"] in row and (job["gain"] is None or gain(job["result_commit"]) in row)

    async def check_tiles(page):
        tiles = await texts(page, ".tile")
        assert tiles[0] == f"Gain of {result[:10]} {headline} score 100,000 → 126,000"
        assert tiles[1].startswith("Verified Improved") and "best failed when run again" in tiles[1]
        assert tiles[3] == (
            f"Jobs {len(passed)} of {len(passed) + 1} passed"
            " Rework rescued 1 job · 1 taken out · 1 merge skipped"
        )

    async def check_steps(page):
        assert await texts(page, "#steps .title") == list(map(subject, line))
        assert await texts(page, "#steps .delta") == list(map(gain, line))
        notes = await texts(page, "#steps td .note")
        for note, commit in zip(notes, line, strict=True):
            assert note.startswith(git(repo, "diff", "--shortstat", f"{commit}^", commit).strip())

    with running_ui(project.argv("ui")) as (_, link):
        async with open_page() as page:
            await page.goto(link)
            home = page.url
            await check_tiles(page)
            assert await texts(page, "#failures li") == ["Test failed 1"]
            assert await texts(page, "#epochs .delta") == [
                headline,
                gain("first-epoch", project.root),
            ]
            await page.goto(f"{home}changes")
            await check_steps(page)
            await expect(page.locator("#result")).to_contain_text(f"({headline})")

            await page.goto(f"{home}jobs")
            newest_first = jobs[::-1]
            assert await texts(page, ".jobs .title") == [job["title"] for job in newest_first]
            assert await texts(page, ".jobs .delta") == [
                gain(job["result_commit"]) for job in newest_first if job["gain"] is not None
            ]
            submitted = ["Last", "Cheat", "Rival", "Beside", "First"]
            assert await texts(page, ".jobs .submitted") == submitted
            tags = await texts(page, ".jobs .dotted")
            assert [tags.count(each) for each in ("failed", "skipped", "quarantined")] == [1, 1, 1]
            for state, job in {"failed": failed, "skipped": skipped}.items():
                await page.get_by_role("link", name=f"{state.capitalize()} 1").click()
                await expect(page.locator(".jobs .title")).to_have_text([job["title"]])
            await page.goto(f"{home}failed")
            assert await texts(page, ".title") == [failed["title"]]
            for view, rows in {"lineage": "li.candidate", "archive": ".rows tbody tr"}.items():
                await page.goto(home + view)
                named = await texts(page, f"{rows}:has(a.id[href]) :is(a.id, .title)")
                assert named and list(map(subject, named[::2])) == named[1::2]

            markdown = await (await page.request.get(f"{home}report.md")).text()
            await page.set_content(await (await page.request.get(f"{home}report.html")).text())
            page.errors.clear()  # the report's style is foreign to the dashboard's policy
            await check_tiles(page)
            await check_steps(page)
            files = await page.locator("#diff summary").all_text_contents()
            assert files == ["a+1−1", "b+1−1", "old.txt → new.txt+0−0"]  # noqa: RUF001

    assert markdown.startswith(f"## test: `score` {headline}\n")
    assert f"Commit {result[:10]}, on `{VERIFIED}`: **improved**" in markdown
    for commit in line:
        assert f"| {commit[:10]} | {subject(commit)} | {gain(commit)} |" in markdown
    assert f"{len(passed)} passed, 1 of them after rework; 1 failed" in markdown
    [patch] = re.findall(r"```diff\n(.*?)```", markdown, re.DOTALL)
    assert patch.strip() == git(repo, "diff", "--binary", root, VERIFIED)
