import pytest

from loreleyd.domain.comparison import Comparison, Round
from loreleyd.domain.objectives import Objective
from loreleyd.rules.no_gain import gains_so_far, is_clear

MS, BASE = Objective("ms", "min"), {"ms": 100.0, "mb": 10.0}


@pytest.mark.parametrize(
    ("noisy", "first", "pairs", "clear"),
    [
        (False, 100, [(100, 100)], True),
        (False, 120, [(120, 100)], True),
        (False, 99.99, [(99.99, 100)], False),
        (False, 120, [(90, 100)], False),  # its first reading was bad luck
        (True, 150, [(150.1, 100.3), (149.2, 99.1)], False),
        (True, 150, [(150.1, 100.3), (149.2, 99.1), (151.4, 100.2)], True),
        (True, 110, [(110.1, 100.3), (95.2, 99.1), (108.4, 100.2)], False),
    ],
)
def test_only_what_is_clearly_no_better_counts(noisy, first, pairs, clear):
    rounds = tuple(Round({"ms": ours}, {"ms": theirs}) for ours, theirs in pairs)
    comparison = Comparison(commit="c", against="b", rounds=rounds)
    gains = gains_so_far(comparison, [MS], ["ms"] * noisy, {"ms": first}, BASE)
    assert is_clear(gains, [MS], BASE) == clear


def test_a_gain_in_any_objective_is_a_gain():
    both, ours = [MS, Objective("mb", "min")], {"ms": 120.0, "mb": 9.0}
    comparison = Comparison(commit="c", against="b", rounds=(Round(ours, BASE),))
    assert not is_clear(gains_so_far(comparison, both, [], ours, BASE), both, BASE)
