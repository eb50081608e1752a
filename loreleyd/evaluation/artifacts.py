"""Captures an evaluator's artifacts, within limits. A bad one costs a warning, not the outcome."""

import os
import re
from collections.abc import Sequence

from loreleyd.domain.evaluation import Artifact
from loreleyd.evaluation.capsule import storable
from loreleyd.evaluation.child.results import ARTIFACT_LIMIT, MOST_ARTIFACTS, MOST_DIAGNOSTICS
from loreleyd.evaluation.files import UnreadableFile, locate, read_inside
from loreleyd.evaluation.report import Report, ReportedArtifact, Workplace
from loreleyd.text.excerpts import OUTPUT_LIMIT
from loreleyd.text.sanitize import redact

TOTAL_LIMIT = 50 * 1024 * 1024

_KEY = re.compile(r"[a-z0-9][a-z0-9_.-]{0,127}")
_MIME_TYPE = re.compile(r"[a-z0-9.+-]{1,64}/[a-z0-9.+-]{1,64}")


def capture(
    report: Report, place: Workplace, secrets: Sequence[str]
) -> tuple[tuple[Artifact, ...], list[str]]:
    """Returns the artifacts and the warnings about them."""
    kept: dict[str, Artifact] = {}
    warnings = []
    if report.output.strip():
        output = storable(report.output, OUTPUT_LIMIT, secrets).encode()
        key = "evaluator-output"
        kept[key] = Artifact(key=key, kind="log", mime_type="text/plain", content=output)
    for reported in report.artifacts[:MOST_ARTIFACTS]:
        if reported.key in kept or not _KEY.fullmatch(reported.key):
            warnings.append(f"Artifact {reported.key!r} was dropped: its key is taken or invalid")
            continue
        room = TOTAL_LIMIT - sum(len(artifact.content or b"") for artifact in kept.values())
        try:
            content, path = _content(reported, place, room, secrets)
        except UnreadableFile as error:
            warnings.append(f"The content of artifact {reported.key!r} was left out: it {error}")
            content = path = None
        kept[reported.key] = _bounded(reported, content, path, secrets)
    return tuple(kept.values()), warnings


def _content(
    reported: ReportedArtifact, place: Workplace, room: int, secrets: Sequence[str]
) -> tuple[bytes | None, str | None]:
    path = None
    if reported.inline:
        content = read_inside(place.folder, reported.inline, ARTIFACT_LIMIT)
    elif reported.path:
        content = read_inside(place.checkout, reported.path, ARTIFACT_LIMIT)
        path = os.path.relpath(locate(place.checkout, reported.path), place.checkout)
    else:
        return None, None
    if len(content) <= room and b"\0" not in content:  # text, whatever its type claims
        text = redact(content.decode(errors="surrogateescape"), secrets)
        content = text.encode(errors="surrogateescape")
    if len(content) > room:
        raise UnreadableFile(f"would take the artifacts past {TOTAL_LIMIT // 2**20} MiB in all")
    return content, path


def _bounded(
    reported: ReportedArtifact, content: bytes | None, path: str | None, secrets: Sequence[str]
) -> Artifact:
    def text(value: str | None, limit: int) -> str:
        return storable(value or "", limit, secrets)

    mime_type = reported.mime_type.partition(";")[0].strip()
    return Artifact(
        key=reported.key,
        kind=text(reported.kind, 128),
        mime_type=mime_type if _MIME_TYPE.fullmatch(mime_type) else "application/octet-stream",
        visibility=reported.visibility,
        projection=reported.projection,
        label=text(reported.label, 128) or None,
        summary=text(reported.summary, 1024) or None,
        diagnostics=tuple(
            {
                text(name, 64): text(value, 512) if isinstance(value, str) else value
                for name, value in diagnostic.items()
            }
            for diagnostic in reported.diagnostics[:MOST_DIAGNOSTICS]
        ),
        content=content,
        path=text(path, 1024) or None,
    )
