"""What the admin API shows, over a real store."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace
from prometheus_client.parser import text_string_to_metric_families

from loreleyd.api import client as client_module
from loreleyd.campaign import queue, results
from loreleyd.cli.terminal.jobs import story
from loreleyd.cli.terminal.status import status_lines
from loreleyd.domain.budget import Limits, Provider
from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Artifact
from loreleyd.domain.usage import Usage
from loreleyd.store import calls, hosts, jobs, refs
from tests.support.repos import git
from tests.support.staged import failing, open_stage, passing, serving

pytestmark = pytest.mark.anyio


async def rescued_job(stage):
    lease = await stage.start()
    await stage.write(jobs.save_plan, lease.job_id, "Add a file.")
    await stage.call(
        lease, Usage(input_tokens=10, output_tokens=5, cost_usd=0.25), phase="planning"
    )
    await stage.call(lease, Usage(input_tokens=20, output_tokens=5, cost_usd=0.5))
    artifacts = (
        Artifact(key="logs/é.html", kind="log", mime_type="text/html", content=b"<script>"),
        Artifact(key="answers", kind="log", mime_type="a/b", visibility="hidden", content=b"42"),
    )
    first = await stage.evidence(lease, failing(), text="wrong", reworked=True, artifacts=artifacts)
    await stage.write(results.save_attempt, lease, first, 100.0)
    commit = await stage.publish(lease, await stage.evidence(lease, passing(3), number=2))
    return lease.job_id, commit


async def test_status_tells_progress_spending_and_who_does_what(stage):
    _, commit = await rescued_job(stage)
    await stage.failed()
    running = await stage.start(commit)
    await stage.write(queue.enter_phase, running.job_id, "coding", 2)

    status = await stage.client.status()
    assert (status.name, status.state, status.stop_reason) == ("c", "running", None)
    assert status.jobs == {"queued": 0, "running": 1, "succeeded": 1, "failed": 1, "cancelled": 0}
    assert (status.failures, status.rescued) == ({"candidate_failed": 1}, 1)
    assert (status.baseline.commit, status.baseline.metrics) == (stage.root, {"score": 0})
    assert (status.best.commit, status.best.metrics, status.best.gain) == (commit, {"score": 3}, 3)
    assert (status.cost_usd, status.spent.tokens, status.spent.agent_jobs) == (0.75, 40, 3)
    assert [(w.host, w.job_id, w.phase, w.attempt) for w in status.workers] == [
        ("here", running.job_id, "coding", 2),
        ("here", None, None, None),
    ]
    assert status.disk.database_bytes > 0
    assert (status.warnings, status.outages) == ([], [])


async def test_an_unknown_cost_is_never_shown_as_zero(stage):
    lease = await stage.start()
    await stage.call(lease, Usage(cost_usd=1.0), phase="planning", model="small")
    await stage.call(lease, Usage(input_tokens=7))

    status = await stage.client.status()
    assert (status.cost_usd, status.spent.known_usd, status.spent.unpriced_calls) == (None, 1, 1)
    assert [job.cost_usd for job in await stage.client.jobs()] == [None]
    by_model = [(r.key, r.cost_usd, r.input_tokens) for r in await stage.client.usage("model")]
    assert by_model == [("small", 1.0, None), ("large", None, 7)]
    assert [row.key for row in await stage.client.usage("phase")] == ["planning", "coding"]
    [row] = await stage.client.usage("job")
    assert (row.key, row.calls, row.known_usd, row.cost_usd) == (str(lease.job_id), 2, 1, None)


async def test_status_names_each_outage_and_a_gain_that_may_be_noise(stage):
    commit = await stage.passed(1)
    limited = Provider(trouble="429", backoff_until=datetime.now(UTC) + timedelta(minutes=1))
    await stage.change_state(
        noisy=("score",),
        providers={"command": limited},
        limits=Limits(max_cost_usd=10, max_call_cost_usd=2),
    )
    await stage.write(hosts.renew, stage.host, draining=False, outage="the disk is full")
    await stage.write(refs.mark_failed, "loreleyd/c/best", "no", checked_out=True)
    await stage.write(refs.want, "loreleyd/c/verified", commit)
    await stage.write(refs.mark_failed, "loreleyd/c/verified", "denied", checked_out=False)

    status = await stage.client.status()
    outages = {outage.kind: outage.message for outage in status.outages}
    assert outages.keys() == {"host", "provider", "checked_out", "push"}
    assert outages["push"] == "cannot push loreleyd/c/verified: denied"
    assert "has yet to be measured beside the root" in status.warnings[0]
    assert "$2" in status.spent.overshoot


async def test_flaky_tests_are_named_in_the_status_and_the_job(stage):
    lease, flaky = await stage.start(), replace(passing(1), flaky_tests=("test_clock",))
    await stage.publish(lease, await stage.evidence(lease, flaky))
    await stage.passed(2)

    status, job = await stage.client.status(), await stage.client.job(lease.job_id)
    assert status.flaky_tests == job.attempts[0].flaky_tests == ["test_clock"]
    assert "test_clock" in status_lines(status)[-1]
    assert any("test_clock" in str(line) for line in story(job))


async def test_a_lost_database_is_an_outage_in_status_and_a_503_elsewhere(stage, postgres):
    await stage.client.status()
    [name] = await stage.sql("select current_database() where $1::integer > 0")
    postgres.execute(
        f"alter database {name} allow_connections false",
        f"select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '{name}'",
    )
    assert [outage.kind for outage in (await stage.client.status()).outages] == ["database"]
    assert await stage.client.health() is None
    assert (await stage.http.post("pause")).status == 503

    postgres.execute(f"alter database {name} allow_connections true")
    status = await stage.client.status()
    assert (status.outages, status.state) == ([], "running")


async def test_a_job_tells_its_whole_story(stage):
    job_id, commit = await rescued_job(stage)

    job = await stage.client.job(str(job_id)[:6].upper())
    assert (job.id, job.plan, job.host, job.cost_usd) == (job_id, "Add a file.", "here", 0.75)
    assert (job.result_commit, job.metrics, job.base_metrics) == (
        commit,
        {"score": 3},
        {"score": 0},
    )
    first, second = job.attempts
    assert (first.outcome, first.failure_kind, first.reworked) == ("candidate_failed", "test", True)
    assert (first.capsule.text, first.decision) == ("test_sum failed", "why")
    assert first.diff.endswith("+wrong\n")
    assert (second.outcome, second.commit) == ("passed", commit)
    assert [(call.phase, call.cost_usd) for call in job.calls] == [
        ("planning", 0.25),
        ("coding", 0.5),
    ]
    [listed] = await stage.client.jobs()
    assert [attempt.outcome for attempt in listed.attempts] == ["candidate_failed", "passed"]


async def test_artifacts_are_downloads_and_hidden_ones_do_not_exist(stage):
    job_id, _ = await rescued_job(stage)

    [shown] = (await stage.client.job(job_id)).attempts[0].artifacts
    assert (shown.key, shown.size) == ("logs/é.html", 8)
    assert await stage.client.artifact(job_id, shown.key) == b"<script>"
    response = await stage.http.get(f"jobs/{job_id}/artifacts/logs/é.html")
    assert response.headers["Content-Disposition"].startswith("attachment")
    assert "sandbox" in response.headers["Content-Security-Policy"]
    for key in ("answers", "../../repository.git/config", "nul\0"):
        with pytest.raises(UsageError, match="has no artifact"):
            await stage.client.artifact(job_id, key)
    with pytest.raises(UsageError, match="has no artifact"):
        await stage.client.artifact(job_id, shown.key, attempt=2)


async def test_logs_are_followed_until_the_job_ends(stage):
    lease = await stage.start()
    call = await stage.call(lease, Usage())
    for line in range(250):
        await stage.write(calls.transcribe, call, f"{line}\n")
    assert len([entry async for entry in stage.client.logs(lease.job_id)]) == 250

    heard = []
    async for entry in stage.client.logs(lease.job_id, follow=True):
        heard.append(entry.text)
        if entry.text == "249\n":
            await stage.write(calls.transcribe, call, "last\n")
            await stage.client.act_on_job(lease.job_id, "cancel")
    assert heard == [*(f"{line}\n" for line in range(250)), "last\n"]


async def test_lists_are_paged_filtered_and_oldest_first(stage, monkeypatch):
    monkeypatch.setattr(client_module, "PAGE", 2)
    ids = [await stage.failed(failing(kind)) for kind in ("test", "lint", "test")]
    ids += [(await stage.client.submit(f"goal {n}")).id for n in range(2)]

    assert [job.id for job in await stage.client.jobs()] == ids
    assert [job.id for job in await stage.client.jobs(last=3)] == ids[2:]
    assert [job.id for job in await stage.client.jobs(status="queued", kind="manual")] == ids[3:]
    assert await stage.client.jobs(island=1) == []
    for kind in ("test", "test_failed"):
        assert [row.id for row in await stage.client.failed_candidates(kind=kind)] == ids[:3:2]
    assert (await (await stage.http.get("jobs?limit=5")).json())["next"] is None


async def test_a_candidates_diff_applies_to_the_root(stage, tmp_path):
    first = await stage.passed(1, text="first")
    second = await stage.passed(2, first, text="second")

    best = await stage.client.candidate("best")
    assert (best.commit, best.parent, best.parent_metrics) == (second, first, {"score": 1})
    assert b"first" not in await stage.client.diff(second[:8], against="parent")
    (tmp_path / "best.patch").write_bytes(await stage.client.diff("best"))
    git(tmp_path / "repo", "apply", "../best.patch")
    assert {path.name for path in (tmp_path / "repo").glob("*.txt")} == {"first.txt", "second.txt"}
    assert [entry.commit for entry in await stage.client.archive() if entry.best] == [second]


async def test_failed_attempts_are_only_in_the_provenance_lineage(stage):
    job_id, commit = await rescued_job(stage)
    failed = await stage.failed(base=commit)
    lease = await stage.start(job_id=(await stage.client.act_on_job(failed, "continue")).id)
    saved = await stage.publish(lease, await stage.evidence(lease, passing(4)))

    def graph(nodes):
        return [(node.id, {edge.kind: edge.to for edge in node.edges}) for node in nodes]

    assert graph(await stage.client.lineage()) == [
        (stage.root, {}),
        (commit, {"parent": stage.root}),
        (saved, {"parent": commit}),
    ]
    nodes = await stage.client.lineage("provenance")
    assert graph(nodes) == [
        (stage.root, {}),
        (f"{job_id}/1", {"parent": stage.root}),
        (commit, {"parent": stage.root, "reworks": f"{job_id}/1"}),
        (f"{failed}/1", {"parent": commit}),
        (saved, {"parent": commit, "continues": f"{failed}/1"}),
    ]
    assert not any(node.in_archive for node in nodes if node.type == "failed_attempt")
    assert (await stage.client.candidate(saved)).continues == failed


async def test_metrics_count_what_happened_without_ids_in_labels(stage):
    job_id, commit = await rescued_job(stage)
    await stage.client.act_on_job(await stage.failed(), "continue")

    text = await (await stage.http.get("/metrics")).text()
    found = {
        (sample.name.removeprefix("loreleyd_"), *(v for _, v in sorted(sample.labels.items()))): (
            sample.value
        )
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert found["attempts_total", "test", "test", "candidate_failed"] == 2
    assert found["rework_decisions_total", "test", "candidate_failed", "true"] == 1
    assert found["capsule_decisions_total", "secret"] == 4
    assert found["candidates_total", "evolution"] == found["failed_candidates", "active"] == 1
    assert found["continuations", "", "", "queued"] == 1
    assert (found[("cost_usd_total",)], found["objective", "score", "best"]) == (0.75, 3)
    assert commit[:8] not in text
    assert str(job_id)[:8] not in text


async def test_a_key_that_an_agent_copied_is_in_no_answer(tmp_path, dsn, monkeypatch):
    key, other = "correct-horse-battery", 'staple-"quoted"-staple'
    monkeypatch.setenv("ACME_API_KEY", key)
    agent = {"env": {"ACME_TOKEN": other}}
    async with open_stage(tmp_path, dsn, agent=agent) as stage, serving(stage):
        commit = await stage.passed(1, text=f"written: {key} {other}")
        [job] = await stage.client.jobs()
        for path in (f"jobs/{job.id}", f"candidates/{commit}/diff"):
            assert "written: [redacted] [redacted]" in await (await stage.http.get(path)).text()
