"""Takes an agent's report apart: what it did, what it learned, and what it left untried."""

import re
from typing import NamedTuple

# Models dress a label in many ways: "Lesson: x", "- **Lesson:** x", or a heading over a list.
_LABEL = re.compile(
    r"[-*#_\s]{0,12}(?P<label>lessons?(?: learne?[dt])?|untried(?: ideas?)?)[*_]{0,2}"
    r"(?::[*_]{0,2}(?P<rest>.*)|\s*)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"\s*(?:[-*]|\d+[.)])\s+(.*)")


class Report(NamedTuple):
    body: str
    lessons: list[str]
    untried: list[str]


def split_report(text: str) -> Report:
    body: list[str] = []
    lessons: list[str] = []
    untried: list[str] = []
    notes: list[str] | None = None  # the list that the line before went to
    is_open = False  # whether a plain line would go on with that list's last note
    for line in text.splitlines():
        if label := _LABEL.fullmatch(line):
            notes, is_open = lessons if label["label"][0] in "lL" else untried, True
            notes.append(label["rest"] or "")
        elif notes is not None and (bullet := _BULLET.fullmatch(line)):
            notes.append(bullet[1])
            is_open = True
        elif notes is not None and not line.strip():
            is_open = not notes[-1].strip()
        elif notes is not None and is_open and not line.startswith("#"):
            notes[-1] += f" {line}"
        else:
            notes = None
            body.append(line)
    return Report("\n".join(body).strip(), _tidied(lessons), _tidied(untried))


def _tidied(notes: list[str]) -> list[str]:
    lines = (" ".join(note.split()) for note in notes)
    return [line for line in lines if line.lower().strip(".") not in ("", "none", "n/a")]
