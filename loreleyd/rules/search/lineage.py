"""What a commit is made of, read from the links between recent jobs."""

from collections.abc import Sequence

from loreleyd.rules.search.model import Trial


def ingredients(commit: str, trials: Sequence[Trial]) -> set[str]:
    """The commit, its ancestors, and the donors whose steps were merged into any of them.

    Git cannot tell: a merge has the leader as its only parent. A job is always newer than its base
    and its donor, so the answer is complete for every commit that one of the trials made.
    """
    found = {commit}
    for trial in reversed(trials):
        if trial.result is not None and trial.result.commit == commit:
            commit = trial.base.commit
            found.add(commit)
            if trial.donor is not None:
                found.add(trial.donor)
    return found
