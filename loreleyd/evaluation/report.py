"""What one run of a plugin or of the steps reported, before it is bounded and sanitised."""

from pathlib import Path
from typing import Literal

import msgspec

from loreleyd.domain.evaluation import OutcomeKind, Visibility
from loreleyd.domain.value import Metrics, Value


class ReportedArtifact(Value, kw_only=True):
    key: str
    kind: str
    mime_type: str
    visibility: Visibility
    projection: Literal["summary", "manifest", "path"]
    label: str
    summary: str
    diagnostics: tuple[dict[str, str | float], ...]
    path: str | None  # in the checkout
    inline: str | None  # in the run's own folder


class Report(Value, kw_only=True):
    outcome: OutcomeKind
    summary: str = ""
    details: str = ""  # never shown to an agent
    metrics: Metrics = {}
    descriptors: tuple[float, ...] = ()
    stage: str = "evaluation"
    kind: str = "other"
    repairable: bool = False
    excerpts: dict[str, str] = {}  # evidence for the capsule, by title
    failing_tests: tuple[str, ...] = ()
    artifacts: tuple[ReportedArtifact, ...] = ()
    warnings: tuple[str, ...] = ()
    evaluator: str | None = None
    output: str = ""  # what was printed


class Workplace(msgspec.Struct, frozen=True):
    """The folders that one run may write to."""

    checkout: Path
    folder: Path
