"""Times the admin API on a campaign of 10,000 jobs: `pytest -s tests/bench/admin.py`.

The rows are copies of a few real jobs: half pass after one rework, and half fail.
"""

import statistics
import time

import pytest

from loreleyd.campaign.housekeeping import keep_house
from tests.support.staged import open_stage, serving

JOBS = 10_000
ROUTES = (
    *("status", "jobs", "jobs?order=desc", "failed-candidates?order=desc", "candidates", "archive"),
    *("usage?by=job", "usage?by=model", "lineage", "lineage?mode=provenance", "/metrics"),
    *("jobs?limit=10000", "candidates?limit=10000", "lineage?mode=provenance&limit=10000"),
)
_EACH = f"from generate_series(1, {JOBS}) as n"
_ID, _COMMIT = "md5(n::text)::uuid", "md5('c' || n) || '00000000'"
_PARENT = "case when n <= 2 then $2 else md5('c' || n - 2) || '00000000' end"
COPIES = (
    f"""insert into jobs (campaign_id, epoch, id, number, kind, status, base_commit, needs_agent,
        result_commit, failure_reason, plan)
    select $1, 1, {_ID}, 10 + n, 'evolution', (array['succeeded', 'failed'])[1 + n % 2], $2, false,
        case n % 2 when 0 then {_COMMIT} end, case n % 2 when 1 then 'candidate_failed' end,
        repeat('plan ', 200) {_EACH}""",
    f"""insert into attempts select $1, {_ID}, try, {_COMMIT}, outcome, failure_kind, document,
        patch, true {_EACH}, generate_series(1, 2) as try, attempts
    where (outcome = 'passed') = (try = 2 and n % 2 = 0) and $2 <> ''""",
    f"""insert into calls (campaign_id, id, job_id, host_id, worker, phase, attempt, backend,
        status, reserved_usd, reserved_tokens, cost_usd, finished_at)
    select $1, gen_random_uuid(), {_ID}, {_ID}, 1, 'coding', try, 'command', 'ok', 0, 0, 0.1, now()
    {_EACH}, generate_series(1, 3) as try where $2 <> ''""",
    f"""insert into candidates (campaign_id, commit, number, tree, parent, island, job_id, attempt,
        pack, archive_status)
    select $1, {_COMMIT}, 10 + n, {_COMMIT}, {_PARENT}, 0, {_ID}, 2, '', 'rejected'
    {_EACH} where n % 2 = 0""",
    f"""insert into cards select $1, {_COMMIT}, summary, report, diff_summary, embedding
    {_EACH}, cards where n % 2 = 0 and commit <> $2""",
    f"""insert into scores (campaign_id, epoch, commit, metrics, estimates, scores)
    select $1, 1, {_COMMIT}, json_build_object('score', n), json_build_object('score', n), array[n]
    {_EACH} where n % 2 = 0 and $2 <> ''""",
)


async def timed(label, work, times=1):
    seconds = []
    for _ in range(times):
        started = time.perf_counter()
        await work()
        seconds.append(time.perf_counter() - started)
    print(f"{statistics.median(seconds) * 1000:7.0f} ms  {label}")


@pytest.mark.anyio
async def test_ten_thousand_jobs(tmp_path, dsn):
    async with open_stage(tmp_path, dsn) as stage, serving(stage):
        await stage.passed(1)
        await stage.failed()
        for statement in COPIES:
            await stage.sql(statement, stage.root)
        await stage.write(lambda tx: tx._connection.execute("analyze"))
        assert sum((await stage.client.status()).jobs.values()) == JOBS + 2

        for route in ROUTES:

            async def get(route=route):
                async with stage.http.get(route, raise_for_status=True) as response:
                    await response.read()

            await timed(f"GET {route}", get, times=5)
        [*_, recent] = await stage.client.candidates(last=1)
        first = (await stage.client.candidates())[2]
        for commit, what in ((recent.commit, "one"), (first.commit, "5,000")):
            for action in ("quarantine", "restore"):
                act = stage.client.act_on_candidate
                await timed(f"{action} {what}", lambda: act(commit, action))  # noqa: B023
        await timed("housekeeping", lambda: keep_house(stage.campaign))
