"""The real CLIs on a subscription whose refresh tokens work once."""

import pytest

from tests.support.expiries import Outcome, run_through_expiries


@pytest.mark.parametrize(
    ("backend", "mode"), [("codex", "required"), ("claude", "required"), ("codex", "off")]
)
def test_four_workers_leave_the_login_working(tmp_path, dsn, backend, mode):
    outcome = run_through_expiries(
        backend, tmp_path, [dsn], expiries=3, workers=4, jobs=4, mode=mode
    )

    assert outcome.renewals >= 2
    assert outcome == Outcome(outcome.renewals, reuses=0, jobs=4, failures=[], login_works=True)
