"""What a prompt may show of the evaluator's findings on the job's base."""

from collections.abc import Sequence

from loreleyd.domain.brief import Brief
from loreleyd.domain.evaluation import Artifact
from loreleyd.text.sanitize import fenced, sanitize

_ARTIFACTS_LIMIT = 8 * 1024  # over all of them
_MOST_DIAGNOSTICS = 3


def base_values(brief: Brief) -> dict[str, object]:
    """The profile was sanitised where it was taken, since only there its paths are known."""
    return {
        "profile": fenced(brief.profile) if brief.profile else "",
        "artifacts": _quoted(brief.artifacts),
        "checks": brief.checks,
    }


def _quoted(artifacts: Sequence[Artifact]) -> str:
    texts = [
        sanitize(_described(artifact), limit=_ARTIFACTS_LIMIT // len(artifacts))
        for artifact in artifacts
    ]
    return fenced("\n\n".join(texts)) if texts else ""


def _described(artifact: Artifact) -> str:
    """Its content is shown only if the evaluator gave no words to show in its place."""
    where = f" at {artifact.path}" if artifact.projection == "path" and artifact.path else ""
    title = f"{artifact.key} ({artifact.kind}, {artifact.mime_type}){where}"
    if artifact.projection == "manifest":
        return title
    lines = [artifact.summary] if artifact.summary else []
    for diagnostic in artifact.diagnostics[:_MOST_DIAGNOSTICS]:
        parts = (diagnostic.get(name) for name in ("severity", "location", "message"))
        lines.append(": ".join(str(part) for part in parts if part))
    content = artifact.content
    if not lines and artifact.projection == "summary" and content and b"\0" not in content:
        lines.append(content.decode(errors="replace").strip())
    return "\n".join([title, *lines])
