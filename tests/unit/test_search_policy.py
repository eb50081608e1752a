from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from loreleyd.rules.search.model import WINDOW, Archive, Entry, Member, Merge, Trial
from loreleyd.rules.search.policy import Search
from loreleyd.settings.search import SearchSettings
from tests.bench.landscapes import Independent
from tests.bench.search import BASELINES, Campaign, measure, missed_target


def at(commit, *scores, x=0.0, island=0):
    return Entry(commit, island, scores, np.array([x]))


def holding(leader, *others):
    return Archive(tuple(map(Member, (leader, *others), range(99))), leader=leader.commit)


def job(base, result, donor=None, **changes):
    trial = Trial(0, 0, base, True, "passed" if result else "failed", result, donor)
    return replace(trial, **changes)


def searching(scales=(1.0,), **options):
    return Search(SearchSettings(**options), max_jobs=20, scales=scales, root="root")


def choices(search, archive, trials=(), count=40):
    return [search.choose(archive, trials, number=n, jobs_left=50) for n in range(count)]


def bases(search, archive, trials=()):
    return {choice.base for choice in choices(search, archive, trials)}


def donor_for(leader, trials):
    merge = searching().next_merge(holding(leader), trials, merges_done=0)
    return merge and merge.donor


ROOT, BIG, MID, SMALL = at("root", 0), at("big", 3, x=1), at("mid", 2, x=-1), at("small", 1, x=1)
PARALLEL_WINS = [job(ROOT, BIG), job(ROOT, SMALL), job(ROOT, MID), job(ROOT, at("loss", -1))]


def test_root_starts_from_the_root_even_after_its_eviction():
    found = choices(searching(policy="root"), holding(BIG, MID))
    assert {(choice.base, choice.inspirations) for choice in found} == {("root", ())}


@pytest.mark.parametrize("policy", ["champion", "adaptive"])
def test_several_objectives_are_weighed_in_units_of_their_baselines(policy):
    archive = holding(at("leader", 1100, 1.0), at("balanced", 1000, 2.0))
    assert bases(searching((1000.0, 1.0), policy=policy), archive) == {"balanced"}


def test_map_elites_draws_a_cell_and_then_a_member():
    members = (Member(BIG, 0), Member(MID, 1), Member(SMALL, 1), Member(ROOT, 1))
    found = choices(searching(policy="map-elites"), Archive(members, leader="big"), count=1200)
    counts = Counter(choice.base for choice in found)
    assert counts == pytest.approx({"big": 600, "mid": 200, "small": 200, "root": 200}, abs=50)


def test_sampling_depends_on_the_seed_and_the_number_alone():
    def sample(seed, order):
        archive = holding(BIG, MID, SMALL, ROOT)
        loaded = replace(archive, members=archive.members[::order])
        return choices(searching(policy="map-elites", seed=seed), loaded)

    assert sample(1, order=1) == sample(1, order=-1) != sample(2, order=1)
    assert len(set(sample(1, order=1))) > 4


@pytest.mark.parametrize("first", [job(ROOT, BIG), job(ROOT, None)])
def test_adaptive_leaves_a_stalled_leader_for_unexplored_ground(first):
    archive = holding(BIG, at("near", 2.95, x=1.1), at("far", 2.9, x=50))
    futile = [job(BIG, at(f"dud{n}", 2, x=2)) for n in range(15)]
    assert bases(searching(), archive, [first, *futile[:5]]) == {"big"}
    assert bases(searching(), archive, [first, *futile]) == {"far"}


def test_the_last_job_is_not_spent_on_a_long_shot():
    trials = [job(ROOT, BIG), *(job(BIG, None) for _ in range(15))]
    archive = holding(BIG, at("far", 0, x=50))
    picks = [searching().choose(archive, trials, number=0, jobs_left=n).base for n in (30, 1)]
    assert picks == ["far", "big"]


def test_an_island_starts_from_the_leader_and_follows_its_own_best_once_that_gains():
    def island_one_base(score):
        own = at("own", score, island=1)
        trials = [job(SMALL, own, island=1)]
        choice = searching(islands=2).choose(holding(BIG, own), trials, number=1, jobs_left=9)
        return choice.island, choice.base

    assert island_one_base(0.5) == (1, "big")
    assert island_one_base(2.0) == (1, "own")


def test_inspirations_are_other_members_with_an_occasional_migrant():
    archive = holding(BIG, MID, ROOT, at("best", 2, island=1), at("rest", 1, island=1))
    found = choices(searching(islands=2), archive, PARALLEL_WINS, count=200)
    shown = Counter(choice.inspirations for choice in found if choice.island == 0)
    assert set(shown) == {("mid",), ("best", "mid")}
    assert shown["mid",] > shown["best", "mid"]


def test_a_conflicted_donor_inspires_the_next_jobs_and_is_not_merged_again():
    trials = [job(ROOT, BIG), job(ROOT, MID), job(BIG, None, "mid", conflict=True)]
    assert choices(searching(), holding(BIG), trials)[0].inspirations == ("mid",)
    later = at("later", 4)
    trials += [job(BIG, later), job(BIG, None), job(BIG, None)]
    assert choices(searching(), holding(later), trials)[0].inspirations == ()
    assert donor_for(later, trials) is None


def test_wins_are_merged_largest_first_and_one_at_a_time():
    merge = searching().next_merge(holding(BIG), PARALLEL_WINS, merges_done=0)
    assert merge == Merge("big", "mid", 0)
    assert donor_for(BIG, [*PARALLEL_WINS, job(BIG, None, "mid", state="running")]) is None
    two, three = at("two", 5), at("three", 6)
    trials = [*PARALLEL_WINS, job(BIG, two, "mid")]
    assert donor_for(two, trials) == "small"
    assert donor_for(three, [*trials, job(two, three, "small")]) is None


def test_a_merge_brings_the_donors_step_but_not_its_ancestors():
    child, merged = at("child", 2.5), at("merged", 3.5)
    trials = [job(ROOT, BIG), job(ROOT, MID), job(MID, child), job(BIG, merged, "child")]
    assert donor_for(merged, trials) == "mid"


def test_a_donor_is_tried_once_for_a_leader_and_dropped_after_two_letdowns():
    second, third = at("second", 4), at("third", 5)
    trials = [job(ROOT, BIG), job(ROOT, MID), job(BIG, None, "mid")]
    assert donor_for(BIG, trials) is None
    trials.append(job(BIG, second))
    assert donor_for(second, trials) == "mid"
    trials += [job(second, at("no better", 4), "mid"), job(second, third)]
    assert donor_for(third, trials) is None


def test_a_child_that_does_not_lead_is_not_merged_into_its_own_base():
    assert donor_for(MID, [job(ROOT, MID), job(MID, BIG)]) is None


@pytest.mark.parametrize(
    ("options", "done"), [({"merge": False}, 0), ({}, 40), *(({"policy": p}, 0) for p in BASELINES)]
)
def test_no_merge_when_switched_off_or_past_the_bound(options, done):
    assert searching(**options).next_merge(holding(BIG), PARALLEL_WINS, merges_done=done) is None


def test_a_campaign_longer_than_the_window_merges_no_step_twice():
    campaign = Campaign(Independent(0), "adaptive", 8, jobs=WINDOW + 100, islands=2).run()
    merged = [t for t in campaign.trials if t.donor and t.result]
    assert any(trial.number > WINDOW for trial in merged)
    assert all(campaign.trees[t.result.commit] != campaign.trees[t.base.commit] for t in merged)


@pytest.mark.parametrize(
    ("landscape", "workers"),
    [("Independent", 8), ("Interfering", 8), ("Trap", 4), ("Two objectives", 1)],
)
def test_adaptive_keeps_its_lead_in_the_simulation(landscape, workers):
    rival = "map-elites" if landscape == "Trap" else "champion"
    policies = {"adaptive", "champion", rival}
    gains = {policy: measure(landscape, policy, workers, range(16))[0] for policy in policies}
    assert not missed_target(landscape, workers, gains)
