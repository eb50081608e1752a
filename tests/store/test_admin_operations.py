"""What operators do to a campaign, through the admin API and over a real store."""

import pytest
from structlog.testing import capture_logs

from loreleyd.api.client import connect
from loreleyd.api.server import serve_admin
from loreleyd.campaign import dispatch
from loreleyd.domain.budget import Provider
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.store import hosts, jobs, refs
from tests.support.repos import commit_files, git
from tests.support.staged import failing, open_stage, serving

pytestmark = pytest.mark.anyio


async def states(stage):
    return {row.commit: (row.state, row.state_cause) for row in await stage.client.candidates()}


async def members(stage):
    return {entry.commit for entry in await stage.client.archive()}


async def test_resume_lifts_a_pause_and_a_halt(stage):
    assert (await stage.client.steer("pause")).state == "paused"
    limited = {"command": Provider(trouble="429")}
    await stage.change_state(halt="no pass", jobs_without_pass=9, providers=limited)
    assert (await stage.client.status()).stop_reason == "no pass"

    status = await stage.client.steer("resume")
    assert (status.state, status.stop_reason, status.outages) == ("running", None, [])
    assert (await stage.state()).health.jobs_without_pass == 0
    assert (await stage.client.steer("drain")).state == "draining"
    assert stage.controls.draining


async def test_with_no_daemon_the_campaign_is_stopped_and_cannot_drain(stage):
    path = stage.settings.socket.with_name("offline.sock")
    async with serve_admin(stage.campaign, None, path=path), connect(path) as client:
        assert (await client.status()).state == "running"  # on another host
        await stage.write(hosts.leave, stage.host)
        status = await client.steer("pause")
        assert (status.state, status.workers) == ("stopped", [])
        assert "paused" in status.warnings[0]
        assert status.disk.state_bytes > 0
        with pytest.raises(CampaignError, match="no daemon"):
            await client.steer("drain")


async def test_a_submitted_job_starts_from_the_root_or_an_active_candidate(stage, tmp_path):
    lower, best = await stage.passed(1), await stage.passed(2)
    git(tmp_path / "repo", "branch", "cafe")  # a name that could also be the start of a hash
    commit_files(tmp_path / "repo", {"later": "x"})
    named = {None: best, "best": best, "loreleyd/c/best": best, lower[:9]: lower}
    for base, commit in (named | dict.fromkeys(("root", "cafe", "main~1"), stage.root)).items():
        job = await stage.client.submit("Tidy up.", base=base)
        assert (job.kind, job.status, job.base_commit) == ("manual", "queued", commit)

    for base in ("main", "nowhere", "--all"):
        with pytest.raises(UsageError, match="neither the root nor a candidate"):
            await stage.client.submit("Tidy up.", base=base)
    await stage.client.act_on_candidate(lower, "quarantine")
    with pytest.raises(CampaignError, match="which is quarantined"):
        await stage.client.submit("Tidy up.", base=lower)
    with pytest.raises(UsageError, match=r"need a \[judge\]"):
        await stage.client.submit("Tidy up.", criteria=[{"name": "a", "description": "b"}])


async def test_a_submitted_job_keeps_its_criteria(tmp_path, dsn):
    criterion = {"name": "clarity", "description": "Reads well.", "threshold": 0.9}
    async with open_stage(tmp_path, dsn, judge={}) as stage, serving(stage):
        job = await stage.client.submit("Tidy up.", criteria=[criterion])
        assert [c.threshold for c in (await stage.client.job(job.id)).criteria] == [0.9]
        with pytest.raises(UsageError, match="duplicate criterion"):
            await stage.client.submit("Tidy up.", criteria=[criterion, criterion])


async def test_retry_is_the_same_job_from_its_base(stage):
    base = await stage.passed(1)
    job = await stage.client.submit("Tidy up.", base=base)
    with pytest.raises(CampaignError, match="is queued"):
        await stage.client.act_on_job(job.id, "retry")
    assert (await stage.client.act_on_job(job.id, "cancel")).status == "cancelled"
    with pytest.raises(CampaignError, match="already ended"):
        await stage.client.act_on_job(job.id, "cancel")

    again = await stage.client.act_on_job(job.id, "retry")
    assert (again.retries, again.continues) == (job.id, None)
    assert (again.goal, again.base_commit, again.status) == ("Tidy up.", base, "queued")
    assert (await stage.client.job(job.id)).retried_by == [again.id]
    with pytest.raises(CampaignError, match="already retrying"):
        await stage.client.act_on_job(job.id, "retry")


async def test_continue_refuses_with_the_reason_that_the_list_shows(stage):
    fallen, oversized = await stage.passed(1), await stage.failed(patch_complete=False)
    await stage.write(
        lambda tx: tx.execute("update attempts set pack = null where campaign_id = $1")
    )
    reasons = {
        oversized: "too large",
        await stage.failed(patch=b""): "changed nothing",
        await stage.failed(base=fallen): "which is quarantined",
    }
    await stage.client.act_on_candidate(fallen, "quarantine")

    listed = {row.id: row.cannot_continue for row in await stage.client.failed_candidates()}
    for job_id, reason in reasons.items():
        assert reason in listed[job_id]
        with pytest.raises(CampaignError, match=reason):
            await stage.client.act_on_job(job_id, "continue")
    with pytest.raises(CampaignError, match="left no failed candidate: it has succeeded"):
        await stage.client.act_on_job((await stage.client.candidate(fallen)).job_id, "continue")
    assert await stage.client.jobs(kind="manual") == []


@pytest.mark.parametrize("failure", [failing(outcome="evaluator_failed"), failing(safe=False)])
async def test_any_job_with_a_diff_is_continued_but_no_unsafe_capsule_is_shown(stage, failure):
    await stage.client.act_on_job(await stage.failed(failure), "continue")
    task = await stage.write(dispatch.claim, stage.campaign, stage.host, 1)
    assert task.continued.patch and task.brief.continued and task.brief.capsule is None


@pytest.mark.parametrize("action", ["quarantine", "discard"])
async def test_a_failed_candidate_is_continued_once_at_a_time_and_only_while_active(stage, action):
    failed = await stage.failed()
    state = (await stage.client.act_on_failed(failed, action)).state
    assert [row.id for row in await stage.client.failed_candidates(state=state)] == [failed]
    assert await stage.client.failed_candidates(state="active") == []
    with pytest.raises(CampaignError, match=f"is {state}; restore it first"):
        await stage.client.act_on_job(failed, "continue")
    with pytest.raises(CampaignError, match=f"already {state}"):
        await stage.client.act_on_failed(failed, action)

    assert (await stage.client.act_on_failed(failed, "restore")).cannot_continue is None
    job = await stage.client.act_on_job(failed, "continue")
    assert (job.kind, job.continues, job.base_commit) == ("manual", failed, stage.root)
    with pytest.raises(CampaignError, match="already continuing"):
        await stage.client.act_on_job(failed, "continue")
    with pytest.raises(CampaignError, match="cancel that job first"):
        await stage.client.act_on_failed(failed, action)
    await stage.client.act_on_job(job.id, "cancel")
    assert (await stage.client.act_on_job(job.id, "retry")).continues == failed


async def test_quarantine_takes_all_that_is_built_on_a_commit_and_restore_undoes_it(stage):
    honest, cheat = await stage.passed(1), await stage.passed(5, text="cheat")
    twin, child = await stage.passed(5, text="cheat"), await stage.passed(6, cheat)
    merged = await stage.passed(7, honest, donor=cheat)
    grandchild = await stage.passed(8, merged)
    doomed = [await stage.start(child), await stage.start(honest, donor=grandchild)]
    spared = await stage.start(honest)

    change = await stage.client.act_on_candidate(cheat[:10], "quarantine")
    assert change.commits == [cheat, twin, child, merged, grandchild]
    assert (change.cancelled_jobs, change.best) == ([lease.job_id for lease in doomed], honest)
    assert honest in await members(stage) <= {honest, stage.root}
    assert await stage.write(refs.wanted, "loreleyd/c/best") == honest
    assert await stage.write(jobs.held, spared)
    assert (await states(stage))[merged] == ("quarantined", cheat)
    assert [node.id for node in await stage.client.lineage()] == [stage.root, honest]
    with pytest.raises(CampaignError, match="restore that first"):
        await stage.client.act_on_candidate(child, "restore")

    restored = await stage.client.act_on_candidate(cheat, "restore")
    assert (restored.commits, restored.best) == (change.commits, grandchild)
    assert set((await states(stage)).values()) == {("active", None)}
    assert await stage.write(refs.wanted, "loreleyd/c/best") == grandchild


async def test_a_commit_can_be_taken_out_alone(stage):
    parent = await stage.passed(5)
    child, running = await stage.passed(2, parent), await stage.start(parent)

    change = await stage.client.act_on_candidate("best", "quarantine", descendants=False)
    assert (change.commits, change.cancelled_jobs, change.best) == ([parent], [], child)
    assert parent in [node.id for node in await stage.client.lineage()]

    change = await stage.client.act_on_candidate(parent, "quarantine")
    assert (change.commits, change.cancelled_jobs) == ([parent, child], [running.job_id])
    assert change.best == stage.root


async def test_restore_leaves_out_what_is_also_built_on_another_cheat(stage):
    one, other = await stage.passed(1), await stage.passed(2)
    both = await stage.passed(3, one, donor=other)
    flagged = await stage.passed(9, one, flagged=True)
    await stage.client.act_on_candidate(one, "quarantine")
    await stage.client.act_on_candidate(other, "discard")

    assert (await stage.client.act_on_candidate(one, "restore")).commits == [one]
    found = await states(stage)
    assert (found[both], found[flagged]) == (("discarded", other), ("quarantined", None))
    assert (await stage.client.act_on_candidate(other, "restore")).best == both
    assert (await stage.client.act_on_candidate(flagged, "restore")).best == flagged


async def test_actions_on_candidates_in_the_wrong_state_are_refused(stage):
    commit = await stage.passed(1)
    with pytest.raises(CampaignError, match="already active"):
        await stage.client.act_on_candidate(commit, "restore")
    with pytest.raises(CampaignError, match="root"):
        await stage.client.act_on_candidate(stage.root, "discard")
    await stage.client.act_on_candidate(commit, "quarantine")
    with pytest.raises(CampaignError, match="already quarantined"):
        await stage.client.act_on_candidate(commit, "quarantine")
    assert (await stage.client.act_on_candidate(commit, "discard")).state == "discarded"


async def test_a_quarantined_winner_is_no_longer_verified(stage):
    commit = await stage.passed(4)
    request = await (await stage.http.post("verify")).json()
    assert (await stage.client.status()).verifying
    await stage.measure(request["id"], lambda measured: 4.0 * (measured == commit))
    done = await (await stage.http.get(f"verify/{request['id']}")).json()
    assert (done["status"], done["result"]["verdict"]) == ("succeeded", "improved")

    await stage.client.act_on_candidate(commit, "quarantine")
    assert (await stage.client.status()).verification is None
    assert await stage.write(refs.wanted, "loreleyd/c/verified") is None


async def test_scheduling_a_repair_is_a_deprecated_no_op(stage):
    await stage.failed()
    before = await stage.state()
    with capture_logs() as logs:
        response = await stage.http.post("repair/schedule-one")
    answer = await response.json()
    assert (response.status, answer["scheduled"], answer["disabled"]) == (200, False, True)
    assert [log["log_level"] for log in logs if "deprecated" in log["event"]] == ["warning"]
    assert await stage.state() == before
