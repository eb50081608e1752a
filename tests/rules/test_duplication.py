import pytest

from loreleyd.domain.upstream import Carried, Carrying
from loreleyd.rules.duplication import Surroundings, whereabouts


@pytest.mark.parametrize(
    ("around", "may_be_gain", "place"),
    [
        ({"held": {"c"}}, True, "held"),
        ({}, True, "merging"),
        ({}, False, "absent"),
        ({"merges_wins": False}, True, "absent"),
        ({"unmergeable": {"c"}}, True, "absent"),
        ({"unmergeable": {"c"}, "in_merge": {"c"}}, True, "merging"),
    ],
)
def test_a_gain_is_left_to_git_unless_git_cannot_merge_it(around, may_be_gain, place):
    around = Surroundings(**around)
    assert whereabouts("c", around, may_be_gain=may_be_gain, on_earlier_root=False) == place


@pytest.mark.parametrize(
    ("carrying", "place"),
    [
        (Carrying(outcomes={"c": "merged"}), "held"),
        (Carrying(waiting=(Carried("c"),)), "merging"),
        (Carrying(outcomes={"c": "conflict"}), "absent"),
        (Carrying(), "unknown"),
    ],
)
def test_a_change_on_an_earlier_root_is_where_the_rebase_put_it(carrying, place):
    around = Surroundings(carrying=carrying)
    assert whereabouts("c", around, may_be_gain=False, on_earlier_root=True) == place
