"""The campaign's figures: its progress, its Pareto front, and a gain's interval."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from loreleyd import views
from loreleyd.dashboard.charts import MOST_LINKED, Chart, Layer, Point
from loreleyd.domain.objectives import Objective, Objectives, Scores
from loreleyd.domain.result import Reading
from loreleyd.store.read_models.progress import Competitor, Result
from loreleyd.text.words import number, short

MOST_PAIRS = 4


class Progress(NamedTuple):
    by_jobs: Chart
    by_cost: Chart | None  # None while nothing is known to have cost anything

    @property
    def shown(self) -> list[str]:
        return [layer.name for layer in self.by_jobs.layers if layer.points]


class Interval(NamedTuple):
    """Places along a bar, in per cent."""

    zero: float
    low: float
    gain: float
    high: float


def progress(status: views.Status, results: Sequence[Result], linked: bool) -> Progress | None:
    """None until a job has a value to show."""
    primary = status.primary
    if primary is None or all(result.value is None for result in results):
        return None
    costs = list(accumulate(result.known_usd for result in results))
    by_jobs = _progress(status, primary, results, range(1, len(results) + 1), linked)
    by_cost = _progress(status, primary, results, costs, linked) if costs[-1] else None
    name = primary.name
    return Progress(
        Chart(f"{name} of every candidate, by the number of jobs ended", by_jobs, "jobs"),
        Chart(f"{name} of every candidate, by dollars spent", by_cost, "$") if by_cost else None,
    )


def pareto(status: views.Status, competitors: Sequence[Competitor]) -> dict[str, Chart]:
    """The primary objective against each other one, by the other's name."""
    names = list(status.objectives)
    if len(names) < 2 or not competitors:
        return {}
    front, best = _front(status, competitors), status.best and status.best.commit

    def chart(other: str) -> Chart:
        def points(wanted: Callable[[str], bool]) -> list[Point]:
            return sorted(point(each) for each in competitors if wanted(each.commit))

        def point(each: Competitor) -> Point:
            x, y = each.estimates[other], each.estimates[names[0]]
            name = "The root" if each.commit == status.root else short(each.commit)
            tip = f"{name}: {names[0]} {number(y)}, {other} {number(x)}"
            return Point(x, y, tip, f"job?id={each.job_id}" if each.job_id else "")

        edge = points(lambda commit: commit in front)
        layers = [
            Layer("record", edge if len(names) == 2 else [], "line"),
            Layer("root", points(lambda commit: commit == status.root), radius=9),
            Layer("candidate", points(lambda commit: commit not in front)),
            Layer("front", edge, radius=5),
            Layer("best", points(lambda commit: commit == best), radius=7),
        ]
        return Chart(f"{names[0]} against {other}, for every candidate", layers)

    return {other: chart(other) for other in names[1 : 1 + MOST_PAIRS]}


def interval(reading: Reading) -> Interval | None:
    if reading.interval is None or reading.gain is None:
        return None
    low, high = reading.interval
    start, end = min(low, 0), max(high, 0)
    if low == high:
        return None
    values = (0, low, reading.gain, high)
    return Interval(*(round(4 + 92 * (value - start) / (end - start), 1) for value in values))


def _progress(
    status: views.Status,
    primary: Objective,
    results: Sequence[Result],
    xs: Sequence[float],
    linked: bool,
) -> list[Layer]:
    name, sign = primary.name, primary.sign
    root = status.baseline
    baseline = root.metrics.get(name) if root and root.outcome == "passed" else None
    record = [] if baseline is None else [Point(0, baseline)]
    dots: dict[str, list[Point]] = {"failed": [], "out": [], "candidate": [], "best": []}
    for x, result in zip(xs, results, strict=True):
        if result.failed:
            dots["failed"].append(Point(x, 0))
        if (value := result.value) is None:
            continue
        is_best = status.best is not None and result.commit == status.best.commit
        layer = "best" if is_best else "candidate" if result.active else "out"
        point = Point(x, value)
        if len(dots[layer]) < MOST_LINKED:  # or nobody will see these
            link = f"job?id={result.job_id}" if linked else ""
            point = Point(x, value, f"{short(result.commit)}: {number(value)}", link)
        dots[layer].append(point)
        if result.active and (not record or sign * value > sign * record[-1].y):
            record += [Point(x, record[-1].y), point] if record else [point]
    record += [Point(xs[-1], last.y) for last in record[-1:]]
    level = [] if baseline is None else [Point(0, baseline), Point(xs[-1], baseline)]
    return [
        Layer("baseline", level, "line"),
        Layer("failed", dots["failed"], "rug"),
        Layer("out", dots["out"]),
        Layer("candidate", dots["candidate"]),
        Layer("record", record, "line"),
        Layer("best", dots["best"], radius=6),
    ]


def _front(status: views.Status, entries: Sequence[Competitor]) -> set[str]:
    """The commits that no other beats on one objective without losing on another."""
    objectives = Objectives(status.objectives)
    scores = {entry.commit: objectives.scores(entry.estimates) or () for entry in entries}
    front: dict[str, Scores] = {}
    for commit, own in sorted(scores.items(), key=lambda item: item[1], reverse=True):
        rivals = (other for other in front.values() if other != own)
        if not any(all(a >= b for a, b in zip(other, own, strict=True)) for other in rivals):
            front[commit] = own
    return set(front)
