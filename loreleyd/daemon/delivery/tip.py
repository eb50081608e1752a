"""What a proposal and a rebase both do first: make sure that the tip can be built on."""

from actors.workbench import Workbench
from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.errors import WrongState
from loreleyd.rules.measuring.baseline import baseline_problem
from loreleyd.store.transaction import Tx
from loreleyd.text.words import one_line, short


async def require_sound(campaign: Campaign, bench: Workbench) -> None:
    await announce(campaign, f"evaluating {short(bench.tip)}")
    evaluation = await bench.evaluate(bench.tip)
    if problem := baseline_problem(campaign.settings, evaluation):
        why = problem if evaluation.passed else f"it fails: {one_line(evaluation.summary)}"
        raise WrongState(
            f"{short(bench.tip)} cannot be built on, since {why}"
            f" (`loreleyd evaluate {short(bench.tip)}` shows more)"
        )


async def announce(campaign: Campaign, doing: str) -> None:
    async def emit(tx: Tx) -> None:
        tx.emit("progress", doing=doing)

    await campaign.store.write(emit)
