"""Which win to merge into the leader next."""

from collections import Counter
from collections.abc import Sequence

from loreleyd.rules.search.model import Entry, Ranking, Trial, lineage_of

MERGES_PER_JOB = 2  # a win may be merged again when another line overtakes the leader
MAX_LETDOWNS = 2  # evaluated merges that did not help, before a donor is given up


def next_donor(target: Entry, trials: Sequence[Trial], rank: Ranking) -> str | None:
    """The commit that gained most on its own base, among those whose step the target lacks."""
    merges = [trial for trial in trials if trial.donor is not None]
    if any(merge.state == "running" for merge in merges):
        return None
    held = lineage_of(trials).made_of(target.commit)
    letdowns = Counter(m.donor for m in merges if not m.conflict and not rank.gain(m))
    spent = {donor for donor, count in letdowns.items() if count >= MAX_LETDOWNS}
    spent |= {
        merge.donor for merge in merges if merge.withdrawn or merge.base.commit == target.commit
    }
    # The lines that conflicted are still there in the descendants of that merge's base.
    spent |= {merge.donor for merge in merges if merge.conflict and merge.base.commit in held}
    gains = {
        trial.result.commit: gain
        for trial in trials
        if trial.donor is None
        and trial.result is not None
        and trial.result.commit not in held
        and trial.result.commit not in spent
        and trial.base.commit != target.commit  # that merge would only give the donor again
        and (gain := rank.gain(trial)) > 0
    }
    return max(gains, key=gains.__getitem__, default=None)
