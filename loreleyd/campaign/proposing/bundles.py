"""Finds what each change needs before it, and joins those that cannot stand alone."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from loreleyd.campaign.proposing.trials import Steps, Trials
from loreleyd.domain.value import Value
from loreleyd.rules.measuring.worth import Worth

MOST_ROUNDS = 20
MOST_TRIED_SINGLY = 4  # earlier changes, before all of them are taken to be needed


class Bundle(Value):
    """One commit for a reviewer."""

    steps: tuple[str, ...]
    needs: tuple[int, ...]  # earlier bundles, with all that those need
    worth: Worth


async def bundles_of(
    trials: Trials, kept: Steps, files: Mapping[str, Collection[str]]
) -> list[Bundle]:
    """`kept` must pass as a whole. `files` has the paths that each step edits."""
    bundles: list[Bundle] = []
    pending: list[str] = []  # they do not pay yet, and may with a later one
    for step in kept:
        near = [each for each in pending if not set(files[each]).isdisjoint(files[step])]
        for partners in dict.fromkeys([(), tuple(near), tuple(pending)]):
            if found := await _standing(trials, (*partners, step), bundles, files):
                bundles.append(found)
                pending = [each for each in pending if each not in partners]
                break
        else:
            pending.append(step)
    return await _with_rest(trials, bundles, pending, kept) if pending else bundles


def steps_of(bundles: Sequence[Bundle], numbers: Collection[int]) -> list[str]:
    return [step for number in sorted(numbers) for step in bundles[number].steps]


async def _standing(
    trials: Trials,
    steps: tuple[str, ...],
    earlier: Sequence[Bundle],
    files: Mapping[str, Collection[str]],
) -> Bundle | None:
    for needs in dict.fromkeys(_likely_needs(steps, earlier, files)):
        base = steps_of(earlier, needs)
        if await trials.failure([*base, *steps]) or (base and await trials.failure(base)):
            continue
        worth = await trials.worth([*base, *steps], base, MOST_ROUNDS)
        if worth.score > 0:  # it has been shown to pay, so this need not be shown again
            return Bundle(steps, needs, worth)
    return None


def _likely_needs(
    steps: Steps, earlier: Sequence[Bundle], files: Mapping[str, Collection[str]]
) -> Iterator[tuple[int, ...]]:
    """From the fewest to all."""

    def with_theirs(numbers: Collection[int]) -> tuple[int, ...]:
        return tuple(sorted({*numbers, *(n for each in numbers for n in earlier[each].needs)}))

    edited, numbers = {path for step in steps for path in files[step]}, range(len(earlier))
    near = [n for n in numbers if any(edited.intersection(files[s]) for s in earlier[n].steps)]
    yield ()
    for number in [*(n for n in numbers if n not in near), *near][::-1][:MOST_TRIED_SINGLY]:
        yield with_theirs([number])
    yield with_theirs(near)
    yield tuple(numbers)


async def _with_rest(
    trials: Trials, bundles: Sequence[Bundle], rest: Steps, kept: Steps
) -> list[Bundle]:
    """What never paid alone comes last; or if it cannot, all is one bundle."""
    needs = tuple(range(len(bundles)))
    base = steps_of(bundles, needs)
    if await trials.failure([*base, *rest]) or (base and await trials.failure(base)):
        return [Bundle(tuple(kept), (), await trials.worth(kept, [], MOST_ROUNDS))]
    worth = await trials.worth([*base, *rest], base, MOST_ROUNDS)
    return [*bundles, Bundle(tuple(rest), needs, worth)]
