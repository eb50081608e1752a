import pytest

from loreleyd.rules.caps import NAMES, caps_after_start

UNSAID = object()


def given(value):
    return {} if value is UNSAID else {"max_cost_usd": value}


@pytest.mark.parametrize(
    ("held", "flag", "before", "now", "expected"),
    [
        pytest.param(None, 4, UNSAID, 20, 4, id="a flag wins"),
        pytest.param(4, UNSAID, UNSAID, UNSAID, 4, id="and stays"),
        pytest.param(4, UNSAID, 20, 20, 4, id="also under a file that gives more"),
        pytest.param(30, UNSAID, 20, 20, 30, id="or less"),
        pytest.param(4, UNSAID, 20, 25, 25, id="until the file is changed"),
        pytest.param(4, UNSAID, UNSAID, 10, 10, id="or gains a cap"),
        pytest.param(20, UNSAID, 20, UNSAID, 20, id="a deleted line removes nothing"),
        pytest.param(4, None, 20, 20, None, id="the flag's none does"),
        pytest.param(4, UNSAID, UNSAID, None, None, id="and the file's"),
        pytest.param(4, UNSAID, None, None, 4, id="but not one from before the flag"),
        pytest.param(None, UNSAID, 20, 20, 20, id="the file's cap returns after a flag's none"),
    ],
)
def test_the_cap_after_a_start(held, flag, before, now, expected):
    caps = caps_after_start(
        held=dict.fromkeys(NAMES) | given(held),
        flags=given(flag),
        settings=given(now),
        settings_before=given(before),
    )
    assert caps == {"max_cost_usd": expected, "max_tokens": None, "max_hours": None}
