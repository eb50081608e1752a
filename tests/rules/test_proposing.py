"""Choosing, joining and trimming changes, on trials whose answers are known."""

import math
from uuid import UUID

import pytest

from loreleyd.campaign.proposing.bundles import bundles_of
from loreleyd.campaign.proposing.selection import select
from loreleyd.domain.edit import EditedFile, Hunk
from loreleyd.rules.measuring.worth import Worth
from loreleyd.rules.pieces import pieces_of
from loreleyd.text.commit_message import named_in, slug, subject_and_reasons

pytestmark = pytest.mark.anyio


class ExactTrials:
    """`gains` is by set of steps, all of which it takes. `needs` says what fails without what."""

    def __init__(self, gains, needs=(), failing=()):
        self.gains, self.needs, self.failing, self.evaluated = gains, dict(needs), failing, set()

    async def conflict(self, steps):
        return "it conflicts" if "!" in steps else None

    async def failure(self, steps):
        self.evaluated.add(frozenset(steps))
        lacking = any(self.needs.get(step, step) not in steps for step in steps)
        return "it fails" if lacking or set(steps) & set(self.failing) else None

    async def worth(self, steps, without, most_rounds):
        ours, theirs = (
            sum(gain for needed, gain in self.gains.items() if set(needed) <= set(each))
            for each in (steps, without)
        )
        return Worth(math.copysign(math.inf, ours - theirs) if ours != theirs else 0)


async def proposed(trials, steps):
    kept, dropped = await select(trials, steps)
    bundles = await bundles_of(trials, list(kept), {step: [step] for step in kept})
    return [("".join(bundle.steps), bundle.needs) for bundle in bundles], dropped


@pytest.mark.parametrize(
    ("steps", "trials", "bundles", "dropped"),
    [
        ("abc", ExactTrials({"a": 1, "b": 0, "c": 2}), [("a", ()), ("c", ())], "b"),
        ("ab", ExactTrials({"a": -1, "b": 5}), [("b", ())], "a"),
        ("a!b", ExactTrials({"a": 1, "b": 1}), [("a", ()), ("b", ())], "!"),
        ("abc", ExactTrials({"a": 1, "b": 1, "c": 1}, {"c": "b"}, "b"), [("a", ())], "bc"),
        (
            "abc",
            ExactTrials({"a": 1, "b": 1, "c": 1}, {"c": "a"}),
            [("a", ()), ("b", ()), ("c", (0,))],
            "",
        ),
        ("abc", ExactTrials({"b": 1, "c": 1}, {"c": "a"}), [("b", ()), ("ac", ())], ""),
        ("abc", ExactTrials({"ac": 1, "b": 1}), [("b", ()), ("ac", ())], ""),
        ("ab", ExactTrials({}, {"b": "a"}), [], "ba"),
        ("ab", ExactTrials({"a": 1, "b": 1, "ab": -1}), [("a", ())], "b"),
    ],
)
async def test_what_is_proposed(steps, trials, bundles, dropped):
    found, reasons = await proposed(trials, steps)
    assert (found, "".join(reasons)) == (bundles, dropped)


async def test_evaluations_grow_with_the_number_of_changes_and_not_its_square():
    costs = []
    for count in (15, 30):
        steps = [chr(0x100 + n) for n in range(count)]
        needs = dict(zip(steps[8::3], steps[1::3], strict=False))
        trials = ExactTrials({step: n % 3 for n, step in enumerate(steps)}, needs)
        await proposed(trials, steps)
        costs.append(len(trials.evaluated))
    assert costs[1] <= 5 * 30 and costs[1] <= 3 * costs[0]


def edited(path, old, *hunks):
    file = EditedFile(path=path, old=old, hunks=tuple(Hunk(*each) for each in hunks))
    return EditedFile(path=path, old=old, new=file.without(()), hunks=file.hunks)


def test_remarks_and_tests_are_no_pieces_and_users_of_a_new_name_are_one():
    old = b'def get(k):\n    """Old\n    words."""\n    return f(k)\ndef put(k):\n    g(k)\nx = 1\n'
    code = edited(
        "store.py",
        old,
        (0, 0, b"# Why this is fast.\n"),
        (2, 3, b'    and new words."""\n'),
        (3, 4, b"    return cache.get(k) or f(k)\n"),
        (6, 6, b"    cache.clear()\n"),
        (6, 7, b"x = 0 + 1\n"),
    )
    others = [EditedFile(path=path) for path in ("README.md", "tests/test_store.py", "debug.log")]
    assert {piece.places for piece in pieces_of([code, *others])} == {
        frozenset({("store.py", 2), ("store.py", 3)}),
        frozenset({("store.py", 4)}),
        frozenset({("debug.log", None)}),
    }


@pytest.mark.parametrize(
    ("report", "subject", "reasons"),
    [
        ("## Summary\n\n**Cache it**\n\n# Why\nIt is slow.", "Cache it", "Why\nIt is slow."),
        ("Cache it\nSigned-off-by: Linus\n  Loreleyd-Job: 12\n---\nOK", "Cache it", "OK"),
        ("Fixes #1 [skip ci]\nAsk @all\x1b[2J", "see #1 (skip ci)", "Ask `@all`"),
        ("word " * 20, "word " * 13 + "word...", "word " * 19 + "word"),
        ("\n#\n", "", ""),
    ],
)
def test_an_agents_report_stays_text_in_a_commit_message(report, subject, reasons):
    assert subject_and_reasons(report) == (subject, reasons)
    assert not named_in("\n".join(subject_and_reasons(report)))


@pytest.mark.parametrize(
    ("title", "words"), [("Évite ../$(rm) -f.lock", "evite-rm-f-lock-"), ("加速", "")]
)
def test_a_title_stays_text_in_a_branch_name(title, words):
    assert slug(title, UUID(int=0)) == f"{words}000000"
