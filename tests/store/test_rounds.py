"""Side-by-side rounds over the real store. The test plays the machine."""

import contextlib
from itertools import cycle
from random import Random

import pytest

from loreleyd.campaign import dispatch
from loreleyd.domain.evaluation import Evaluation
from loreleyd.store import candidates
from tests.support.staged import failing, open_stage, passing, serving

pytestmark = pytest.mark.anyio


class Machine:
    """Reads each commit's true score, shifted by its present `level`, with a little noise."""

    def __init__(self, stage):
        self.stage, self.level, self.random = stage, 0, Random(0)
        self.truth = {stage.root: 100}

    def read(self, commit):
        return self.truth[commit] + self.level + self.random.gauss(0, 0.5)

    async def passed(self, truth, base=None, **more):
        commit = await self.stage.passed(truth + self.level, base, **more)
        self.truth[commit] = truth
        return commit

    async def candidate(self, commit):
        return await self.stage.write(candidates.get, commit)


@contextlib.asynccontextmanager
async def open_machine(folder, dsn, **sections):
    baseline = cycle([99.5, 100.25, 100.25])
    async with (
        open_stage(folder, dsn, root_score=lambda _: next(baseline), **sections) as stage,
        serving(stage),
    ):
        yield Machine(stage)


@pytest.fixture
async def machine(tmp_path, dsn):
    async with open_machine(tmp_path, dsn) as opened:
        yield opened


async def test_a_gain_on_a_slow_machine_leads_and_a_loss_on_a_fast_one_does_not(machine):
    stage, machine.level = machine.stage, -40
    real = await machine.passed(110)
    assert (await stage.state()).leader == stage.root  # a single reading ranks nothing
    await stage.rounds(machine.read)
    machine.level = 50
    loss = await machine.passed(105, real)
    await stage.rounds(machine.read)

    assert (await stage.state()).leader == real
    jobs = {job.result_commit: job for job in await stage.client.jobs()}
    assert jobs[real].interval[0] > 0 > jobs[loss].interval[1]
    assert (await stage.client.candidate(real)).metrics == {"score": 70}


async def test_the_gain_that_is_shown_is_measured_against_the_root_afresh(machine):
    stage = machine.stage
    first = await machine.passed(110)
    await stage.rounds(machine.read)
    second = await machine.passed(120, first)
    rounds = await stage.rounds(machine.read)
    assert {frozenset(commits) for commits in rounds} == {
        frozenset({first, second}),
        frozenset({stage.root, second}),
    }
    best = (await stage.client.status()).best
    assert best.commit == second and best.interval[0] < 20 < best.interval[1]


async def test_changes_to_one_base_share_its_runs(machine):
    commits = [await machine.passed(100) for _ in range(3)]
    rounds = await machine.stage.rounds(machine.read)
    assert set(rounds[0]) == {machine.stage.root, *commits}


@pytest.mark.parametrize(
    "mishap",
    [failing(), failing(outcome="evaluator_failed"), Evaluation(outcome="passed")],
    ids=["a flaky step", "a crash", "no metric"],
)
@pytest.mark.parametrize("truth", [110, 90])
async def test_one_bad_round_costs_no_place_and_crowns_nobody(machine, mishap, truth):
    stage, commit = machine.stage, await machine.passed(truth)
    for unlucky in (commit, stage.root):
        await stage.rounds(lambda each: mishap if each == unlucky else machine.read(each), most=1)  # noqa: B023
    await stage.rounds(machine.read)
    assert (await stage.state()).leader == (commit if truth > 100 else stage.root)
    assert (await machine.candidate(commit)).competes


async def test_a_change_that_keeps_failing_never_leads(machine):
    stage, commit = machine.stage, await machine.passed(110)
    await stage.rounds(lambda each: failing() if each == commit else machine.read(each))
    assert (await stage.state()).leader == stage.root
    assert "keeps failing" in (await machine.candidate(commit)).archive_reason


async def test_a_slow_evaluation_is_not_repeated_past_the_time_allowed(machine):
    await machine.passed(99.9)

    def ten_minutes(commit):
        return Evaluation(outcome="passed", metrics={"score": machine.read(commit)}, seconds=600)

    rounds = await machine.stage.rounds(ten_minutes)
    assert len(rounds) <= 2  # one for the change, and one for the headline if it leads


async def test_a_noisy_campaign_ends_with_a_verification_that_it_did_not_ask_for(tmp_path, dsn):
    async with open_machine(tmp_path, dsn, campaign={"max_jobs": 1}) as machine:
        stage, commit = machine.stage, await machine.passed(110)
        await stage.rounds(machine.read)
        task = await stage.write(dispatch.claim, stage.campaign, stage.host, 1)
        assert task.purpose == "verify"
        await stage.play(task, machine.read)
        result = (await stage.client.status()).verification
    assert (result.verdict, result.commit, result.held_out) == ("improved", commit, False)


async def test_equal_readings_of_a_coarse_timer_are_checked_and_found_out(stage):
    lucky = await stage.passed(1)
    assert (await stage.state()).leader == lucky
    tick = cycle([0, 0, 0, 0, 1, 1])
    await stage.rounds(lambda _: next(tick))
    state = await stage.state()
    assert (state.epoch.noisy, state.leader) == (("score",), stage.root)


async def test_a_metric_that_has_proved_deterministic_costs_no_round(tmp_path, dsn):
    async with open_stage(tmp_path, dsn, root_score=lambda _: -1_234_567) as stage:
        commit = await stage.passed(-1_234_566)
        assert await stage.rounds(passing) == []
        assert (await stage.state()).leader == commit
