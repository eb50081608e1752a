"""Keeps the changes that apply, pass and pay. Each costs a bounded number of evaluations."""

from collections.abc import Awaitable, Callable

from loreleyd.campaign.proposing.trials import Steps, Trials, leaving_out
from loreleyd.rules.measuring.worth import SURELY_PAYS_FROM, Worth
from loreleyd.views.wording import gain_in_words

MOST_ROUNDS = 80


async def select(trials: Trials, steps: Steps) -> tuple[list[str], dict[str, str]]:
    """Those that stay, and for each of the others the reason."""
    dropped: dict[str, str] = {}
    kept = await _without_misfits(steps, trials.conflict, dropped)
    if await trials.failure(kept):
        kept = await _without_misfits(kept, trials.failure, dropped)
    fitting, slight = kept, []
    # From the last, so that a change which only a useless one needed goes after it.
    for step in reversed(fitting):
        rest = leaving_out(kept, step)
        if await trials.failure(rest):
            continue
        worth = await trials.worth(kept, rest, MOST_ROUNDS)
        if not worth.pays:
            kept, dropped[step] = rest, _does_not_pay(worth)
            slight += [step] * (worth.score > 0)
    if len(slight) > 1:
        together = [step for step in fitting if step in kept or step in slight]
        if await _pay_together(trials, together, kept):
            return together, {step: why for step, why in dropped.items() if step not in slight}
    return kept, dropped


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
