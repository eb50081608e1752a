"""What the Scheduler tells a job, and which agent it gives the job to."""

import uuid
from datetime import UTC, datetime, timedelta

import pytest

from loreleyd.campaign import briefs, dispatch, epochs, pausing, results, spending, team
from loreleyd.domain.errors import UsageError
from loreleyd.domain.job import Failure
from loreleyd.domain.usage import AgentReply, CallRequest, Usage
from loreleyd.rules.budget import Wait
from loreleyd.store import jobs
from tests.support.staged import open_stage, passing, serving

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("anyio_backend", ["asyncio"])]


async def claim(stage, worker=1):
    return await stage.write(dispatch.claim, stage.campaign, stage.host, worker)


async def brief_of(stage, task):
    return await stage.campaign.store.unlocked(
        briefs.updated, stage.campaign, task.lease, task.brief
    )


async def recalled(stage, base):
    ideas = await stage.campaign.store.unlocked(stage.campaign.memory.recall, base)
    return {idea.notes.title: idea for idea in ideas}


async def test_first_jobs_are_steered_apart_and_see_each_others_plans(stage):
    first, second = await claim(stage, 1), await claim(stage, 2)
    assert (first.kind, first.brief.rank, second.brief.rank) == ("seed", 1, 2)
    await stage.write(jobs.save_plan, first.lease.job_id, "Cache it")
    assert [job.summary for job in (await brief_of(stage, second)).under_way] == ["Cache it"]
    assert (await brief_of(stage, first)).under_way == ()

    failure = Failure(reason="agent_failed", stage="coding", summary="It crashed.")
    await stage.write(results.fail, first.lease, failure, None)
    third = await claim(stage, 1)
    assert third.brief.rank == 1
    [idea] = (await brief_of(stage, third)).ideas
    assert (idea.notes.title, idea.commit, idea.failure) == ("Cache it", None, None)


async def test_the_memory_spans_bases_and_epochs_and_drops_what_is_quarantined(stage):
    good = await stage.passed(2, report="Good\n\nLesson: sound")
    cheat = await stage.passed(9, good, report="Cheat\n\nLesson: read the answers")
    await stage.failed(base=cheat, report="On the cheat")
    broken = await stage.failed(report="Broken")
    ideas = await recalled(stage, good)
    assert list(ideas) == ["Broken", "On the cheat", "Cheat", "Good"]
    assert (ideas["Cheat"].gain.gain, ideas["Cheat"].base_value) == (7, 2)
    assert (ideas["Good"].whereabouts, ideas["Broken"].failure) == ("held", "test")

    await stage.client.act_on_candidate(cheat, "quarantine")
    await stage.client.act_on_failed(broken, "quarantine")
    await stage.write(epochs.begin_next)
    [left] = (await recalled(stage, stage.root)).values()
    assert (left.notes.lessons, left.gain.gain, left.is_earlier) == (("sound",), 2, True)


async def test_a_win_is_an_inspiration_only_once_git_has_failed_to_merge_it(stage):
    leader = await stage.passed(5, report="Large")
    other = await stage.passed(3, report="Small")
    merge, task = await claim(stage, 1), await claim(stage, 2)
    assert (merge.donor, task.base) == (other, leader)
    assert other in (await stage.write(jobs.get, task.lease.job_id)).inspirations
    brief = await brief_of(stage, task)
    assert brief.inspirations == ()
    assert [idea.whereabouts for idea in brief.ideas] == ["merging", "held"]

    conflict = Failure(reason="merge_conflict", stage="merge", summary="It conflicts.")
    await stage.write(results.fail, merge.lease, conflict, None)
    assert [job.commit for job in (await brief_of(stage, task)).inspirations] == [other]


async def test_a_hint_reaches_a_job_that_is_running_until_it_is_cleared(stage):
    task = await claim(stage)
    for text in ("Try the lexer.", "Leave \x1b[1mthe API.", "Try the lexer."):
        await stage.client.add_hint(text)
    for bad, message in (("x" * 8000, "8,000 are allowed"), (" ", "text"), ("\x07", "empty")):
        with pytest.raises(UsageError, match=message):
            await stage.client.add_hint(bad)
    assert (await brief_of(stage, task)).hints == ("Try the lexer.", "Leave the API.")
    assert len(await stage.client.hints()) == 2
    assert await stage.client.clear_hints() == []
    assert (await brief_of(stage, task)).hints == ()


async def test_the_smallest_gain_is_told_only_of_a_noisy_objective(tmp_path, dsn):
    readings = iter([99.0, 100.0, 101.0])
    async with open_stage(tmp_path, dsn, root_score=lambda _: next(readings)) as stage:
        task = await claim(stage)
        assert (await brief_of(stage, task)).smallest_gain == pytest.approx(3 * (2 / 14) ** 0.5)
        await stage.change_state(noisy=())
        assert (await brief_of(stage, task)).smallest_gain is None


@pytest.fixture
async def pair(tmp_path, dsn):
    agents = [{"name": "a"}, {"name": "b"}]
    async with open_stage(tmp_path, dsn, agents=agents) as opened, serving(opened):
        yield opened


async def reserve(stage, task):
    agent = stage.settings.team[task.agent]
    call = CallRequest(
        id=uuid.uuid4(),
        phase="coding",
        attempt=1,
        backend=agent.backend,
        provider=agent.provider,
        has_stand_ins=agent.has_stand_ins,
    )
    return call, await stage.write(team.reserve, stage.settings, task.lease, call)


async def called(stage, task, status, usd=0.0, **reply):
    call, refusal = await reserve(stage, task)
    assert refusal is None
    answer = AgentReply(status=status, error="no luck", **reply)
    await stage.write(spending.settle, call, Usage(cost_usd=usd), answer)


async def handed_over(stage, task):
    _, refusal = await reserve(stage, task)
    assert "another agent takes it over" in refusal
    await stage.write(results.park, task.lease, refusal, needs_agent=True)
    return await claim(stage)


async def test_a_refused_agent_hands_its_job_on_and_each_is_accounted_for(pair):
    task = await claim(pair)
    await called(pair, task, "ok", usd=1)
    await pair.write(jobs.save_plan, task.lease.job_id, "The plan")
    await called(pair, task, "refused")
    again = await handed_over(pair, task)
    assert (task.agent, again.agent, again.progress.plan) == ("a", "b", "The plan")
    assert again.lease.job_id == task.lease.job_id
    await called(pair, again, "ok", usd=2)
    await pair.publish(again.lease, await pair.evidence(again.lease, passing(4)))

    status = await pair.client.status()
    totals = [(each.name, each.jobs, each.cost_usd, each.gain) for each in status.agents]
    assert totals == [("a", 0, 1, 0), ("b", 1, 2, 4)]
    assert "a, on command gets no jobs until" in status.outages[0].message
    assert b"cost $2.00, gained 4 in score`" in await pair.client.report("md")
    assert b"The agents" in await pair.client.report("html")

    last = await claim(pair)
    await called(pair, last, "refused")
    assert "no agent is left" in (await reserve(pair, last))[1]
    assert (await pair.state()).health.halt
    await pair.write(pausing.resume)
    assert (await reserve(pair, last))[1] is None


async def test_with_every_agent_limited_a_job_waits_for_the_first_to_return(pair):
    now = datetime.now(UTC)
    task = await claim(pair)
    await called(pair, task, "unavailable", retry_at=now + timedelta(hours=1))
    task = await handed_over(pair, task)
    await called(pair, task, "unavailable", retry_at=now + timedelta(hours=5))
    task = await handed_over(pair, task)
    _, answer = await reserve(pair, task)
    assert task.agent == "a" and isinstance(answer, Wait) and 3000 < answer.seconds < 3700


async def test_jobs_go_to_the_agent_that_gains(pair):
    score, chosen = 0, []
    for _ in range(14):
        task = await claim(pair)
        chosen.append(task.agent)
        await called(pair, task, "ok", usd=1)
        score = (score * 2 or 1) if task.agent == "b" else score
        await pair.publish(task.lease, await pair.evidence(task.lease, passing(score)))
    assert chosen[:2] == ["a", "b"] and chosen.count("b") >= 10


async def test_without_planning_a_job_needs_room_for_one_call_only(tmp_path, dsn):
    agent = {"planning": {"enabled": False}, "max_call_cost_usd": 1}
    async with open_stage(tmp_path, dsn, agent=agent, campaign={"max_cost_usd": 2}) as stage:
        task = await claim(stage)
        await called(stage, task, "ok", usd=1)
        await stage.publish(task.lease, await stage.evidence(task.lease, passing(1)))
        assert (await claim(stage)).kind == "evolution"
