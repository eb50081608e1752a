"""Which other commits a job's agent is shown."""

from collections.abc import Sequence
from random import Random

from loreleyd.rules.search.model import Entry, Ranking, Trial, lineage_of

INSPIRATIONS = 3
MIGRATION_RATE = 0.25  # the share of jobs that are shown the best of another island
CONFLICT_JOBS = 3  # how many agents' jobs after a conflict may be shown its donor


def inspire(
    base: Entry,
    island: int,
    entries: Sequence[Entry],
    trials: Sequence[Trial],
    rank: Ranking,
    random: Random,
) -> tuple[str, ...]:
    """A win that git could not merge, now and then a migrant, then the island's own members."""
    held = lineage_of(trials).made_of(base.commit)
    chosen = [donor for donor in _conflicted_donors(trials) if donor not in held][:2]
    others = sorted((e for e in entries if e.commit != base.commit), key=lambda e: e.commit)
    abroad = sorted({entry.island for entry in others} - {island})
    if abroad and random.random() < MIGRATION_RATE:
        origin = random.choice(abroad)
        chosen.append(max((e for e in others if e.island == origin), key=rank.score).commit)
    wins = {trial.result.commit for trial in trials if trial.result and rank.gain(trial)}
    neighbours = [entry.commit for entry in others if entry.island == island]
    random.shuffle(neighbours)
    # A change that the base lacks has more to teach than one it has, and a win more than a loss.
    neighbours.sort(key=lambda commit: (commit in held, commit not in wins))
    return tuple(dict.fromkeys(chosen + neighbours))[:INSPIRATIONS]


def _conflicted_donors(trials: Sequence[Trial]) -> list[str]:
    """Newest first."""
    donors = []
    jobs_since = 0
    for trial in reversed(trials):
        if trial.donor is None:
            jobs_since += 1
            if jobs_since == CONFLICT_JOBS:
                break
        elif trial.conflict:
            donors.append(trial.donor)
    return donors
