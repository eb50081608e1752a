"""Faults that need exact timing, against the real store and remote, with no daemon."""

import contextlib
import os
import signal
import subprocess

import anyio
import asyncpg
import pytest
from msgspec.structs import replace

from actors import messages as m
from actors.scheduler.actor import Scheduler
from actors.scheduler.leases import Leases
from loreleyd.campaign import queue, recovery, results
from loreleyd.domain.attempt import Edit
from loreleyd.domain.job import Job
from loreleyd.domain.usage import AgentReply, CallRequest, Usage
from loreleyd.sandbox.leftovers import outwait_leftovers
from loreleyd.store import hosts, jobs
from loreleyd.store.database import DatabaseUnavailable, open_database
from loreleyd.system.background import running
from tests.support.staged import passing

pytestmark = pytest.mark.anyio


async def column(stage, name, lease):
    sql = f"select {name} from jobs where campaign_id = $1 and id = $2"
    return (await stage.sql(sql, lease.job_id))[0]


async def until(condition):
    with anyio.fail_after(60):
        while not (result := await condition()):
            await anyio.sleep(0.05)
    return result


async def test_five_interruptions_without_a_new_checkpoint_fail_a_job(stage):
    async def crash_and_resume(lease):
        await stage.write(recovery.join, stage.host)
        return await stage.start(job_id=lease.job_id)

    lease = await stage.start()
    for _ in range(4):
        lease = await crash_and_resume(lease)
    resumed = Edit(draft=(await stage.evidence(lease, passing(1))).attempt.draft)
    for _ in range(4):
        lease = await crash_and_resume(lease)
        await stage.write(results.save_draft, lease, resumed, None)  # as a resumed job does
    await stage.write(recovery.leave, stage.host)  # a clean stop does not count
    await stage.start(job_id=lease.job_id)

    await stage.write(recovery.join, stage.host)
    assert await column(stage, "failure_reason", lease) == "infrastructure_failed"
    assert "interrupted 5 times" in await column(stage, "failure_summary", lease)


async def test_a_start_waits_for_a_process_that_still_works_in_a_checkout(tmp_path):
    (tmp_path / "work").mkdir()
    with subprocess.Popen(["sh", "-c", "sleep 0.3; touch late"], cwd=tmp_path / "work"):
        await outwait_leftovers(tmp_path)
        assert (tmp_path / "work/late").exists()


async def test_the_deadline_is_charged_for_time_at_work_and_not_for_a_silence(stage):
    async def renew_after(seconds):
        earlier = "lease_until - make_interval(secs => $2)"
        await stage.sql(f"update hosts set lease_until = {earlier} where campaign_id = $1", seconds)
        await stage.write(hosts.renew, stage.host, draining=False, outage=None)

    await renew_after(100)
    lease = await stage.start()
    await stage.write(jobs.await_rework, lease.job_id, 1000)
    await renew_after(100)  # it waits for its provider
    await stage.write(jobs.clock_rework, lease.job_id, running=True)
    await renew_after(100)
    await renew_after(86_400)  # counts as a third of the lease, which is 600 s
    await stage.write(recovery.join, stage.host)
    assert 650 < await column(stage, "rework_seconds_left", lease) <= 700


async def test_a_lost_call_keeps_its_reservation_and_its_late_reply_records_nothing(stage):
    lease = await stage.start()
    call = CallRequest(id=lease.token, phase="planning", attempt=1, backend="x", max_cost_usd=2)
    with m.open_mailboxes() as mailboxes:
        async with running(Scheduler(mailboxes.scheduler, stage.campaign, stage.host).run):
            assert await mailboxes.scheduler.ask(m.Reserve(lease, call)) is None
            await stage.write(recovery.join, stage.host)
            await stage.call(await stage.start(job_id=lease.job_id), Usage(cost_usd=0))
            reply = AgentReply(status="ok", report="A stale plan")
            await mailboxes.scheduler.ask(m.Settle(lease, call, Usage(cost_usd=1), reply, "late"))
    spent = (await stage.state()).budget.spending
    assert (spent.cost_usd, spent.held_usd) == (0, 2)
    assert await column(stage, "plan", lease) is None
    assert await stage.sql("select text from transcripts where campaign_id = $1") == []


async def test_a_commit_that_cannot_be_restored_is_left_to_other_hosts(stage):
    job = await stage.write(queue.add, Job(kind="manual", base_commit="1" * 40))
    with m.open_mailboxes() as mailboxes:
        scheduler = Scheduler(mailboxes.scheduler, stage.campaign, stage.host)
        async with running(scheduler.run, lambda: mailboxes.scheduler.ask(m.NextTask(1))):
            outages = "select outage from hosts where campaign_id = $1 and outage is not null"
            [outage] = await until(lambda: stage.sql(outages))
    job = await stage.write(jobs.get, job.id)
    assert (job.status, job.interruptions) == ("queued", 1)
    assert "could not be restored" in outage


async def test_a_host_that_missed_a_change_of_evaluator_takes_no_job(stage):
    await stage.change_state(fingerprints={"evaluator": "new"})
    for version in ("new", "old"):
        leases = Leases(stage.campaign, replace(stage.host, fingerprints={"evaluator": version}))
        renewed = leases.changed.next()
        async with running(leases.keep):
            await renewed.wait()
        assert leases.may_claim == (version == "new")


async def test_a_host_that_froze_with_the_campaigns_lock_loses_it(stage, dsn):
    # With no timeout on its session, like one that stopped in the middle of a statement.
    frozen = await asyncpg.connect(dsn, server_settings={"application_name": "loreleyd"})
    try:
        await frozen.execute("begin; select from campaigns for update")
        leases = Leases(stage.campaign, replace(stage.host, lease_seconds=3))
        with anyio.fail_after(60):
            async with running(leases.keep), anyio.create_task_group() as writers:
                for _ in range(8):  # more than the pool has connections
                    writers.start_soon(stage.emit, "written")
        with pytest.raises((asyncpg.InterfaceError, asyncpg.PostgresError)):
            await frozen.execute("commit")
    finally:
        frozen.terminate()


async def test_connections_that_fall_silent_are_replaced(stage, dsn):
    backends = "select pid from pg_stat_activity where datname = current_database() and $1 > 0"
    others = set(await stage.sql(backends))
    async with open_database(dsn) as database:
        store = await database.find("c")
        listening = store.changed.next()
        async with running(lambda: store.listen(1)):
            await listening.wait()
            with contextlib.ExitStack() as stopped, anyio.fail_after(45):
                for pid in set(await stage.sql(backends)) - others:
                    os.kill(pid, signal.SIGSTOP)
                    stopped.callback(os.kill, pid, signal.SIGCONT)
                changed = store.changed.next()
                with pytest.raises(DatabaseUnavailable):
                    await store.once(jobs.all_open, locked=False)
                await changed.wait()
                assert (await store.state()).name == "c"
