"""Which steps a side-by-side round runs, and which it needs to have run once before."""

from collections.abc import Sequence

from loreleyd.domain.step_result import StepResult
from loreleyd.domain.value import Value
from loreleyd.settings.evaluator import StepKind

_CHECKS: tuple[StepKind, ...] = ("typecheck", "lint", "test", "validation")


class RoundSteps(Value):
    build: tuple[int, ...]  # once for a commit
    timed: tuple[int, ...]  # in every round, each time on the files as `build` left them


def round_steps(
    kinds: Sequence[StepKind], on_root: Sequence[StepResult], *, keeps_folders: bool
) -> RoundSteps:
    """A check is left out unless a later step could use something that it made.

    A build step that gives a metric is timed, since its time or size means nothing in a
    checkout that is already built. So is any step that the root did not get through.
    """
    passed = {result.index: result for result in on_root if result.passed}
    giving = [i for i in range(len(kinds)) if i not in passed or passed[i].metrics]
    if not giving:
        return RoundSteps((), tuple(range(len(kinds))))

    def is_needed(index: int) -> bool:
        if index in giving or kinds[index] not in _CHECKS or passed[index].leaves_files:
            return True
        # `cargo test` builds into a kept folder, yet may have had nothing to do for the root.
        return keeps_folders and kinds[index] == "test"

    return RoundSteps(
        build=tuple(filter(is_needed, range(giving[0]))),
        timed=tuple(filter(is_needed, range(giving[0], giving[-1] + 1))),
    )
