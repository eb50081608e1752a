"""The evaluator contract. Importing it needs only the standard library."""

from loreleyd.contract import (
    ArtifactValidationWarning,
    EvalFail,
    EvalPass,
    EvaluationArtifact,
    EvaluationContext,
    EvaluationDiagnostic,
    EvaluationError,
    EvaluationFailureResult,
    EvaluationMetric,
    EvaluationOutcome,
    EvaluationPlugin,
    EvaluationResult,
)

__all__ = [
    "ArtifactValidationWarning",
    "EvalFail",
    "EvalPass",
    "EvaluationArtifact",
    "EvaluationContext",
    "EvaluationDiagnostic",
    "EvaluationError",
    "EvaluationFailureResult",
    "EvaluationMetric",
    "EvaluationOutcome",
    "EvaluationPlugin",
    "EvaluationResult",
]
