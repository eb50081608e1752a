"""How long a step may take for a candidate, and whose fault it is when it takes longer."""

import math

from loreleyd.domain.step_result import StepResult
from loreleyd.evaluation.root_record import RootRecord

LEAST_SECONDS = 60.0
TIMES_THE_ROOT = 10
# Less than that, since the base is timed once, and on a machine that may be busy.
TIMES_THE_BASE = 4


def step_limits(root: RootRecord | None) -> dict[int, float]:
    """By index. A step that the root fails has none: it may have failed at once."""
    return {
        step.index: max(LEAST_SECONDS, math.ceil(TIMES_THE_ROOT * _from_nothing(step, root)))
        for step in (root.steps if root else ())
        if root and step.passed
    }


def is_candidates_timeout(
    stopped: StepResult, on_base: StepResult, root: RootRecord | None
) -> bool:
    """`on_base` is a run of the same step that has just passed."""
    on_root = root.step(stopped.index) if root else None
    usual = _from_nothing(on_root, root) if root and on_root and on_root.passed else 0
    return stopped.seconds >= TIMES_THE_BASE * max(on_base.seconds, usual)


def _from_nothing(step: StepResult, root: RootRecord) -> float:
    """A changed header can make a step build again all that set-up had built for the root."""
    return step.seconds + root.setup_seconds
