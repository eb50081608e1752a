import pytest

from loreleyd.domain.candidate import Candidate
from loreleyd.domain.errors import WrongState
from loreleyd.domain.lineage import Lineage
from loreleyd.rules import quarantine


def candidate(commit, parent=None, donor=None, tree=None):
    return Candidate(commit=commit, tree=tree or commit, parent=parent, donor=donor)


LEDGER = [
    candidate("root"),
    candidate("a", "root"),
    candidate("b", "root"),
    candidate("a1", "a"),
    candidate("merge", "b", donor="a"),
    candidate("twin", "root", tree="a1"),
]


def after(steps):
    """`-x` takes x out with what is built on it, `.x` takes it out alone, and `+x` restores it."""
    ledger = {each.commit: each for each in LEDGER}
    for step in steps.split():
        action, commit, lineage = step[0], step[1:], Lineage(ledger.values())
        if action == "+":
            changed = quarantine.restored(lineage, commit)
        else:
            changed = quarantine.taken_out(
                lineage, commit, "quarantined", descendants=action == "-"
            )
        ledger |= {each.commit: each for each in changed}
    return ledger


@pytest.mark.parametrize(
    ("steps", "out"),
    [
        ("-a", {"a": "a", "a1": "a", "merge": "a"}),
        ("-b", {"b": "b", "merge": "b"}),
        ("-a1", {"a1": "a1", "twin": "a1"}),
        (".a", {"a": None}),
        (".a -a", {"a": "a", "a1": "a", "merge": "a"}),
        ("-a +a", {}),
        ("-a1 +a1", {}),
        (".a +a", {}),
        ("-a -b +a", {"b": "b", "merge": "b"}),
        ("-a -b +a +b", {}),
    ],
)
def test_what_is_out_and_on_whose_account(steps, out):
    assert {c.commit: c.cause for c in after(steps).values() if not c.is_active} == out


@pytest.mark.parametrize(
    ("steps", "refusal"),
    [
        ("-root", "cannot be taken out"),
        ("-a -a", "already quarantined"),
        ("+a", "already active"),
        ("-a +a1", "because of a; restore that first"),
    ],
)
def test_what_is_refused(steps, refusal):
    with pytest.raises(WrongState, match=refusal):
        after(steps)


@pytest.mark.parametrize(("steps", "state"), [("", "active"), ("-a", "quarantined")])
def test_a_tree_that_is_out_stays_out_when_a_job_arrives_at_it_again(steps, state):
    again = candidate("again", "b", tree="a1")
    assert quarantine.on_arrival(again, [after(steps)["a1"]]).lifecycle == state


def test_a_merge_is_made_of_its_donors_change():
    changes = Lineage(LEDGER).changes("merge")
    assert [(change.commit, change.base) for change in changes] == [("b", "root"), ("a", "root")]
