"""Runs `evaluator.profile` on a commit, and cuts its output to what an agent needs."""

import re
from collections.abc import Sequence
from pathlib import Path

import anyio.to_thread

from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.capsule import SUMMARY_LIMIT, storable
from loreleyd.evaluation.commit_runs import CHECKOUT_ERRORS, CommitRuns
from loreleyd.evaluation.report import RunPlan
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.text.excerpts import head_and_tail
from loreleyd.text.sanitize import hide_values, sanitize

PROFILE_LIMIT = 8 * 1024
LEAST_SECONDS = 120
SLOWDOWN = 100  # Callgrind takes about fifty times as long as the program does

_MOST_LINES = 70
_LAST_LINES = 20
_LONGEST_LINE = 200
# The first line of a table that lists the costliest functions first.
_TABLE = re.compile(
    r"^(?: *\d+ function calls .*in [\d.]+ seconds"  # cProfile
    r"|Statistical profiling result"  # Node
    r"|# +(?:Overhead|Children) .*Symbol"  # perf
    r"|Flat profile:|Showing nodes accounting for"  # gprof, pprof
    r"|Ir +file:function)",  # Callgrind
    re.MULTILINE,
)


async def take_profile(
    runs: CommitRuns,
    subject: Subject,
    sandbox: Sandbox,
    readable: Sequence[Path],
    secrets: Sequence[str],
) -> Evaluation:
    """If it passes, its `details` are the profile, sanitised. If not, its summary says why."""
    settings, record = runs.settings, runs.epoch.record
    assert settings.profile
    compiling = (index for index, step in enumerate(settings.steps) if step.kind == "compile")
    build = tuple(sorted({*compiling, *runs.round_steps().build}))
    seconds = settings.timeout_seconds
    if record:
        on_root = sum(step.seconds for step in record.steps)
        seconds = min(seconds, max(LEAST_SECONDS, SLOWDOWN * on_root))
    try:
        async with runs.checkouts.lease() as checkout:
            await runs.reset(checkout, subject)
            if build:
                built = await runs.run_in(checkout, subject, RunPlan(steps=build, once=True))
                if not built.evaluation.passed:
                    return _failure(f"the base was not built: {built.evaluation.summary}", secrets)
            folder = checkout.path.resolve()
            env = child_environment(settings.pass_env, settings.env)
            command = Command(argv=settings.profile, cwd=folder, env=env, timeout=seconds)
            access = Access(writable=[folder], readable=readable, network=settings.network)
            finished = await run(sandbox.confine(command, access))
            if finished.timed_out or finished.exceeded:
                checkout.mark_interrupted()
    except CHECKOUT_ERRORS as error:
        return _failure(str(error), secrets)
    stdout, stderr = (text.decode(errors="replace") for text in (finished.stdout, finished.stderr))
    if not finished.ok:
        return _failure(f"it {finished.ending}. {stderr.strip() or stdout.strip()}", secrets)
    text = await anyio.to_thread.run_sync(
        essence, stdout, stderr, folder, secrets, abandon_on_cancel=True
    )
    return Evaluation(outcome="passed", details=text) if text else _failure("it printed nothing")


def essence(stdout: str, stderr: str, checkout: Path, secrets: Sequence[str]) -> str:
    """The top of a profiler's table; of any other output, both ends."""
    stdout, stderr = hide_values(stdout, secrets), hide_values(stderr, secrets)
    table = _TABLE.search(stdout) or _TABLE.search(stderr)
    text = table.string[table.start() :] if table else stdout if stdout.strip() else stderr
    text = sanitize(text, limit=8 * PROFILE_LIMIT, roots=[checkout], secrets=secrets)
    lines = [head_and_tail(line.rstrip(), _LONGEST_LINE) for line in text.splitlines()]
    lines = [line.replace("\n", " ") for line in lines if line]
    if len(lines) > _MOST_LINES:
        end = [] if table else lines[-_LAST_LINES:]
        lines = [*lines[: _MOST_LINES - len(end)], "[... lines left out ...]", *end]
    return head_and_tail("\n".join(lines), PROFILE_LIMIT)


def _failure(why: str, secrets: Sequence[str] = ()) -> Evaluation:
    summary = storable(why.strip(), SUMMARY_LIMIT // 4, secrets)
    return Evaluation(outcome="evaluator_failed", summary=summary)
