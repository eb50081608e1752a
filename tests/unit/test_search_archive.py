from collections import Counter, defaultdict
from dataclasses import replace
from itertools import permutations

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loreleyd.rules.search.archive import FRONT_SIZE
from loreleyd.rules.search.model import Archive, Entry, Projection
from loreleyd.rules.search.policy import Search
from loreleyd.rules.search.projection import locate
from loreleyd.settings.search import SearchSettings
from tests.bench.landscapes import Independent
from tests.bench.search import Campaign


def make_search(objectives=1, max_jobs=50, **options):
    scales = (1.0,) * objectives
    return Search(SearchSettings(**options), max_jobs=max_jobs, scales=scales, root="root")


def entry(commit, *scores, vector=(0.0,), island=0):
    return Entry(commit, island, scores, np.array(vector, float))


def commits(archive):
    return {member.entry.commit for member in archive.members}


def one_cell(search, leader, *others):
    archive = search.refit(search.admit(Archive(), leader), [leader])
    for other in others:
        archive = search.admit(archive, other)
    return archive


def covers(one, other):
    return all(np.greater_equal(one.scores, other.scores))


def check_invariants(archive, leader):
    assert archive.leader == leader
    assert leader in commits(archive)
    assert len(commits(archive)) == len(archive.members)
    fronts = defaultdict(list)
    for member in archive.members:
        fronts[member.entry.island, member.cell].append(member.entry)
        if archive.projection:
            assert 0 <= member.cell < archive.projection.side**2
    for front in fronts.values():
        assert len(front) <= (FRONT_SIZE if archive.projection else 1)
        assert all(b.commit == leader or not covers(a, b) for a, b in permutations(front, 2))


offers = st.lists(
    st.tuples(
        st.integers(0, 40),  # the commit
        st.tuples(*[st.integers(-4, 4).map(float)] * 3),
        st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=4),
    ),
    min_size=12,
    max_size=50,
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(offers, st.integers(1, 3), st.integers(1, 2), st.sampled_from(["embedding", "evaluator"]))
def test_invariants_hold_over_any_history(offers, objectives, islands, descriptors):
    search = make_search(objectives, max_jobs=20, islands=islands, descriptors=descriptors)
    archive, history, leader = Archive(), {}, None
    for number, scores, vector in offers:
        new = entry(str(number), *scores[:objectives], vector=vector, island=number % islands)
        if new.commit in history:
            continue  # new scores for an old commit rebuild the archive
        history[new.commit] = new
        leads = leader is None or new.scores > history[leader].scores
        leader = new.commit if leads else leader
        rivals = [m.entry for m in archive.members if m.entry.commit != new.commit]
        best = max(sum(e.scores) for e in [*rivals, new])
        archive = search.admit(archive, new)
        check_invariants(archive, leader)
        assert commits(archive) <= {e.commit for e in [*rivals, new]}
        if search.refit_due(archive):
            archive = search.refit(archive, list(history.values()))
            check_invariants(archive, leader)
            assert not search.refit_due(archive)
        assert max(sum(member.entry.scores) for member in archive.members) == best
    check_invariants(search.rebuild(list(history.values()), leader), leader)


def test_a_tie_keeps_the_incumbent_and_a_better_score_evicts_it():
    search = make_search()
    archive = one_cell(search, entry("a", 1.0), entry("tie", 1.0), entry("worse", 0.0))
    assert commits(archive) == {"a"}
    assert commits(search.admit(archive, entry("b", 2.0))) == {"b"}


def test_a_full_front_drops_its_lowest_sum_but_never_the_leader():
    others = [entry(str(x), x, y) for x, y in [(5, 1), (4, 4), (3, 6), (2, 8), (1, 9)]]
    archive = one_cell(make_search(2), entry("leader", 9, -9), *others)
    assert commits(archive) == {"leader", "3", "2", "1"}


def test_islands_do_not_contest_each_others_cells():
    archive = one_cell(make_search(islands=2), entry("a", 9.0), entry("b", 1.0, island=1))
    assert commits(archive) == {"a", "b"}


def test_cells_are_contested_within_fifty_jobs():
    campaign = Campaign(Independent(0), "map-elites", 4, jobs=50).run()
    vectors = [entry.vector for entry in campaign.entries.values()]
    visitors = Counter(locate(campaign.archive.projection, vectors))
    assert len(visitors) >= 4
    assert len(vectors) >= 3 * len(campaign.archive.members)


def test_a_rebuild_replaces_a_lost_leader_and_folds_removed_islands():
    random = np.random.default_rng(0)
    entries = [entry(str(n), n % 997, vector=random.random(8), island=n % 3) for n in range(3000)]
    archive = make_search(islands=2).rebuild(entries, "quarantined")
    check_invariants(archive, "996")
    assert {member.entry.island for member in archive.members} == {0, 1}
    assert make_search().rebuild([], "quarantined") == Archive()


def test_a_larger_budget_calls_for_a_finer_grid():
    archive = one_cell(make_search(max_jobs=20), entry("a", 1.0))
    larger = make_search(max_jobs=200)
    assert larger.refit_due(archive)
    assert larger.refit(archive, []).projection.side > archive.projection.side


@pytest.mark.parametrize("width", [1, 2, 3])
def test_named_descriptors_fill_the_grid_whatever_their_units(width):
    rows = np.random.default_rng(0).standard_normal((200, width)) * [1e9, 1e-6, 1.0][:width] + 7
    entries = [entry(str(n), n, vector=row) for n, row in enumerate(rows)]
    archive = make_search(descriptors="evaluator").rebuild(entries, None)
    assert {member.cell for member in archive.members} == set(range(9))


def test_identical_descriptors_share_one_cell():
    entries = [entry(str(n), n, vector=[0.1, 0.7, 1e9 / 3]) for n in range(11)]
    assert commits(make_search(descriptors="evaluator").rebuild(entries, None)) == {"10"}


def test_a_stored_projection_places_entries_as_before():
    campaign = Campaign(Independent(0), "map-elites", 1, jobs=20).run()
    archive = campaign.archive
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(archive.projection), type=Projection)
    assert replace(archive, projection=stored) == archive
    vectors = [member.entry.vector for member in archive.members]
    assert locate(stored, vectors) == [member.cell for member in archive.members]
