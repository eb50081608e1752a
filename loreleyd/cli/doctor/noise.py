"""The check of noise: what gain can be seen on this machine, and what seeing it costs."""

from collections.abc import Sequence
from statistics import fmean, stdev

from actors.components import Components
from loreleyd.cli.doctor.findings import Finding
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.host_lock import HostLock
from loreleyd.rules.measuring import outlook
from loreleyd.rules.measuring.determinism import has_many_digits
from loreleyd.text.words import duration, number

MOST_RUNS = 6
SECONDS_TO_SPEND = 30  # after the first run, which is always made
HOPELESS = 0.15  # a smallest visible gain, as a share of the root's value


async def measure_noise(components: Components, name: str, root: Evaluation) -> Finding:
    settings, runs = components.settings, list[Evaluation]()
    subject = Subject(commit=components.root, goal=settings.campaign.goal, kind="compare")
    async with HostLock(settings.campaign.lock_dir).shared():
        while len(runs) < MOST_RUNS and sum(run.seconds for run in runs) < SECONDS_TO_SPEND:
            runs += await components.evaluator.measure_round(
                components.evaluator_checkouts, [subject]
            )
    if failed := next((run for run in runs if not run.passed or name not in run.metrics), None):
        why = f"it gave no {name}" if failed.passed else failed.summary
        remedy = "A failed round is left out, so this costs time. Make the benchmark steady."
        return Finding("noise", "warning", f"the root failed when run again: {why}", remedy)
    readings = [run.metrics[name] for run in (root, *runs)]
    run_seconds = fmean(run.seconds for run in runs)
    return noise_finding(name, readings, run_seconds, settings.search.measure_seconds)


def noise_finding(
    name: str, readings: Sequence[float], run_seconds: float, max_seconds: float
) -> Finding:
    if len(set(readings)) == 1:
        cost = (
            "a job costs one run"
            if has_many_digits(readings)
            else "with so few digits that may be rounding, and some gains will be read again"
        )
        return Finding("noise", "ok", f"{name} was the same in {len(readings)} runs; {cost}")
    deviation, size = stdev(readings), abs(fmean(readings))
    smallest = outlook.smallest_gain(deviation, run_seconds, max_seconds)

    def amount(value: float) -> str:
        return f"{100 * value / size:.2g}%" if size > smallest else number(value)

    message = (
        f"{name} varies by {amount(deviation)} over {len(readings)} runs, so a gain of"
        f" {amount(smallest)} can be seen; measuring a job takes about"
        f" {duration(outlook.usual_seconds(run_seconds, max_seconds))}"
    )
    if smallest < HOPELESS * size:
        return Finding("noise", "ok", message)
    remedy = 'If it is a time, measure = ["instructions"] on the step counts work, which is steady.'
    return Finding("noise", "warning", message, remedy)
