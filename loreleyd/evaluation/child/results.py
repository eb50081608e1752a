"""Turns each shape that a plugin may return into one report, as JSON for the daemon."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from pathlib import Path

from loreleyd.contract import (
    OUTCOME_KINDS,
    EvalFail,
    EvalPass,
    EvaluationArtifact,
    EvaluationFailureResult,
    EvaluationOutcome,
    EvaluationResult,
    build,
    failure_kind_named,
    finite_number,
    read_metrics,
    several,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_ARTIFACTS = 64
MOST_DIAGNOSTICS = 20
ARTIFACT_LIMIT = 10 * 1024 * 1024
_LONGEST_TEXT = 256 * 1024


def describe(returned: object, folder: Path) -> dict[str, Any]:
    """Inline artifacts are left as files in `folder`. Raises ValueError for an unusable result."""
    if isinstance(returned, EvalFail):
        report: dict[str, Any] = {
            "outcome": "candidate_failed",
            "summary": ends_of(returned.summary),
            "kind": returned.kind,
            "repairable": True,
            "excerpts": {"Details": ends_of(returned.details)},
        }
        return report | _artifacts(returned.artifacts, folder)

    outcome = _as_outcome(returned)
    name = " ".join(
        str(part) for part in (outcome.evaluator_name, outcome.evaluator_version) if part
    )
    report = {"outcome": outcome.outcome_kind, "evaluator": name[:256] or None}
    if outcome.outcome_kind == "passed":
        result = _as_result(outcome.result)
        artifacts = (*_record(result), *several(result.artifacts), *outcome.artifacts)
        return report | _passed(result) | _artifacts(artifacts, folder)

    failure = _as_failure(outcome.failure)
    report |= _failed(failure) | _artifacts(outcome.artifacts, folder)
    for artifact in report["artifacts"]:
        if artifact["key"] in several(failure.hidden_artifact_refs):
            artifact["visibility"] = "hidden"
        elif artifact["visibility"] != "hidden" and artifact["key"] in several(
            failure.human_only_artifact_refs
        ):
            artifact["visibility"] = "human_only"
    return report


def ends_of(value: object, limit: int = _LONGEST_TEXT) -> str:
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    text = "" if value is None else str(value)
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}\n[... cut from {len(text)} characters ...]\n{text[-limit // 2 :]}"


def _as_outcome(returned: object) -> EvaluationOutcome:
    if isinstance(returned, EvaluationOutcome):
        return returned
    if not (isinstance(returned, Mapping) and "outcome_kind" in returned):
        return EvaluationOutcome(result=_as_result(returned))
    kind = str(returned["outcome_kind"]).strip().lower()
    if kind not in OUTCOME_KINDS:
        raise ValueError(f"outcome_kind {kind!r:.80} is not one of {', '.join(OUTCOME_KINDS)}")
    # The fields of the result or the failure may stand beside the envelope's own.
    inner = {key: value for key, value in returned.items() if key != "artifacts"}
    part = "result" if kind == "passed" else "failure"
    outcome: EvaluationOutcome = build(
        EvaluationOutcome, {**returned, part: returned.get(part) or inner}
    )
    return outcome


def _as_result(given: object) -> EvaluationResult:
    if isinstance(given, EvalPass):
        return given.to_result()
    if not isinstance(given, (EvaluationResult, Mapping)):
        raise ValueError(f"expected EvalPass or EvalFail, not {type(given).__name__}")
    return build(EvaluationResult, given)


def _as_failure(given: object) -> EvaluationFailureResult:
    if isinstance(given, Mapping):
        defaults = {"failure_stage": "evaluation", "failure_kind": "unknown"}
        given = {**defaults, "safe_failure_summary": given.get("summary"), **given}
    return build(EvaluationFailureResult, given)


def _passed(result: EvaluationResult) -> dict[str, Any]:
    metrics: dict[str, float] = {}
    for metric in read_metrics(result.metrics):
        if metric.name in metrics:
            raise ValueError(f"metric {metric.name!r} is given twice")
        metrics[metric.name] = metric.value
    if result.quality_score is not None:
        metrics.setdefault("quality_score", _number(result.quality_score, "quality_score"))
    given = result.behavior_descriptors
    values = [given[key] for key in sorted(given)] if isinstance(given, Mapping) else several(given)
    descriptors = [_number(value, "a behaviour descriptor") for value in values]
    return {"summary": ends_of(result.summary), "metrics": metrics, "descriptors": descriptors}


def _number(value: object, what: str) -> float:
    if (number := finite_number(value)) is None:
        raise ValueError(f"{what} is {value!r:.80}, not a finite number")
    return number


def _failed(failure: EvaluationFailureResult) -> dict[str, Any]:
    return {
        "summary": ends_of(failure.safe_failure_summary),
        "stage": failure.failure_stage,
        "kind": failure_kind_named(failure.failure_kind) or "other",
        "repairable": failure.repairability == "repairable",
        "excerpts": {
            "Tests": ends_of(failure.failing_tests_summary),
            "Compiler errors": ends_of(failure.compiler_errors_summary),
            "Stack trace": ends_of(failure.stack_trace_summary),
        },
    }


def _record(result: EvaluationResult) -> list[EvaluationArtifact]:
    """What the search has no use for is kept for people."""
    record = {
        "tests_executed": several(result.tests_executed),
        "logs": several(result.logs),
        "extra": result.extra,
        "candidate_identity": result.candidate_identity,
    }
    if not any(record.values()):
        return []
    return [EvaluationArtifact("evaluation-record", "record", "application/json", None, record)]


def _artifacts(given: tuple[object, ...], folder: Path) -> dict[str, Any]:
    """A bad artifact is dropped with a warning, and the evaluation stands."""
    artifacts, warnings = [], []
    for index, item in enumerate(given[:MOST_ARTIFACTS]):
        try:
            artifacts.append(_artifact(build(EvaluationArtifact, item), folder / f"inline-{index}"))
        except (TypeError, ValueError) as error:
            key = item.get("key") if isinstance(item, Mapping) else getattr(item, "key", None)
            warnings.append(f"Artifact {key!r:.130} was dropped: {error}")
    if len(given) > MOST_ARTIFACTS:
        warnings.append(f"Only the first {MOST_ARTIFACTS} of {len(given)} artifacts were kept")
    return {"artifacts": artifacts, "warnings": warnings}


def _artifact(artifact: EvaluationArtifact, file: Path) -> dict[str, Any]:
    payload = artifact.inline_payload
    if payload is not None:
        if not isinstance(payload, (str, bytes, bytearray)):
            payload = json.dumps(payload, default=_plain, skipkeys=True, indent=1)
        content = payload.encode(errors="replace") if isinstance(payload, str) else payload
        file.write_bytes(content[: ARTIFACT_LIMIT + 1])
    elif not (artifact.path or artifact.summary or artifact.diagnostics):
        raise ValueError("it has no path, payload, summary or diagnostics")
    return {
        "key": artifact.key,
        "kind": artifact.kind[:64],
        "mime_type": artifact.mime_type,
        "visibility": artifact.visibility,
        "projection": artifact.agent_projection,
        "label": ends_of(artifact.label, 4096),
        "summary": ends_of(artifact.summary, 16384),
        "diagnostics": [
            {
                name: value if name == "value" else ends_of(value, 4096)
                for name, value in asdict(diagnostic).items()
                if value is not None
            }
            for diagnostic in artifact.diagnostics[:MOST_DIAGNOSTICS]
        ],
        "path": str(artifact.path) if artifact.path and payload is None else None,
        "inline": None if payload is None else file.name,
    }


def _plain(value: Any) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)
