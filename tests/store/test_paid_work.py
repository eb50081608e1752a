"""What the store does with work that is handed in late, and with a call that passes a cap."""

from uuid import uuid4

import pytest
from msgspec.structs import replace

from loreleyd.campaign import dispatch, manual_jobs, recovery, results, spending
from loreleyd.domain.attempt import Edit, Leftover
from loreleyd.domain.budget import Limits
from loreleyd.domain.errors import WrongState
from loreleyd.domain.usage import AgentReply, CallRequest, Usage
from loreleyd.evaluation.capsule import rejection
from loreleyd.rules.rework import failure_of
from loreleyd.store import jobs
from tests.support.staged import failing

pytestmark = pytest.mark.anyio


async def reserved(stage, lease, phase="coding", **more):
    call = CallRequest(id=uuid4(), phase=phase, attempt=1, backend="command", **more)
    assert await stage.write(spending.reserve, lease, call) is None
    return call


async def left_by(stage, lease, *, unfinished=True):
    record = await stage.evidence(lease, failing())
    await stage.write(jobs.drop_draft, lease.job_id)
    call = await reserved(stage, lease)
    draft = replace(record.attempt.draft, call_id=call.id, unfinished=unfinished)
    edit = Edit(draft=draft, pack=b"objects", patch=record.patch)
    return Leftover(lease=lease, call=call, usage=Usage(cost_usd=1), edit=edit)


async def claim(stage):
    return await stage.write(dispatch.claim, stage.campaign, stage.host, 2)


@pytest.mark.parametrize("meanwhile", ["nothing", "requeued", "started again"])
@pytest.mark.parametrize("unfinished", [True, False])
async def test_a_job_goes_on_from_an_edit_that_is_handed_in(stage, meanwhile, unfinished):
    lease = await stage.start()
    left = await left_by(stage, lease, unfinished=unfinished)
    if meanwhile != "nothing":
        await stage.write(recovery.join, stage.host)
    if meanwhile == "started again":
        await stage.start(job_id=lease.job_id)
    await stage.write(results.hand_in, left)
    if meanwhile == "nothing":
        await stage.write(recovery.join, stage.host)

    job = await stage.write(jobs.get, lease.job_id)
    assert (job.status, job.needs_agent) == ("queued", unfinished)
    task = await claim(stage)
    assert (task.progress.draft, task.pack) == (left.edit.draft, b"objects")
    await stage.write(results.hand_in, left)  # as after a kill just when it had been stored
    assert await stage.write(jobs.held, task.lease)


async def test_an_edit_that_comes_after_another_run_has_paid_is_kept_apart(stage):
    lease = await stage.start()
    left = await left_by(stage, lease)
    await stage.write(recovery.join, stage.host)
    taker = await stage.start(job_id=lease.job_id)
    await reserved(stage, taker)
    for _ in range(2):
        await stage.write(results.hand_in, left)
    assert await stage.write(jobs.held, taker)
    [kept] = await stage.client.failed_candidates()
    assert kept.id != lease.job_id and kept.cannot_continue is None
    assert (await stage.state()).counters.agent_jobs == 1


@pytest.mark.parametrize("during", ["coding", "evaluation"])
@pytest.mark.parametrize("action", ["continue", "evaluate"])
async def test_a_cancelled_job_can_be_continued_or_evaluated(stage, during, action):
    lease = await stage.start()
    left = await left_by(stage, lease, unfinished=during == "coding")
    if during == "evaluation":
        await stage.write(results.hand_in, left)
    await stage.write(manual_jobs.cancel, lease.job_id)
    if during == "coding":
        with pytest.raises(WrongState, match="yet to hand in"):
            await stage.write(manual_jobs.continue_, lease.job_id)
        await stage.write(results.hand_in, left)

    new = await stage.client.act_on_job(lease.job_id, action)
    task = await claim(stage)
    assert (task.lease.job_id, task.continued.patch) == (new.id, left.edit.patch)
    assert task.only_evaluates == (action == "evaluate")
    assert (await stage.state()).counters.agent_jobs == 1 + (action == "continue")


async def test_a_diff_too_large_to_show_is_continued_from_its_objects(stage):
    failed = await stage.failed(patch_complete=False)
    await stage.write(manual_jobs.continue_, failed)
    assert (await claim(stage)).continued.pack.startswith(b"PACK")


async def test_the_judges_reply_waits_with_its_draft(stage):
    lease = await stage.start()
    await stage.evidence(lease, failing())
    call, reply = await reserved(stage, lease, "judging"), AgentReply(status="ok", report="Good")
    await stage.write(results.settle, lease, call, Usage(cost_usd=1), reply, "")
    await stage.write(recovery.join, stage.host)
    assert (await claim(stage)).progress.review == "Good"


async def test_running_calls_are_stopped_once_together_they_pass_the_cap(stage):
    await stage.write(lambda tx: _set(tx, Limits(max_cost_usd=10)))
    first, second = [await reserved(stage, await stage.start(), max_cost_usd=1) for _ in "12"]
    reports = [(first, 6, True), (second, 4, True), (second, 4.5, False), (first, 6.1, False)]
    for call, usd, may_go_on in reports:
        assert await stage.write(spending.may_go_on, call.id, Usage(cost_usd=usd)) is may_go_on
    await stage.write(recovery.join, stage.host)
    assert (await stage.state()).budget.spending.held_usd == pytest.approx(10.6)


async def _set(tx, limits):
    spending.set_limits(tx, limits, {})


async def test_continue_shows_the_real_failure_and_not_a_later_no_change(stage):
    lease = await stage.start()
    first = await stage.evidence(lease, failing(), text="same", reworked=True)
    await stage.write(results.save_attempt, lease, first, 60)
    unchanged = rejection(stage="coding", kind="no_change", summary="No file was changed.")
    second = await stage.evidence(lease, unchanged, text="same", number=2)
    await stage.write(results.fail, lease, failure_of([first.attempt, second.attempt]), second)
    await stage.write(manual_jobs.continue_, lease.job_id)
    assert (await claim(stage)).brief.capsule == first.attempt.evaluation.capsule


async def test_a_cancelled_merge_does_not_come_back(stage):
    await stage.passed(2)
    await stage.passed(1)
    merge = await claim(stage)
    assert merge.kind == "merge"
    await stage.write(manual_jobs.cancel, merge.lease.job_id)
    assert (await claim(stage)).kind == "evolution"
