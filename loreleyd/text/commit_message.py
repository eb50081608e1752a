"""Turns an agent's report into words for a commit message, in which they mean nothing more."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from uuid import UUID

from loreleyd.text.reports import split_report
from loreleyd.text.sanitize import printable

LONGEST_SUBJECT = 72
LONGEST_REASONS = 2000
_MARKUP = "#*`_ \t"
_MERE_HEADING = re.compile(r"(?i)((summary|report|overview|description)( of changes)?|changes?):?")
# Git, a forge or loreleyd itself would act on these.
_TRAILER = re.compile(
    r"(?i)\W*(loreleyd-[\w-]+|[\w-]+-by|skip-checks)\s*:.*|---.*|(diff -|Index: ).*"
)
_CLOSES = re.compile(
    r"(?i)\b(clos|fix|resolv|implement)\w*:?(?=\s+(?:issues? +)?\S*(?:#|/issues/)\d)"
)
_SKIPS_CI = re.compile(r"(?i)\[((?:skip|no)[ _-](?:ci|actions)|(?:ci|actions)[ _-]skip)\]")
_MENTION = re.compile(r"(?<![\w`])(@[\w-]+)")


def subject_and_reasons(report: str) -> tuple[str, str]:
    lines = [line.rstrip() for line in _harmless(split_report(report).body).splitlines()]
    lines = [line for line in lines if not _TRAILER.fullmatch(line)]
    while lines and (not (first := lines[0].strip(_MARKUP)) or _MERE_HEADING.fullmatch(first)):
        del lines[0]
    if not lines:
        return "", ""
    whole = " ".join(lines[0].strip(_MARKUP).split())
    subject = textwrap.shorten(whole, LONGEST_SUBJECT, placeholder="...")
    subject = whole[:LONGEST_SUBJECT] if subject == "..." else subject
    rest = lines[1:] if subject == whole else [whole, *lines[1:]]
    # Git takes a line that begins with # for a comment whenever the message is edited.
    reasons = re.sub(r"\n{3,}", "\n\n", "\n".join(line.lstrip("#") for line in rest))
    return subject, reasons.strip()[:LONGEST_REASONS].rstrip()


def subject_of(*texts: str) -> str:
    """From the first that gives one, of a job's report, its plan and its goal."""
    return next(filter(None, (subject_and_reasons(text)[0] for text in texts)), "Change")


def message(*paragraphs: str, jobs: Iterable[UUID], more: Iterable[str] = ()) -> str:
    trailers = [*(f"Loreleyd-Job: {job}" for job in jobs), *more]
    return "\n\n".join(filter(None, [*paragraphs, "\n".join(trailers)]))


def named_in(log: str) -> set[str]:
    """The jobs and donors that trailers name. A squash indents them, or makes a list of them."""
    return set(re.findall(r"(?m)^[ \t*]*Loreleyd-(?:Job|Donor): ([0-9a-f-]+)\s*$", log))


def slug(subject: str, job: UUID) -> str:
    plain = unicodedata.normalize("NFKD", subject).encode("ascii", "ignore").decode().lower()
    return "-".join([*re.findall(r"[a-z0-9]+", plain[:40]), job.hex[:6]])


def _harmless(report: str) -> str:
    text = _SKIPS_CI.sub(r"(\1)", _CLOSES.sub("see", printable(report)))
    return _MENTION.sub(r"`\1`", text)
