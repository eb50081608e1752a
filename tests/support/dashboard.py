"""A browser, `loreleyd ui` as a process, and a staged campaign that fills every view."""

import contextlib
import re
import socket
import subprocess
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.async_api import async_playwright, expect

from loreleyd.api.server import serve_admin
from loreleyd.campaign import manual_jobs, results
from loreleyd.dashboard.routes import PAGES
from loreleyd.domain.evaluation import Artifact, Capsule, Evaluation
from loreleyd.domain.job import Failure
from loreleyd.domain.objectives import Objectives
from loreleyd.domain.usage import Usage
from loreleyd.domain.verdict import CriterionResult, Verdict
from loreleyd.store import attempts
from tests.support.staged import open_stage

CHROMIUM = Path("/usr/bin/chromium")
TOKEN = "a-token-for-the-test"
needs_chromium = pytest.mark.skipif(not CHROMIUM.exists(), reason="chromium is not installed")

expect.set_options(timeout=30_000)


@contextlib.asynccontextmanager
async def open_page(**options):
    """Yields a page. Any error in its console, or any request off loopback, fails the test."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*"]
        )
        page = await (await browser.new_context(**options)).new_page()
        page.errors, requested = [], []
        page.on("console", lambda said: said.type == "error" and page.errors.append(said.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("request", lambda request: requested.append(request.url))
        yield page
        await browser.close()
    assert page.errors == []
    assert [url for url in requested if not url.startswith(("http://127.0.0.1:", "file:"))] == []


@contextlib.contextmanager
def running_ui(argv):
    """Yields the process, and the first link that it prints."""
    with subprocess.Popen([*argv, "--no-open"], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, next_link(process)
        finally:
            process.terminate()


def next_link(process):
    return next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))


@contextlib.asynccontextmanager
async def open_dashboard(folder, dsn, *, page=None, **sections):
    """A stage whose admin API listens on loopback, and a page that has the token for it."""
    (folder / "token").write_text(TOKEN)
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/ui/"
        async with (
            open_stage(folder, dsn, admin={"token_file": "token"}, **sections) as stage,
            serve_admin(stage.campaign, stage.controls, pages=PAGES, inherited=[listener]),
            open_page(base_url=address, extra_http_headers=headers, **page or {}) as opened,
        ):
            yield stage, opened


async def texts(page, selector):
    return [" ".join(text.split()) for text in await page.locator(selector).all_inner_texts()]


def verdict(scores, iteration, say):
    results = tuple(
        CriterionResult(
            name=say(name), score=score, weight=1, threshold=0.6, passed=score >= 0.6,
            notes=say("Two helpers do the same thing.") if score < 0.6 else "",
        )
        for name, score in zip(("clarity", "tests", "scope"), scores, strict=True)
    )  # fmt: skip
    return Verdict(
        passed=min(scores) >= 0.6, weighted_total=sum(scores) / 3,
        scores={each.name: each.score for each in results}, criterion_results=results,
        critique=say("The cache is sound, but its key is hard to follow."),
        iteration=iteration, max_iterations=3,
        counter_proposal={"approach": say("Key it by the token alone."), "steps": ["One", "Two"]},
    )  # fmt: skip


class Play:
    """Plays jobs on a stage. Every text that an agent, evaluator or judge gives goes by `say`."""

    def __init__(self, stage, say=str):
        self.stage, self.say = stage, say

    async def start(self, base=None, **more):
        lease = await self.stage.start(base, **more)
        plan = self.say("Profile the tokenizer, then cache what it computes twice.")
        await self.stage.sql(
            "update jobs set plan = $3 where campaign_id = $1 and id = $2", lease.job_id, plan
        )
        return lease

    async def attempt(self, lease, number, metrics=None, scores=None, *, reworked=False):
        """It passes if it is given `metrics`."""
        say = self.say
        usage = Usage(input_tokens=9000, output_tokens=800, cost_usd=0.25)
        await self.stage.call(lease, usage, model=say("large"))
        evaluation = Evaluation(
            outcome="passed" if metrics else "candidate_failed",
            failure_kind=None if metrics else "judge" if scores else "test",
            summary=say("All 41 tests pass" if metrics or scores else "1 of 41 tests failed"),
            details=say("The end of the log"),
            metrics=metrics or {},
            capsule=None if metrics else Capsule(text=say("test_sum: 3 != 4"), safe=True),
            warnings=() if metrics else (say("One test was skipped"),),
        )
        picture = Artifact(
            key=say("flame.svg"), kind=say("profile"), mime_type="image/svg+xml",
            summary=say("Where the time goes"),
            content=b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
        )  # fmt: skip
        name, line = say("lexer.py"), say("    return cache[key]")
        patch = (
            f"diff --git a/{name} b/{name}\n--- a/{name}\n+++ b/{name}\n"
            f"@@ -1,2 +1,2 @@\n def token(key):\n-    return scan(key)\n+{line}\n"
        )
        evidence = await self.stage.evidence(
            lease, evaluation, artifacts=(picture,), number=number, reworked=reworked,
            text=f"{lease.job_id} {line}", patch=patch.encode(),
        )  # fmt: skip
        attempt = replace(
            evidence.attempt,
            draft=replace(evidence.attempt.draft, report=say("Cache the tokens")),
            verdict=verdict(scores, number, say) if scores else None,
            decision=say("the failure can be mended" if reworked else "no attempt is left"),
        )
        evidence = replace(evidence, attempt=attempt)
        if reworked:
            await self.stage.write(attempts.add, lease.job_id, evidence)
        return evidence

    async def passes(self, metrics, base=None, *, scores=None, first=False, **more):
        """`first`: the scores of an attempt that fails before, or None if the tests fail it."""
        lease = await self.start(base, **more)
        if first is not False:
            await self.attempt(lease, 1, scores=first, reworked=True)
        evidence = await self.attempt(lease, 1 if first is False else 2, metrics, scores)
        flagged = bool(scores) and min(scores) < 0.6
        return lease.job_id, await self.stage.publish(lease, evidence, flagged=flagged)

    async def fails(self, base=None, scores=None):
        lease = await self.start(base)
        evidence = await self.attempt(lease, 1, scores=scores)
        failure = Failure(
            reason="candidate_failed", stage="evaluation", summary=self.say("It did not pass"),
            kind=evidence.attempt.evaluation.failure_kind,
        )  # fmt: skip
        await self.stage.write(results.fail, lease, failure, evidence)
        return lease.job_id

    async def everything(self):
        """A rework, a merge, a continued job and each kind of verdict. Returns the jobs' ids."""
        bytes_ = self.say("bytes")
        await self.stage.change_state(
            goal=self.say("Parse faster."), objectives=Objectives({"score": "max", bytes_: "min"})
        )
        await self.stage.sql(
            "update scores set scores = '{0, -99}', metrics = $2, estimates = $2"
            " where campaign_id = $1",
            {"score": 0, bytes_: 99},
        )
        jobs = {}
        jobs["plain"], first = await self.passes({"score": 2, bytes_: 90}, first=None)
        _, side = await self.passes({"score": 1, bytes_: 40})
        jobs["green"], second = await self.passes(
            {"score": 4, bytes_: 95}, first, scores=(0.9, 0.8, 0.7), first=(0.4, 0.8, 0.7)
        )
        jobs["amber"], _ = await self.passes({"score": 9, bytes_: 10}, first, scores=(0.5, 1, 1))
        jobs["red"] = await self.fails(second, scores=(0.1, 0.2, 0.9))
        jobs["failed"] = await self.fails(second)
        jobs["continued"] = await self.stage.write(manual_jobs.continue_, jobs["failed"])
        _, third = await self.passes({"score": 5, bytes_: 80}, job_id=jobs["continued"])
        jobs["merge"], _ = await self.passes({"score": 8, bytes_: 85}, third, donor=side)
        return jobs
