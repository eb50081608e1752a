"""Two commits measured side by side, round after round."""

from typing import Literal

from loreleyd.domain.value import Metrics, Value

# A `change` ranks a candidate against its base. A `headline` measures the leader against the root
# afresh, and a `check` tests that metrics which have never varied still read the same.
Reason = Literal["change", "headline", "check", "verify"]


class Round(Value):
    """Both commits' readings of the watched metrics. None stands for a run that failed."""

    ours: Metrics | None
    theirs: Metrics | None
    seconds: float = 0.0


class Effect(Value):
    """How far one metric of a commit lies from that of the commit it was measured against."""

    mean: float  # the difference, or with `proportional` the logarithm of the ratio
    error: float = 0.0  # the standard error of `mean`
    freedom: int = 0  # the degrees of freedom of that error
    proportional: bool = False


class Comparison(Value, kw_only=True):
    commit: str
    against: str
    reason: Reason = "change"
    evaluator: str = ""  # which one, if not the campaign's
    is_open: bool = True
    rounds: tuple[Round, ...] = ()
    look: int = 1  # goes up each time it is opened again
    look_began: int = 0  # how many rounds it had then
    # What other measurements lead one to expect, and how many rounds they are worth.
    expected: Round | None = None
    expected_rounds: int = 0
    failure: str | None = None  # of the latest run of `commit` that failed
    failure_against: str | None = None
    # A verification's last step tests its winner on the branch as it is today.
    is_tried_on_tip: bool = False
    tip_failure: str | None = None
    tip_note: str | None = None  # why that could not be done
    effects: dict[str, Effect] = {}  # as measured, by metric
    credits: dict[str, Effect] = {}  # how much of that counts in the ranking

    @property
    def this_look(self) -> tuple[Round, ...]:
        return self.rounds[self.look_began :]

    def pairs(self, metric: str) -> list[tuple[float, float]]:
        """Our reading and theirs, from each round in which both gave one."""
        return [
            (each.ours[metric], each.theirs[metric])
            for each in self.rounds
            if each.ours and each.theirs and metric in each.ours and metric in each.theirs
        ]
