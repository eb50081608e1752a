"""Keeps the changes that apply, pass and pay. Each costs a bounded number of evaluations."""

from collections.abc import Awaitable, Callable

from loreleyd.campaign.proposing.trials import Steps, Trials, leaving_out
from loreleyd.rules.measuring.worth import SURELY_PAYS_FROM, Worth
from loreleyd.views.wording import gain_in_words

MOST_ROUNDS = 80


# The steps that stay, in order. Each leads to its change, which it is unless it had to be redone.
Kept = dict[str, str]


async def select(trials: Trials, steps: Steps) -> tuple[Kept, dict[str, str]]:
    """Those that stay, and for each of the others the reason."""
    dropped: dict[str, str] = {}
    fitting = await _without_misfits(steps, trials.conflict, dropped)
    if await trials.failure(fitting):
        fitting = await _without_misfits(fitting, trials.failure, dropped)
    kept, slight = {step: step for step in fitting}, []
    # From the last, so that a change which only a useless one needed goes after it.
    for step in reversed(fitting):
        rest = await _without(trials, kept, step)
        if rest is None or await trials.failure(list(rest)):
            continue
        worth = await trials.worth(list(kept), list(rest), MOST_ROUNDS)
        if not worth.pays:
            slight += [step] * (worth.score > 0 and rest.keys() <= kept.keys())
            kept, dropped[step] = rest, _does_not_pay(worth)
    if len(slight) > 1:
        step_of = {change: step for step, change in kept.items()} | {each: each for each in slight}
        together = {step_of[change]: change for change in fitting if change in step_of}
        if await _pay_together(trials, list(together), list(kept)):
            return together, {step: why for step, why in dropped.items() if step not in slight}
    return kept, dropped


async def _without(trials: Trials, kept: Kept, step: str) -> Kept | None:
    """Later steps that edit its lines take those lines over, unless it paid before they came."""
    steps = list(kept)
    if not await trials.conflict(leaving_out(steps, step)):
        return {each: kept[each] for each in leaving_out(steps, step)}
    place = steps.index(step)
    before, after = steps[:place], steps[: place + 1]
    if await trials.failure(before) or await trials.failure(after):
        return None
    if (await trials.worth(after, before, MOST_ROUNDS)).pays:
        return None
    rest = {each: kept[each] for each in before}
    for later in steps[place + 1 :]:
        conflicts = await trials.conflict([*rest, later])
        if not (redone := await trials.overwriting(list(rest), later) if conflicts else later):
            return None
        rest[redone] = kept[later]
    return rest


async def _without_misfits(
    steps: Steps, objection: Callable[[Steps], Awaitable[str | None]], dropped: dict[str, str]
) -> list[str]:
    kept: list[str] = []
    for step in steps:
        if why := await objection([*kept, step]):
            dropped[step] = why
        else:
            kept.append(step)
    return kept


async def _pay_together(trials: Trials, together: Steps, kept: Steps) -> bool:
    if await trials.failure(together):
        return False
    return (await trials.worth(together, kept, MOST_ROUNDS)).score >= SURELY_PAYS_FROM


def _does_not_pay(worth: Worth) -> str:
    if worth.gain is None:
        return "it does not pay"
    found = gain_in_words(worth.gain.gain, worth.gain.interval, worth.base)
    return f"it does not pay ({found})"
