"""What `loreleyd-check` tells an agent. Of a failure it gets the capsule, and no more."""

from loreleyd.domain.candidate import Gain
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.value import Metrics
from loreleyd.rules.tries import Try

NONE_LEFT = (
    "Nothing was checked: no checks are left. Finish now; your files are evaluated when you do."
)
TROUBLE = (
    "The evaluator gave no result for these files. That may be no fault of the change."
    " Run the tests yourself."
)


def failure_in_words(evaluation: Evaluation) -> str:
    return f"Failed.\n{evaluation.capsule.text}" if evaluation.capsule else TROUBLE


def pass_in_words(passed: Try, best: Try, base: Metrics) -> str:
    lines = [f"Passed (check {passed.number})."]
    lines += [f"`{name}`: {_gain(gain, base[name])}." for name, gain in passed.gains.items()]
    lines += [
        f"`{name}` reads {value:.6g}."
        for name, value in passed.readings.items()
        if name not in passed.gains
    ]
    lines += [f"It will not count: `{name}` was not reported." for name in passed.missing]
    lines += [
        f"It will not count: `{limit.metric.name}` is over {limit} worse than at the start."
        for limit in passed.beyond
    ]
    if best.tree != passed.tree:
        lines.append(
            f"Check {best.number} read better. It is taken if you end on a clearly worse tree."
        )
    return "\n".join(lines)


def _gain(gain: Gain, base: float) -> str:
    if gain.finding == "same":
        return "the same as the base"

    def amount(value: float) -> str:
        return f"{100 * value / abs(base):.3g}%" if base else f"{value:.4g}"

    low, high = gain.interval
    way = "better" if gain.gain > 0 else "worse"
    text = f"{amount(abs(gain.gain))} {way} than the base's {base:.6g}"
    if low == high:
        return text
    verdict = "cannot be told from noise" if gain.finding == "unclear" else "is more than noise"
    return (
        f"{text}; measured side by side, the gain is between {amount(low)} and {amount(high)},"
        f" with 95% confidence, so it {verdict}"
    )
