"""What a prompt template may show. Whatever an agent or evaluator wrote is sanitised here."""

from collections.abc import Sequence

from loreleyd.agents.memory import digest_of
from loreleyd.domain.attempt import Attempt
from loreleyd.domain.brief import Brief, Precedent
from loreleyd.domain.evaluation import Capsule
from loreleyd.domain.value import Metrics, Value
from loreleyd.text.reports import split_report
from loreleyd.text.sanitize import fenced, sanitize

_PATCHES_LIMIT = 64 * 1024  # over all inspirations
_PLAN_LIMIT = 16 * 1024
_FILES_LIMIT = 4096
_SUMMARY_LIMIT = 1200
_NAME_LIMIT = 120
_MOST_LISTED = 12
_MOST_PATHS = 40

Values = dict[str, object]


class _Objective(Value):
    name: str
    better: str
    standing: str


class _Job(Value):
    summary: str
    result: str
    files: str
    patch: str
    is_held: bool


def brief_values(brief: Brief) -> Values:
    inspirations = brief.inspirations[:_MOST_LISTED]
    patches = _patches([job.patch for job in inspirations])
    others = [name for name in brief.base_metrics if name not in brief.objectives]
    return {
        "goal": brief.goal.strip(),
        "objectives": [
            _Objective(_name(name), "lower" if way == "min" else "higher", _standing(brief, name))
            for name, way in brief.objectives.items()
        ],
        "limits": [f"`{_name(each.metric.name)}` at most {each} worse" for each in brief.limits],
        "other_metrics": ", ".join(
            f"`{_name(name)}` {_number(brief.base_metrics[name])}" for name in others
        ),
        "steps": brief.steps,
        "smallest_gain": _smallest_gain(brief),
        "editable": _editable(brief.editable),
        "always_protected": [_name(path) for path in brief.always_protected[:_MOST_PATHS]],
        "guides": brief.guides,
        "hints": brief.hints,
        "memory": digest_of(brief.ideas),
        "memory_file": brief.memory_file or "",
        "rank": brief.rank,
        "protected": brief.protected,
        "criteria": brief.criteria,
        "capsule": _capsule(brief.capsule),
        "continued": brief.continued,
        "inspirations": [_job(brief, *pair) for pair in zip(inspirations, patches, strict=True)],
        "tried": [_job(brief, job) for job in brief.tried[:_MOST_LISTED]],
        "under_way": [_job(brief, job) for job in brief.under_way[:_MOST_LISTED]],
    }


def plan_values(plan: str) -> Values:
    return {"plan": _quoted(plan, _PLAN_LIMIT)}


def attempt_values(attempt: Attempt) -> Values:
    return {
        "attempt": attempt.number,
        "changed": _quoted(attempt.draft.diff_summary, _FILES_LIMIT),
        "failure": _capsule(attempt.evaluation.capsule),
        "failure_kind": _name(attempt.evaluation.failure_kind or ""),
    }


def _job(brief: Brief, job: Precedent, patch: str = "") -> _Job:
    return _Job(
        summary=_quoted(split_report(job.summary).body or "(no description)", _SUMMARY_LIMIT),
        result=f"failed ({_name(job.failure)})" if job.failure else _gains(brief, job),
        files=_quoted(job.diff_summary, _SUMMARY_LIMIT),
        patch=patch,
        is_held=job.is_held,
    )


def _editable(patterns: tuple[str, ...]) -> tuple[str, ...]:
    """Negations alone leave all else editable, which a reader of the list could not tell."""
    only_negations = patterns and all(pattern.startswith("!") for pattern in patterns)
    return ("**", *patterns) if only_negations else patterns


def _smallest_gain(brief: Brief) -> str:
    if not brief.smallest_gain:
        return ""
    size = abs(brief.base_metrics.get(next(iter(brief.objectives)), 0))
    if size > brief.smallest_gain:
        return f"{100 * brief.smallest_gain / size:.2g}%"
    return _number(float(f"{brief.smallest_gain:.2g}"))


def _patches(patches: Sequence[str]) -> list[str]:
    """Shares the limit evenly; what a short patch leaves over goes to the longer ones."""
    shown = [""] * len(patches)
    room = _PATCHES_LIMIT
    for done, index in enumerate(sorted(range(len(patches)), key=lambda i: len(patches[i]))):
        text = sanitize(patches[index], limit=room // (len(patches) - done))
        room -= len(text.encode())
        shown[index] = fenced(text) if text.strip() else ""
    return shown


def _standing(brief: Brief, name: str) -> str:
    now, start = brief.base_metrics.get(name), brief.baseline_metrics.get(name)
    if now is None:
        return "The current code has no score yet."
    if start is None or start == now:
        return f"The current code scores {_number(now)}."
    return (
        f"The current code scores {_number(now)}; "
        f"the search began at {_number(start)} (now {_change(brief, name, start, now)})."
    )


def _gains(brief: Brief, job: Precedent) -> str:
    names = [name for name in brief.objectives if name in job.metrics]
    told = [_gain(brief, name, job.base_metrics, job.metrics[name]) for name in names]
    if told and job.gain and job.gain.finding == "unclear":
        told[0] = f"`{_name(names[0])}` unclear: any difference from its base is within the noise"
    return "; ".join(told)


def _gain(brief: Brief, name: str, base: Metrics, after: float) -> str:
    if name not in base:
        return f"`{_name(name)}` {_number(after)}"
    change = _change(brief, name, base[name], after)
    return f"`{_name(name)}` {_number(base[name])} to {_number(after)} ({change})"


def _change(brief: Brief, name: str, before: float, after: float) -> str:
    if before == after:
        return "unchanged"
    word = "better" if (after < before) == (brief.objectives[name] == "min") else "worse"
    return f"{100 * abs((after - before) / before):.3g}% {word}" if before else word


def _number(value: float) -> str:
    return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"


def _name(text: str) -> str:
    """Safe in the middle of a line, between backticks."""
    return " ".join(sanitize(text, limit=_NAME_LIMIT).replace("`", "'").split())


def _quoted(text: str, limit: int) -> str:
    return fenced(sanitize(text, limit=limit)) if text.strip() else ""


def _capsule(capsule: Capsule | None) -> str:
    return capsule.text if capsule else ""
